"""What follows from any change to a fight: triggers fire, flyers fall, ties break and zones take hold."""

from functools import partial

from tdgs_desktop.rules.battlefield.fight import Fight, placeless
from tdgs_desktop.rules.battlefield.position import farthest
from tdgs_desktop.rules.characters.conditions import end_conditions
from tdgs_desktop.rules.characters.ties import end_idle_concentrations
from tdgs_desktop.rules.combat.actions.departing import dismiss, end_zones
from tdgs_desktop.rules.combat.actions.hiding import expose
from tdgs_desktop.rules.combat.attacks.traps import spring_traps
from tdgs_desktop.rules.combat.movement.flight import fall_unless_flying
from tdgs_desktop.rules.combat.turns.surroundings import strike, survey
from tdgs_desktop.rules.combat.turns.triggers import fire_triggers
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import open_fight
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.outcomes import Inflict
from tdgs_desktop.rules.model.parts import Aura
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.inability import unable_to_act
from tdgs_desktop.rules.sheet.sheet import Sheet, asked_of_a_fight

MOST_PASSES = 20  # Effects that depend on each other could otherwise switch each other on and off for ever.
_SETTLED = "settled"  # Marks a lineup from which nothing more follows.


def apply_consequences(draft: Draft, encounter_id: Id) -> None:
    """Applies them until nothing more follows."""
    for _ in range(MOST_PASSES):
        if draft.tripped or draft.due:
            spring_traps(draft)
            fire_triggers(draft, encounter_id)
        before, fight = draft.campaign, open_fight(draft, encounter_id)
        if not draft.passed and (_is_plain(fight) or (_SETTLED, encounter_id) in fight.lineup):
            return
        for each in fight.fighting:
            if each.height:
                fall_unless_flying(draft, each.id)
            if each.hiding:
                fight.reads_bookkeeping()
                expose(draft, each.id)
        passed, draft.passed = draft.passed, []
        if fight.encounter.running:
            for id, square in passed:
                if id in fight.encounter.members:
                    strike(draft, fight.combatant(id), at=square)
            _break_ties(draft, open_fight(draft, encounter_id))
            for combatant, name in survey(draft, encounter_id):
                strike(draft, combatant, name)
        if draft.campaign is before:
            fight.lineup[_SETTLED, encounter_id] = True
            return


@placeless
def _is_plain(fight: Fight) -> bool:
    """Whether the fight holds nothing that a consequence could start from."""
    entities = fight.campaign.entities
    for each in fight.fighting:
        entity = entities[each.entity_id]
        if each.height or each.hiding or each.summoned or entity.concentrations or entity.surroundings:
            return False
        if _reaches_out(fight.sheet(each)) or (entity.conditions and _is_gripped(fight, entity)):
            return False
    return not fight.encounter.zones


@cached
def _reaches_out(sheet: Sheet) -> bool:
    return bool(sheet.effects(Aura) or asked_of_a_fight(sheet))


def _is_gripped(fight: Fight, entity: Entity) -> bool:
    return any(fight.campaign.entry(Condition, each.condition_id).is_grip for each in entity.conditions)


def _break_ties(draft: Draft, fight: Fight) -> None:
    encounter, entities = fight.encounter, [fight.entity(each) for each in fight.fighting]
    for each, entity in zip(fight.fighting, entities, strict=True):
        if entity.conditions:
            end_conditions(draft, entity.id, partial(_slips, fight, each))
    end_idle_concentrations(draft, entities)
    if encounter.zones or any(each.summoned for each in fight.fighting):
        kept = {None, *(x.id for each in entities for x in draft.entity(each.id).concentrations)}
        end_zones(draft, encounter.id, lambda x: x.payload.concentration_id not in kept)
        dismiss(
            draft, encounter.id, lambda x: x.concentration_id not in kept or x.by_id not in encounter.members
        )


def _slips(fight: Fight, held: Combatant, active: ActiveCondition) -> bool:
    """Whether it is a grip whose holder has left, cannot act or is out of reach."""
    if not (active.source_id and fight.campaign.entry(Condition, active.condition_id).is_grip):
        return False
    holder = fight.by_entity.get(active.source_id)
    if holder is None or unable_to_act(sheet := fight.sheet(holder), fight.entity(holder)):
        return True
    uses = (action.use for action in actions_of(sheet).values())
    grips = (
        x
        for x in uses
        if any(isinstance(y, Inflict) and y.condition_id == active.condition_id for y in x.outcomes)
    )
    distance = fight.distance(holder, held) or 0
    return distance > max(1, sheet.size.reach) and all(
        distance > (farthest(x, sheet.size) or distance) for x in grips
    )
