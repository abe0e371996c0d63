"""Running a command against a campaign."""

from collections.abc import Callable

from tdgs_desktop.rules.commands.follow_up import follow_up
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.rolling import Dice, DiceNeeded
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.events import Event


class CommandResult(Frozen):
    campaign: Campaign
    events: tuple[Event, ...]
    rest: Command | None = None  # What is left to do, if it paused for real dice.


def run_command(
    campaign: Campaign, command: Command, dice: Dice, new_id: Callable[[], Id], *, anyway: bool = False
) -> CommandResult:
    """The campaign after `command`. Raises `Refusal` or `DiceNeeded`, and then nothing has changed."""
    dice.rewind()
    draft = Draft(campaign, dice, new_id, anyway)
    draft.encounter_id = command.log_id(campaign)
    rest = command.after_pause(campaign) if dice.typed else None
    draft.can_pause = rest is not None
    try:
        command.run(draft)
        rest = None
    except DiceNeeded:
        if draft.paused is None:
            raise
        (paused, count), events = draft.paused, draft.events
        draft = Draft(paused, dice, new_id, anyway)
        draft.encounter_id, draft.events = command.log_id(campaign), events[:count]
    follow_up(draft, campaign)
    return CommandResult(draft.campaign, tuple(draft.events), rest)
