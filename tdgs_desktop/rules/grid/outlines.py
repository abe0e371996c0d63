"""The exact outline of what can be seen from a point, among free segments.

The view is cut into four quarters. In each, a direction is its `slope`, from -1 to 1, and the nearness of a
wall (one over its depth) is a straight line in the slope. So the outline is the highest of those lines.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from tdgs_desktop.rules.grid.segments import Point, Segment

Outline = tuple[Point, ...]  # Clockwise.
Rings = tuple[tuple[float, frozenset[Segment]], ...]  # Segments, after the least distance of any of them.
_Line = tuple[float, float]  # The nearness straight ahead, and how it changes with the slope.
_FACINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_TINY = 1e-9
CRACK = 0.04  # Squares. Map makers leave such gaps where walls meet, and nobody is meant to see through them.


@lru_cache(maxsize=1024)
def outline_from(eye: Point, reach: float, rings: Rings) -> Outline:
    """What the segments leave in sight of a box that extends `reach` each way. Rings come nearest first."""
    points: list[Point] = []
    for east, south in _FACINGS:
        quarter = _Quarter(reach)
        for distance, segments in rings:
            if distance and quarter.ends_before(distance):
                break
            quarter.add(segments, eye, east, south)
        for slope, (ahead, change) in quarter.corners():
            depth = 1 / (ahead + change * slope)
            x, y = eye[0] + depth * (east - slope * south), eye[1] + depth * (south + slope * east)
            if (point := (round(x, 8), round(y, 8))) not in points[-1:]:
                points.append(point)
    return tuple(points)


class _Quarter:
    """The nearest line in each span of slopes."""

    def __init__(self, reach: float) -> None:
        self._slopes = [-1.0, 1.0]
        self._lines: list[_Line] = [(1 / reach, 0.0)]

    def ends_before(self, distance: float) -> bool:
        spans = zip(self._slopes, self._slopes[1:], self._lines, strict=False)
        return all(min(a + b * low, a + b * high) * distance > 1 for low, high, (a, b) in spans)

    def add(self, segments: Iterable[Segment], eye: Point, east: int, south: int) -> None:
        x, y = eye
        for (x1, y1), (x2, y2) in segments:
            depth_1, depth_2 = (x1 - x) * east + (y1 - y) * south, (x2 - x) * east + (y2 - y) * south
            if depth_1 <= 0 and depth_2 <= 0:
                continue
            side_1, side_2 = (y1 - y) * east - (x1 - x) * south, (y2 - y) * east - (x2 - x) * south
            turn = depth_1 * side_2 - depth_2 * side_1
            if turn < 0:
                depth_1, side_1, depth_2, side_2, turn = depth_2, side_2, depth_1, side_1, -turn
            if turn < _TINY or side_1 >= depth_1 > 0:
                continue
            if abs(side_1) <= depth_1:
                low = side_1 / depth_1
            elif side_1 <= -depth_1 and side_2 >= -depth_2:
                low = -1.0
            else:
                continue
            high = side_2 / depth_2 if abs(side_2) <= depth_2 else 1.0
            self._cover(low, high, ((side_2 - side_1) / turn, (depth_1 - depth_2) / turn))

    def corners(self) -> list[tuple[float, _Line]]:
        """Both ends of each span, with those along one line joined, and cracks closed."""
        spans: list[tuple[float, float, _Line]] = []
        for low, high, line in zip(self._slopes, self._slopes[1:], self._lines, strict=False):
            if spans and abs(line[0] - spans[-1][2][0]) + abs(line[1] - spans[-1][2][1]) < _TINY:
                low = spans.pop()[0]
            if high - low > _TINY:
                spans.append((low, high, line))
        for number in range(1, len(spans) - 1):
            (_, _, before), (low, high, (a, b)), (_, _, after) = spans[number - 1 : number + 2]
            left, right = before[0] + before[1] * low, after[0] + after[1] * high
            narrow = high - low < CRACK * min(left, right) and abs(1 / left - 1 / right) < 0.5
            if narrow and a + b * low < min(left, right):
                change = (right - left) / (high - low)
                spans[number] = low, high, (left - change * low, change)
        return [(slope, line) for low, high, line in spans for slope in (low, high)]

    def _cover(self, low: float, high: float, line: _Line) -> None:
        """Puts a line in front wherever it is the nearer, between two slopes."""
        slopes, lines = self._slopes, self._lines
        at = bisect_right(slopes, low) - 1
        while slopes[at] < high:
            first, last, old = slopes[at], slopes[at + 1], lines[at]
            start, end = (low if low > first else first), (high if high < last else last)
            ahead, change = line[0] - old[0], line[1] - old[1]
            gain_1, gain_2 = ahead + change * start, ahead + change * end
            if gain_1 > _TINY or gain_2 > _TINY:
                if gain_1 < -_TINY:
                    start = -ahead / change
                elif gain_2 < -_TINY:
                    end = -ahead / change
                before, after = start > first, end < last
                slopes[at + 1 : at + 1] = [start] * before + [end] * after
                lines[at : at + 1] = [old] * before + [line] + [old] * after
                at += before + after
            at += 1
