"""A command under way, which may be waiting for typed dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING
from uuid import uuid4

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice, DiceNeeded, RollRequest, Rolls
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.workspace.foresight import foresee

if TYPE_CHECKING:
    from tdgs_desktop.rules.commands.running import CommandResult

MOST_ASKINGS = 2


@dataclass
class CommandRun:
    command: Command
    dice: Dice
    anyway: bool = False  # The GM has overruled the rules' objections.
    due: Rolls = field(default_factory=dict)  # What is asked for, with the rolls that may follow.
    rolled: list[tuple[RollRequest, int]] = field(default_factory=list)
    answers: int = 0  # How often its dice have been given.
    rest: Command | None = None  # Once it is done: what is left to do, if it paused.
    _met: Rolls = field(default_factory=dict)  # Every roll up to where it stopped.

    @property
    def last_asking(self) -> bool:
        return self.answers >= MOST_ASKINGS - 1

    def wait_for(self, campaign: Campaign, due: Rolls) -> None:
        self._met = self.dice.met
        self.due = foresee(partial(self._play, campaign), self.dice, due, last=self.last_asking)

    def supply(self, results: Sequence[int | None]) -> None:
        """Takes a result for each roll that is due; None has the program roll it. Refuses impossible ones.

        The first time, a roll that may not be needed is left for later if it is None and others are not.
        """
        given = dict(zip(self.due, results, strict=True))
        if not self.last_asking and any(each is not None for each in results):
            given = {key: each for key, each in given.items() if each is not None or self.due[key].certain}
        due = {key: self.due[key] for key in given}
        self.rolled.extend(zip(due.values(), self.dice.supply(due, list(given.values())), strict=True))
        self.dice.asked_enough = self.last_asking
        self.answers += 1

    def still_due(self, campaign: Campaign) -> bool:
        """Whether the rolls that it has made, and those that it asks for, would be just the same now."""
        try:
            self._play(campaign, self.dice)
        except DiceNeeded as needed:
            before = (self._met, self.due)
            self.wait_for(campaign, needed.due)
            return before == (self._met, self.due)
        except Refusal:
            return False
        return False

    def _play(self, campaign: Campaign, dice: Dice) -> None:
        self.play(campaign, dice, lambda: str(uuid4()))

    def play(self, campaign: Campaign, dice: Dice, new_id: Callable[[], str]) -> "CommandResult":
        # It loads all the rules of combat, which `sheet` and `list` never need.
        from tdgs_desktop.rules.commands.running import run_command

        return run_command(campaign, self.command, dice, new_id, anyway=self.anyway)
