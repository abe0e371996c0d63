"""What each step costs a creature of one size, and the search for the cheapest way (Documents 9, 14)."""

from collections.abc import Container, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import STEPS, Footprint, Square, footprint_at
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.battle_map import Terrain

COSTS = {Terrain.DIFFICULT: 2, Terrain.VERY_DIFFICULT: 4}
HIGHEST_STEP = 1  # More than this is a climb going up, and a fall going down.
MOST_FALL_DICE = 10
# Of two ways that cost the same, take the one with fewer hazards, then fewer threats, then fewer turns.
_COST, _HAZARD, _THREAT = 10**9, 10**6, 10**3


def fall_dice(squares: int) -> int:
    """How many d6 a fall of this height deals."""
    return max(0, min(MOST_FALL_DICE, squares // 2))


class PathStep(NamedTuple):
    square: Square
    cost: int
    harmful: bool  # Onto a hazard, or down a drop.
    weight: int


class Found(NamedTuple):
    square: Square
    cost: int
    before: Square


class Pathfinder:
    """Finds routes for a creature of one size. Its squares are the north-west ones of its footprint."""

    def __init__(self, board: Board, size: int, ignored: frozenset[Terrain], level: int | None) -> None:
        """`level` is that of one in the air, which holds it and passes over any ground that is lower."""
        self.board, self.size, self.ignored, self.level = board, size, ignored, level
        self._steps: dict[Square, list[PathStep]] = {}
        self._island: tuple[Square | None, set[Square]] = (None, set())  # A square, and all that it leads to.

    @staticmethod
    @cached
    def on(
        board: Board, size: int = 1, ignored: frozenset[Terrain] = frozenset(), level: int | None = None
    ) -> "Pathfinder":
        return Pathfinder(board, size, ignored, level)

    def body(self, square: Square) -> Footprint:
        return self.board.body(footprint_at(square, self.size))

    def under(self, square: Square) -> dict[Square, Terrain]:
        """The terrain that it feels there."""
        if self.level is not None:
            return {}
        found = ((each, self.board.ground(each).terrain) for each in self.body(square).squares)
        return {each: terrain for each, terrain in found if terrain not in self.ignored}

    def drop(self, start: Square, end: Square) -> int:
        return self.board.elevation(self.body(start)) - self.board.elevation(self.body(end))

    def steps(self, square: Square) -> list[PathStep]:
        if (steps := self._steps.get(square)) is None:
            board, around = self.board, Footprint(square[0] - 1, square[1] - 1, self.size + 2)
            if board.plain and board.altered.isdisjoint(around.squares):
                steps = Pathfinder.on(board.plain, self.size, self.ignored, self.level).steps(square)
            else:
                steps = [step for east, south in STEPS if (step := self._step(square, east, south))]
            self._steps[square] = steps
        return steps

    def step(self, start: Square, end: Square) -> PathStep | None:
        for each in self.steps(start):
            if each.square == end:
                return each
        return None

    def walled_off(self, start: Square, end: Square) -> bool:
        """Whether a failed search has shown that there is no way, which saves searching again."""
        return start == self._island[0] and end not in self._island[1]

    def mark_island(self, start: Square) -> None:
        self._island = (start, {found.square for found in self.search(start, ())})

    def search(
        self,
        start: Square,
        barred: Container[Square],
        *,
        goal: Square | None = None,
        budget: int | None = None,
        threatened: Container[Square] = (),
        safely: bool = False,
    ) -> Iterator[Found]:
        """Yields each square once its best route is known. With a goal, those towards it come first."""
        best, most = {start: 0}, (budget + 1) * _COST if budget is not None else _COST**2
        waiting = [(0, 0, start, start)]
        while waiting:
            _, negated, square, before = heappop(waiting)
            so_far = -negated  # Among equals the farthest along goes first, which saves a flood.
            if so_far > best[square]:
                continue
            yield Found(square, so_far // _COST, before)
            for onto, _, harmful, weight in self.steps(square):
                total = so_far + weight + (_THREAT if onto in threatened else 0)
                if total >= best.get(onto, most) or onto in barred or (safely and harmful and onto != goal):
                    continue
                best[onto] = hope = total
                if goal:
                    wide, tall = abs(goal[0] - onto[0]), abs(goal[1] - onto[1])
                    hope += wide * _COST + tall if wide > tall else tall * _COST + wide
                if hope < most:
                    heappush(waiting, (hope, -total, onto, square))

    def _step(self, start: Square, east: int, south: int) -> PathStep | None:
        board, end = self.board, (start[0] + east, start[1] + south)
        if not board.fits(footprint_at(end, self.size)):
            return None
        cost, harmful = 1, False
        if not board.bare:
            body = self.body(end)
            for x, y in footprint_at(start, min(body.size, self.body(start).size)).squares:
                if not board.passable((x, y), (x + east, y + south)):
                    return None
            if body.size < self.size:
                cost = 2
            if self.level is not None:
                if board.elevation(Footprint(*end, self.size)) >= self.level:
                    return None
            elif not board.grounds.keys().isdisjoint(body.squares + self.body(start).squares):
                drop, under = self.drop(start, end), self.under(end).values()
                if drop < -HIGHEST_STEP:
                    return None
                cost *= max((COSTS.get(terrain, 1) for terrain in under), default=1)
                harmful = drop > HIGHEST_STEP or Terrain.HAZARDOUS in under
        return PathStep(end, cost, harmful, cost * _COST + harmful * _HAZARD + bool(east and south))
