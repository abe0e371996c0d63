"""The base of every dialog: a heading, a body and a row of buttons. It never blocks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.layouts import Part, column, row

_TITLE_BAR = 32  # Its real height is not known until the dialog is shown.


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def showEvent(self, event: QShowEvent) -> None:
        room = self.screen().availableSize().height() - _TITLE_BAR
        self.resize(self.width(), min(self.height(), room))
        super().showEvent(event)

    def lay_out(
        self, *body: Part, left: tuple[Part, ...] = (), main: QPushButton | None = None, leave: str = "Close"
    ) -> None:
        """Lays out the heading, the body and the buttons. Enter presses `main`."""
        buttons = row(*left, None, button(leave, self.reject), *([main] if main else []))
        self.setLayout(column(label(self.windowTitle(), "heading"), *body, buttons, gap=10, margin=16))
        if main:
            main.setDefault(True)
