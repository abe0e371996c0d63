"""Number fields that read sums. Qt's own drop each key that they cannot use, so 120-50 would be 12050."""

import re
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QLocale, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDoubleSpinBox,
    QSpinBox,
)

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.ui.widgets.bubble import Bubble
from tdgs_desktop.ui.widgets.controls import tip

Box = QSpinBox | QDoubleSpinBox
_TERM = r"\s*([\d.,][\d.,'’\xa0\u202f]{0,20})\s*"


def read_sum(text: str, start: float = 0) -> float | None:
    """The value of `70` or `120-50`, or None. A leading sign adds to `start`, or takes from it."""
    text = text.strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", text):
        return None
    total = start if text[0] in "+-" else 0
    for sign, digits in re.findall(rf"([+-]?){_TERM}", text):
        value, read = QLocale().toDouble(digits)
        if not read:
            value, read = QLocale.c().toDouble(digits)
        if not read:
            return None
        total += -value if sign == "-" else value
    return round(total, 9)


def typed_value(box: Box, text: str, start: float = 0) -> float | None:
    """What this text means in a box, or None if the box cannot hold that."""
    if text and text == box.specialValueText():
        return box.minimum()
    value = read_sum(_bare(box, text), start)
    decimals = box.decimals() if isinstance(box, QDoubleSpinBox) else 0
    fits = value is not None and value == round(value, decimals) and box.minimum() <= value <= box.maximum()
    return value if fits else None


def complaint(box: Box, text: str, lowest: float) -> str:
    wanted = f"number from {lowest:,.10g} to {box.maximum():,.10g}"
    wanted = f"whole {wanted}" if isinstance(box, QSpinBox) else f"{wanted}, with up to two decimals"
    typed = shortened(_bare(box, text))
    return f"{box.accessibleName() or 'This'} must be a {wanted}" + (f", not “{typed}”." if typed else ".")


def _bare(box: Box, text: str) -> str:
    return text.removeprefix(box.prefix()).removesuffix(box.suffix()).strip()


class _Complaint(QObject):
    """Says why a box cannot use its text, and stops the Enter or click that would act on its old value."""

    def __init__(self, box: Box) -> None:
        super().__init__(box)
        self._box, self._reason = box, ""

    def make(self, reason: str) -> None:
        if not self._reason and (app := QApplication.instance()):
            app.installEventFilter(self)
            QTimer.singleShot(0, self, self._show)  # After the click, which would dismiss it.
        self._reason = reason

    def holds_back(self, event: QKeyEvent) -> bool:
        held = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self._box.hasAcceptableInput()
        if held:
            self._box.interpretText()
            self._box.selectAll()
        return held

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() is QEvent.Type.MouseButtonPress

    def _show(self) -> None:
        if app := QApplication.instance():
            app.removeEventFilter(self)
        reason, self._reason = self._reason, ""
        if self._box.isVisible():
            for earlier in self._box.window().findChildren(Bubble):
                earlier.dismiss()
            self._box.lineEdit().textEdited.connect(Bubble(self._box, [reason]).dismiss)


if TYPE_CHECKING:
    _SpinBox = QAbstractSpinBox
else:
    _SpinBox = object  # A class can have only one of Qt's as a base.


class _ReadsSums(_SpinBox):
    """What `Number` and `Decimal` share: they refuse no key, and judge the text once it is finished."""

    _complaint: _Complaint

    def read(self, text: str) -> float | None:
        return typed_value(cast(Box, self), text)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        usable = self.read(text) is not None
        return QValidator.State.Acceptable if usable else QValidator.State.Intermediate, text, position

    def fixup(self, text: str) -> str:
        if not text.strip() and self.specialValueText():
            return self.specialValueText()
        self.reject(text)
        return text

    def reject(self, text: str) -> None:
        box = cast(Box, self)
        self._complaint.make(complaint(box, text, box.minimum()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._complaint.holds_back(event):
            super().keyPressEvent(event)


class Number(_ReadsSums, QSpinBox):
    """A spin box that takes a sum such as `120-50`, and says why it cannot use any other text.

    It reports a typed value once, when it is finished, and lets the wheel scroll the page.
    """

    def __init__(self, name: str, low: int, high: int, value: int = 0) -> None:
        super().__init__(minimum=low, maximum=high)
        self._complaint = _Complaint(self)
        self.setValue(value)
        self.setAccessibleName(name)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def valueFromText(self, text: str) -> int:
        return self.value() if (value := self.read(text)) is None else int(value)

    def show_value(self, value: int) -> None:
        """Sets the value without a signal."""
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Tally(Number):
    """A running total, such as a purse: `+30` adds to it, and `-50` takes from it."""

    def __init__(self, name: str, high: int) -> None:
        super().__init__(name, 0, high)
        self.setGroupSeparatorShown(True)
        self.setToolTip(tip("Type a number, a change such as +30 or -50, or a sum such as 120-50."))

    def read(self, text: str) -> float | None:
        return typed_value(self, text, self.value())

    def reject(self, text: str) -> None:
        if (read_sum(text, self.value()) or 0) < 0:
            self._complaint.make(f"{self.accessibleName()} is {self.value():,}, and cannot go below 0.")
        else:
            super().reject(text)


class Decimal(_ReadsSums, QDoubleSpinBox):
    """A `Number` with two decimals."""

    def __init__(self, name: str, low: float, high: float) -> None:
        super().__init__(minimum=low, maximum=high, singleStep=0.5)
        self._complaint = _Complaint(self)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def valueFromText(self, text: str) -> float:
        return self.value() if (value := self.read(text)) is None else value

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
