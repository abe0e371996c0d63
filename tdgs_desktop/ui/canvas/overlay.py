"""Squares, lines and labels drawn over the map."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QFont, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from tdgs_desktop.rules.grid.squares import Square
from tdgs_desktop.ui.canvas.grid_view import CELL, cell_rect


class Overlay:
    def __init__(self, scene: QGraphicsScene) -> None:
        self._scene = scene
        self._items: list[QGraphicsItem] = []
        self.labels: dict[Square, str] = {}

    def clear(self) -> None:
        for item in self._items:
            self._scene.removeItem(item)
        self._items, self.labels = [], {}

    def shade(self, squares: Iterable[Square], colour: str) -> None:
        path, fill = QPainterPath(), QColor(colour)
        fill.setAlpha(70)
        for square in squares:
            path.addRect(cell_rect(square))
        self._keep(self._scene.addPath(path.simplified(), QPen(QColor(colour), 3), fill), -1)

    def line(self, start: Square, end: Square, colour: str) -> None:
        pen = QPen(QColor(colour), 5, Qt.PenStyle.DotLine, Qt.PenCapStyle.RoundCap)
        self._keep(self._scene.addLine(QLineF(cell_rect(start).center(), cell_rect(end).center()), pen), 2)

    def label(self, square: Square, text: str) -> None:
        font = QFont()
        font.setPixelSize(CELL // 3)
        font.setBold(True)
        item = self._scene.addSimpleText(text, font)
        item.setBrush(QColor("white"))
        item.setPos(cell_rect(square).center() - item.boundingRect().center())
        plate, box = QPainterPath(), item.sceneBoundingRect().adjusted(-6, 0, 6, 0)
        plate.addRoundedRect(box, 8, 8)
        self._keep(self._scene.addPath(plate, Qt.PenStyle.NoPen, QColor(20, 24, 32, 215)), 3)
        self._keep(item, 4)
        self.labels[square] = text

    def _keep(self, item: QGraphicsItem, height: int) -> None:
        item.setZValue(height)
        self._items.append(item)
