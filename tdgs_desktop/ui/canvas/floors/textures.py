"""Draws the textures of floors, rock and walls. Each repeats without a seam, and is the same every time."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, product
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from tdgs_desktop.rules.model.battle_map import Floor
from tdgs_desktop.ui.canvas.drawing import CELL
from tdgs_desktop.ui.canvas.palette import PAPER
from tdgs_desktop.ui.widgets.painting import SMOOTH, faded

ROCK, MASONRY = "Rock", "Masonry"
SIDE = 6  # Squares to a repeat.
SIZES = (12, 18, 27, 40, 60, 96, 160)  # Pixels to a square. Qt blurs or frays one that is scaled far.
COLOURS: dict[str, str] = {
    Floor.STONE: "#c4bdae",
    Floor.WOOD: "#b5824e",
    Floor.EARTH: "#a68d6c",
    Floor.GRASS: "#86a660",
    Floor.WATER: "#5b9db8",
    ROCK: "#35363c",
    MASONRY: "#7d786f",
}


def texture(name: str, pixels: float) -> QBrush:
    """The brush for a floor, rock or masonry, in scene units, for a view with so many pixels to a square."""
    return _brush(name, next((size for size in SIZES if size >= pixels), SIZES[-1]))


@cache
def _brush(name: str, size: int) -> QBrush:
    image = QImage(SIDE * size, SIDE * size, QImage.Format.Format_RGB32)
    image.fill(QColor(COLOURS[name]))
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(size, size)
        _PAINTERS[name](painter, Random(str(name)), QColor(COLOURS[name]))
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(CELL / size, CELL / size))
    return brush


def _stone(painter: QPainter, luck: Random, colour: QColor) -> None:
    """Flagstones, two to four to a square, so that their joints keep to the grid."""
    painter.fillRect(QRectF(0, 0, SIDE, SIDE), colour.darker(122))
    painter.setPen(Qt.PenStyle.NoPen)
    for x, y in product(range(SIDE), repeat=2):
        turned = luck.random() < 0.5
        for top, bottom in pairwise((0, luck.uniform(0.38, 0.62), 1)):
            for left, right in pairwise((0, luck.uniform(0.35, 0.65), 1) if luck.random() < 0.7 else (0, 1)):
                corners = ((top, left), (bottom, right)) if turned else ((left, top), (right, bottom))
                slab = QRectF(*(QPointF(x + east, y + south) for east, south in corners))
                shade = colour.lighter(luck.randint(95, 105))
                for fill, inset in ((shade.lighter(107), 0.012), (shade, 0.028)):
                    painter.setBrush(fill)
                    painter.drawRoundedRect(slab.adjusted(inset, inset, -0.012, -0.012), 0.04, 0.04)
    _mottle(painter, luck, "#5d5648", {1.5: 26, 7: 16, 28: 16})


def _wood(painter: QPainter, luck: Random, colour: QColor) -> None:
    for row in range(4 * SIDE):
        top, start = row / 4, luck.uniform(0, SIDE)
        for left, right in pairwise((0, luck.uniform(1.5, 2.5), luck.uniform(3.5, 4.5), SIDE)):
            shade = colour.lighter(luck.randint(92, 108))
            grain = [(luck.uniform(0.04, 0.21), luck.uniform(0, 0.5), luck.uniform(0, 0.5)) for _ in range(4)]
            for shift in (start, start - SIDE):
                plank = QRectF(left + shift, top, right - left, 0.25)
                painter.setPen(QPen(colour.darker(140), 0.014))
                painter.setBrush(shade)
                painter.drawRect(plank)
                painter.setPen(QPen(shade.darker(109), 0.01))
                for down, before, after in grain:
                    painter.drawLine(
                        QLineF(plank.left() + before, top + down, plank.right() - after, top + down)
                    )
                painter.setPen(_round_pen(colour.darker(175), 0.022))
                for nail in product((plank.left() + 0.06, plank.right() - 0.06), (top + 0.07, top + 0.18)):
                    painter.drawPoint(QPointF(*nail))
    _mottle(painter, luck, "#4d3014", {1.5: 24})


def _earth(painter: QPainter, luck: Random, colour: QColor) -> None:
    _mottle(painter, luck, "#dcc59a", {1: 60, 4: 30})
    _mottle(painter, luck, "#4d3820", {1.5: 40, 6: 24, 26: 30})
    painter.setPen(Qt.PenStyle.NoPen)
    for at in _scattered(luck, 130):
        wide, shade = luck.uniform(0.015, 0.05), QColor("#bdb09a").lighter(luck.randint(85, 108))
        for fill, drop in ((colour.darker(135), 0.014), (shade, 0)):
            painter.setBrush(fill)
            painter.drawEllipse(at + QPointF(drop / 2, drop), wide, wide * 0.75)


def _grass(painter: QPainter, luck: Random, colour: QColor) -> None:
    _mottle(painter, luck, "#c9d37e", {1: 70, 4: 30})
    _mottle(painter, luck, "#2f5a2c", {1.5: 50, 6: 26, 26: 26})
    for at in _scattered(luck, 330):
        painter.setPen(_round_pen(colour.lighter(luck.choice((74, 82, 118))), 0.016))
        for lean in (-1, 0, 1):
            tip = QPointF(0.05 * lean + luck.uniform(-0.015, 0.015), -luck.uniform(0.05, 0.1))
            painter.drawLine(at + QPointF(0.015 * lean, 0), at + tip)
    for at in _scattered(luck, 16):
        painter.setPen(_round_pen(QColor(luck.choice(("#f4f0dc", "#f0d868"))), 0.04))
        painter.drawPoint(at)


def _water(painter: QPainter, luck: Random, colour: QColor) -> None:
    _mottle(painter, luck, "#a5e0dc", {1: 60, 3: 30})
    _mottle(painter, luck, "#1f5585", {1.5: 60})
    for at in _scattered(luck, 70, margin=0.3):
        half = luck.uniform(0.12, 0.26)
        ripple = QPainterPath(at - QPointF(half, 0))
        ripple.quadTo(at + QPointF(-half / 2, 0.07), at)
        ripple.quadTo(at + QPointF(half / 2, 0.07), at + QPointF(half, 0))
        painter.strokePath(ripple, _round_pen(faded(PAPER, luck.randint(45, 120)), 0.02))


def _rock(painter: QPainter, luck: Random, colour: QColor) -> None:
    _facets(painter, luck, colour, 8, 0.02)
    _mottle(painter, luck, "#0e0f14", {1: 60, 5: 34, 24: 30})


def _masonry(painter: QPainter, luck: Random, colour: QColor) -> None:
    _facets(painter, luck, colour, 22, 0.022)


def _facets(painter: QPainter, luck: Random, colour: QColor, across: int, crack: float) -> None:
    """Rough six-sided blocks, so many to a repeat, with cracks between them."""
    step = SIDE / across
    shifts = {
        at: (luck.uniform(-0.2, 0.2), luck.uniform(-0.24, 0.24) + (0.14 if sum(at) % 2 else -0.14))
        for at in product(range(2 * across), range(across))
    }
    shades = {at: colour.lighter(luck.randint(90, 114)) for at in shifts}

    def corner(x: int, y: int) -> QPointF:
        east, south = shifts[x % (2 * across), y % across]
        return QPointF(x / 2 + east, y - south) * step

    painter.setPen(QPen(colour.darker(135), crack))
    for y in range(-1, across + 1):
        for x in range(y % 2 - 4, 2 * across + 1, 2):
            painter.setBrush(shades[x % (2 * across), y % across])
            top, bottom = [corner(x + n, y) for n in (0, 1, 2)], [corner(x + n, y + 1) for n in (2, 1, 0)]
            painter.drawPolygon(QPolygonF(top + bottom))


def _mottle(painter: QPainter, luck: Random, colour: str, layers: dict[float, int]) -> None:
    """Soft blotches of a colour. Each layer is how many there are to a square, and their greatest opacity."""
    for per_square, opacity in layers.items():
        side = round(SIDE * per_square)
        dots = luck.randbytes(side * side)
        noise = QImage(dots, side, side, side, QImage.Format.Format_Indexed8)
        noise.setColorTable([faded(colour, level * opacity // 255).rgba() for level in range(256)])
        brush = QBrush(noise.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
        brush.setTransform(QTransform.fromScale(SIDE / side, SIDE / side))
        painter.fillRect(QRectF(0, 0, SIDE, SIDE), brush)


def _scattered(luck: Random, count: int, margin: float = 0.1) -> Iterator[QPointF]:
    """Places for small marks, none so near the edge that it would be cut."""
    for _ in range(count):
        yield QPointF(luck.uniform(margin, SIDE - margin), luck.uniform(0.1, SIDE - 0.1))


def _round_pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, c=Qt.PenCapStyle.RoundCap)


_PAINTERS: dict[str, Callable[[QPainter, Random, QColor], None]] = {
    Floor.STONE: _stone,
    Floor.WOOD: _wood,
    Floor.EARTH: _earth,
    Floor.GRASS: _grass,
    Floor.WATER: _water,
    ROCK: _rock,
    MASONRY: _masonry,
}
