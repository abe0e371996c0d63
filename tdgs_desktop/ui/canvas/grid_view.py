"""A view of a map scene that can be panned and zoomed."""

from math import floor

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsView

from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.ui.canvas.drawing import CELL, cell_rect, cell_size
from tdgs_desktop.ui.canvas.map_scene import MapScene
from tdgs_desktop.ui.widgets.painting import SMOOTH

FEWEST_PIXELS, MOST_PIXELS = 1.5, 320  # To a square.
ROOM = 600 * CELL  # To pan in, around the largest map.
BORDER = 8


class GridView(QGraphicsView):
    def __init__(self, map_scene: MapScene, name: str) -> None:
        super().__init__(map_scene)
        self.map_scene = map_scene
        self.setAccessibleName(name)
        self.setRenderHints(SMOOTH)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontSavePainterState)
        self.setInteractive(False)
        self.setSceneRect(-ROOM, -ROOM, 2 * ROOM, 2 * ROOM)
        self._framed: QRectF | None = None  # Kept in view as the window changes size, until the user moves.
        self._locked: float | None = None

    @property
    def cell(self) -> float:
        """Pixels to a square."""
        return cell_size(self.transform())

    @property
    def seen(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def frame(self, rect: QRectF, locked: float | None = None) -> None:
        """Fills the view with a rectangle, or centres on it at `locked` pixels per square."""
        self._framed, self._locked = rect, locked
        if not rect.isEmpty():
            room = self.viewport().rect().adjusted(BORDER, BORDER, -BORDER, -BORDER)
            self._set_cell(locked or CELL * min(room.width() / rect.width(), room.height() / rect.height()))
            self.centerOn(rect.center())
            self._report_visible_area()

    def fit(self) -> None:
        self.frame(self.map_scene.background.bounds)

    def zoom(self, factor: float, about: QPoint | None = None) -> None:
        about = about or self.viewport().rect().center()
        under = self.mapToScene(about)
        self._set_cell(self.cell * factor)
        self.pan(about - self.mapFromScene(under))

    def pan(self, by: QPoint) -> None:
        self._framed = None
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - by.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - by.y())
        self._report_visible_area()

    def bring_into_view(self, rect: QRectF) -> None:
        if not self.seen.contains(rect):
            self._framed = None
            self.ensureVisible(rect, 60, 60)
            self._report_visible_area()

    def point_at(self, pixel: QPoint) -> Point:
        at = self.mapToScene(pixel)
        return at.x() / CELL, at.y() / CELL

    def square_at(self, pixel: QPoint) -> Square:
        x, y = self.point_at(pixel)
        return floor(x), floor(y)

    def point_of(self, square: Square) -> QPoint:
        return self.mapFromScene(cell_rect(square).center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._framed is not None:
            self.frame(self._framed, self._locked)
        self._report_visible_area()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self.resetCachedContent()
        super().changeEvent(event)

    def _set_cell(self, pixels: float) -> None:
        scale = max(FEWEST_PIXELS, min(MOST_PIXELS, pixels)) / CELL
        self.setTransform(QTransform.fromScale(scale, scale))
        self.resetCachedContent()

    def _report_visible_area(self) -> None:
        self.map_scene.set_visible_area(self.seen, self.cell * self.devicePixelRatioF())
