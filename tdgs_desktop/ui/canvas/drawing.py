"""Drawing helpers: from squares to scene coordinates, and pens, fonts and paths."""

from collections.abc import Iterable
from math import hypot

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, Qt, QTransform

from tdgs_desktop.rules.core.squares import Square, runs_of
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import Point

CELL = 64  # Scene units to a square.


def cell_rect(square: Square, size: int = 1) -> QRectF:
    return QRectF(square[0] * CELL, square[1] * CELL, size * CELL, size * CELL)


def board_rect(board: Board | None) -> QRectF:
    return QRectF(0, 0, board.width * CELL, board.height * CELL) if board else QRectF()


def scene_point(point: Point) -> QPointF:
    return QPointF(point[0] * CELL, point[1] * CELL)


def cell_size(transform: QTransform) -> float:
    """Pixels to a square, however the map is turned."""
    return hypot(transform.m11(), transform.m12()) * CELL


def cell_pixels(painter: QPainter) -> float:
    return cell_size(painter.worldTransform())


def screen_pen(colour: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A pen whose width is in pixels, whatever the zoom."""
    pen = QPen(QColor(colour), width, style)
    pen.setCosmetic(True)
    return pen


def pixel_font(pixels: float, bold: bool = True) -> QFont:
    font = QFont()
    font.setPixelSize(round(pixels))
    font.setBold(bold)
    return font


def region(squares: Iterable[Square]) -> QPainterPath:
    path = QPainterPath()
    for y, first, last in runs_of(squares):
        path.addRect(first * CELL, y * CELL, (last - first + 1) * CELL, CELL)
    return path


def border(squares: Iterable[Square]) -> QPainterPath:
    inside, path = set(squares), QPainterPath()
    for side in (0, 1):
        step = 2 * side - 1
        for y, first, last in runs_of((x, y) for x, y in inside if (x, y + step) not in inside):
            path.moveTo(first * CELL, (y + side) * CELL)
            path.lineTo((last + 1) * CELL, (y + side) * CELL)
        for x, first, last in runs_of((y, x) for x, y in inside if (x + step, y) not in inside):
            path.moveTo((x + side) * CELL, first * CELL)
            path.lineTo((x + side) * CELL, (last + 1) * CELL)
    return path
