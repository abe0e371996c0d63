"""Where a combatant can walk, what it costs, and what the way does to it (Document 14)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import TypeVar, cast

from tdgs_desktop.rules.characters.health import hurt
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight, change_combatant, fight_of
from tdgs_desktop.rules.combat.fog import look_around
from tdgs_desktop.rules.combat.position import reach_weapon, threat_range
from tdgs_desktop.rules.dice.expression import die, parse_dice
from tdgs_desktop.rules.dice.rolling import Request
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.events import Topic
from tdgs_desktop.rules.grid.battle_map import Ground, Terrain
from tdgs_desktop.rules.grid.footing import COSTS, HIGHEST_STEP, Footing, fall_dice
from tdgs_desktop.rules.grid.squares import Footprint, Square, squares_text
from tdgs_desktop.rules.library.effects import Hindrance, IgnoreTerrain
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import whole_number
from tdgs_desktop.rules.stats import Size

T = TypeVar("T")


@dataclass(frozen=True)
class Route:
    squares: tuple[Square, ...]  # Without the start.
    cost: int
    hazards: tuple[Square, ...] = ()  # The steps onto a hazard or down a drop.
    provokes: tuple[tuple[Id, int], ...] = ()  # Each enemy, and the index of the step that leaves its reach.


def footing_of(fight: Fight, combatant: Combatant) -> Footing | None:
    if fight.board is None or combatant.square is None:
        return None
    sheet = fight.sheet(combatant)
    ignored = frozenset(each.effect.terrain for each in sheet.effects(IgnoreTerrain))
    return Footing.on(fight.board, sheet.size.squares, ignored)


def route_to(
    fight: Fight, combatant: Combatant, square: Square, budget: int = 0, limit: int | None = None
) -> Route | None:
    """The cheapest way, costing at most `limit`; or a way round its hazards, if `budget` pays for one."""
    footing, start = footing_of(fight, combatant), combatant.square
    if footing is None or start is None or not footing.board.fits(Footprint(*square, footing.size)):
        return None
    if square == start:
        return Route((), 0)
    barred, taken = _crowd(fight, combatant)
    if square in taken or square in footing.board.blocking or footing.walled_off(start, square):
        return None
    threatened = _threatened(fight, combatant)

    def way(most: int | None, safely: bool) -> Route | None:
        before = {}
        for found in footing.search(
            start, barred, goal=square, budget=most, threatened=threatened, safely=safely
        ):
            before[found.square] = found.before
            if found.square == square:
                squares = [square]
                while squares[-1] != start:
                    squares.append(before[squares[-1]])
                squares.reverse()
                strides = (footing.stride(*step) for step in pairwise(squares))
                hazards = tuple(stride.square for stride in strides if stride and stride.harmful)
                return Route(
                    tuple(squares[1:]), found.cost, hazards, _provokes(fight, combatant, footing, squares)
                )
        return None

    cheapest = way(limit, False)
    if cheapest is None and limit is None:
        footing.mark_island(start)
    elif cheapest and cheapest.hazards and cheapest.cost < budget:
        return way(budget, True) or cheapest
    return cheapest


def reachable(fight: Fight, combatant: Combatant, budget: int) -> dict[Square, int]:
    """Where it can stop, its own square aside, with the cost of getting there."""
    footing, start = footing_of(fight, combatant), combatant.square
    if footing is None or start is None:
        return {}
    barred, taken = _crowd(fight, combatant)
    found = footing.search(start, barred, budget=budget)
    return {square: cost for square, cost, _ in found if square not in taken and square != start}


def can_step(fight: Fight, combatant: Combatant, square: Square) -> bool:
    """Whether one step, whatever the ground costs, can end there."""
    footing, start = footing_of(fight, combatant), combatant.square
    return bool(footing and start and footing.stride(start, square)) and is_free(fight, combatant, square)


def step_to(fight: Fight, combatant: Combatant, square: Square) -> Route:
    """The Step's own route: straight there, and provoking nobody."""
    footing = footing_of(fight, combatant)
    stride = footing.stride(combatant.square, square) if footing and combatant.square else None
    return Route((square,), 1, (square,) if stride and stride.harmful else ())


def is_free(fight: Fight, combatant: Combatant, square: Square) -> bool:
    """Nobody stands there whose square it may not share."""
    spot = Footprint(*square, fight.sheet(combatant).size.squares)
    return all(spot.gap(place) for _, place in _in_the_way(fight, combatant))


def on_rough_ground(fight: Fight, combatant: Combatant) -> bool:
    footing, square = footing_of(fight, combatant), combatant.square
    return bool(footing and square and any(terrain in COSTS for terrain in footing.under(square).values()))


