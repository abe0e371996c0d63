"""Running a command against a campaign."""

from collections.abc import Callable
from dataclasses import dataclass

from tdgs_desktop.rules.commands.follow_up import follow_up
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.events import Event


@dataclass(frozen=True)
class CommandResult:
    campaign: Campaign
    events: tuple[Event, ...]


def run_command(
    campaign: Campaign, command: Command, dice: Dice, new_id: Callable[[], Id], *, anyway: bool = False
) -> CommandResult:
    """The campaign after `command`. Raises `Refusal` or `DiceNeeded`, and then nothing has changed."""
    dice.rewind()
    draft = Draft(campaign, dice, new_id, anyway)
    draft.encounter_id = command.log_id(campaign)
    command.run(draft)
    follow_up(draft, campaign)
    return CommandResult(draft.campaign, tuple(draft.events))
