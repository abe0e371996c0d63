"""Where a combatant can walk, what it costs, and what the way does to it (Document 14)."""

from dataclasses import replace
from functools import lru_cache
from itertools import compress, pairwise
from typing import cast

from tdgs_desktop.rules.battlefield.fight import Fight, lasting
from tdgs_desktop.rules.battlefield.perception import sees
from tdgs_desktop.rules.battlefield.position import reach_weapon, threat_range
from tdgs_desktop.rules.battlefield.terrain import is_free, may_share, pathfinder_for
from tdgs_desktop.rules.battlefield.things import known_traps
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.grid.pathfinder import Pathfinder
from tdgs_desktop.rules.model.encounter import Combatant, Side


class Route(Frozen):
    squares: tuple[Square, ...]  # Without the start.
    cost: int
    hazards: tuple[Square, ...] = ()  # The steps onto a hazard or a known trap, or down a drop.
    provokes: tuple[tuple[Id, int], ...] = ()  # Each enemy, and the index of the step that leaves its reach.


def route_to(
    fight: Fight, combatant: Combatant, square: Square, budget: int = 0, limit: int | None = None
) -> Route | None:
    """The cheapest way, costing at most `limit`; or a way round its hazards, if `budget` pays for one."""
    pathfinder, start = pathfinder_for(fight, combatant), combatant.square
    if pathfinder is None or start is None or not pathfinder.board.fits(Footprint(*square, pathfinder.size)):
        return None
    if square == start:
        return Route((), 0)
    barred, taken = crowd(fight, combatant.id)
    if square in taken or square in pathfinder.board.blocking or pathfinder.walled_off(start, square):
        return None
    threatened = _threatened(fight, combatant.id)
    wary = fight.encounter.traps and combatant.side is Side.PARTY and not combatant.height
    traps = known_traps(fight.encounter, pathfinder.size) if wary else set()

    def way(most: int | None, safely: bool) -> Route | None:
        before, avoided = {}, barred | traps - {square} if safely else barred
        for found in pathfinder.search(
            start, avoided, goal=square, budget=most, threatened=threatened, safely=safely
        ):
            before[found.square] = found.before
            if found.square == square:
                squares = [square]
                while squares[-1] != start:
                    squares.append(before[squares[-1]])
                squares.reverse()
                steps = (pathfinder.step(*pair) for pair in pairwise(squares))
                hazards = tuple(
                    step.square for step in steps if step and (step.harmful or step.square in traps)
                )
                return Route(
                    tuple(squares[1:]), found.cost, hazards, _provokes(fight, combatant, pathfinder, squares)
                )
        return None

    cheapest = way(limit, False)
    if cheapest is None and limit is None:
        pathfinder.mark_island(start)
    elif cheapest and cheapest.hazards and cheapest.cost < budget:
        return way(budget, True) or cheapest
    return cheapest


def reachable(fight: Fight, combatant: Combatant, budget: int) -> dict[Square, int]:
    """Where it can stop, its own square aside, with the cost of getting there."""
    pathfinder, start = pathfinder_for(fight, combatant), combatant.square
    if pathfinder is None or start is None:
        return {}
    barred, taken = crowd(fight, combatant.id)
    found = pathfinder.search(start, barred, budget=budget)
    return {square: cost for square, cost, _ in found if square not in taken and square != start}


def can_step(fight: Fight, combatant: Combatant, square: Square) -> bool:
    """Whether one step, whatever the ground costs, can end there."""
    pathfinder, start = pathfinder_for(fight, combatant), combatant.square
    return bool(pathfinder and start and pathfinder.step(start, square)) and is_free(fight, combatant, square)


def step_to(fight: Fight, combatant: Combatant, square: Square) -> Route:
    """The Step's own route: straight there, and provoking nobody."""
    pathfinder = pathfinder_for(fight, combatant)
    step = pathfinder.step(combatant.square, square) if pathfinder and combatant.square else None
    return Route((square,), 1, (square,) if step and step.harmful else ())


