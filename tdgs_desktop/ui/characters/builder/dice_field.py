"""A field for real dice."""

from PySide6.QtWidgets import QLineEdit

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.creation.starting_stats import StatRoll
from tdgs_desktop.ui.widgets.controls import set_role


class DiceField(QLineEdit):
    """Takes real dice, as their faces or their total. Enter moves on to the next field."""

    def __init__(self, name: str, example: str) -> None:
        super().__init__(placeholderText=example, maxLength=20)
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self.returnPressed.connect(self.focusNextChild)

    def check(self, text: str, roll_kind: StatRoll) -> str:
        """Marks the field if `text` is not a possible roll, and returns the reason."""
        problem = ""
        try:
            if text.strip():
                roll_kind.read(text)
        except Refusal as refusal:
            problem = f"{self.accessibleName()}: {refusal}"
        set_role(self, "true" if problem else "false", "invalid")
        return problem
