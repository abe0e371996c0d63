"""From the dice onwards: the rolls that a deed opens with, and what follows from them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tdgs_desktop.rules.characters.checks import Result, after_roll, d20_request, read_face
from tdgs_desktop.rules.combat.attempt import Attempt, Strike
from tdgs_desktop.rules.combat.delivery import Impact, amounts_of, damage_requests, deliver
from tdgs_desktop.rules.combat.scattering import resolve_scatter
from tdgs_desktop.rules.combat.splashing import resolve_splash
from tdgs_desktop.rules.dice.rolling import Request
from tdgs_desktop.rules.draft import Draft


def resolve(draft: Draft, attempts: Sequence[Attempt]) -> list[list[Result | None]]:
    """The result of each strike of each attempt. Every opening roll is asked for at once."""
    requests = [each for attempt in attempts for each in _opening(draft, attempt)]
    rolls = iter(draft.dice.roll_all(requests))
    return [_finish(draft, attempt, rolls) for attempt in attempts]


def _travels(attempt: Attempt) -> bool:
    """Then the d20 decides who rolls damage, so damage is not asked for beside it."""
    return attempt.use.scatter or bool(attempt.use.splash and attempt.use.rolled)


def _opening(draft: Draft, attempt: Attempt) -> list[Request]:
    requests = [
        d20_request(attempt.entity, _purpose(attempt, strike), strike.check)
        for strike in attempt.strikes
        if strike.check
    ]
    if attempt.strikes and not _travels(attempt):
        requests += damage_requests(draft, attempt.strikes[0].blow)
    return requests


def _purpose(attempt: Attempt, strike: Strike) -> str:
    on_other = strike.target and strike.target.id != attempt.actor.id
    return attempt.deed.name + (
        f" at {attempt.fight.name(strike.target)}" if strike.target and on_other else ""
    )


def _finish(draft: Draft, attempt: Attempt, rolls: Iterator[int]) -> list[Result | None]:
    faces = [next(rolls) if strike.check else 0 for strike in attempt.strikes]
    amounts, results = {}, []
    if attempt.strikes and not _travels(attempt):
        blow = attempt.strikes[0].blow
        amounts = amounts_of(blow, list(islice(rolls, len(blow.damage))))
    for strike, face in zip(attempt.strikes, faces, strict=True):
        result = _report(draft, attempt, strike, face)
        results.append(result)
        if attempt.use.scatter:
            resolve_scatter(draft, attempt, result)
        elif result and attempt.use.splash:
            resolve_splash(draft, attempt, result)
        elif strike.target and (result is None or result.success):
            deliver(draft, strike.blow, strike.target, Impact(amounts, result.critical if result else 0))
    return results


def _report(draft: Draft, attempt: Attempt, strike: Strike, face: int) -> Result | None:
    entity = attempt.entity
    involves = [entity.id, *([strike.target.entity_id] if strike.target else [])]
    if strike.check is None:
        draft.log(f"{entity.name} uses {_purpose(attempt, strike)}.", involves=involves)
        return None
    result = read_face(draft, entity.id, strike.check, face)
    text = f"{entity.name}, {_purpose(attempt, strike)}: {result.verdict('hits', 'misses')}."
    draft.log(text, result.working, involves=involves)
    after_roll(draft, entity.id, result)
    return result
