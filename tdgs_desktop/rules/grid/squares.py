"""Squares, directions, footprints and range bands (Document 14)."""

from enum import StrEnum
from math import atan2, pi
from typing import NamedTuple

Square = tuple[int, int]


def distance(a: Square, b: Square) -> int:
    """A king's moves: a diagonal counts as one."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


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
        return ("E" in self.value) - ("W" in self.value), ("S" in self.value) - ("N" in self.value)

    @property
    def word(self) -> str:
        return "-".join({"N": "north", "E": "east", "S": "south", "W": "west"}[part] for part in self.value)

    @staticmethod
    def towards(east: float, south: float) -> "Direction":
        return list(Direction)[round(atan2(east, -south) / (pi / 4)) % 8]


class Footprint(NamedTuple):
    """The squares that a creature stands on, from the north-west one."""

    x: int
    y: int
    size: int = 1

    @property
    def squares(self) -> list[Square]:
        return [(self.x + dx, self.y + dy) for dy in range(self.size) for dx in range(self.size)]

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.size / 2, self.y + self.size / 2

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

    def gap(self, other: "Footprint") -> int:
        """The distance from edge to edge: 1 when adjacent, 0 when they overlap."""
        return max(
            0,
            other.x - self.x - self.size + 1,
            self.x - other.x - other.size + 1,
            other.y - self.y - self.size + 1,
            self.y - other.y - other.size + 1,
        )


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
