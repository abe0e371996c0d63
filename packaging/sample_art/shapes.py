"""Outlines to paint."""

from collections.abc import Sequence
from math import cos, sin, tau
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPolygonF

Point = tuple[float, float]


def oval(x: float, y: float, wide: float, tall: float | None = None) -> QPainterPath:
    """By its centre and radii."""
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), wide, wide if tall is None else tall)
    return path


def box(x: float, y: float, wide: float, tall: float, corner: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(x, y, wide, tall), corner, corner)
    return path


def polygon(points: Sequence[Point], *, closed: bool = True) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*each) for each in points]))
    if closed:
        path.closeSubpath()
    return path


def line(*points: Point) -> QPainterPath:
    return polygon(points, closed=False)


def curve(points: Sequence[Point], *, closed: bool = True) -> QPainterPath:
    """A smooth line through every point. One given twice makes a corner."""
    at = [QPointF(*each) for each in points]
    at = [at[-1], *at, at[0], at[1]] if closed else [at[0], *at, at[-1]]
    path = QPainterPath(at[1])
    for before, start, end, after in zip(at, at[1:], at[2:], at[3:], strict=False):
        if start != end:
            path.cubicTo(start + (end - before) / 6, end - (after - start) / 6, end)
    return path


def arc(*points: Point) -> QPainterPath:
    return curve(points, closed=False)


def band(path: QPainterPath, width: float) -> QPainterPath:
    stroker = QPainterPathStroker()
    stroker.setWidth(width)
    stroker.setCurveThreshold(0.002)
    stroker.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    return stroker.createStroke(path)


def toward(x: float, y: float, angle: float, far: float) -> Point:
    return x + cos(angle) * far, y + sin(angle) * far


def around(chance: Random, x: float, y: float, radius: float, count: int, rough: float) -> list[Point]:
    """The corners of a lumpy circle."""
    start = chance.uniform(0, tau)
    return [
        toward(x, y, start + tau * step / count, radius * chance.uniform(1 - rough, 1 + rough))
        for step in range(count)
    ]


def within(chance: Random, x: float, y: float, radius: float) -> Point:
    return toward(x, y, chance.uniform(0, tau), radius * chance.random() ** 0.5)
