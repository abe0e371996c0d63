"""Shows why a number is what it is."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.sums import Sum, signed
from tdgs_desktop.ui.widgets.controls import label
from tdgs_desktop.ui.widgets.layouts import clear, column, panel, row


class SumView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines = column(gap=3)
        self._shown: object = None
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
