"""An action reaching its target: its damage, and each of its other outcomes."""

from collections.abc import Iterable
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.characters import transformation
from tdgs_desktop.rules.characters.checks import difficulty_check, roll_check
from tdgs_desktop.rules.characters.conditions import end_conditions, immunity_to, inflict
from tdgs_desktop.rules.characters.health import deal_damage, heal, heal_by_damage
from tdgs_desktop.rules.characters.learning import lend
from tdgs_desktop.rules.characters.possessions import give, is_stuck
from tdgs_desktop.rules.combat.movement.forced_movement import force
from tdgs_desktop.rules.core.base_actions import ATTACKS, BaseAction
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.core.squares import Direction, Footprint
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.engine.encounters import read_fight
from tdgs_desktop.rules.model.damage import Amounts, DamageRoll
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import ActiveCondition
from tdgs_desktop.rules.model.entries import Condition, Entry, ItemCategory
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import MissedHit, SimpleEvent
from tdgs_desktop.rules.model.outcomes import Bestow, Cure, Force, Heal, Inflict, TakeItem, Transform
from tdgs_desktop.rules.model.parts import Moment, Whenever
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.sheet.actions import with_outcomes
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_by_id, sheet_of

MAJOR_CRITICAL = 4


class Impact(Frozen):
    """How an action lands on one target."""

    amounts: Amounts
    pips: int = 0  # Of a critical success.
    guard: int = 0
    glancing: bool = False  # Half damage on a miss, and nothing else.
    left_in_shot: int | None = None
    origin: Footprint | None = None  # What a push is away from; None off the map.
    direction: Direction | None = None  # Of a slide.
    named: bool = False  # Its damage is logged with its cause, as no roll comes before it.


def damage_requests(draft: Draft, payload: Payload, whom: str = "") -> list[RollRequest]:
    """The damage rolls, one for each type. Those without dice are never asked for."""
    thrower = draft.campaign.entities.get(payload.source_id)
    requests, to_whom = [], f" to {whom}" if whom else ""
    for kind, amount in payload.damage.items():
        purpose = f"{kind} damage{to_whom}" if kind else f"damage{to_whom}"
        requests.append(
            request(thrower, purpose, amount) if thrower else RollRequest(payload.name, purpose, amount)
        )
    return requests


def amounts_of(payload: Payload, totals: Iterable[int]) -> Amounts:
    """Its damage by type, which takes one of `totals` for each."""
    return {kind: total if total > 0 else 0 for kind, total in zip(payload.damage, totals, strict=False)}


def roll_damage(draft: Draft, payload: Payload, whom: str = "") -> Amounts:
    return amounts_of(payload, draft.dice.roll_all(damage_requests(draft, payload, whom)))


def damage_roll(payload: Payload, impact: Impact) -> DamageRoll:
    percent = 50 if impact.glancing else 100 + impact.pips * payload.use.critical_percent
    return DamageRoll(impact.amounts, payload.parts, percent, impact.left_in_shot)


