"""From the dice onwards: the rolls that a deed opens with, and what follows from them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tdgs_desktop.rules.characters.checks import Result, after_roll, d20_request, read_face
from tdgs_desktop.rules.characters.defences import Amounts
from tdgs_desktop.rules.combat.attempt import Attempt, Strike
from tdgs_desktop.rules.combat.delivery import Impact, afflict, amounts_of, damage_requests, deliver
from tdgs_desktop.rules.combat.fight import change_encounter
from tdgs_desktop.rules.combat.forcing import teleport
from tdgs_desktop.rules.combat.markers import Trace
from tdgs_desktop.rules.combat.scattering import resolve_scatter
from tdgs_desktop.rules.combat.splashing import resolve_splash
from tdgs_desktop.rules.combat.straying import resolve_stray, strays
from tdgs_desktop.rules.dice.rolling import Request
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.library.outcomes import Force, Forcing, Inflict
from tdgs_desktop.rules.library.use import Range


def resolve(draft: Draft, attempts: Sequence[Attempt]) -> list[list[Result | None]]:
    """The result of each strike of each attempt. Every opening roll is asked for at once.

    An attack whose target falls before its moment is not made, and has no results.
    """
    requests = [each for attempt in attempts for each in _opening(draft, attempt)]
    rolls = iter(draft.dice.roll_all(requests))
    return [_finish(draft, attempt, rolls) for attempt in attempts]


def _rolls_damage_now(attempt: Attempt) -> bool:
    """Not when the d20 decides whether anyone takes it, and who."""
    return not (attempt.thrown or attempt.splashes) and bool(attempt.strikes)


def _opening(draft: Draft, attempt: Attempt) -> list[Request]:
    requests = [
        d20_request(attempt.entity, _purpose(attempt, strike), strike.check)
        for strike in attempt.strikes
        if strike.check
    ]
    return requests + (damage_requests(draft, attempt.blow) if _rolls_damage_now(attempt) else [])


def _purpose(attempt: Attempt, strike: Strike) -> str:
    if strike.target is None or strike.target.id == attempt.actor.id:
        return attempt.deed.name
    hostile = attempt.harmful or strike.check
    return f"{attempt.deed.name} {'at' if hostile else 'on'} {attempt.fight.name(strike.target)}"


def _needless(draft: Draft, attempt: Attempt) -> bool:
    """Its one target has been felled by another of the same crowd since it was aimed."""
    target = attempt.target
    standing = target is not None and not attempt.fight.entity(target).down
    return bool(target and standing and attempt.deed.is_weapon and draft.entity(target.entity_id).down)


def _finish(draft: Draft, attempt: Attempt, rolls: Iterator[int]) -> list[Result | None]:
    strikes, blow = attempt.strikes, attempt.blow
    faces = [next(rolls) if strike.check else 0 for strike in strikes]
    amounts = amounts_of(blow, list(islice(rolls, len(blow.damage)))) if _rolls_damage_now(attempt) else {}
    if _needless(draft, attempt):
        return []
    if attempt.area and not attempt.thrown:
        _announce_area(draft, attempt)
    results: list[Result | None] = [None] * len(strikes)
    # An area lists the nearest first. A push moves the farthest first, to make room for the rest.
    pushes = any(isinstance(each, Force) and each.how is Forcing.PUSH for each in attempt.use.outcomes)
    for index in range(len(strikes))[:: -1 if pushes else 1]:
        results[index] = _report(draft, attempt, strikes[index], faces[index])
        _follow(draft, attempt, strikes[index], results[index], amounts)
    on_others = attempt.area or attempt.thrown or any(strike.target for strike in strikes)
    if on_others or all(result is None or result.success for result in results):
        _on_user(draft, attempt)
    return results


def _follow(draft: Draft, attempt: Attempt, strike: Strike, result: Result | None, amounts: Amounts) -> None:
    missed = result is not None and not result.success
    if result and attempt.splashes:
        if resolve_splash(draft, attempt, result) or not missed:
            return
    elif not attempt.thrown:
        target, origin = strike.target, attempt.blast.origin if attempt.blast else attempt.here
        if target is None and attempt.use.range is Range.SELF and not (missed or attempt.harmful):
            target = attempt.actor
        if target and (attempt.use.half_on_miss or not missed):
            pips = result.critical if result else 0
            impact = Impact(
                amounts, pips, strike.guard, missed, origin=origin, direction=attempt.aim.direction
            )
            deliver(draft, strike.blow, target, impact)
    if attempt.thrown:
        resolve_scatter(draft, attempt, result)
    elif result and missed and result.face > 1 and strays(attempt):
        resolve_stray(draft, attempt, strike, result, amounts)


def _on_user(draft: Draft, attempt: Attempt) -> None:
    """Once for the deed, however many it strikes, and whether or not it hits them."""
    for outcome in () if attempt.bomb else attempt.use.outcomes:
        if isinstance(outcome, Inflict) and outcome.on_self and not draft.entity(attempt.entity.id).dead:
            afflict(draft, attempt.blow, attempt.entity.id, outcome)
    if attempt.teleports and not attempt.bomb:
        teleport(draft, attempt.actor.id, attempt.destination or _allowed_anyway(attempt))


def _allowed_anyway(attempt: Attempt) -> tuple[int, int] | None:
    board, here, square = attempt.fight.board, attempt.here, attempt.aim.square
    return (
        square if board and here and square and board.fits(here._replace(x=square[0], y=square[1])) else None
    )


def _announce_area(draft: Draft, attempt: Attempt) -> None:
    fight, name = attempt.fight, attempt.deed.name
    draft.log(f"{attempt.entity.name} uses {name}.", involves=[attempt.entity.id])
    if not attempt.strikes:
        draft.log(f"{name} catches nobody.", involves=[attempt.entity.id])
    if attempt.blast and fight.board:
        squares = tuple(sorted(attempt.blast.reached(fight.board)))
        change_encounter(
            draft, fight.encounter.id, trace=Trace(name, area=squares, involves=(attempt.actor.id,))
        )


def _report(draft: Draft, attempt: Attempt, strike: Strike, face: int) -> Result | None:
    entity = attempt.entity
    involves = [entity.id, *([strike.target.entity_id] if strike.target else [])]
    if strike.check is None:
        if attempt.thrown or not attempt.area:
            draft.log(f"{entity.name} uses {_purpose(attempt, strike)}.", involves=involves)
        return None
    result = read_face(draft, entity.id, strike.check, face)
    verdict = result.verdict("hits", "misses") if attempt.harmful or attempt.thrown else result.verdict()
    draft.log(f"{entity.name}, {_purpose(attempt, strike)}: {verdict}.", result.working, involves=involves)
    after_roll(draft, entity.id, result)
    return result
