"""Using a weapon, ability or item from the sheet.

It is an ordinary action in an encounter that exists only for that moment. That has no map and no turns,
so nothing is paid from a turn, and every other rule holds.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.characters.checks import roll_against
from tdgs_desktop.rules.combat.actions.options import CHECK
from tdgs_desktop.rules.combat.attacks.bombs import set_off
from tdgs_desktop.rules.combat.turns.acting import act
from tdgs_desktop.rules.combat.turns.upkeep import at_refill, at_round_start, at_turn_end
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import SHEET_ID
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Side
from tdgs_desktop.rules.model.parts import Moment
from tdgs_desktop.rules.sheet.actions import actions_of, harms
from tdgs_desktop.rules.sheet.sheet import sheet_of


def staged(
    campaign: Campaign, user_id: Id, action_key: str, target_id: Id | None, difficulty: int, modifier: int,
    ticked: tuple[str, ...] = (),
) -> tuple[list[Record], Declaration]:  # fmt: skip
    """The encounter and combatants for one use, and its declaration."""
    action = actions_of(sheet_of(campaign, campaign.entities.need(user_id))).get(action_key)
    sides = {target_id: Side.FOES if action and harms(campaign, action) else Side.PARTY} if target_id else {}
    structure = (fighting_in(campaign, user_id) or campaign.settings).structure
    targets = (f"{SHEET_ID}/{target_id}",) if target_id else ()
    aim = Aim(
        targets, modifier=modifier, difficulty=difficulty, against_difficulty=not targets, ticked=ticked
    )
    return _stage(sides | {user_id: Side.PARTY}, structure), Declaration(
        f"{SHEET_ID}/{user_id}", action_key, aim
    )


@contextmanager
def meeting(draft: Draft, entity_id: Id, other_id: Id | None) -> Iterator[Id]:
    """An encounter that holds both: the fight that they are in, or else one for this moment."""
    ids = [id for id in (entity_id, other_id) if id and id in draft.campaign.entities]
    real = fighting_in(draft.campaign, entity_id)
    if real and Fight(draft.campaign, real.id).by_entity.keys() >= set(ids):
        yield real.id
        return
    records = _stage(dict(zip(ids, (Side.PARTY, Side.FOES), strict=False)), draft.campaign.settings.structure)
    draft.put(*records)
    yield SHEET_ID
    draft.remove(*records)


def _stage(sides: dict[Id, Side], structure: Structure) -> list[Record]:
    combatants = [
        Combatant(id=f"{SHEET_ID}/{id}", encounter_id=SHEET_ID, entity_id=id, side=side)
        for id, side in sides.items()
    ]
    members = tuple(each.id for each in combatants)
    return [Encounter(id=SHEET_ID, name="", structure=structure, members=members), *combatants]


def roll_from_sheet(
    draft: Draft,
    entity_id: Id,
    what: BaseAction | Stat,
    difficulty: int,
    modifier: int,
    ticked: tuple[str, ...] = (),
) -> None:
    """Rolls a base action. A bare stat, or a roll to resist, is no action, and nothing forbids it."""
    if isinstance(what, Stat) or what in (BaseAction.RESIST, BaseAction.CONCENTRATE):
        sheet = situation_on_sheet(draft.campaign, entity_id, ticked).sheet
        roll_against(draft, entity_id, what, difficulty, modifier, sheet)
    else:
        use_from_sheet(
            draft, *staged(draft.campaign, entity_id, CHECK + what, None, difficulty, modifier, ticked)
        )


def pass_round(draft: Draft, entity_id: Id) -> None:
    """Ends an entity's turn and begins its next, for a fight that is run away from the program."""
    if fight := fighting_in(draft.campaign, entity_id):
        raise Refusal(f"{draft.entity(entity_id).name} is in {fight.name}, which counts the rounds.")
    at_turn_end(draft, entity_id)
    if not draft.entity(entity_id).dead:
        draft.trigger(Moment.TURN_END, entity_id, draft.sheet(entity_id))
        at_round_start(draft, entity_id)
        at_refill(draft, entity_id, {})
        for moment in (Moment.ROUND_START, Moment.TURN_START):
            draft.trigger(moment, entity_id, draft.sheet(entity_id))


def situation_on_sheet(campaign: Campaign, entity_id: Id, ticked: tuple[str, ...]) -> Situation:
    """The situation of a roll that has no target."""
    records = _stage({entity_id: Side.PARTY}, campaign.settings.structure)
    return Situation(Fight(campaign.changed(records), SHEET_ID), entity_id, ticked=ticked)


def use_from_sheet(draft: Draft, records: list[Record], declaration: Declaration) -> None:
    draft.put(*records)
    act(draft, declaration)
    for bomb in draft.campaign.encounters[SHEET_ID].bombs:  # There are no rounds for a fuse to burn.
        set_off(draft, SHEET_ID, bomb.id)
    draft.remove(*records)
