"""Straight lines across the grid: the squares that they pass, and the walls that they meet."""

from collections.abc import Iterable, Iterator
from math import floor, hypot, inf

from tdgs_desktop.rules.core.squares import Square

Point = tuple[float, float]
Segment = tuple[Point, Point]
TOUCH = 1e-7  # Nearer than this is touching.


def centre(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def box_corners(corner: Point, opposite: Point) -> list[Point]:
    """The corners of a box, all the way round and back to the first."""
    return [corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1]), corner]


def crossed(start: Point, end: Point) -> list[Square]:
    """The squares whose inside the line crosses, in order. Through a corner it steps diagonally."""
    wide, tall = end[0] - start[0], end[1] - start[1]
    east, south = (1 if wide > 0 else -1), (1 if tall > 0 else -1)
    x, y = floor(start[0] + wide * TOUCH), floor(start[1] + tall * TOUCH)
    # How far along the line the next grid line of each kind comes, and how far apart they are.
    next_x, each_x = ((x + (wide > 0) - start[0]) / wide, east / wide) if wide else (inf, 0.0)
    next_y, each_y = ((y + (tall > 0) - start[1]) / tall, south / tall) if tall else (inf, 0.0)
    squares = [(x, y)]
    while next_x < 1 - TOUCH or next_y < 1 - TOUCH:
        order = next_x - next_y
        if order < TOUCH:
            x, next_x = x + east, next_x + each_x
        if order > -TOUCH:
            y, next_y = y + south, next_y + each_y
        squares.append((x, y))
    return squares


def touched(segment: Segment) -> Iterator[Square]:
    """Every square that the segment enters or merely touches."""
    (x1, y1), (x2, y2) = sorted(segment)
    slope, slack = (y2 - y1) / (x2 - x1) if x2 - x1 > TOUCH else None, 1e-4
    for x in range(floor(x1 - slack), floor(x2 + slack) + 1):
        ends = (y1, y2) if slope is None else [y1 + slope * (min(max(at, x1), x2) - x1) for at in (x, x + 1)]
        for y in range(floor(min(ends) - slack), floor(max(ends) + slack) + 1):
            yield x, y


def meets(start: Point, end: Point, walls: Iterable[Segment], *, grazing: bool = False) -> bool:
    """Whether a wall stands in the way.

    To pass the very end of a wall is `grazing`, which stops a walker but not sight. A joint between
    two walls that lie on either side of the line stops both.
    """
    x, y = start
    wide, tall = end[0] - x, end[1] - y
    length, last = wide * wide + tall * tall, 1 + TOUCH if grazing else 1 - TOUCH
    ends: dict[float, bool] = {}
    for (x1, y1), (x2, y2) in walls if length else ():
        side_1, side_2 = wide * (y1 - y) - tall * (x1 - x), wide * (y2 - y) - tall * (x2 - x)
        if (side_1 > TOUCH and side_2 > TOUCH) or (side_1 < -TOUCH and side_2 < -TOUCH):
            continue
        along_1 = (wide * (x1 - x) + tall * (y1 - y)) / length
        along_2 = (wide * (x2 - x) + tall * (y2 - y)) / length
        on_1, on_2 = abs(side_1) <= TOUCH, abs(side_2) <= TOUCH
        if on_1 and on_2:
            if grazing and max(along_1, along_2) > TOUCH and min(along_1, along_2) < last:
                return True
            continue
        along = along_1 + (along_2 - along_1) * side_1 / (side_1 - side_2)
        if TOUCH < along < last:
            left = (side_2 if on_1 else side_1) > 0
            if grazing or not (on_1 or on_2) or ends.setdefault(round(along, 6), left) != left:
                return True
    return False


def distance_to(point: Point, segment: Segment) -> float:
    (x1, y1), (x2, y2) = segment
    wide, tall = x2 - x1, y2 - y1
    along = ((point[0] - x1) * wide + (point[1] - y1) * tall) / (wide * wide + tall * tall or 1)
    along = max(0.0, min(1.0, along))
    return hypot(point[0] - x1 - along * wide, point[1] - y1 - along * tall)


def clipped(segment: Segment, width: int, height: int) -> Segment | None:
    """The part that lies on a map of this size, if it has any length."""
    (x, y), (end_x, end_y) = segment
    wide, tall, first, last = end_x - x, end_y - y, 0.0, 1.0
    for at, change, most in ((x, wide, width), (y, tall, height)):
        if change:
            low, high = sorted((-at / change, (most - at) / change))
            first, last = max(first, low), min(last, high)
        elif not 0 <= at <= most:
            return None
    if (last - first) * hypot(wide, tall) < 1e-4:
        return None
    start, end = ((round(x + wide * along, 6), round(y + tall * along, 6)) for along in (first, last))
    return start, end
