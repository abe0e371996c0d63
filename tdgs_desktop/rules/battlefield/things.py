"""Where the things on a map are, and which of them matter to a combatant."""

from math import hypot

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.lighting import light_for
from tdgs_desktop.rules.battlefield.perception import is_blind, sees
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import Footprint, Square, squares_in
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import crossed
from tdgs_desktop.rules.model.battle_map import Light, Wall, WallKind
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Phase
from tdgs_desktop.rules.model.things import Container, Door, Findable, Room, Thing, Trap

SEARCH_RANGE = 4  # Squares.
BESIDE = 0.45  # How far from a door the squares on its two sides are looked for.


def door_on(encounter: Encounter, wall: Wall) -> Door | None:
    """The lock and secrecy of a door, if it has been given any."""
    return next((x for x in encounter.doors if wall.id in x.wall_ids and wall.kind is WallKind.DOOR), None)


def walls_of(fight: Fight, door: Door) -> list[Wall]:
    """Its doors on the map, of which there are none once they have been erased."""
    doors = _doors(fight.board) if fight.board else {}
    return [doors[id] for id in door.wall_ids if id in doors]


def squares_of(fight: Fight, thing: Thing) -> frozenset[Square]:
    """The squares that it covers. For a door, those on both sides."""
    match thing:
        case Room():
            return squares_in(thing.area)
        case Trap():
            return frozenset(thing.squares)
        case Door():
            return frozenset(square for wall in walls_of(fight, thing) for square in squares_beside(wall))
    return frozenset([thing.square] if isinstance(thing, Container) else [])


def gap_to(fight: Fight, combatant: Combatant, thing: Thing, *, lit: bool = False) -> int | None:
    """How far off the nearest of its squares in line of sight is; with `lit`, of those not dark to it."""
    here = fight.footprint(combatant)
    places = (Footprint(*square) for square in squares_of(fight, thing))
    if lit:
        places = (x for x in places if light_for(fight, combatant, x) is not Light.DARK)
    return min((here.gap(x) for x in places if here and sees(fight, combatant, x)), default=None)


def hidden_near(fight: Fight, searcher: Combatant) -> list[Findable]:
    """What a Search could find."""
    encounter = fight.encounter
    if encounter.phase is Phase.PREPARING or is_blind(fight, searcher):
        return []
    hidden = (x for x in encounter.things if isinstance(x, Findable) and encounter.state_of(x).hidden)
    return [
        x for x in hidden if (gap := gap_to(fight, searcher, x, lit=True)) is not None and gap <= SEARCH_RANGE
    ]


def is_armed(encounter: Encounter, trap: Trap) -> bool:
    state = encounter.state_of(trap)
    return not (state.disarmed or state.sprung)


def traps_under(encounter: Encounter, place: Footprint) -> list[Trap]:
    """The traps that would be sprung by stepping there."""
    armed = (x for x in encounter.traps if encounter.phase is not Phase.PREPARING and is_armed(encounter, x))
    return [each for each in armed if any(map(place.covers, each.squares))]


def known_traps(encounter: Encounter, size: int) -> set[Square]:
    """Where a creature so wide would stand on a trap that has been found and is still armed."""
    found = (x for x in encounter.traps if is_armed(encounter, x) and not encounter.state_of(x).hidden)
    corners = (Footprint(x - size + 1, y - size + 1, size) for trap in found for x, y in trap.squares)
    return {square for each in corners for square in each.squares}


@cached
def _doors(board: Board) -> dict[int, Wall]:
    return {wall.id: wall for wall in board.map.walls if wall.kind is WallKind.DOOR}


def squares_beside(wall: Wall) -> list[Square]:
    """The squares on both sides of it."""
    (x, y), (end_x, end_y) = wall.start, wall.end
    scale = BESIDE / (hypot(end_x - x, end_y - y) or 1)
    sides = [((end_y - y) * side, (x - end_x) * side) for side in (scale, -scale)]
    return [square for dx, dy in sides for square in crossed((x + dx, y + dy), (end_x + dx, end_y + dy))]
