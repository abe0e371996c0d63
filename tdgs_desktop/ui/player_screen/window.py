"""The players' window: the map, the order and the public rolls; or a handout; or nothing."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.views.encounter_view import EncounterView
from tdgs_desktop.rules.views.handouts import Handout
from tdgs_desktop.ui.canvas.grid_view import GridView
from tdgs_desktop.ui.canvas.map_scene import MapScene
from tdgs_desktop.ui.canvas.pictures import Picture
from tdgs_desktop.ui.canvas.shade import FOG_COLOUR
from tdgs_desktop.ui.player_screen.handout_panel import HandoutPanel
from tdgs_desktop.ui.player_screen.order_panel import OrderPanel
from tdgs_desktop.ui.session import Session

SIDE_SHARE = 0.24  # Of the width, for the order beside a map.


class _FixedView(GridView):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowTitle("Players – TDGS Desktop")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.view = _FixedView(MapScene(session, self, for_players=True), "The players’ map")
        self.view.setParent(self)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.order_panel = OrderPanel(session, self)
        self.handout_panel = HandoutPanel(self)
        self.resize(1024, 600)

    def show_view(self, encounter_view: EncounterView, camera: QRectF | None, locked: int | None) -> None:
        self.handout_panel.hide()
        self.view.map_scene.show(encounter_view if encounter_view.board else EncounterView())
        self.order_panel.show_view(encounter_view)
        self.view.setVisible(encounter_view.board is not None)
        self.order_panel.show()
        self._lay_out()
        bounds = self.view.map_scene.background.bounds
        self.view.frame(camera if camera and camera.intersects(bounds) else bounds, locked)

    def show_handout(self, handout: Handout, picture: Picture | None) -> None:
        """Shows a handout in place of the encounter."""
        self.view.hide()
        self.order_panel.hide()
        self.handout_panel.show_handout(handout, picture)
        self.handout_panel.show()

    def blank(self) -> None:
        for each in (self.view, self.order_panel, self.handout_panel):
            each.hide()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(FOG_COLOUR if self.order_panel.isVisible() else "black"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.closed.emit()

    def _lay_out(self) -> None:
        split = 0 if self.view.isHidden() else round(self.width() * (1 - SIDE_SHARE))
        self.handout_panel.setGeometry(self.rect())
        self.view.setGeometry(0, 0, split, self.height())
        self.order_panel.setGeometry(split, 0, self.width() - split, self.height())
