"""How each kind of ground looks: a tint, and a pattern for those who cannot tell tints apart."""

from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPolygonF, QRadialGradient

from tdgs_desktop.rules.model.battle_map import Cover, Ground, Terrain
from tdgs_desktop.ui.canvas.drawing import CELL, pixel_font
from tdgs_desktop.ui.canvas.palette import INK, PAPER
from tdgs_desktop.ui.widgets.painting import faded

CHIP = 16
_TINTS = {
    Terrain.DIFFICULT: ("#b98a3e", 95),
    Terrain.VERY_DIFFICULT: ("#7d5220", 135),
    Terrain.HAZARDOUS: ("#e8502a", 115),
    Terrain.BLOCKING: ("#4a5160", 240),
    Terrain.OBSCURING: ("#a9b6c8", 165),
}


def ground_text(ground: Ground) -> str:
    hazard = f" ({f'{ground.damage} {ground.damage_type}'.strip()})" if ground.damage else ""
    words = (
        f"{ground.terrain}{hazard}" if ground.terrain is not Terrain.NORMAL else "",
        f"{ground.cover} cover" if ground.cover is not Cover.NONE else "",
        f"Height {ground.height}" if ground.height else "",
    )
    return ", ".join(filter(None, words))


@lru_cache(maxsize=128)
def ground_brush(ground: Ground, detailed: bool, subtle: bool, for_players: bool = False) -> QBrush:
    """The brush for some ground. A `subtle` one is for over a picture, which it should not hide."""
    if replace(ground, light=None) == Ground():
        return QBrush()
    tile = _chip(ground, for_players) if subtle else _tile(ground)
    if detailed:
        return QBrush(tile)
    return QBrush(tile.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0))


def _empty() -> QImage:
    tile = QImage(CELL, CELL, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(Qt.GlobalColor.transparent)
    return tile


def _chip(ground: Ground, only_tint: bool) -> QImage:
    """The tile, small, in a corner. What a picture seldom shows, such as smoke, also tints the square.

    The players get `only_tint`, with soft edges, so that no editing mark lies on the picture.
    """
    tile, box = _empty(), QRectF(3, CELL - CHIP - 3, CHIP, CHIP)
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if ground.terrain in (Terrain.HAZARDOUS, Terrain.OBSCURING):
            tint, haze = _TINTS[ground.terrain][0], QRadialGradient(CELL / 2, CELL / 2, 0.58 * CELL)
            haze.setStops([(0, faded(tint, 85)), (1, faded(tint, 0))])
            painter.fillRect(tile.rect(), QBrush(haze if only_tint else faded(tint, 55)))
        if only_tint:
            return tile
        painter.setOpacity(0.6)
        painter.setPen(QPen(faded(INK, 150), 1))
        painter.setBrush(faded(PAPER, 190))
        painter.drawRoundedRect(box, 3, 3)
        painter.drawImage(
            box, _tile(ground).scaled(CHIP, CHIP, mode=Qt.TransformationMode.SmoothTransformation)
        )
    return tile


def _tile(ground: Ground) -> QImage:
    tile = _empty()
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if ground.height:
            painter.fillRect(tile.rect(), faded("#8fc45a" if ground.height > 0 else "#3d5a80", 85))
        if ground.terrain in _TINTS:
            painter.fillRect(tile.rect(), faded(*_TINTS[ground.terrain]))
        _draw_marks(painter, ground)
    return tile


def _draw_marks(painter: QPainter, ground: Ground) -> None:
    painter.setPen(QPen(faded(INK, 95), 2.5, c=Qt.PenCapStyle.RoundCap))
    if ground.terrain in (Terrain.DIFFICULT, Terrain.VERY_DIFFICULT):
        for at in range(0, 2 * CELL + 1, CELL // 2):
            painter.drawLine(QLineF(at, 0, at - CELL, CELL))
            if ground.terrain is Terrain.VERY_DIFFICULT:
                painter.drawLine(QLineF(at - CELL, 0, at, CELL))
    elif ground.terrain is Terrain.HAZARDOUS:
        painter.setPen(QPen(faded(INK, 170), 3, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(faded("#ffd23d", 200))
        painter.drawPolygon(QPolygonF([QPointF(32, 17), QPointF(47, 44), QPointF(17, 44)]))
        painter.drawLines([QLineF(32, 28, 32, 34), QLineF(32, 38.5, 32, 39)])
    elif ground.terrain is Terrain.OBSCURING:
        painter.setPen(QPen(faded(PAPER, 210), 4, c=Qt.PenCapStyle.RoundCap))
        painter.drawLines([QLineF(10, 18, 40, 18), QLineF(24, 32, 54, 32), QLineF(14, 46, 44, 46)])
    if ground.cover is not Cover.NONE:
        painter.setPen(QPen(faded(INK, 190), 2))
        painter.setBrush(QColor("#b9b2a3"))
        for course in range(list(Cover).index(ground.cover)):
            for left in (8, 24, 40) if course % 2 == 0 else (16, 32):
                painter.drawRoundedRect(QRectF(left, 40 - 13 * course, 16, 13), 3, 3)
    if ground.height:
        painter.setFont(pixel_font(20))
        for offset, colour in ((1.5, faded(PAPER, 190)), (0, faded(INK, 210))):
            painter.setPen(colour)
            painter.drawText(QPointF(4 + offset, 20 + offset), f"{ground.height:+}")
