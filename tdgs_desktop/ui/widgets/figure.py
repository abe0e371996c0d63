"""A number on a tile, and the sum behind it, which pressing the tile opens."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy, QWidget
from shiboken6 import isValid

from tdgs_desktop.rules.core.sums import Sum, signed
from tdgs_desktop.ui.widgets.controls import centred, label, set_role, show_text, tip
from tdgs_desktop.ui.widgets.layouts import clear, column, panel, row
from tdgs_desktop.ui.widgets.popover import Popover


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
    """A captioned number that opens its sum. `extra` makes any controls that go under the sum.

    A `rank` of "lead" or "minor" makes it larger or smaller than its neighbours.
    """

    def __init__(
        self, caption: str, name: str = "", extra: Callable[[], QLayout] | None = None, rank: str = ""
    ) -> None:
        self._value, self._foot = label("", "figure"), label("", "footnote")
        parts = centred(label(caption, "caption"), self._value, self._foot)
        super().__init__(name or caption, "figure", column(*parts, gap=0, margin=3))
        for each in (self, self._value):
            set_role(each, rank, "rank")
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
        show_text(self._foot, foot)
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


class SumView(QWidget):
    """Shows why a number is what it is."""

    def __init__(self) -> None:
        super().__init__()
        self._lines = column(gap=3)
        self._shown: tuple[Sequence[Sum], Sum | None, Sequence[str]] | None = None
        self.setLayout(column(self._lines, None))

    def show_sums(self, *sums: Sum, bonuses: Sum | None = None, notes: Sequence[str] = ()) -> None:
        """Lists each sum line by line. `bonuses` has no starting figure, so all of its lines are signed."""
        if (sums, bonuses, notes) == self._shown:
            return
        self._shown = sums, bonuses, notes
        clear(self._lines)
        for total in sums:
            self._add(total)
        if bonuses and bonuses.lines:
            self._add(bonuses, all_signed=True)
        for note in notes:
            self._lines.addWidget(label(note, "muted", wrap=True))

    def _add(self, total: Sum, all_signed: bool = False) -> None:
        figure = label(signed(total.total) if all_signed or total.total < 0 else str(total.total), "heading")
        self._lines.addLayout(row((label(total.label, "strong", wrap=True), 1), figure))
        self._lines.addWidget(panel(row(), "rule"))
        for index, line in enumerate(total.lines):
            if line.why_not and not line.value:
                continue  # It would add nothing even if it counted.
            role = "muted" if line.why_not else ""
            text = f"{line.source}: not counted, {line.why_not}" if line.why_not else line.source
            value = label(
                signed(line.value) if all_signed or index or line.value < 0 else str(line.value), role
            )
            value.setAlignment(Qt.AlignmentFlag.AlignTop)
            if line.why_not:
                font = value.font()
                font.setStrikeOut(True)
                value.setFont(font)
            self._lines.addLayout(row((label(text, role, wrap=True), 1), value))
        self._lines.addSpacing(6)
