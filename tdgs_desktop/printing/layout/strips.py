"""The unit of layout, and the shapes that it can hold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Protocol

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPolygonF

# No meaning rests on a hue: each differs from its neighbours in black and white too.
INK = "#1b2230"
ACCENT = "#174f57"
MUTED = "#555b66"
RULE = "#b4b8bf"
SHADE = "#c3c8cc"
PAPER = "#ffffff"


@cache
def tint_of(colour: str) -> str:
    """The colour, thinned with white until small type reads on it."""
    return "#" + bytes(255 - (255 - each) * 11 // 100 for each in bytes.fromhex(colour[1:])).hex()


class Drawable(Protocol):
    def paint(self, painter: QPainter) -> None: ...


Placed = tuple[float, float, Drawable]


@dataclass(frozen=True)
class Strip:
    """A horizontal band of a page, which is never split between columns."""

    height: float
    items: tuple[Placed, ...] = ()
    keep: bool = False  # Stays in the same column as the strip after it.

    def paint(self, painter: QPainter) -> None:
        for x, y, item in self.items:
            painter.translate(x, y)
            item.paint(painter)
            painter.translate(-x, -y)

    def leaves(self) -> Iterator[Drawable]:
        for _, _, item in self.items:
            yield from item.leaves() if isinstance(item, Strip) else (item,)

    def placed(self, left: float = 0, top: float = 0) -> Iterator[Placed]:
        """Its leaves, each with its distance from the strip's corner."""
        for x, y, item in self.items:
            yield from (
                item.placed(left + x, top + y) if isinstance(item, Strip) else ((left + x, top + y, item),)
            )


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def stack(strips: Iterable[Strip]) -> Strip:
    y, items = 0.0, []
    for strip in strips:
        items.append((0.0, y, strip))
        y += strip.height
    return Strip(y, tuple(items))


def beside(*parts: tuple[float, Strip]) -> Strip:
    """Sets strips side by side, each at its distance from the left edge."""
    return Strip(max(strip.height for _, strip in parts), tuple((x, 0, strip) for x, strip in parts))


def kept_together(strips: Sequence[Strip]) -> list[Strip]:
    """Marks strips to stay in one column, if a column is tall enough for them."""
    return [*(replace(strip, keep=True) for strip in strips[:-1]), *strips[-1:]]


@dataclass(frozen=True)
class Box:
    width: float
    height: float
    outline: str = INK
    fill: str = ""
    radius: float = 3
    weight: float = 0.7

    def paint(self, painter: QPainter) -> None:
        _set_pen_and_brush(painter, self.outline, self.weight, self.fill)
        painter.drawRoundedRect(QRectF(0, 0, self.width, self.height), self.radius, self.radius)


@dataclass(frozen=True)
class Outline:
    corners: tuple[tuple[float, float], ...]
    outline: str = INK
    fill: str = ""
    weight: float = 0.9

    def paint(self, painter: QPainter) -> None:
        _set_pen_and_brush(painter, self.outline, self.weight, self.fill)
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in self.corners]))


@dataclass(frozen=True)
class Rule:
    across: float
    down: float = 0
    colour: str = RULE
    weight: float = 0.4

    def paint(self, painter: QPainter) -> None:
        _set_pen_and_brush(painter, self.colour, self.weight, "")
        painter.drawLine(QLineF(0, 0, self.across, self.down))


@dataclass(frozen=True)
class Drawing:
    """Whatever a function draws in a square, such as an emblem."""

    draw: Callable[[QPainter, QRectF], None]
    side: float

    def paint(self, painter: QPainter) -> None:
        self.draw(painter, QRectF(0, 0, self.side, self.side))


@dataclass(frozen=True)
class PrintedPicture:
    image: QImage
    side: float

    def paint(self, painter: QPainter) -> None:
        painter.drawImage(QRectF(0, 0, self.side, self.side), self.image)


def _set_pen_and_brush(painter: QPainter, outline: str, weight: float, fill: str) -> None:
    pen = QPen(QColor(outline), weight, j=Qt.PenJoinStyle.RoundJoin) if outline else QPen(Qt.PenStyle.NoPen)
    painter.setPen(pen)
    painter.setBrush(QBrush(QColor(fill)) if fill else QBrush())
