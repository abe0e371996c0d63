"""A message beside its subject. It never blocks, and a click elsewhere or a change of page closes it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QStackedWidget, QWidget
from shiboken6 import isValid

from tdgs_desktop.ui.widgets.controls import Handler, button, label, set_role, tool
from tdgs_desktop.ui.widgets.keys import key_name
from tdgs_desktop.ui.widgets.layouts import column, row

Near = QWidget | tuple[QWidget, QPoint]
WIDTH = 380
MAX_LINES = 10
TOAST_MS = 6000
_UNCOVERED = "uncovered"


def keep_uncovered(widget: QWidget) -> None:
    """Makes messages step aside from a widget."""
    widget.setObjectName(_UNCOVERED)


class Bubble(QFrame):
    def __init__(
        self,
        near: Near,
        lines: Sequence[str],
        role: str = "refusal",
        offer: tuple[str, Handler] | None = None,
    ) -> None:
        widget, anchor = (
            (near[0], QRect(near[1], near[1])) if isinstance(near, tuple) else (near, near.rect())
        )
        super().__init__(widget.window())
        self.lines, self._offer, self._about = tuple(lines), offer, widget
        set_role(self, role)
        self.setAccessibleName(" ".join(lines))
        shown = [
            *lines[:MAX_LINES],
            *([f"… and {len(lines) - MAX_LINES} more."] * (len(lines) > MAX_LINES)),
        ]
        body = column(*(label(line, wrap=True) for line in shown), gap=4)
        if offer:
            body.addLayout(
                row(button(offer[0], self._accept), label(key_name("Ctrl+Enter"), "caption"), None)
            )
        self.setLayout(row((body, 1), column(tool("close", "Dismiss", self.dismiss), None), margin=10))
        self._place(QRect(widget.mapTo(self.window(), anchor.topLeft()), anchor.size()))
        self.show()
        self.raise_()
        if app := QApplication.instance():
            app.installEventFilter(self)
        if role == "toast":
            QTimer.singleShot(TOAST_MS, self, self.dismiss)

    def dismiss(self) -> None:
        if app := QApplication.instance():
            app.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() is QEvent.Type.MouseButtonPress:
            if not self.rect().contains(self.mapFromGlobal(event.globalPosition().toPoint())):
                self.dismiss()
        elif isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress:
            control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if self._offer and control and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._accept()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.dismiss()
        elif event.type() is QEvent.Type.Hide and self._is_its_page(watched):
            self.dismiss()
        return False

    def _is_its_page(self, hidden: QObject) -> bool:
        return (
            isinstance(hidden, QWidget)
            and isinstance(hidden.parent(), QStackedWidget)
            and isValid(self._about)
            and hidden.isAncestorOf(self._about)
        )

    def _accept(self) -> None:
        self.dismiss()
        if self._offer:
            self._offer[1]()

    def _place(self, anchor: QRect) -> None:
        room = self.window().rect().adjusted(8, 8, -8, -8)
        self.ensurePolished()
        width = min(WIDTH, room.width())
        self.resize(width, self.heightForWidth(width))
        if anchor.height() > room.height() // 2:  # There is no room beside something that large.
            x, y = anchor.center().x() - width // 2, anchor.top() + 48
        else:
            x, y = anchor.left(), anchor.bottom() + 8
            if y + self.height() > room.bottom():
                y = anchor.top() - self.height() - 8
        place = QRect(QPoint(max(room.left(), min(x, room.right() - width)), max(room.top(), y)), self.size())
        kept = [
            QRect(each.mapTo(self.window(), QPoint()), each.size())
            for each in self.window().findChildren(QWidget, _UNCOVERED)
            if each.isVisible()
        ]
        tries = [place]
        for each in kept:
            tries += (
                place.translated(each.left() - place.right() - 16, 0),
                place.translated(0, each.bottom() - place.top() + 8),
                place.translated(0, each.top() - place.bottom() - 8),
            )
        free = (x for x in tries if room.contains(x) and not any(map(x.intersects, kept)))
        nearest = min(free, key=lambda x: (x.topLeft() - place.topLeft()).manhattanLength(), default=place)
        self.move(nearest.topLeft())
