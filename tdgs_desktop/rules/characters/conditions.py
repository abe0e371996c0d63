"""Gaining and losing conditions, and the concentration that keeps some up (Documents 5 and 8)."""

from collections.abc import Callable, Collection
from dataclasses import replace

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import ConditionImmunity, Forbid, Forbidden, OngoingDamage
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity
from tdgs_desktop.rules.model.entries import Condition, Ending, Stacking
from tdgs_desktop.rules.model.events import ConcentrationEnded, ConditionChanged, ConditionsEnded, KeptUp
from tdgs_desktop.rules.sheet.defences import immune
from tdgs_desktop.rules.sheet.extra_actions import defences_lent
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of


def add_condition(
    draft: Draft,
    entity_id: Id,
    condition_id: Id,
    duration: Duration | None = None,
    stacks: int = 1,
    strength: int | None = None,
    source_id: Id | None = None,
) -> None:
    """Adds a condition on the GM's word. An immunity refuses it, unless overruled."""
    condition = draft.campaign.entry(Condition, condition_id)
    active = ActiveCondition(
        draft.new_id(), condition_id, duration or condition.duration, stacks, strength, source_id
    )
    if source_id:
        stat = sheet_of(draft.campaign, draft.entity(source_id)).apparent(condition.escape_stat)
        active = replace(active, source_stat=stat.total)
    entity = draft.entity(entity_id)
    if (trait := immunity_to(draft.campaign, entity, active)) is not None:
        draft.refuse_unless_overridden(
            f"{trait} keeps {entity.name} from being {condition.name}."
            if trait
            else f"{entity.name} is immune to the damage of {condition.name}."
        )
    inflict(draft, entity_id, active)


def immunity_to(
    campaign: Campaign, entity: Entity, active: ActiveCondition, sheet: Sheet | None = None
) -> str | None:
    """What keeps a condition off: a trait's name, "" for immunity to all its damage, or None."""
    condition, sheet = campaign.entry(Condition, active.condition_id), sheet or sheet_of(campaign, entity)
    source = campaign.entities.get(active.source_id or "")
    larger = source is not None and sheet_of(campaign, source).size.rank > sheet.size.rank
    for each in sheet.effects(ConditionImmunity):
        if each.effect.condition_id == condition.id and not (each.effect.unless_larger and larger):
            return each.source
    harmless = (isinstance(x, OngoingDamage) and immune(sheet, x.damage_type) for x in condition.effects)
    return "" if condition.effects and all(harmless) else None


def inflict(draft: Draft, entity_id: Id, active: ActiveCondition) -> None:
    entity, condition = draft.entity(entity_id), draft.campaign.entry(Condition, active.condition_id)
    stacking = condition.stacking is Stacking.YES
    active = replace(
        active, stacks=active.stacks if stacking else 1, fresh=is_fresh(draft, entity_id, condition.id)
    )
    old = next((each for each in entity.conditions if _merges(condition, each, active)), None)
    added = active.stacks
    if old is None:
        conditions = (*entity.conditions, active)
    else:
        if stacking:
            active = replace(active, id=old.id, stacks=old.stacks + active.stacks)
        else:
            strengths = [each.strength for each in (old, active) if each.strength is not None]
            longer = max(active, old, key=lambda each: each.duration.length)
            active, added = replace(longer, id=old.id, strength=max(strengths, default=None)), 0
        conditions = tuple(active if each is old else each for each in entity.conditions)
    entity = draft.change_entity(entity_id, conditions=conditions)
    draft.log(ConditionChanged(entity.ref, condition.name, active, added))
    if Forbid(Forbidden.EVERYTHING) in condition.effects:
        end_concentration(draft, entity_id)


def end_condition(draft: Draft, entity_id: Id, active_id: Id, stacks: int | None = None) -> None:
    """Ends a condition, or so many of its stacks."""
    entity = draft.entity(entity_id)
    active = next((each for each in entity.conditions if each.id == active_id), None)
    if active is None or stacks is None or stacks >= active.stacks:
        end_conditions(draft, entity_id, lambda each: each.id == active_id)
        return
    fewer = replace(active, stacks=active.stacks - stacks)
    draft.change_entity(entity_id, conditions=tuple(fewer if x is active else x for x in entity.conditions))
    draft.log(ConditionChanged(entity.ref, draft.campaign.library[active.condition_id].name, fewer, -stacks))


