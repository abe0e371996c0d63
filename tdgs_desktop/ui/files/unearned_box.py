"""The list of what a character holds that was not paid for or awarded, as GM and player both see it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.ui.widgets.controls import label, set_role
from tdgs_desktop.ui.widgets.layouts import column

_LONGEST = 300


class UnearnedBox(QFrame):
    def __init__(self) -> None:
        super().__init__()
        set_role(self, "well")
        self._lines = label(wrap=True)
        self.setLayout(column(label("Not paid for or awarded", "warning"), self._lines, gap=4, margin=10))

    def show_lines(self, lines: Sequence[str]) -> None:
        self._lines.setText("\n".join(f"• {shortened(each, _LONGEST)}" for each in lines))
        self.setVisible(bool(lines))