def walk(draft: Draft, combatant_id: Id, squares: Sequence[Square]) -> None:
    """Step by step, taking falls and hazards. One who drops on the way goes no farther."""
    fight = fight_of(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    footing = footing_of(fight, combatant)
    if footing is None or combatant.square is None or not squares:
        return
    was_down = fight.entity(combatant).down
    for start, end in pairwise((combatant.square, *squares)):
        stride = footing.stride(start, end)
        if end == squares[-1] or (stride and stride.harmful):
            change_combatant(draft, combatant_id, square=end)
        if stride and stride.harmful:
            if (drop := footing.drop(start, end)) > HIGHEST_STEP:
                fall(draft, combatant_id, drop)
            _scorch(draft, combatant_id)
            if draft.entity(combatant.entity_id).down and not was_down:
                break
    look_around(draft, combatant.encounter_id)


def start_turn_hazard(draft: Draft, combatant_id: Id) -> None:
    _scorch(draft, combatant_id)


def fall(draft: Draft, combatant_id: Id, squares: int) -> None:
    whole_number("The height of a fall", squares, 0)
    fight = fight_of(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    name, saved_by = fight.name(combatant), fight.sheet(combatant).ignores(Hindrance.FALLING)
    dice = die(6, 0 if saved_by else fall_dice(squares))
    text = f"{name} falls {squares_text(squares)}{'' if dice.dice else ', unhurt'}."
    draft.log(text, [saved_by] if saved_by else [], topic=Topic.MOVE, involves=[combatant.entity_id])
    if dice.dice:
        amount = draft.dice.roll(Request("The fall", f"damage to {name}", dice))
        hurt(draft, combatant.entity_id, {"": amount}, cause="the fall", working=[f"{dice} = {amount}"])


def _scorch(draft: Draft, combatant_id: Id) -> None:
    """The worst hazard under it hurts it, once a turn."""
    fight = fight_of(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    footing = footing_of(fight, combatant)
    if footing is None or combatant.square is None or combatant.scorched or fight.entity(combatant).dead:
        return
    grounds: list[Ground] = [
        footing.board.ground(square)
        for square, terrain in footing.under(combatant.square).items()
        if terrain is Terrain.HAZARDOUS and footing.board.ground(square).damage
    ]
    if grounds:
        worst = max(grounds, key=lambda ground: parse_dice(ground.damage).mean)
        dice = parse_dice(worst.damage)
        amount = max(0, draft.dice.roll(Request("The hazard", f"damage to {fight.name(combatant)}", dice)))
        change_combatant(draft, combatant_id, scorched=True)
        working = [f"{dice} {worst.damage_type}".strip() + f" = {amount}"]
        hurt(draft, combatant.entity_id, {worst.damage_type: amount}, cause="a hazard", working=working)


def _once(find: Callable[[Fight, Combatant], T]) -> Callable[[Fight, Combatant], T]:
    """A drag asks again at every square, and the answer holds for as long as the reading does."""

    def remembered(fight: Fight, combatant: Combatant) -> T:
        key = (find, combatant.id)
        if key not in fight.memo:
            fight.memo[key] = find(fight, combatant)
        return cast(T, fight.memo[key])

    return remembered


@_once
def _in_the_way(fight: Fight, combatant: Combatant) -> list[tuple[Combatant, Footprint]]:
    """A Tiny creature may share any square."""
    if fight.sheet(combatant).size is Size.TINY:
        return []
    others = ((fight.combatant(id), place) for id, place in fight.footprints.items() if id != combatant.id)
    return [(other, place) for other, place in others if fight.sheet(other).size is not Size.TINY]


@_once
def _crowd(fight: Fight, combatant: Combatant) -> tuple[set[Square], set[Square]]:
    """Where others keep it from passing, and where they keep it from stopping."""
    barred: set[Square] = set()
    taken: set[Square] = set()
    size = fight.sheet(combatant).size.squares
    for other, place in _in_the_way(fight, combatant):
        squares = _near(place, 0, size)
        taken.update(squares)
        if other.side.hostile_to(combatant.side) and not fight.entity(other).down:
            barred.update(squares)
    return barred, taken


def _near(place: Footprint, gap: int, size: int) -> list[Square]:
    """Where a creature `size` wide stands within `gap` of this place."""
    back = gap + size - 1
    return Footprint(place.x - back, place.y - back, place.size + back + gap).squares


@_once
def _threatened(fight: Fight, combatant: Combatant) -> set[Square]:
    size = fight.sheet(combatant).size.squares
    return {each for _, place, reach in _enemies(fight, combatant) for each in _near(place, reach, size)}


@_once
def _enemies(fight: Fight, combatant: Combatant) -> list[tuple[Combatant, Footprint, int]]:
    others = ((fight.combatant(id), place) for id, place in fight.footprints.items())
    return [
        (other, place, threat_range(fight.sheet(other)))
        for other, place in others
        if other.side.hostile_to(combatant.side) and not fight.entity(other).down
    ]


@_once
def _leeway(fight: Fight, combatant: Combatant) -> list[int]:
    """How far it stands outside each enemy's reach."""
    here = cast(Footprint, fight.footprint(combatant))
    return [place.gap(here) - reach for _, place, reach in _enemies(fight, combatant)]


def _provokes(
    fight: Fight, combatant: Combatant, footing: Footing, squares: list[Square]
) -> tuple[tuple[Id, int], ...]:
    places, found = [Footprint(*square, footing.size) for square in squares], []
    near = (leeway <= len(places) for leeway in _leeway(fight, combatant))
    for enemy, place, reach in compress(_enemies(fight, combatant), near):
        limits = (1, reach) if reach_weapon(fight.sheet(enemy)) else (reach,)
        for index, (before, after) in enumerate(pairwise(map(place.gap, places))):
            if any(before <= limit < after for limit in limits) and footing.board.sees(place, places[index]):
                found.append((enemy.id, index))
                break
    return tuple(sorted(found, key=lambda each: each[1]))
