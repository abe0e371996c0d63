"""A view of squares with pan and zoom."""

from math import ceil, floor

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from tdgs_desktop.rules.grid.squares import Square
from tdgs_desktop.ui.theme.colours import colours

CELL = 64  # Scene units to a square.
ZOOM_LIMITS = (0.04, 4.0)


def cell_rect(square: Square, size: int = 1) -> QRectF:
    return QRectF(square[0] * CELL, square[1] * CELL, size * CELL, size * CELL)


class GridView(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("Map")
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self._bounds = QRectF()
        self._grip: QPoint | None = None
        self._fitted = True

    def set_size(self, width: int, height: int) -> None:
        if (bounds := QRectF(0, 0, width * CELL, height * CELL)) != self._bounds:
            self._bounds, room = bounds, 400 * CELL
            self.setSceneRect(bounds.adjusted(-room, -room, room, room))
            self.fit()

    def fit(self) -> None:
        self._fitted = True
        self.fitInView(self._bounds.adjusted(-16, -16, 16, 16), Qt.AspectRatioMode.KeepAspectRatio)

    def square_at(self, point: QPoint) -> Square:
        at = self.mapToScene(point)
        return floor(at.x() / CELL), floor(at.y() / CELL)

    def point_of(self, square: Square) -> QPoint:
        return self.mapFromScene(cell_rect(square).center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        zoom, point = self.transform().m11(), event.position().toPoint()
        under = self.mapToScene(point)
        factor = max(ZOOM_LIMITS[0], min(ZOOM_LIMITS[1], zoom * 1.0015 ** event.angleDelta().y())) / zoom
        self.scale(factor, factor)
        self._pan(point - self.mapFromScene(under))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._pan(event.position().toPoint() - self._grip)
            self._grip = event.position().toPoint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, QColor(colours().hover))
        seen = self._bounds.intersected(QRectF(rect))
        painter.fillRect(seen, QColor(colours().card))
        painter.setPen(QPen(QColor(colours().border), 0))
        xs = range(ceil(seen.left() / CELL) * CELL, floor(seen.right()) + 1, CELL)
        ys = range(ceil(seen.top() / CELL) * CELL, floor(seen.bottom()) + 1, CELL)
        lines = [QLineF(QPointF(x, seen.top()), QPointF(x, seen.bottom())) for x in xs]
        painter.drawLines(lines + [QLineF(QPointF(seen.left(), y), QPointF(seen.right(), y)) for y in ys])

    def _pan(self, by: QPoint) -> None:
        self._fitted = False
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())
