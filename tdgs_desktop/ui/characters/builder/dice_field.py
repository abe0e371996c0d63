"""A field for real dice."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.creation.starting_stats import StatRoll
from tdgs_desktop.ui.widgets.controls import set_role


class DiceField(QLineEdit):
    """Real dice, as their faces or their total. Enter moves on to the next."""

    def __init__(self, name: str, example: str, typed: Callable[[str], object]) -> None:
        super().__init__(placeholderText=example, maxLength=20)
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self.textEdited.connect(typed)
        self.returnPressed.connect(self.focusNextChild)

    def show_dice(self, text: str, roll_kind: StatRoll) -> str:
        """Returns what is wrong with them, if anything."""
        if text != self.text():
            self.setText(text)
        problem = ""
        try:
            if text.strip():
                roll_kind.read(text)
        except Refusal as refusal:
            problem = f"{self.accessibleName()}: {refusal}"
        set_role(self, "true" if problem else "false", "invalid")
        return problem
