"""The players' map. Its ground is kept as a picture, so that a frame of an animation costs little."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QWidget

from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.views.encounter_view import EncounterView
from tdgs_desktop.ui.canvas.drawing import CELL
from tdgs_desktop.ui.canvas.grid_view import GridView
from tdgs_desktop.ui.canvas.map_scene import MapScene
from tdgs_desktop.ui.canvas.shade import FOG_COLOUR
from tdgs_desktop.ui.player_screen.camera import following, frame_around, known_part, subject
from tdgs_desktop.ui.player_screen.clock import Clock, eased
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.painting import SMOOTH, faded

GLIDE, FADE = 0.7, 0.8  # Seconds.


class _Ground(NamedTuple):
    pixmap: QPixmap
    to_pixels: QTransform
    edition: int  # Of the background that it shows.


class BoardView(GridView):
    """The players' map. Its frames are rectangles of the scene after that has been turned."""

    def __init__(self, session: Session, parent: QWidget, effects: Callable[[QPainter], None]) -> None:
        """`effects` paints over the map, in the scene's coordinates."""
        super().__init__(MapScene(session, parent, for_players=True), "The players’ map")
        self.setParent(parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCacheMode(GridView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(GridView.ViewportUpdateMode.FullViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._effects, self._turn = effects, QTransform()
        self._from = self._to = QRectF()
        self._ground: _Ground | None = None
        self._fading: _Ground | None = None
        self._glide, self._fade = Clock(self, self._look), Clock(self, self.viewport().update)

    def turn(self, quarters: int) -> None:
        if (turn := QTransform().rotate(90 * quarters)) != self._turn:
            self._turn = turn
            self.map_scene.turn_tokens(-90 * quarters)
            self.forget()

    def forget(self) -> None:
        """Drops the camera's place and the kept ground, so that what comes next owes nothing to them."""
        self._to, self._ground, self._fading = QRectF(), None, None
        self._glide.stop()
        self._fade.stop()

    def follow(self, view: EncounterView, points: Iterable[Point], *, glide: bool) -> None:
        """Keeps the play in view, and these points too."""
        screen = self._screen
        aspect = screen.width() / screen.height()
        box = self._turn.mapRect(subject(view, points, aspect if self._turn.m11() else 1 / aspect))
        self._go(following(box, self._turn.mapRect(known_part(view)), screen, self._to), glide)

    def hold(self, box: QRectF, cell: float | None, *, glide: bool) -> None:
        self._go(frame_around(self._turn.mapRect(box), self._screen, cell), glide)

    def share_down(self, point: QPointF) -> float:
        """How far down the screen a point of the scene will be, once the camera rests."""
        return (self._turn.map(point).y() - self._to.top()) / self._to.height()

    def fade_ground(self) -> None:
        """Has the light and the fog that are shown now give way slowly to the next."""
        self._fading = self._ground
        self._fade.run(FADE)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        old, share = self._fading, eased(self._fade.share)
        painter.save()
        # The first frame needs no new ground, so the GM's own window is painted before that is made.
        if old and not share and not self._glide.running:
            painter.fillRect(rect, QColor(FOG_COLOUR))
        else:
            self._blit(painter, self._fresh_ground())
        if old and share < 1:
            painter.setOpacity(1 - share)
            self._blit(painter, old)
        painter.restore()
        if self.map_scene.gesture.shaded:  # So that what is being aimed stands out from any picture.
            painter.fillRect(rect, faded(FOG_COLOUR, 70))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self.map_scene.drawForeground(painter, rect)
        self._effects(painter)

    @property
    def _screen(self) -> QSizeF:
        return QSizeF(self.size()).expandedTo(QSizeF(1, 1))

    @property
    def _frame(self) -> QRectF:
        share, start, end = eased(self._glide.share), self._from, self._to
        corner = start.topLeft() * (1 - share) + end.topLeft() * share
        return QRectF(corner, start.size() * (1 - share) + end.size() * share)

    def _go(self, frame: QRectF, glide: bool) -> None:
        if frame != self._to:
            glide = glide and not self._to.isNull()
            self._from, self._to = self._frame if glide else frame, frame
            self._glide.run(GLIDE * glide)
            self._look()
            crossed = self._turn.inverted()[0].mapRect(self._from | frame)
            cell = CELL * self.width() / frame.width()
            self.map_scene.set_visible_area(crossed, cell * self.devicePixelRatioF())

    def _look(self) -> None:
        scale = self._screen.width() / self._frame.width()
        self.setTransform(self._turn * QTransform.fromScale(scale, scale))
        self.centerOn(self._turn.inverted()[0].map(self._frame.center()))
        self.viewport().update()

    def _fresh_ground(self) -> _Ground:
        """The ground for this frame. While the camera glides, one picture serves for the whole way."""
        background, to_pixels = self.map_scene.background, self.viewportTransform()
        if self._glide.running:
            way = frame_around(self._from | self._to, self._screen).adjusted(-8, -8, 8, 8)
            scale = min(self.width() / way.width(), self.height() / way.height())
            to_pixels = self._turn * QTransform.fromScale(scale, scale).translate(-way.x(), -way.y())
        ratio, kept = self.devicePixelRatioF(), self._ground
        if kept and kept[1:] == (to_pixels, background.edition) and kept.pixmap.size() == self.size() * ratio:
            return kept
        pixmap = QPixmap(self.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(FOG_COLOUR)
        with QPainter(pixmap) as painter:
            painter.setRenderHints(SMOOTH)
            painter.setTransform(to_pixels)
            background.draw(painter, to_pixels.inverted()[0].mapRect(QRectF(self.rect())))
        self._ground = _Ground(pixmap, to_pixels, background.edition)
        return self._ground

    def _blit(self, painter: QPainter, ground: _Ground) -> None:
        now = self.viewportTransform()
        painter.setTransform(
            QTransform() if ground.to_pixels == now else ground.to_pixels.inverted()[0] * now
        )
        painter.drawPixmap(0, 0, ground.pixmap)
