"""Gaining and losing conditions, and the concentration that keeps some up (Documents 5 and 8)."""

from collections.abc import Callable
from dataclasses import replace

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import ConditionImmunity, Entrapment, Forbid, Forbidden, OngoingDamage
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity
from tdgs_desktop.rules.model.entries import Condition, Ending, Stacking
from tdgs_desktop.rules.model.events import ReversibleChange, Topic
from tdgs_desktop.rules.sheet.defences import immune
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.sheet.status import condition_text


def add_condition(
    draft: Draft,
    entity_id: Id,
    condition_id: Id,
    duration: Duration | None = None,
    stacks: int = 1,
    strength: int | None = None,
    source_id: Id | None = None,
) -> None:
    """The GM's own doing: an immunity is a reason to refuse, which can be overruled."""
    condition = draft.campaign.entry(Condition, condition_id)
    active = ActiveCondition(
        draft.new_id(), condition_id, duration or condition.duration, stacks, strength, source_id
    )
    if source_id:
        mental = any(isinstance(each, Entrapment) and each.mental for each in condition.effects)
        stat = sheet_of(draft.campaign, draft.entity(source_id)).apparent(Stat.WIS if mental else Stat.STR)
        active = replace(active, source_stat=stat.total)
    if reason := why_unaffected(draft.campaign, draft.entity(entity_id), active):
        draft.refuse_unless_overridden(reason)
    inflict(draft, entity_id, active)


def why_unaffected(campaign: Campaign, entity: Entity, active: ActiveCondition) -> str:
    condition, sheet = campaign.entry(Condition, active.condition_id), sheet_of(campaign, entity)
    source = campaign.entities.get(active.source_id or "")
    larger = source is not None and sheet_of(campaign, source).size.rank > sheet.size.rank
    for each in sheet.effects(ConditionImmunity):
        if each.effect.condition_id == condition.id and not (each.effect.unless_larger and larger):
            return f"{each.source} keeps {entity.name} from being {condition.name}."
    if condition.effects and all(
        isinstance(effect, OngoingDamage) and immune(sheet, effect.damage_type)
        for effect in condition.effects
    ):
        return f"{entity.name} is immune to the damage of {condition.name}."
    return ""


def inflict(draft: Draft, entity_id: Id, active: ActiveCondition) -> None:
    entity, condition = draft.entity(entity_id), draft.campaign.entry(Condition, active.condition_id)
    stacking = condition.stacking is Stacking.YES
    active = replace(active, stacks=active.stacks if stacking else 1, fresh=on_turn(draft, entity_id))
    old = next((each for each in entity.conditions if _merges(condition, each, active)), None)
    mark = ReversibleChange(entity_id, condition_id=(old or active).id, stacks=active.stacks)
    if old is None:
        conditions = (*entity.conditions, active)
    else:
        if stacking:
            active = replace(active, id=old.id, stacks=old.stacks + active.stacks)
        else:
            strengths = [each.strength for each in (old, active) if each.strength is not None]
            longer = max(active, old, key=lambda each: each.duration.length)
            active, mark = (
                replace(longer, id=old.id, strength=max(strengths, default=None)),
                ReversibleChange(entity_id),
            )
        conditions = tuple(active if each is old else each for each in entity.conditions)
    entity = draft.change_entity(entity_id, conditions=conditions)
    text = f"{entity.name} is {condition_text(draft.campaign, active)}."
    draft.log(text, topic=Topic.CONDITION, involves=[entity_id], marks=[mark] if mark.stacks else [])
    if Forbid(Forbidden.EVERYTHING) in condition.effects:
        end_concentration(draft, entity_id)


def end_condition(draft: Draft, entity_id: Id, active_id: Id, stacks: int | None = None) -> None:
    """All of it, or so many stacks."""
    entity = draft.entity(entity_id)
    active = next((each for each in entity.conditions if each.id == active_id), None)
    if active is None or stacks is None or stacks >= active.stacks:
        end_conditions(draft, entity_id, lambda each: each.id == active_id)
        return
    fewer = replace(active, stacks=active.stacks - stacks)
    draft.change_entity(entity_id, conditions=tuple(fewer if x is active else x for x in entity.conditions))
    text = f"{entity.name} is now {condition_text(draft.campaign, fewer)}."
    draft.log(text, topic=Topic.CONDITION, involves=[entity_id])


def end_conditions(draft: Draft, entity_id: Id, ends: Callable[[ActiveCondition], bool]) -> None:
    entity = draft.entity(entity_id)
    ending = [active for active in entity.conditions if ends(active)]
    if ending:
        draft.change_entity(entity_id, conditions=tuple(x for x in entity.conditions if x not in ending))
        names = ", ".join(dict.fromkeys(draft.campaign.library[x.condition_id].name for x in ending))
        draft.log(f"{entity.name} is no longer {names}.", topic=Topic.CONDITION, involves=[entity_id])


def end_on(draft: Draft, entity_id: Id, ending: Ending, source_id: Id | None = None) -> None:
    """End the conditions that `ending` ends; with `source_id`, only those that it caused."""
    end_conditions(
        draft,
        entity_id,
        lambda active: (
            ending in draft.campaign.entry(Condition, active.condition_id).ends_on
            and source_id in (None, active.source_id)
        ),
    )


def end_concentration(draft: Draft, entity_id: Id, concentration_id: Id | None = None) -> None:
    """One of its concentrations, or all, with whatever they kept up on anyone."""
    entity = draft.entity(entity_id)
    ending = {x.id: x.name for x in entity.concentrations if concentration_id in (None, x.id)}
    if not ending:
        return
    draft.change_entity(
        entity_id, concentrations=tuple(x for x in entity.concentrations if x.id not in ending)
    )
    text = f"{entity.name} stops concentrating on {', '.join(ending.values())}."
    draft.log(text, topic=Topic.CONDITION, involves=[entity_id])
    for other in draft.campaign.entities.values():
        if any(each.concentration_id in ending for each in other.learned):
            kept = tuple(each for each in other.learned if each.concentration_id not in ending)
            draft.change_entity(other.id, learned=kept)
        if other.conditions:
            end_conditions(draft, other.id, lambda active: active.concentration_id in ending)


def on_turn(draft: Draft, entity_id: Id) -> bool:
    encounter = draft.campaign.encounters.get(draft.encounter_id or "")
    return any(
        draft.campaign.combatants[id].entity_id == entity_id for id in (encounter.active if encounter else ())
    )


def _merges(condition: Condition, old: ActiveCondition, new: ActiveCondition) -> bool:
    if old.condition_id != new.condition_id:
        return False
    if condition.stacking is Stacking.YES:
        return replace(new, id=old.id, stacks=old.stacks, fresh=old.fresh) == old
    return condition.stacking is Stacking.NO or old.cause == new.cause
