"""A number on a tile. Pressing it opens its sum."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy
from shiboken6 import isValid

from tdgs_desktop.rules.core.sums import Sum
from tdgs_desktop.ui.widgets.controls import label, set_role, tip
from tdgs_desktop.ui.widgets.layouts import column
from tdgs_desktop.ui.widgets.popover import Popover
from tdgs_desktop.ui.widgets.sum_view import SumView


class Tile(QPushButton):
    """A button that is as large as the layout inside it."""

    def __init__(self, name: str, role: str, body: QLayout) -> None:
        super().__init__(autoDefault=False)
        self._body = body
        self.setAccessibleName(name)
        set_role(self, role)
        self.setLayout(body)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._body.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._body.minimumSize()


class Figure(Tile):
    """A captioned number that opens its sum. `extra` makes any controls that go under the sum."""

    def __init__(self, caption: str, name: str = "", extra: Callable[[], QLayout] | None = None) -> None:
        self._value, self._foot = label("", "figure"), label("", "footnote")
        parts = (label(caption, "caption"), self._value, self._foot)
        for part in parts:
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__(name or caption, "figure", column(*parts, gap=0, margin=3))
        self._extra = extra
        self._sums: Sequence[Sum] = ()
        self._notes: Sequence[str] = ()
        self._view: SumView | None = None
        self._popover: Popover | None = None
        self.clicked.connect(self._open)

    @property
    def figure(self) -> str:
        return self._value.text()

    def show_figure(
        self, value: object, *sums: Sum, foot: str = "", tone: str = "footnote", notes: Sequence[str] = ()
    ) -> None:
        self._sums, self._notes = sums, notes
        self._value.setText(str(value))
        self._foot.setText(foot)
        self._foot.setVisible(bool(foot))
        set_role(self._foot, tone)
        self.setAccessibleDescription(f"{value} {foot}")
        self.setToolTip(tip(self.accessibleName(), *map(str, sums)))
        if self._view is not None and isValid(self._view):
            self._view.show_sums(*sums, notes=notes)

    def close_sum(self) -> None:
        if self._popover is not None and isValid(self._popover):
            self._popover.dismiss()

    def _open(self) -> None:
        self.close_sum()
        self._view = SumView()
        self._view.show_sums(*self._sums, notes=self._notes)
        body = column(label(self.accessibleName(), "heading"), self._view)
        if self._extra:
            body.addLayout(self._extra())
        self._popover = Popover(self, f"Why: {self.accessibleName()}", body)
