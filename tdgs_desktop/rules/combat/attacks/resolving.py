"""From the dice onwards: the rolls that an action opens with, and what follows from them."""

from collections.abc import Iterator, Sequence

from tdgs_desktop.rules.characters.checks import after_roll, d20_request, read_face
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, TargetRoll
from tdgs_desktop.rules.combat.attacks.delivery import (
    Impact,
    amounts_of,
    damage_requests,
    damage_roll,
    deliver,
    deliver_to_user,
    distinct_damage,
    missed_hit,
)
from tdgs_desktop.rules.combat.attacks.leaving import leave_behind
from tdgs_desktop.rules.combat.attacks.scattering import resolve_scatter
from tdgs_desktop.rules.combat.attacks.splashing import resolve_splash
from tdgs_desktop.rules.combat.attacks.stray_shots import resolve_stray, strays
from tdgs_desktop.rules.combat.movement.forced_movement import teleport
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.damage import Amounts
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import ActionRolled, CheckRolled, DamageRolled, SimpleEvent
from tdgs_desktop.rules.model.markers import Trace
from tdgs_desktop.rules.model.outcomes import Teleport
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.model.use import Range


def resolve(draft: Draft, attempts: Sequence[ActionAttempt]) -> list[list[CheckResult | None]]:
    """Rolls and delivers attempts, and returns the result against each target of each.

    Their first dice are asked for at once. An attack whose target has already fallen is not made, and has no
    results.
    """
    requests, damages = [], []
    for attempt in attempts:
        for each in attempt.target_rolls:
            if each.check:
                requests.append(d20_request(attempt.entity, _purpose(attempt, each), each.check))
        damages.append(_damage_now(attempt))
        for payload in damages[-1].values():
            requests += damage_requests(draft, payload)
    rolls = iter(draft.dice.roll_all(requests))
    return [_finish(draft, attempt, damages[number], rolls) for number, attempt in enumerate(attempts)]


def _damage_now(attempt: ActionAttempt) -> dict[str, Payload]:
    """The damage that is rolled with the d20, which none is when the d20 decides who takes it."""
    return (
        {}
        if attempt.thrown or attempt.splashes
        else distinct_damage([x.payload for x in attempt.target_rolls])
    )


def _purpose(attempt: ActionAttempt, target_roll: TargetRoll) -> str:
    if target_roll.target is None or target_roll.target.id == attempt.actor.id:
        return attempt.action.name
    return f"{attempt.action.name} at {attempt.fight.name(target_roll.target)}"


def _needless(draft: Draft, attempt: ActionAttempt) -> bool:
    """Whether its one target has been felled by another of the same group since it was aimed."""
    target = attempt.target
    if target is None or not draft.entity(target.entity_id).down:
        return False
    return attempt.action.is_weapon and not attempt.fight.entity(target).down


def _finish(
    draft: Draft, attempt: ActionAttempt, payloads: dict[str, Payload], rolls: Iterator[int]
) -> list[CheckResult | None]:
    target_rolls, lost = attempt.target_rolls, draft.hp_lost
    faces = [next(rolls) if target_roll.check else 0 for target_roll in target_rolls]
    damage = {key: amounts_of(each, rolls) for key, each in payloads.items()}
    if _needless(draft, attempt):
        return []
    if attempt.area and not attempt.thrown:
        _announce_area(draft, attempt)
    results: list[CheckResult | None] = [None] * len(target_rolls)
    # An area lists the nearest first. A push moves the farthest first, to make room for the rest.
    for index in range(len(target_rolls))[:: -1 if attempt.action.pushes else 1]:
        amounts = damage.get(target_rolls[index].payload.damage_text, {})
        results[index] = _report(draft, attempt, target_rolls[index], faces[index], amounts)
        _follow(draft, attempt, target_rolls[index], results[index], amounts)
    if not (attempt.action.affects_user or attempt.leaves_something):
        return results
    on_others = attempt.area or attempt.thrown or any(target_roll.target for target_roll in target_rolls)
    succeeded = any(result is None or result.success for result in results)
    if (on_others or succeeded) and not attempt.bomb:
        _on_user(draft, attempt, draft.hp_lost - lost)
    if attempt.leaves_something and (attempt.area or succeeded) and not attempt.thrown:
        caught = [each.target for each in target_rolls if each.target]
        spot = attempt.aimed_at or attempt.here
        leave_behind(draft, attempt.fight, attempt.payload_for_all, attempt.placed_area, spot, caught)
    return results


