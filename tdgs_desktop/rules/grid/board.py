"""A map as it stands in one encounter, ready for questions of sight, cover and movement (Document 14)."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise
from math import dist, floor
from typing import Any

from tdgs_desktop.rules.core.squares import Footprint, Square, with_neighbours
from tdgs_desktop.rules.grid.masks import Mask, box_mask
from tdgs_desktop.rules.grid.openings import openings
from tdgs_desktop.rules.grid.segments import Point, Segment, centre, crossed, distance_to, meets, touched
from tdgs_desktop.rules.model.battle_map import BattleMap, Cover, Ground, Light, Terrain, Wall, WallKind

LEVEL = Ground()
INSET = 0.02  # Cover rays end this far inside the target's corners.
ASIDE = 0.01  # How far from a wall one stands whose square it halves.
REMEMBERED = 20_000
_GRADES = list(Cover)
_CHANGEABLE = (Terrain.NORMAL, Terrain.DIFFICULT, Terrain.VERY_DIFFICULT)  # A zone clears no rock or lava.


class _Walls:
    """Some walls, indexed by the squares that they touch."""

    def __init__(self, walls: Iterable[Wall], others: "_Walls | None" = None) -> None:
        self.by_square: dict[Square, tuple[Wall, ...]] = dict(others.by_square) if others else {}
        for wall in walls:
            for square in touched((wall.start, wall.end)):
                self.by_square[square] = (*self.by_square.get(square, ()), wall)

    def stop(self, start: Point, end: Point, squares: Iterable[Square], *, grazing: bool = False) -> bool:
        index = self.by_square
        near = [(wall.start, wall.end) for square in squares if square in index for wall in index[square]]
        return bool(near) and meets(start, end, near, grazing=grazing)


@lru_cache(maxsize=2)
def _indexed(walls: tuple[Wall, ...]) -> _Walls:
    """The index of the walls that never open, which need not be made again when a door does."""
    return _Walls(walls)


class Board:
    """A map with its doors as they stand. It never changes, so it remembers its answers."""

    def __init__(
        self,
        battle_map: BattleMap,
        toggled_doors: Iterable[int] = (),
        zones: Iterable[tuple[Iterable[Square], Terrain | None, Light | None]] = (),
        plain: "Board | None" = None,
    ) -> None:
        """Each of `zones` is its squares, and the terrain and the light that it gives them.

        `plain` is the same map with no zone and no door toggled. Its answers serve away from those.
        """
        self.plain = plain
        self.altered: set[Square] = set()  # Where it may differ from that.
        self.map, self.width, self.height = battle_map, battle_map.width, battle_map.height
        self.grounds = {square: patch.ground for patch in battle_map.patches for square in patch.squares}
        for squares, terrain, light in zones:
            self.altered.update(squares := tuple(squares))
            for square in squares:
                old = self.ground(square)
                made = terrain if terrain and old.terrain in _CHANGEABLE else old.terrain
                self.grounds[square] = replace(old, terrain=made, light=light or old.light)
        self.blocking, self.obscuring = self._all(Terrain.BLOCKING), self._all(Terrain.OBSCURING)
        toggled = set(toggled_doors)
        self.open_doors = frozenset(
            wall.id
            for wall in battle_map.walls
            if wall.kind is WallKind.DOOR and wall.open != (wall.id in toggled)
        )
        for wall in battle_map.walls if toggled else ():
            if wall.id in toggled:
                self.altered.update(touched((wall.start, wall.end)))
        self.bare = not (battle_map.walls or self.grounds)
        levels = {battle_map.ambient, *(ground.light for ground in set(self.grounds.values()))}
        self.all_bright = levels <= {Light.BRIGHT, None}
        self.memo: dict[object, Any] = {}  # For what other modules derive from this board.
        self.sees: Callable[[Footprint, Footprint], bool] = lru_cache(REMEMBERED)(self._sees)
        self.cover: Callable[[Footprint, Footprint], Cover] = lru_cache(REMEMBERED)(self._cover)
        self.roomy: Callable[[Footprint], bool] = lru_cache(REMEMBERED)(self._roomy)
        same_sight = ("open_doors", "blocking", "obscuring", "bare")
        if plain and all(getattr(plain, name) == getattr(self, name) for name in same_sight):
            self.sees, self.cover, self.roomy = plain.sees, plain.cover, plain.roomy

    @cached_property
    def mask(self) -> Mask:
        """All of its squares."""
        return box_mask(0, 0, self.width - 1, self.height - 1)

    def contains(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def fits(self, footprint: Footprint) -> bool:
        x, y, size = footprint
        return 0 <= x <= self.width - size and 0 <= y <= self.height - size

    def ground(self, square: Square) -> Ground:
        return self.grounds.get(square, LEVEL)

    def elevation(self, footprint: Footprint) -> int:
        if footprint.size == 1:
            return self.grounds.get(footprint[:2], LEVEL).height
        return max(self.ground(square).height for square in footprint.squares) if self.grounds else 0

    def walls_near(self, square: Square) -> set[Wall]:
        """The walls, doors and windows in this square or one beside it."""
        return self.walls_in(with_neighbours(square))

    def walls_in(self, squares: Iterable[Square]) -> set[Wall]:
        return {wall for each in squares for wall in self._every.by_square.get(each, ())}

    def opening(self, wall: Wall) -> tuple[Wall, ...]:
        """All that acts as one door with this wall; or the wall alone, if it is no part of a door."""
        return self._openings.get(wall.id, (wall,))

    def doors_of(self, wall: Wall) -> list[Wall]:
        return [each for each in self.opening(wall) if each.kind is WallKind.DOOR]

    def is_open(self, door: Wall) -> bool:
        return all(each.id in self.open_doors for each in self.doors_of(door))

    def off_walls(self, point: Point) -> Point:
        """The point, or if a wall runs through it, one just beside that: indoors, if only one side is."""
        for wall in self._solid.by_square.get((floor(point[0]), floor(point[1])), ()):
            start, end = sorted((wall.start, wall.end))
            if distance_to(point, (start, end)) < ASIDE / 10 and (length := dist(start, end)):
                east, south = (start[1] - end[1]) / length, (end[0] - start[0]) / length
                # A little along the wall too, so as not to land on another that meets it here.
                east, south = ASIDE * (east + south / 3), ASIDE * (south - east / 3)
                one, other = (point[0] + east, point[1] + south), (point[0] - east, point[1] - south)
                return other if self._indoors(other) and not self._indoors(one) else one
        return point

    def walled_off(self, one: Square, other: Square) -> bool:
        """Whether a wall or a shut door lies between the middles of two squares that touch."""
        return self._solid.stop(self.off_walls(centre(one)), self.off_walls(centre(other)), (one, other))

    def clear(self, start: Point, end: Point) -> bool:
        """Whether nothing solid lies between two points: no wall, shut door or blocking terrain."""
        return self.bare or self._clear(start, end, crossed(start, end))

    def in_sight(self, start: Point, end: Point) -> bool:
        """Whether the line is clear of walls and of obscuring terrain, in which one sees only a square."""
        if self.bare:
            return True
        squares = crossed(start, end)
        return (len(squares) <= 2 or self.obscuring.isdisjoint(squares)) and self._clear(start, end, squares)

    def passable(self, start: Square, end: Square) -> bool:
        """Whether one step can be taken. A walker cuts no corners and does not pass windows."""
        if not self.contains(end):
            return False
        if self.blocking and not self.blocking.isdisjoint(
            {end, (start[0], end[1]), (end[0], start[1])} - {start}
        ):
            return False
        if start not in self._every.by_square and end not in self._every.by_square:
            return True
        line = centre(start), centre(end)
        if any(walls.stop(*line, (start, end), grazing=True) for walls in (self._solid, self._windows)):
            return False
        return self.off_walls(line[0]) == line[0] or not self.walled_off(start, end)

    def _roomy(self, footprint: Footprint) -> bool:
        """Whether a footprint has no wall or blocking terrain inside it."""
        if self.bare:
            return True
        squares = footprint.squares
        return self.blocking.isdisjoint(squares) and all(
            self.passable((x, y), beside)
            for x, y in squares
            for beside in ((x + 1, y), (x, y + 1), (x + 1, y + 1))
            if footprint.covers(beside)
        )

    def body(self, footprint: Footprint) -> Footprint:
        """The squares that a creature really fills: one size smaller while it squeezes."""
        squeezed = footprint.size > 1 and not self.roomy(footprint)
        return footprint._replace(size=footprint.size - 1) if squeezed else footprint

    def _sees(self, viewer: Footprint, target: Footprint) -> bool:
        return any(self.in_sight(*line) for line in self._lines(viewer, target))

    def _cover(self, origin: Footprint, target: Footprint) -> Cover:
        """The higher of what hides the target's corners and what low obstacle is on the centre line."""
        if self.bare or not origin.gap(target):
            return Cover.NONE
        line = next((line for line in self._lines(origin, target) if self.clear(*line)), None)
        if line is None:
            return Cover.FULL
        spans = (INSET, target.size - INSET)
        hidden = sum(not self.clear(line[0], (target.x + x, target.y + y)) for x in spans for y in spans)
        grades = [_GRADES[min(hidden, 3)]]
        # One shoots over, or out of, whatever one stands right behind.
        beyond = [
            square
            for square in crossed(*line)
            if (gap := origin.gap(Footprint(*square))) > 1 or (gap and target.gap(Footprint(*square)) <= 1)
        ]
        grades += (self.ground(square).cover for square in beyond)
        if self._windows.stop(*line, beyond) and (
            origin.gap(target) == 1 or not self._windows.stop(*line, origin.squares)
        ):
            grades.append(Cover.HALF)
        return max(grades, key=_GRADES.index)

    def _clear(self, start: Point, end: Point, squares: list[Square]) -> bool:
        if blocking := self.blocking:
            for (x, y), (next_x, next_y) in pairwise(squares):
                if (next_x, next_y) in blocking or ((x, next_y) in blocking and (next_x, y) in blocking):
                    return False
        return not self._solid.stop(start, end, squares)

    def _lines(self, one: Footprint, other: Footprint) -> list[Segment]:
        """The lines of sight to try: centre to centre, and for big creatures from the nearest squares."""
        lines = [(one.centre, other.centre)]
        if not one.size == other.size == 1:
            mine, theirs = one.facing(other)
            lines.append((centre(mine), centre(theirs)))
        return [(self.off_walls(a), self.off_walls(b)) for a, b in lines] if self.map.walls else lines

    def _indoors(self, point: Point) -> bool:
        """Whether an odd number of walls, doors and windows lie between a point and the map's west edge."""
        x, y = point
        row = {wall for at in range(floor(x) + 1) for wall in self._every.by_square.get((at, floor(y)), ())}
        crossing = ((*each.start, *each.end) for each in row if (each.start[1] > y) != (each.end[1] > y))
        return sum(x1 + (x2 - x1) * (y - y1) / (y2 - y1) < x for x1, y1, x2, y2 in crossing) % 2 == 1

    def _all(self, terrain: Terrain) -> frozenset[Square]:
        return frozenset(square for square, ground in self.grounds.items() if ground.terrain is terrain)

    @cached_property
    def _every(self) -> _Walls:
        return _Walls((wall for wall in self.map.walls if wall.kind is not WallKind.WALL), self._fixed)

    @cached_property
    def _fixed(self) -> _Walls:
        return _indexed(tuple(wall for wall in self.map.walls if wall.kind is WallKind.WALL))

    @cached_property
    def _solid(self) -> _Walls:
        doors = (wall for wall in self.map.walls if wall.kind is WallKind.DOOR)
        return _Walls((door for door in doors if door.id not in self.open_doors), self._fixed)

    @cached_property
    def _windows(self) -> _Walls:
        windows = (wall for wall in self.map.walls if wall.kind is WallKind.WINDOW)
        return _Walls(wall for wall in windows if not self.doors_of(wall))

    @cached_property
    def _openings(self) -> dict[int, tuple[Wall, ...]]:
        return openings(self.map.walls)


def with_doors_shut(battle_map: BattleMap) -> Board:
    return Board(battle_map, (wall.id for wall in battle_map.walls if wall.open))
