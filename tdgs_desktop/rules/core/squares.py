"""Squares, directions, footprints and range bands (Document 14)."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from math import atan2, pi, tau
from typing import NamedTuple

from tdgs_desktop.rules.core.words import counted

Square = tuple[int, int]
Run = tuple[int, int, int]  # Squares side by side: y, the first x and the last x.


def distance(a: Square, b: Square) -> int:
    """The distance between two squares. A diagonal counts as one."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def between(corner: Square, opposite: Square) -> list[Square]:
    """The box with these two corners."""
    (west, east), (north, south) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return [(x, y) for y in range(north, south + 1) for x in range(west, east + 1)]


def square_name(square: Square) -> str:
    """Such as `G14`: columns are lettered from the west, and rows are numbered from the north."""
    first, second = divmod(square[0], 26)
    return f"{chr(64 + first) if first else ''}{chr(65 + second)}{square[1] + 1}"


def squares_text(count: int) -> str:
    return counted(count, "square")


def runs_of(squares: Iterable[Square]) -> tuple[Run, ...]:
    runs: list[Run] = []
    for y, x in sorted((y, x) for x, y in squares):
        if runs and runs[-1][0] == y and runs[-1][2] == x - 1:
            runs[-1] = (y, runs[-1][1], x)
        else:
            runs.append((y, x, x))
    return tuple(runs)


class Direction(StrEnum):
    N = "N"
    NE = "NE"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"
    NW = "NW"

    @property
    def step(self) -> Square:
        return ("E" in self) - ("W" in self), ("S" in self) - ("N" in self)

    @property
    def word(self) -> str:
        return "-".join({"N": "north", "E": "east", "S": "south", "W": "west"}[part] for part in self.value)

    def turned(self, eighths: int) -> "Direction":
        return _CLOCKWISE[(_CLOCKWISE.index(self) + eighths) % 8]

    @staticmethod
    def towards(east: float, south: float) -> "Direction":
        return _CLOCKWISE[round(atan2(east, -south) / (pi / 4)) % 8]


_CLOCKWISE = tuple(Direction)
STEPS = tuple(direction.step for direction in Direction)  # To each of a square's neighbours.


class Footprint(NamedTuple):
    """The squares that a creature stands on, from the north-west one."""

    x: int
    y: int
    size: int = 1

    @property
    def squares(self) -> list[Square]:
        x, y, size = self
        return [(x, y)] if size == 1 else [(x + dx, y + dy) for dy in range(size) for dx in range(size)]

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.size / 2, self.y + self.size / 2

    def centres_along(self, route: Iterable[Square]) -> list[tuple[float, float]]:
        """Its centre here, and then on each square of a route."""
        return [self.centre, *(Footprint(*each, self.size).centre for each in route)]

    def nearest(self, square: Square) -> Square:
        last = self.size - 1
        return max(self.x, min(square[0], self.x + last)), max(self.y, min(square[1], self.y + last))

    def covers(self, square: Square) -> bool:
        return 0 <= square[0] - self.x < self.size and 0 <= square[1] - self.y < self.size

    def facing(self, other: "Footprint") -> tuple[Square, Square]:
        """The nearest pair of squares, this one's first."""
        middle = other.size // 2
        mine = self.nearest((other.x + middle, other.y + middle))
        return mine, other.nearest(mine)

    def edge(self, direction: Direction, towards: Square | None = None) -> Square:
        """Its square on that side or corner; along a side, the one nearest `towards`."""
        x, y = self.nearest(towards or (self.x + self.size // 2, self.y + self.size // 2))
        return self.nearest((x + direction.step[0] * self.size, y + direction.step[1] * self.size))

    def gap(self, other: "Footprint") -> int:
        """The distance from edge to edge: 1 when adjacent, 0 when they overlap."""
        (x, y, size), (other_x, other_y, other_size) = self, other
        wide = other_x - x - size if other_x > x else x - other_x - other_size
        tall = other_y - y - size if other_y > y else y - other_y - other_size
        apart = wide if wide > tall else tall
        return apart + 1 if apart >= 0 else 0


@lru_cache(maxsize=4096)
def footprint_at(square: Square, size: int) -> Footprint:
    """`Footprint(*square, size)` for the hot path."""
    return Footprint(*square, size)


def with_neighbours(square: Square) -> list[Square]:
    """A square and the eight that touch it, row by row."""
    return Footprint(square[0] - 1, square[1] - 1, 3).squares


def clockwise(around: Footprint, start: Footprint, end: Footprint) -> float:
    """The turn from one bearing to another, from 0 up to a full circle."""
    (x, y), (first, second) = around.centre, (start.centre, end.centre)
    turn = atan2(second[1] - y, second[0] - x) - atan2(first[1] - y, first[0] - x)
    return round(turn, 9) % tau


class Band(StrEnum):
    ADJACENT = "Adjacent"
    NEAR = "Near"
    FAR = "Far"
    DISTANT = "Distant"

    @staticmethod
    def of(squares: int) -> "Band":
        if squares <= 4:
            return Band.ADJACENT if squares <= 1 else Band.NEAR
        return Band.FAR if squares <= 10 else Band.DISTANT

    @property
    def nearest(self) -> int:
        return {Band.ADJACENT: 0, Band.NEAR: 2, Band.FAR: 5, Band.DISTANT: 11}[self]


@lru_cache(maxsize=4)
def squares_in(runs: tuple[Run, ...]) -> frozenset[Square]:
    return frozenset((x, y) for y, first, last in runs for x in range(first, last + 1))
