"""The number fields of the library's forms, which show what they cannot use as the control's problem."""

from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.widgets.number_fields import Decimal, Number, complaint


class NumberBox(Number):
    def __init__(self, control: Control, name: str, low: int, high: int, digits: int = 0) -> None:
        """With `digits`, it is as wide as a usual value, not as its limits."""
        super().__init__(name, low, high)
        self.control = control
        self.lineEdit().textEdited.connect(lambda: control.reject(""))
        if digits:
            self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * digits) + 38)

    def reject(self, text: str) -> None:
        lowest = self.minimum() + (self.control.optional and bool(self.specialValueText()))
        self.control.reject(complaint(self, text, lowest))


class DecimalBox(Decimal):
    def __init__(self, control: Control, high: int) -> None:
        super().__init__("", 0, high)
        self.control = control
        self.lineEdit().textEdited.connect(lambda: control.reject(""))

    def reject(self, text: str) -> None:
        self.control.reject(complaint(self, text, 0))
