"""Sets of squares as the bits of one integer, so that a whole map's sight and light combine at once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tdgs_desktop.rules.core.squares import Footprint, Run, Square, runs_of

Mask = int
ROW = 256  # Bits. Wider than any map, so that a shift east or west does not reach the next row.


def run_mask(y: int, first: int, last: int) -> Mask:
    return ((2 << (last - first)) - 1) << (y * ROW + first) if y >= 0 and 0 <= first <= last < ROW else 0


@lru_cache(maxsize=8)
def mask_of_runs(runs: tuple[Run, ...]) -> Mask:
    return _joined(runs)


def mask_of(squares: Iterable[Square]) -> Mask:
    """The mask of some squares. It is not kept, as each new view would push the fog's out of the cache."""
    return _joined(runs_of(squares))


def _joined(runs: Iterable[Run]) -> Mask:
    mask = 0
    for run in runs:
        mask |= run_mask(*run)
    return mask


def box_mask(west: int, north: int, east: int, south: int) -> Mask:
    """The box with these outermost squares, without what lies north or west of the map."""
    row = run_mask(0, max(0, west), min(ROW - 1, east)).to_bytes(ROW // 8, "little")
    return int.from_bytes(row * (south - max(0, north) + 1), "little") << max(0, north) * ROW


def mask_around(place: Footprint, radius: int = 0) -> Mask:
    x, y, size = place
    return box_mask(x - radius, y - radius, x + size - 1 + radius, y + size - 1 + radius)


def grown(mask: Mask) -> Mask:
    """These squares and all that touch them. Some of those may be off the map."""
    mask |= mask << 1 | mask >> 1
    return mask | mask << ROW | mask >> ROW


def holds(mask: Mask, square: Square) -> bool:
    x, y = square
    return y >= 0 and 0 <= x < ROW and bool(mask >> (y * ROW + x) & 1)


def rows_of(mask: Mask) -> list[int]:
    """Each row's bits, down to the last that has any."""
    width = ROW // 8
    data = mask.to_bytes((mask.bit_length() + 7) // 8, "little")
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]


def runs_in(mask: Mask) -> Iterator[Run]:
    for y, row in enumerate(rows_of(mask)):
        while row:
            lowest = row & -row
            beyond = (row + lowest) & ~row  # Adding carries to the first square past the run.
            yield y, lowest.bit_length() - 1, beyond.bit_length() - 2
            row &= -beyond


def squares_in_mask(mask: Mask) -> list[Square]:
    return [(x, y) for y, first, last in runs_in(mask) for x in range(first, last + 1)]
