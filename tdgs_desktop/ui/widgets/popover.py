"""A small panel beside a control. Escape, or a click anywhere else, closes it."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QWidget

from tdgs_desktop.ui.widgets.bubble import Bubble
from tdgs_desktop.ui.widgets.controls import set_role
from tdgs_desktop.ui.widgets.keys import pressed_key
from tdgs_desktop.ui.widgets.layouts import MARGIN, column, scrolling

WIDTH_IN_LINES = 18
SCROLL_BAR = 10  # Allowed for, or one that appeared for a moment would wrap the text and so stay.
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Popover(QFrame):
    entered = Signal()

    def __init__(self, near: QWidget, name: str, body: QLayout, focus: QWidget | None = None) -> None:
        super().__init__(near.window())
        self.near, self._body = near, body
        set_role(self, "popover")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        body.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.setLayout(column(scrolling(body)))
        near.destroyed.connect(self.deleteLater)
        self.show()
        self.place()
        (focus or self).setFocus()
        if app := QApplication.instance():
            app.installEventFilter(self)

    def place(self) -> None:
        room = self.window().rect().adjusted(8, 8, -8, -8)
        edges = 2 * self.frameWidth() + 2
        width = max(WIDTH_IN_LINES * self.fontMetrics().height(), self._body.minimumSize().width() + edges)
        wraps = self._body.hasHeightForWidth()
        height = (
            self._body.totalHeightForWidth(width - edges - SCROLL_BAR)
            if wraps
            else self._body.totalSizeHint().height()
        )
        self.resize(width, min(height + edges, room.height()))
        corner = self.near.mapTo(self.window(), QPoint(0, self.near.height() + 4))
        x, y = min(corner.x(), room.right() - width), min(corner.y(), room.bottom() - self.height())
        self.move(max(room.left(), x), max(room.top(), y))

    def dismiss(self) -> None:
        if app := QApplication.instance():
            app.removeEventFilter(self)
        if self.isAncestorOf(QApplication.focusWidget() or self.near):
            self.near.setFocus()  # Which also makes a field hand over what was typed in it.
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind is QEvent.Type.Hide and watched is self.near:
            self.dismiss()
        elif kind is QEvent.Type.LayoutRequest and watched is self._body.parentWidget():
            self.place()
        elif QApplication.activePopupWidget():
            pass  # One of its own drop-down lists is open.
        elif isinstance(event, QMouseEvent) and kind in _PRESSES:
            at = event.globalPosition().toPoint()
            ours: list[QWidget] = [self, *self.window().findChildren(Bubble)]
            if not any(each.rect().contains(each.mapFromGlobal(at)) for each in ours):
                self.dismiss()
        elif pressed_key(event) == Qt.Key.Key_Escape:
            self.dismiss()
            return True
        return False