def missed_hit(payload: Payload, amounts: Amounts, guard: int) -> MissedHit:
    """What a hit would have added to what a miss delivers."""
    if payload.use.half_on_miss:
        amounts = {kind: amount - amount // 2 for kind, amount in amounts.items()}
    return MissedHit(payload, amounts, guard)


def distinct_damage(payloads: Iterable[Payload]) -> dict[str, Payload]:
    """One of each by its damage, which is rolled once for all the targets who take the same."""
    return {each.damage_text: each for each in payloads}


def deliver(draft: Draft, payload: Payload, target: Combatant, impact: Impact) -> None:
    """Gives a target the damage and every other outcome of an action, and sets off the triggers of a hit."""
    use, user_id, before, lost = payload.use, payload.source_id, draft.campaign, draft.hp_lost
    _affect(draft, payload, target, impact)
    attack = impact.amounts or use.action in (*ATTACKS, BaseAction.GRAPPLE, BaseAction.SHOVE)
    if attack and not impact.glancing and user_id != target.entity_id:
        for id, other_id in ((target.entity_id, user_id), (user_id, target.entity_id)):
            if id in before.entities and (sheet := sheet_by_id(before, id)).effects(Whenever):
                moment = Moment.HITS if id == user_id else Moment.IS_HIT
                figures = (other_id, draft.hp_lost - lost, payload.tags)
                draft.trigger(
                    moment,
                    id,
                    sheet,
                    *figures,
                    lambda x: use.action in (x.actions or [use.action]),
                )


def deliver_unrolled(
    draft: Draft, fight: Fight, payload: Payload, target: Combatant, damage: int = 0
) -> None:
    """Delivers a trigger's or a zone's judged payload, which is no hit. `damage` is what set it off."""
    user, lost = fight.by_entity.get(payload.source_id), draft.hp_lost
    amounts = {} if draft.entity(target.entity_id).dead else roll_damage(draft, payload, fight.name(target))
    _affect(
        draft, payload, target, Impact(amounts, origin=fight.footprint(user or target), named=True), damage
    )
    if user:
        deliver_to_user(draft, payload, user, fight.footprint(target), draft.hp_lost - lost or damage)


def deliver_to_user(
    draft: Draft, payload: Payload, user: Combatant, there: Footprint | None, dealt: int
) -> None:
    """Applies the outcomes that go to the user. It is pushed from, or pulled to, `there`."""
    own = tuple(replace(each, on_self=False) for each in payload.use.outcomes if each.on_self)
    if own:
        payload = with_outcomes(payload, own)
        amounts = roll_damage(draft, payload, draft.entity(user.entity_id).name)
        _affect(draft, payload, user, Impact(amounts, origin=there, named=True), dealt)


def _affect(draft: Draft, payload: Payload, target: Combatant, impact: Impact, dealt: int = 0) -> None:
    entity_id, roll, lost = target.entity_id, damage_roll(payload, impact), draft.hp_lost
    if impact.amounts:
        deal_damage(
            draft,
            entity_id,
            roll,
            cause=payload.name if impact.named else "",
            source_id=payload.source_id,
            guard=impact.guard,
            wears=impact.pips == MAJOR_CRITICAL,
            defences=_defences(draft, payload, target),
            tags=payload.tags,
        )
    dealt = draft.hp_lost - lost or dealt
    for outcome in () if impact.glancing else payload.other_outcomes:
        match outcome:
            case Heal(percent, revives, of_damage=False):
                heal(draft, entity_id, percent * roll.percent // 100, payload.name, revives=revives)
            case _ if draft.entity(entity_id).dead and not isinstance(outcome, TakeItem):
                pass
            case Heal(percent):
                heal_by_damage(draft, entity_id, percent, dealt, payload.name)
            case Inflict():
                _inflict(draft, payload, target, outcome)
            case Cure():
                _cure(draft, entity_id, outcome)
            case Force():
                force(draft, target.id, outcome, payload.source_id, impact.origin, impact.direction)
            case Bestow(id, level, duration):
                lend(draft, entity_id, id, level, duration, payload.concentration_id, payload.cause)
            case Transform():
                _transform(draft, payload, target, outcome)
            case TakeItem() if (
                payload.source_id != entity_id and payload.source_id in draft.campaign.entities
            ):
                _take_item(draft, payload, entity_id, outcome)


def _defences(draft: Draft, payload: Payload, target: Combatant) -> Sheet:
    if not ((sheet := draft.sheet(target.entity_id)).is_conditional or payload.ticked):
        return sheet
    fight = read_fight(draft, target.encounter_id)
    return Situation.of(fight, payload, target.entity_id).defender(target.entity_id)


def _resists(
    draft: Draft, payload: Payload, target: Combatant, save: Stat | None, what: Entry | None
) -> bool:
    if save is None:
        return False
    entity, sheet = draft.entity(target.entity_id), _defences(draft, payload, target)
    check = difficulty_check(
        draft.campaign, entity, BaseAction.RESIST, payload.source_stat,
        stat=save, resisting=what.id if what else None, sheet=sheet,
    )  # fmt: skip
    return roll_check(draft, entity.id, f"Resisting {(what or payload).name}", check).success


def _inflict(draft: Draft, payload: Payload, target: Combatant, outcome: Inflict) -> None:
    entity, condition = draft.entity(target.entity_id), draft.campaign.entry(Condition, outcome.condition_id)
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
        magic=payload.magic,
    )
    if (trait := immunity_to(draft.campaign, entity, active, _defences(draft, payload, target))) is not None:
        kind = EventKind.CONDITION_BLOCKED if trait else EventKind.CONDITION_HARMLESS
        draft.log(SimpleEvent(kind, entity.ref, name=condition.name, note=trait))
    elif not _resists(draft, payload, target, outcome.save, condition):
        inflict(draft, entity.id, active)


def _cure(draft: Draft, entity_id: Id, cure: Cure) -> None:
    def ends(active: ActiveCondition) -> bool:
        if cure.condition_id:
            return active.condition_id == cure.condition_id
        return not draft.campaign.entry(Condition, active.condition_id).buff

    end_conditions(draft, entity_id, ends)


def _transform(draft: Draft, payload: Payload, target: Combatant, outcome: Transform) -> None:
    entity = draft.entity(target.entity_id)
    changes = entity.race_id != outcome.race_id if outcome.race_id else entity.former is not None
    if changes and not _resists(draft, payload, target, outcome.save, None):
        if outcome.race_id:
            transformation.transform(draft, entity.id, outcome.race_id, outcome.fit_stats)
        else:
            transformation.cure(draft, entity.id)


def _take_item(draft: Draft, payload: Payload, owner_id: Id, outcome: TakeItem) -> None:
    owner = draft.entity(owner_id)
    found = [
        ((item or each).weight, each.id)
        for each, item in sheet_of(draft.campaign, owner).gear
        if (
            each.equipped and item and item.category is ItemCategory.WEAPON
            if outcome.weapon
            else not each.equipped
        )
        and not is_stuck(draft.campaign, owner, each)
    ]
    if found:
        give(draft, owner_id, payload.source_id, min(found)[1], 1)
    else:
        draft.log(SimpleEvent(EventKind.NOTHING_TO_TAKE, owner.ref))
