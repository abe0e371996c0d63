"""Reading and changing an encounter in a draft."""

from typing import Any

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id, edited
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.encounter import BOOKKEEPING

SHEET_ID = "sheet"  # The encounter in which an action from a sheet takes place. It is never stored.


def read_fight(draft: Draft, encounter_id: Id) -> Fight:
    """The fight as the draft now has it."""
    log_id, fight = draft.encounter_id, open_fight(draft, encounter_id)
    draft.encounter_id = log_id
    return fight


def open_fight(draft: Draft, encounter_id: Id) -> Fight:
    """The fight as the draft now has it. From here on, events go to its log."""
    fight = draft.fight
    if fight is None or fight.campaign is not draft.campaign or fight.id != encounter_id:
        fight = draft.fight = Fight(draft.campaign, encounter_id)
    if encounter_id != SHEET_ID:
        draft.encounter_id = encounter_id
    return fight


def fight_of(draft: Draft, combatant_id: Id) -> Fight:
    return open_fight(draft, draft.campaign.combatants.need(combatant_id).encounter_id)


def change_encounter(draft: Draft, encounter_id: Id, **fields: Any) -> None:
    encounter = edited(draft.campaign.encounters.need(encounter_id), fields)
    draft.campaign = draft.campaign.with_record(encounter, BOOKKEEPING.issuperset(fields))


def move_combatant(draft: Draft, combatant_id: Id, square: Square) -> None:
    combatant = edited(draft.campaign.combatants.need(combatant_id), {"square": square})
    draft.campaign = draft.campaign.with_record(combatant, move=True)


def change_combatant(draft: Draft, combatant_id: Id, **fields: Any) -> None:
    combatant = edited(draft.campaign.combatants.need(combatant_id), fields)
    draft.campaign = draft.campaign.with_record(combatant, BOOKKEEPING.issuperset(fields))
