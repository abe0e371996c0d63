"""The path of a shot, and the band beside it."""

from functools import cached_property

from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.squares import Square, distance
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import centre, crossed

MOST_BANDS = 1000


class ShotLine(Frozen):
    start: Square
    end: Square

    @cached_property
    def path(self) -> tuple[Square, ...]:
        """Every square whose inside the line between the centres crosses, without the shooter's."""
        return tuple(crossed(centre(self.start), centre(self.end))[1:])

    def ahead(self, square: Square) -> bool:
        (x, y), (end_x, end_y) = self.start, self.end
        return (square[0] - x) * (end_x - x) + (square[1] - y) * (end_y - y) > 0

    def beside(self, spread: int, board: Board) -> dict[Square, int]:
        """The squares ahead of the shooter, near the path and not walled off, each with its offset."""
        bands: dict[object, dict[Square, int]] = board.memo.setdefault(ShotLine, {})
        if (key := (self.start, self.end, spread)) not in bands:
            if len(bands) >= MOST_BANDS:
                bands.clear()
            bands[key] = self._beside(spread, board)
        return bands[key]

    def _beside(self, spread: int, board: Board) -> dict[Square, int]:
        offsets: dict[Square, int] = {}
        around = range(-spread, spread + 1)
        for on_path in self.path:
            for square in ((on_path[0] + dx, on_path[1] + dy) for dx in around for dy in around):
                offset = max(1, distance(square, on_path))
                nearer = offset < offsets.get(square, spread + 1) and self.ahead(square)
                if nearer and board.contains(square) and board.clear(centre(on_path), centre(square)):
                    offsets[square] = offset
        return offsets
