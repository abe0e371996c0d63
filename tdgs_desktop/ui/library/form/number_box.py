"""Spin boxes that take any text, and say why they cannot use it. Qt's own would turn a 12 into a 1."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.widgets.controls import Number

Verdict = tuple[QValidator.State, str, int]


class NumberBox(Number):
    def __init__(self, control: Control, name: str, low: int, high: int, digits: int = 0) -> None:
        """With `digits`, it is as wide as a usual value, not as its limits."""
        super().__init__(name, low, high)
        self.control = control
        _watch(self)
        if digits:
            self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * digits) + 38)

    def validate(self, text: str, position: int) -> Verdict:
        return _never_invalid(super().validate(text, position), text, position)

    def fixup(self, text: str) -> str:
        if not text.strip() and self.specialValueText():
            return self.specialValueText()
        lowest = self.minimum() + (self.control.optional and bool(self.specialValueText()))
        return _reject(self, text, f"a whole number from {lowest:,} to {self.maximum():,}")


class DecimalBox(QDoubleSpinBox):
    def __init__(self, control: Control, high: int) -> None:
        super().__init__(maximum=high, singleStep=0.5)
        self.control = control
        _watch(self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def validate(self, text: str, position: int) -> Verdict:
        return _never_invalid(super().validate(text, position), text, position)

    def fixup(self, text: str) -> str:
        return _reject(self, text, f"a number from 0 to {self.maximum():,.0f}, with up to two decimals")

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the form.


def _watch(box: NumberBox | DecimalBox) -> None:
    control = box.control
    box.lineEdit().textEdited.connect(lambda: control.reject(""))


def _never_invalid(verdict: Verdict, text: str, position: int) -> Verdict:
    if verdict[0] is QValidator.State.Invalid:
        return QValidator.State.Intermediate, text, position
    return verdict


def _reject(box: NumberBox | DecimalBox, text: str, wanted: str) -> str:
    typed = shortened(text.removesuffix(box.suffix()).strip())
    box.control.reject(f"{box.accessibleName()} must be {wanted}" + (f", not “{typed}”." if typed else "."))
    return text
