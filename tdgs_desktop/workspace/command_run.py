"""A command under way, which may be waiting for typed dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import uuid4

from tdgs_desktop.rules.commands.running import run_command
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice, DiceNeeded, RollRequest
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import Campaign


@dataclass
class CommandRun:
    command: Command
    dice: Dice
    anyway: bool = False  # The GM has overruled the rules' objections.
    due: dict[int, RollRequest] = field(default_factory=dict)
    rolled: list[tuple[RollRequest, int]] = field(default_factory=list)

    def supply(self, results: Sequence[int | None]) -> None:
        """Takes a result for each roll that is due; None has the program roll it. Refuses impossible ones."""
        self.rolled.extend(zip(self.due.values(), self.dice.supply(self.due, results), strict=True))

    def still_due(self, campaign: Campaign) -> bool:
        """Whether it would ask for the same rolls now. Results are matched to rolls by their order."""
        try:
            run_command(campaign, self.command, self.dice, lambda: str(uuid4()), anyway=self.anyway)
        except DiceNeeded as needed:
            return needed.due == self.due
        except Refusal:
            return False
        return False
