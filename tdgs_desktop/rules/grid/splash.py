"""The path of a shot, and who stands beside it."""

from dataclasses import dataclass
from functools import cached_property

from tdgs_desktop.rules.grid.squares import Square, distance


@dataclass(frozen=True)
class ShotLine:
    start: Square
    end: Square

    @cached_property
    def path(self) -> tuple[Square, ...]:
        """Every square whose inside the line between the centres crosses, without the shooter's."""
        (x, y), (end_x, end_y) = self.start, self.end
        wide, tall = abs(end_x - x), abs(end_y - y)
        across = down = 0
        squares = []
        while (x, y) != self.end:
            # Which grid line comes next? Equal means a corner, which enters neither side square.
            order = (2 * across + 1) * tall - (2 * down + 1) * wide
            if order <= 0:
                x, across = x + (1 if end_x > x else -1), across + 1
            if order >= 0:
                y, down = y + (1 if end_y > y else -1), down + 1
            squares.append((x, y))
        return tuple(squares)

    def ahead(self, square: Square) -> bool:
        (x, y), (end_x, end_y) = self.start, self.end
        return (square[0] - x) * (end_x - x) + (square[1] - y) * (end_y - y) > 0

    def beside(self, spread: int) -> dict[Square, int]:
        """The squares ahead of the shooter and within `spread` of the path, each with its offset."""
        offsets: dict[Square, int] = {}
        around = range(-spread, spread + 1)
        for on_path in self.path:
            for square in ((on_path[0] + dx, on_path[1] + dy) for dx in around for dy in around):
                if self.ahead(square):
                    offset = max(1, distance(square, on_path))
                    offsets[square] = min(offset, offsets.get(square, offset))
        return offsets