def _follow(
    draft: Draft,
    attempt: ActionAttempt,
    target_roll: TargetRoll,
    result: CheckResult | None,
    amounts: Amounts,
) -> None:
    missed = result is not None and not result.success
    if result and attempt.splashes:
        if resolve_splash(draft, attempt, result) or not missed:
            return
    elif not attempt.thrown:
        target, origin = (
            target_roll.target,
            attempt.placed_area.origin if attempt.placed_area else attempt.here,
        )
        if target is None and attempt.use.range is Range.SELF and not (missed or attempt.harmful):
            target = attempt.actor
        if attempt.use.half_on_miss or not missed:
            pips = result.critical if result else 0
            impact = Impact(
                amounts, pips, target_roll.guard, missed, origin=origin, direction=attempt.aim.direction
            )
            if target:
                deliver(draft, target_roll.payload, target, impact)
            elif amounts and attempt.aim.against_difficulty:
                draft.log(DamageRolled(attempt.entity.ref, damage_roll(target_roll.payload, impact)))
    if attempt.thrown:
        resolve_scatter(draft, attempt, result)
    elif result and missed and result.face > 1 and strays(attempt):
        resolve_stray(draft, attempt, target_roll, result, amounts)


def _on_user(draft: Draft, attempt: ActionAttempt, dealt: int) -> None:
    """Applies the outcomes that go to the user: once, however many targets it has, hit or miss."""
    if any(each.on_self for each in attempt.use.outcomes):
        deliver_to_user(draft, attempt.payload_for_all, attempt.actor, attempt.aimed_at, dealt)
    if attempt.teleports and any(isinstance(each, Teleport) for each in attempt.payload.use.outcomes):
        teleport(draft, attempt.actor.id, attempt.destination or _allowed_anyway(attempt))


def _allowed_anyway(attempt: ActionAttempt) -> tuple[int, int] | None:
    board, here, square = attempt.fight.board, attempt.here, attempt.aim.square
    return (
        square if board and here and square and board.fits(here._replace(x=square[0], y=square[1])) else None
    )


def _announce_area(draft: Draft, attempt: ActionAttempt) -> None:
    fight, name = attempt.fight, attempt.action.name
    draft.log(SimpleEvent(EventKind.USED, attempt.entity.ref, name=name))
    if not (attempt.target_rolls or attempt.leaves_something):
        draft.log(SimpleEvent(EventKind.CAUGHT_NOBODY, attempt.entity.ref, name=name))
    if attempt.placed_area and fight.board:
        squares = tuple(sorted(attempt.placed_area.reached(fight.board)))
        change_encounter(
            draft, fight.encounter.id, trace=Trace(name, area=squares, involves=(attempt.actor.id,))
        )


def _report(
    draft: Draft, attempt: ActionAttempt, target_roll: TargetRoll, face: int, amounts: Amounts
) -> CheckResult | None:
    user, name, target = attempt.entity, attempt.action.name, target_roll.target
    other = attempt.fight.ref(target) if draft.logs and target and target.id != attempt.actor.id else None
    if target_roll.check is None:
        if attempt.thrown or not attempt.area:
            aimed = EventKind.USED_AT if attempt.harmful else EventKind.USED_ON
            draft.log(SimpleEvent(aimed if other else EventKind.USED, user.ref, other, name))
        return None
    result = read_face(draft, user.id, target_roll.check, face)
    if attempt.aim.against_difficulty:
        draft.log(CheckRolled(user.ref, name, result))
    elif draft.logs:
        may_yet_hit = other and not (result.success or attempt.thrown)
        missed = missed_hit(target_roll.payload, amounts, target_roll.guard) if may_yet_hit else None
        draft.log(ActionRolled(user.ref, name, other, result, attempt.harmful or attempt.thrown, missed))
    after_roll(draft, user.id, result)
    return result
