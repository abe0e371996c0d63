"""Shows why a number is what it is."""

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.sums import Sum, signed
from tdgs_desktop.ui.widgets.controls import label
from tdgs_desktop.ui.widgets.layouts import clear, column, row


class SumView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines = column(gap=3)
        self._shown: tuple[Sum, ...] = ()
        self.setLayout(column(self._lines, None))

    def show_sums(self, *sums: Sum) -> None:
        if sums == self._shown:
            return
        self._shown = sums
        clear(self._lines)
        for total in sums:
            self._lines.addLayout(row(label(total.label, "strong"), None, label(str(total.total), "figure")))
            for index, line in enumerate(total.lines):
                role = "muted" if line.why_not else ""
                text = f"{line.source}: not counted, {line.why_not}" if line.why_not else line.source
                value = signed(line.value) if index or line.value < 0 else str(line.value)
                self._lines.addLayout(row((label(text, role, wrap=True), 1), label(value, role)))
