"""The picture that a creature's tokens and cards carry."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QToolButton

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.ui.common.portraits import choose_portrait, face
from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.widgets.controls import tool
from tdgs_desktop.ui.widgets.layouts import panel, row

SIDE = 20


class PortraitInput(Control):
    def build(self) -> None:
        self._choose = QToolButton()
        self._choose.setAccessibleName("Choose a picture")
        self._choose.setToolTip("Choose a picture")
        self._choose.clicked.connect(self._ask)
        self._choose.setIconSize(QSize(SIDE, SIDE))
        self._remove = tool("close", "Remove the picture", lambda: self.set(None))
        self.widget = panel(row(self._choose, self._remove, gap=2))

    def show(self, value: Id | None) -> None:
        self._choose.setIcon(face(self.owner.session, self.owner.record, SIDE))
        self._remove.setVisible(value is not None)

    def _ask(self) -> None:
        if id := choose_portrait(self.owner.session, self._choose):
            self.set(id)
