"""Running an action against a campaign."""

from collections.abc import Callable
from dataclasses import dataclass

from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.sheet import sheet_of
from tdgs_desktop.rules.dice.rolling import Dice
from tdgs_desktop.rules.draft import Action, Draft
from tdgs_desktop.rules.events import Event
from tdgs_desktop.rules.records import Id


@dataclass(frozen=True)
class Played:
    campaign: Campaign
    events: tuple[Event, ...]


def play(
    campaign: Campaign, action: Action, dice: Dice, new_id: Callable[[], Id], *, anyway: bool = False
) -> Played:
    """The campaign after `action`. Raises `Refusal` or `DiceNeeded`, and then nothing has changed."""
    dice.rewind()
    draft = Draft(campaign, dice, new_id, anyway)
    action(draft)
    # Whatever lowered a maximum, be it a ring taken off or a library edit, HP follows it down here.
    if draft.campaign.library is campaign.library:
        changed = [new for _, new in campaign.entities.differences(draft.campaign.entities) if new]
    else:
        changed = list(draft.campaign.entities.values())
    for entity in changed:
        most = sheet_of(draft.campaign, entity).max_hp.total
        if entity.hp > most:
            draft.change_entity(entity.id, hp=most)
    return Played(draft.campaign, tuple(draft.events))
