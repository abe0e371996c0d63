"""Starting a concentration, and keeping it up from turn to turn."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.conditions import end_concentration
from tdgs_desktop.rules.combat.costs.paying import Cost, after_paying, cost_of, offered, pay
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import fight_of
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import Concentration, Entity
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


def start_concentration(draft: Draft, combatant_id: Id, name: str) -> Id:
    """Starts a concentration. It ends any earlier one, unless this turn structure lets several be kept."""
    fight = fight_of(draft, combatant_id)
    entity_id, new = fight.combatant(combatant_id).entity_id, Concentration(draft.new_id(), name)
    if not offered(fight, ActionKind.CONCENTRATE_MORE):
        end_concentration(draft, entity_id)
    draft.change_entity(entity_id, concentrations=(*draft.entity(entity_id).concentrations, new))
    return new.id


def keeping_kind(entity: Entity, concentration_id: Id) -> ActionKind:
    return (
        ActionKind.CONCENTRATE
        if entity.concentrations[0].id == concentration_id
        else ActionKind.CONCENTRATE_MORE
    )


def mark_kept(draft: Draft, entity_id: Id, concentration_id: Id | None, *, kept: bool) -> None:
    """Marks one concentration, or all, as paid for on this turn or not."""
    held = draft.entity(entity_id).concentrations
    if held:
        marked = (replace(x, kept=kept) if concentration_id in (None, x.id) else x for x in held)
        draft.change_entity(entity_id, concentrations=tuple(marked))


def given_up(fight: Fight, combatant: Combatant, cost: Cost, *, starts_another: bool) -> list[Concentration]:
    """The concentrations that an action would end: by taking their place, or what would keep them up."""
    if starts_another and not offered(fight, ActionKind.CONCENTRATE_MORE):
        return list(fight.entity(combatant).concentrations)
    lost_anyway = _unpaid(fight, combatant)
    return [x for x in _unpaid(fight, after_paying(fight, combatant, cost)) if x not in lost_anyway]


def _unpaid(fight: Fight, combatant: Combatant) -> list[Concentration]:
    """Those that `settle_concentrations` would end now."""
    entity, unpaid = fight.entity(combatant), []
    for each in (x for x in entity.concentrations if not x.kept):
        cost = cost_of(fight, combatant, keeping_kind(entity, each.id))
        if cost.problems:
            unpaid.append(each)
            entity = replace(entity, concentrations=tuple(x for x in entity.concentrations if x != each))
        else:
            combatant = after_paying(fight, combatant, cost)
    return unpaid


def settle_concentrations(draft: Draft, combatant_id: Id) -> None:
    """Pays for concentrations at the end of a turn, and ends those that cannot be paid for."""
    entity_id = draft.campaign.combatants[combatant_id].entity_id
    for each in draft.entity(entity_id).concentrations:
        if each.kept:
            continue
        fight = fight_of(draft, combatant_id)
        combatant, entity = fight.combatant(combatant_id), draft.entity(entity_id)
        cost = cost_of(fight, combatant, keeping_kind(entity, each.id))
        if cost.problems:
            end_concentration(draft, entity_id, each.id)
        else:
            pay(draft, fight, combatant, cost)
            mark_kept(draft, entity_id, each.id, kept=True)
            draft.log(SimpleEvent(EventKind.KEPT_UP, entity.ref, name=each.name, note=str(cost)))
