"""Using a weapon, ability or item from the sheet.

It is an ordinary action in an encounter that exists only for that moment. That has no map and no turns,
so nothing is paid from a turn, and every other rule holds.
"""

from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.characters.checks import roll_against
from tdgs_desktop.rules.combat.actions.options import CHECK
from tdgs_desktop.rules.combat.attacks.bombs import set_off
from tdgs_desktop.rules.combat.turns.acting import act
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import SHEET_ID
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Side
from tdgs_desktop.rules.sheet.actions import actions_of, harms
from tdgs_desktop.rules.sheet.sheet import sheet_of


def staged(
    campaign: Campaign, user_id: Id, action_key: str, target_id: Id | None, difficulty: int, modifier: int
) -> tuple[list[Record], Declaration]:
    """The encounter and combatants for one use, and its declaration."""
    action = actions_of(sheet_of(campaign, campaign.entities.need(user_id))).get(action_key)
    sides = {target_id: Side.FOES if action and harms(campaign, action) else Side.PARTY} if target_id else {}
    combatants = {
        id: Combatant(id=f"{SHEET_ID}/{id}", encounter_id=SHEET_ID, entity_id=id, side=side)
        for id, side in (sides | {user_id: Side.PARTY}).items()
    }
    structure = (fighting_in(campaign, user_id) or campaign.settings).structure
    members = tuple(each.id for each in combatants.values())
    targets = (combatants[target_id].id,) if target_id else ()
    aim = Aim(targets, modifier=modifier, difficulty=difficulty, against_difficulty=not targets)
    records = [Encounter(id=SHEET_ID, name="", structure=structure, members=members), *combatants.values()]
    return records, Declaration(combatants[user_id].id, action_key, aim)


def roll_from_sheet(
    draft: Draft, entity_id: Id, what: BaseAction | Stat, difficulty: int, modifier: int
) -> None:
    """Rolls a base action. A bare stat, or a roll to resist, is no action, and nothing forbids it."""
    if isinstance(what, Stat) or what in (BaseAction.RESIST, BaseAction.CONCENTRATE):
        roll_against(draft, entity_id, what, difficulty, modifier)
    else:
        use_from_sheet(draft, *staged(draft.campaign, entity_id, CHECK + what, None, difficulty, modifier))


def use_from_sheet(draft: Draft, records: list[Record], declaration: Declaration) -> None:
    draft.put(*records)
    act(draft, declaration)
    for bomb in draft.campaign.encounters[SHEET_ID].bombs:  # There are no rounds for a fuse to burn.
        set_off(draft, SHEET_ID, bomb.id)
    draft.remove(*records)