def route_to_height(fight: Fight, combatant: Combatant, height: int) -> Route:
    """The way straight up or down. Each square of rising costs 1, and sinking costs nothing."""
    here, cost = fight.footprint(combatant), max(0, height - combatant.height)
    if here is None:
        return Route((), cost)
    after = replace(combatant, height=height)
    provokes = tuple(
        (enemy.id, 0)
        for enemy, place, reach in _enemies(fight, combatant.id)
        if _leaves(
            fight, enemy, reach, *(max(place.gap(here), fight.rise(x, enemy)) for x in (combatant, after))
        )
        and sees(fight, enemy, here)
    )
    return Route(((here.x, here.y),), cost, provokes=provokes)


def _leaves(fight: Fight, enemy: Combatant, reach: int, before: int, after: int) -> bool:
    return before <= reach < after or (before <= 1 < after and reach_weapon(fight.sheet(enemy)))


@lasting
def crowd(fight: Fight, combatant_id: Id) -> tuple[set[Square], set[Square]]:
    """Where others keep it from passing, and where they keep it from stopping."""
    combatant = fight.combatant(combatant_id)
    barred: set[Square] = set()
    taken: set[Square] = set()
    size = fight.sheet(combatant).width
    for id, place in fight.footprints.items():
        other = fight.combatant(id)
        if not may_share(fight, combatant, other):
            taken |= (squares := _near(place, 0, size))
            if other.side.hostile_to(combatant.side) and not (
                id in fight.fallen or fight.rise(combatant, other)
            ):
                barred |= squares
    return barred, taken


@lru_cache(maxsize=1024)
def _near(place: Footprint, gap: int, size: int) -> frozenset[Square]:
    """Where a creature `size` wide stands within `gap` of this place."""
    back = gap + size - 1
    return frozenset(Footprint(place.x - back, place.y - back, place.size + back + gap).squares)


@lasting
def _threatened(fight: Fight, combatant_id: Id) -> set[Square]:
    combatant = fight.combatant(combatant_id)
    size = fight.sheet(combatant).size.squares
    return set().union(*[_near(place, reach, size) for _, place, reach in _enemies(fight, combatant.id)])


@cached
def _enemies(fight: Fight, combatant_id: Id) -> list[tuple[Combatant, Footprint, int]]:
    combatant = fight.combatant(combatant_id)
    others = ((fight.combatant(id), place) for id, place in fight.footprints.items())
    return [
        (other, place, threat_range(fight.sheet(other)))
        for other, place in others
        if other.side.hostile_to(combatant.side)
        and not fight.entity(other).down
        and fight.rise(combatant, other) <= threat_range(fight.sheet(other))
    ]


@cached
def _leeway(fight: Fight, combatant_id: Id) -> list[int]:
    """How far it stands outside each enemy's reach."""
    combatant = fight.combatant(combatant_id)
    here = cast(Footprint, fight.footprint(combatant))
    return [place.gap(here) - reach for _, place, reach in _enemies(fight, combatant.id)]


def _provokes(
    fight: Fight, combatant: Combatant, pathfinder: Pathfinder, squares: list[Square]
) -> tuple[tuple[Id, int], ...]:
    places, found = [Footprint(*square, pathfinder.size) for square in squares], []
    near = (leeway <= len(places) for leeway in _leeway(fight, combatant.id))
    for enemy, place, reach in compress(_enemies(fight, combatant.id), near):
        rise = fight.rise(combatant, enemy)
        for index, gaps in enumerate(pairwise(max(rise, place.gap(each)) for each in places)):
            if _leaves(fight, enemy, reach, *gaps) and sees(fight, enemy, places[index]):
                found.append((enemy.id, index))
                break
    return tuple(sorted(found, key=lambda each: each[1]))