def end_conditions(draft: Draft, entity_id: Id, ends: Callable[[ActiveCondition], bool]) -> None:
    entity = draft.entity(entity_id)
    ending = [active for active in entity.conditions if ends(active)]
    if ending:
        kept = tuple(x for x in entity.conditions if x not in ending)
        draft.change_entity(entity_id, conditions=kept)
        gone = (x.condition_id for x in ending if all(x.condition_id != each.condition_id for each in kept))
        if names := tuple(draft.campaign.library[id].name for id in dict.fromkeys(gone)):
            draft.log(ConditionsEnded(entity.ref, names))


def end_on(draft: Draft, entity_id: Id, ending: Ending, source_id: Id | None = None) -> None:
    """End the conditions that `ending` ends; with `source_id`, only those that it caused."""
    if not draft.entity(entity_id).conditions:
        return
    end_conditions(
        draft,
        entity_id,
        lambda active: (
            ending in draft.campaign.entry(Condition, active.condition_id).ends_on
            and source_id in (None, active.source_id)
        ),
    )


def end_concentration(draft: Draft, entity_id: Id, concentration_id: Id | None = None) -> None:
    """Ends one concentration, or all, with whatever they kept up on anyone."""
    entity = draft.entity(entity_id)
    ending = {x.id: x.name for x in entity.concentrations if concentration_id in (None, x.id)}
    if not ending:
        return
    draft.change_entity(
        entity_id, concentrations=tuple(x for x in entity.concentrations if x.id not in ending)
    )
    draft.log(ConcentrationEnded(entity.ref, tuple(ending.values()), _kept_up(draft, entity, ending)))
    end_what_was_kept_up(draft, ending.keys())


def _kept_up(draft: Draft, entity: Entity, ids: Collection[Id]) -> KeptUp | None:
    encounter = draft.campaign.encounters.get(draft.encounter_id or "")
    if not (draft.logs and encounter and encounter.running):
        return None
    everyone = draft.campaign.entities.values()
    members = (draft.campaign.combatants[id] for id in encounter.members)
    return KeptUp(
        tuple(x for x in entity.concentrations if x.id in ids),
        tuple((each.id, x) for each in everyone for x in each.conditions if x.concentration_id in ids),
        tuple((each.id, x) for each in everyone for x in each.learned if x.concentration_id in ids),
        tuple(x for x in encounter.zones if x.payload.concentration_id in ids),
        tuple(x.id for x in members if x.summoned and x.summoned.concentration_id in ids),
    )


def end_what_was_kept_up(draft: Draft, ending: Collection[Id]) -> None:
    """Ends the conditions and the loans of these concentrations."""
    for other in draft.campaign.entities.values():
        if any(each.concentration_id in ending for each in other.learned):
            kept = tuple(each for each in other.learned if each.concentration_id not in ending)
            draft.change_entity(other.id, learned=kept)
        if other.conditions:
            end_conditions(draft, other.id, lambda active: active.concentration_id in ending)


def is_fresh(draft: Draft, entity_id: Id, entry_id: Id) -> bool:
    """Whether a condition or a loan that comes now is not yet to be counted down.

    One that lends a defence waits for the pools to refill, which tells whether it has been used.
    """
    return on_turn(draft, entity_id) or bool(defences_lent(draft.campaign, entry_id))


def on_turn(draft: Draft, entity_id: Id) -> bool:
    encounter = draft.campaign.encounters.get(draft.encounter_id or "")
    return any(
        draft.campaign.combatants[id].entity_id == entity_id for id in (encounter.active if encounter else ())
    )


def _merges(condition: Condition, old: ActiveCondition, new: ActiveCondition) -> bool:
    """Whether the new one only renews the old. Each source's is kept apart, so that each can end alone."""
    if (old.condition_id, old.source_id) != (new.condition_id, new.source_id):
        return False
    if condition.stacking is Stacking.YES:
        return replace(new, id=old.id, stacks=old.stacks, fresh=old.fresh) == old
    return condition.stacking is Stacking.NO or old.cause == new.cause
