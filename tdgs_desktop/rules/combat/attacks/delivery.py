"""An action reaching its target: its damage, and each of its other outcomes."""

from dataclasses import dataclass

from tdgs_desktop.rules.characters.checks import difficulty_check, roll_check
from tdgs_desktop.rules.characters.conditions import end_conditions, immunity_to, inflict
from tdgs_desktop.rules.characters.health import deal_damage, heal
from tdgs_desktop.rules.characters.learning import lend
from tdgs_desktop.rules.combat.movement.forced_movement import force
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.core.squares import Direction, Footprint
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.model.damage import Amounts, DamageRoll
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import ActiveCondition
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.outcomes import Bestow, Cure, Force, Heal, Inflict
from tdgs_desktop.rules.model.payload import Payload

MAJOR_CRITICAL = 4


@dataclass(frozen=True)
class Impact:
    """How an action lands on one target."""

    amounts: Amounts
    pips: int = 0  # Of a critical success.
    guard: int = 0
    glancing: bool = False  # Half damage on a miss, and nothing else.
    left_in_shot: int | None = None
    origin: Footprint | None = None  # What a push is away from; None off the map.
    direction: Direction | None = None  # Of a slide.


def damage_requests(draft: Draft, payload: Payload, whom: str = "") -> list[RollRequest]:
    """The damage rolls, one for each type. Those without dice are never asked for."""
    thrower = draft.campaign.entities.get(payload.source_id)
    purposes = (
        (" ".join(filter(None, (kind, "damage", f"to {whom}" if whom else ""))), amount)
        for kind, amount in payload.damage.items()
    )
    return [request(thrower, *each) if thrower else RollRequest(payload.name, *each) for each in purposes]


def amounts_of(payload: Payload, totals: list[int]) -> Amounts:
    return {kind: max(0, total) for kind, total in zip(payload.damage, totals, strict=True)}


def roll_damage(draft: Draft, payload: Payload, whom: str = "") -> Amounts:
    return amounts_of(payload, draft.dice.roll_all(damage_requests(draft, payload, whom)))


def damage_roll(payload: Payload, impact: Impact) -> DamageRoll:
    percent = 50 if impact.glancing else 100 + impact.pips * payload.use.critical_percent
    return DamageRoll(impact.amounts, payload.parts, percent, impact.left_in_shot)


def deliver(draft: Draft, payload: Payload, target: Combatant, impact: Impact) -> None:
    """Gives a target the damage and every other outcome of an action."""
    entity_id = target.entity_id
    roll = damage_roll(payload, impact)
    if impact.amounts:
        deal_damage(
            draft,
            entity_id,
            roll,
            source_id=payload.source_id,
            guard=impact.guard,
            wears=impact.pips == MAJOR_CRITICAL,
        )
    for outcome in () if impact.glancing else payload.use.outcomes:
        if isinstance(outcome, Heal):
            heal(
                draft, entity_id, outcome.percent * roll.percent // 100, payload.name, revives=outcome.revives
            )
        elif (isinstance(outcome, Inflict) and outcome.on_self) or draft.entity(entity_id).dead:
            continue
        elif isinstance(outcome, Inflict):
            inflict_outcome(draft, payload, entity_id, outcome)
        elif isinstance(outcome, Cure):
            _cure(draft, entity_id, outcome)
        elif isinstance(outcome, Force):
            force(draft, target.id, outcome, payload.source_id, impact.origin, impact.direction)
        elif isinstance(outcome, Bestow):
            lend(
                draft,
                entity_id,
                outcome.ability_id,
                outcome.level,
                outcome.duration,
                payload.concentration_id,
            )


def inflict_outcome(draft: Draft, payload: Payload, entity_id: Id, outcome: Inflict) -> None:
    entity, condition = draft.entity(entity_id), draft.campaign.entry(Condition, outcome.condition_id)
    active = ActiveCondition(
        draft.new_id(),
        condition.id,
        outcome.duration or condition.duration,
        outcome.stacks,
        outcome.strength,
        payload.source_id,
        payload.source_stat,
        payload.name,
        payload.magical,
        payload.concentration_id,
    )
    if (trait := immunity_to(draft.campaign, entity, active)) is not None:
        draft.log(
            SimpleEvent(
                EventKind.CONDITION_BLOCKED if trait else EventKind.CONDITION_HARMLESS,
                entity.ref,
                name=condition.name,
                note=trait,
            )
        )
        return
    if outcome.save:
        check = difficulty_check(
            draft.campaign,
            entity,
            BaseAction.RESIST,
            payload.source_stat,
            stat=outcome.save,
            resisting=condition.id,
        )
        if roll_check(draft, entity_id, f"Resisting {condition.name}", check).success:
            return
    inflict(draft, entity_id, active)


def _cure(draft: Draft, entity_id: Id, cure: Cure) -> None:
    def ends(active: ActiveCondition) -> bool:
        if cure.condition_id:
            return active.condition_id == cure.condition_id
        return not draft.campaign.entry(Condition, active.condition_id).buff

    end_conditions(draft, entity_id, ends)
