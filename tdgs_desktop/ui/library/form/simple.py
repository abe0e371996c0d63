"""Controls for one plain value."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QPlainTextEdit

from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.validation.limits import MAX_TEXT, limits
from tdgs_desktop.ui.library.form.control import Control, Socket
from tdgs_desktop.ui.widgets.completer import completer_of
from tdgs_desktop.ui.widgets.controls import Choice, Handler, Number, each_of, line_edit, literal, set_role
from tdgs_desktop.ui.widgets.layouts import panel, row


def number(name: str, low: int, high: int, on_change: Callable[[int], None], digits: int = 3) -> Number:
    """As wide as a usual value, not as its limits."""
    made = Number(name, low, high)
    made.setFixedWidth(made.fontMetrics().horizontalAdvance("0" * digits) + 38)
    made.valueChanged.connect(on_change)
    return made


class Tick(Control):
    widget: QCheckBox
    captioned = False

    def build(self) -> None:
        self.widget = QCheckBox(literal(self.label))
        self.widget.setAccessibleName(self.label)
        self.widget.clicked.connect(self.set)

    def show(self, value: bool) -> None:
        self.widget.setChecked(value)


class Whole(Control):
    """With a blank, the lowest step reads as that; where the field may be None, it is None."""

    widget: Number

    def build(self) -> None:
        (low, high), blank = self.socket.limits, self.socket.field.blank
        self._none = low - 1 if self.socket.optional and blank else None
        prefix = f"{self.label} " * self.socket.field.bare
        digits = max(len(blank), len(prefix) + 1, 3 if high < 100_000 else 5)
        lowest = low if self._none is None else self._none
        self.widget = number(
            self.label, lowest, high, lambda n: self.set(None if n == self._none else n), digits
        )
        self.widget.setSpecialValueText(blank)
        self.widget.setPrefix(prefix)

    def show(self, value: int | None) -> None:
        self.widget.show_value(self.widget.minimum() if value is None else value)


class _Decimal(QDoubleSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the form.


class Weight(Control):
    widget: QDoubleSpinBox

    def build(self) -> None:
        self.widget = _Decimal(maximum=self.socket.limits[1], singleStep=0.5)
        self.widget.setAccessibleName(self.label)
        self.widget.setKeyboardTracking(False)
        self.widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.widget.valueChanged.connect(self.set)

    def show(self, value: float) -> None:
        if value != self.widget.value():
            with QSignalBlocker(self.widget):
                self.widget.setValue(value)


class OneOf(Control):
    widget: Choice

    def build(self) -> None:
        self.widget = Choice(self.label)
        self.widget.activated.connect(lambda: self.set(self.widget.value))

    def show(self, value: Any) -> None:
        blank = self.socket.field.blank
        self.widget.offer([(blank, None)] * bool(blank) + each_of(self.socket.members))
        self.widget.show_value(value)


class Words(Control):
    widget: QLineEdit
    letters = 14

    def build(self) -> None:
        self.widget = line_edit(self.label, self.socket.field.blank)
        if not self.wide:
            self.widget.setFixedWidth(self.widget.fontMetrics().horizontalAdvance("0" * self.letters) + 16)
        self.widget.textEdited.connect(self.typed)
        self.widget.editingFinished.connect(self.bench.save_now)

    def show(self, value: str) -> None:
        if value != self.widget.text():
            self.widget.setText(value)
            self.widget.setCursorPosition(0)


class Notation(Words):
    letters = 10


class Sentence(Words):
    wide = True


class Title(Sentence):
    captioned = False

    def build(self) -> None:
        super().build()
        set_role(self.widget, "title")


class Suggested(Words):
    """Free text that offers the words already in use, so that one thing keeps one spelling."""

    def __init__(self, socket: Socket, words: Callable[[Campaign], Iterable[str]]) -> None:
        super().__init__(socket)
        self._model = QStringListModel(self.widget)
        completer = completer_of(self._model, self.widget)
        completer.activated.connect(self.set)
        self.widget.setCompleter(completer)
        self._words = words
        self.widget.textEdited.connect(self._offer)

    def _offer(self, text: str) -> None:
        if len(text) == 1:  # At the start of a word, before what is being typed is itself in use.
            self._model.setStringList(sorted(set(self._words(self.bench.campaign)) - {"", text}))


class _Paragraph(QPlainTextEdit):
    def __init__(self, left: Handler) -> None:
        super().__init__(tabChangesFocus=True)
        self._left = left

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._left()


class Prose(Control):
    widget: QPlainTextEdit
    wide = True

    def build(self) -> None:
        self.widget = _Paragraph(self.bench.save_now)
        self.widget.setAccessibleName(self.label)
        self.widget.setPlaceholderText(self.socket.field.blank)
        self.widget.textChanged.connect(lambda: self.typed(self.widget.toPlainText()))

    def show(self, value: str) -> None:
        if value != self.widget.toPlainText():
            with QSignalBlocker(self.widget):
                self.widget.setPlainText(value)
        lines = sum(1 + len(line) // 70 for line in value[:MAX_TEXT].split("\n"))
        self.widget.setFixedHeight(self.widget.fontMetrics().lineSpacing() * min(10, max(2, lines)) + 20)


class Lasting(Control):
    def build(self) -> None:
        blank = self.socket.field.blank
        self._value = Duration()
        self._lasts = Choice(self.label, [(blank, None)] * bool(blank) + each_of(Lasts))
        self._lasts.activated.connect(self._chosen)
        self._rounds = number(
            "Rounds", *limits(Duration, "rounds"), lambda n: self.set(replace(self._value, rounds=n))
        )
        self.widget = panel(row(self._lasts, self._rounds, gap=4))

    def show(self, value: Duration | None) -> None:
        self._value = value or Duration()
        self._lasts.show_value(value.lasts if value else None)
        self._rounds.show_value(self._value.rounds)
        self._rounds.setVisible(self._value.lasts is Lasts.ROUNDS)

    def _chosen(self) -> None:
        lasts = self._lasts.value
        self.set(lasts and Duration(lasts, self._value.rounds if lasts is Lasts.ROUNDS else 1))
