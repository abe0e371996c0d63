"""A blow arriving: its damage, and each of its other outcomes."""

from dataclasses import dataclass

from tdgs_desktop.rules.characters.checks import difficulty_check, roll_check
from tdgs_desktop.rules.characters.conditions import end_conditions, inflict, on_turn, why_unaffected
from tdgs_desktop.rules.characters.health import deal_damage, heal
from tdgs_desktop.rules.combat.movement.forced_movement import force
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.core.squares import Direction, Footprint
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity, Learned, Source
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.events import Topic
from tdgs_desktop.rules.model.outcomes import Bestow, Cure, Force, Heal, Inflict
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.sheet.defences import Amounts

MAJOR_CRITICAL = 4


@dataclass(frozen=True)
class Impact:
    """How a blow lands on one target."""

    amounts: Amounts
    pips: int = 0  # Of a critical success.
    guard: int = 0
    glancing: bool = False  # Half damage on a miss, and nothing else.
    notes: tuple[str, ...] = ()
    origin: Footprint | None = None  # What a push is away from; None off the map.
    direction: Direction | None = None  # Of a slide.


def damage_requests(draft: Draft, blow: Payload, whom: str = "") -> list[RollRequest]:
    """One for each damage type. Those without dice are never asked for."""
    thrower = draft.campaign.entities.get(blow.source_id)
    purposes = (
        (" ".join(filter(None, (kind, "damage", f"to {whom}" if whom else ""))), amount)
        for kind, amount in blow.damage.items()
    )
    return [request(thrower, *each) if thrower else RollRequest(blow.name, *each) for each in purposes]


def amounts_of(blow: Payload, totals: list[int]) -> Amounts:
    return {kind: max(0, total) for kind, total in zip(blow.damage, totals, strict=True)}


def roll_damage(draft: Draft, blow: Payload, whom: str = "") -> Amounts:
    return amounts_of(blow, draft.dice.roll_all(damage_requests(draft, blow, whom)))


def deliver(draft: Draft, blow: Payload, target: Combatant | Entity, impact: Impact) -> None:
    """To an entity outside any fight, all but forced movement."""
    entity_id = target.entity_id if isinstance(target, Combatant) else target.id
    percent = 50 if impact.glancing else 100 + impact.pips * blow.use.critical_percent
    if impact.amounts:
        working = [f"{blow.working} = {sum(impact.amounts.values())}", *impact.notes]
        if percent != 100:
            working.append("Half on a miss" if impact.glancing else f"Critical +{percent - 100}%")
        deal_damage(
            draft,
            entity_id,
            {kind: amount * percent // 100 for kind, amount in impact.amounts.items()},
            source_id=blow.source_id,
            working=working,
            guard=impact.guard,
            wears=impact.pips == MAJOR_CRITICAL,
        )
    for outcome in () if impact.glancing else blow.use.outcomes:
        if isinstance(outcome, Heal):
            heal(draft, entity_id, outcome.percent * percent // 100, blow.name, revives=outcome.revives)
        elif (isinstance(outcome, Inflict) and outcome.on_self) or draft.entity(entity_id).dead:
            continue
        elif isinstance(outcome, Inflict):
            inflict_outcome(draft, blow, entity_id, outcome)
        elif isinstance(outcome, Cure):
            _cure(draft, entity_id, outcome)
        elif isinstance(outcome, Force) and isinstance(target, Combatant):
            force(draft, target.id, outcome, blow.source_id, impact.origin, impact.direction)
        elif isinstance(outcome, Bestow):
            _bestow(draft, blow, entity_id, outcome)


def inflict_outcome(draft: Draft, blow: Payload, entity_id: Id, outcome: Inflict) -> None:
    entity, condition = draft.entity(entity_id), draft.campaign.entry(Condition, outcome.condition_id)
    active = ActiveCondition(
        draft.new_id(),
        condition.id,
        outcome.duration or condition.duration,
        outcome.stacks,
        outcome.strength,
        blow.source_id,
        blow.source_stat,
        blow.name,
        blow.magical,
        blow.concentration_id,
    )
    if reason := why_unaffected(draft.campaign, entity, active):
        draft.log(reason, topic=Topic.CONDITION, involves=[entity_id])
        return
    if outcome.save:
        check = difficulty_check(
            draft.campaign,
            entity,
            BaseAction.RESIST,
            blow.source_stat,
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


def _bestow(draft: Draft, blow: Payload, entity_id: Id, gift: Bestow) -> None:
    entity = draft.entity(entity_id)
    lent = Learned(
        gift.ability_id,
        gift.level,
        Source.EFFECT,
        duration=gift.duration,
        concentration_id=blow.concentration_id,
        fresh=on_turn(draft, entity_id),
    )
    kept = tuple(
        each for each in entity.learned if not (each.duration and each.ability_id == gift.ability_id)
    )
    draft.change_entity(entity_id, learned=(*kept, lent))
    text = f"{entity.name} has {draft.campaign.library[gift.ability_id].name} ({gift.duration})."
    draft.log(text, topic=Topic.CONDITION, involves=[entity_id])
