"""The shot that cannot miss everything: a campaign option."""

from dataclasses import replace
from typing import Literal

from tdgs_desktop.rules.battlefield.perception import sees
from tdgs_desktop.rules.battlefield.position import AT_A_DISTANCE
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, TargetRoll
from tdgs_desktop.rules.combat.attacks.delivery import Impact, deliver, roll_damage
from tdgs_desktop.rules.combat.attacks.scattering import flight, scatter_die, target_size
from tdgs_desktop.rules.core.dice import die
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.squares import Footprint, Square, clockwise
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.grid.scatter import scatter_direction
from tdgs_desktop.rules.model.damage import Amounts
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.events import Scattered, StrayShotHit
from tdgs_desktop.rules.model.markers import Trace

NEAR = 2


def strays(attempt: ActionAttempt) -> bool:
    use = attempt.use
    return (
        attempt.fight.campaign.settings.stray_shots
        and use.range in AT_A_DISTANCE
        and use.rolled
        and bool(attempt.action.parts)
        and len(attempt.listed) == 1
        and not (attempt.area or attempt.thrown or use.half_on_miss)
    )


def candidates(attempt: ActionAttempt, margin: int) -> list[Combatant]:
    """Those near the target whose distance from it is closest to the margin, clockwise from west."""
    fight, here, target = attempt.fight, attempt.here, attempt.aimed_at
    aside = (attempt.actor.id, *attempt.aim.targets)
    if not (fight.board and here and target):
        named = (fight.combatant(id) for id in attempt.aim.bystanders if id not in aside)
        return [each for each in named if not fight.entity(each).dead]
    near = {
        id: place
        for id, place in fight.footprints.items()
        if place.gap(target) <= NEAR
        and id not in aside
        and sees(fight, attempt.actor, place)
        and fight.rise(fight.combatant(id), attempt.listed[0]) <= NEAR
    }
    best = min((abs(place.gap(target) - margin) for place in near.values()), default=0)
    west = target._replace(x=target.x - 1)
    chosen = (id for id, place in near.items() if abs(place.gap(target) - margin) == best)
    return [fight.combatant(id) for id in sorted(chosen, key=lambda id: clockwise(target, west, near[id]))]


def resolve_stray(
    draft: Draft, attempt: ActionAttempt, target_roll: TargetRoll, result: CheckResult, amounts: Amounts
) -> None:
    """Lands a missed shot on someone or something near. `amounts` is empty if not yet rolled."""
    fight, entity, target = attempt.fight, attempt.entity, attempt.aimed_at
    if near := candidates(attempt, result.margin):
        faces = ", ".join(f"{face} {fight.name(each)}" for face, each in enumerate(near, 1))
        face = (
            draft.dice.roll(
                request(entity, f"whom the stray shot hits: {faces}", die(len(near)), ahead=False)
            )
            if near[1:]
            else 1
        )
        victim = near[face - 1]
        draft.log(StrayShotHit(fight.ref(victim), result.margin, face, tuple(map(fight.name, near))))
        amounts = amounts or roll_damage(draft, target_roll.payload, fight.name(victim))
        bare = replace(target_roll.payload, use=replace(target_roll.payload.use, outcomes=()))
        deliver(draft, bare, victim, Impact(amounts))
        if target and (place := fight.footprint(victim)):
            _trace(draft, attempt, target.facing(place), victim.id)
        return
    face = scatter_die(draft, attempt, ahead=False)
    far = result.margin
    what: Literal["", "a wall", "the edge of the map"] = ""
    if fight.board and target:
        squares = flight(fight.board, target, face, result.margin)
        far = len(squares) - 1
        step = scatter_direction(face, target.size).step
        if far < result.margin:
            beyond = Footprint(squares[-1][0] + step[0], squares[-1][1] + step[1])
            what = "a wall" if fight.board.fits(beyond) else "the edge of the map"
        _trace(draft, attempt, (squares[0], squares[-1]))
    draft.log(
        Scattered(
            entity.ref, "", result.margin, face, scatter_direction(face, target_size(attempt)), far, what
        )
    )


def _trace(draft: Draft, attempt: ActionAttempt, line: tuple[Square, Square], *victims: str) -> None:
    trace = Trace("Stray shot", line, involves=(attempt.actor.id, *attempt.aim.targets, *victims))
    change_encounter(draft, attempt.actor.encounter_id, trace=trace)
