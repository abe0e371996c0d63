"""Labels, buttons and input controls. Each has an accessible name, and none reads its text as markup."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent, QTextDocument, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QToolButton,
    QWidget,
)

from tdgs_desktop.printing.direction import in_reading_order
from tdgs_desktop.rules.views.labels import label_of
from tdgs_desktop.ui.theme.icons import icon, set_icon
from tdgs_desktop.ui.widgets.painting import draw_line
from tdgs_desktop.ui.widgets.typed_numbers import Verdict, complaint, read_sum, typed_value, verdict

Handler = Callable[[], object]


@lru_cache(maxsize=256)  # The same ones are set again after every action.
def tip(*lines: str) -> str:
    """A tooltip that shows exactly these lines. Qt would otherwise guess whether they are markup."""
    text = "<br>".join(escape(in_reading_order(line)).replace("\n", "<br>") for line in lines if line)
    return f"<qt>{text}</qt>" if text else ""


def literal(text: str) -> str:
    """Escapes & for buttons, tabs and menus, where it would mark a shortcut."""
    return in_reading_order(text).replace("&", "&&")


def set_role(widget: QWidget, role: str, name: str = "role") -> None:
    """Sets the property by which the style sheets in resources/styles select a widget."""
    if widget.property(name) != role:
        widget.setProperty(name, role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


class _Label(QLabel):
    def setText(self, text: str) -> None:
        super().setText(in_reading_order(text))


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = _Label(in_reading_order(text), textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    set_role(made, role)
    if wrap:
        made.setMinimumWidth(1)  # Or one long word would set the width of the page.
    return made


def show_text(shown: QLabel, text: str) -> None:
    """Sets a label's text, and hides the label while it is empty."""
    shown.setText(text)
    shown.setVisible(bool(text))


def centred(*labels: QLabel) -> tuple[QLabel, ...]:
    for each in labels:
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return labels


def button(text: str, on_click: Handler | None = None, icon_name: str = "", role: str = "") -> QPushButton:
    made = QPushButton(literal(text), autoDefault=False)
    made.setAccessibleName(text)
    set_role(made, role)
    if icon_name:
        set_icon(made, icon_name, {"primary": "on_accent", "quiet": "accent"}.get(role, "text"))
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def tool(icon_name: str, name: str, on_click: Handler | None = None) -> QToolButton:
    """A button that is only an icon."""
    made = QToolButton()
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    set_icon(made, icon_name)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def add_action(
    menu: QWidget,
    text: str,
    handler: Handler,
    shortcut: str = "",
    icon_name: str = "",
    *,
    checked: bool | None = None,
) -> QAction:
    """Adds an item to a menu, or to the context menu of a widget that shows its own actions."""
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: handler())
    if shortcut:
        action.setShortcut(shortcut)
    if icon_name:
        set_icon(action, icon_name)
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    return action


def check_box(text: str, *, checked: bool = False) -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setAccessibleName(text)
    made.setChecked(checked)
    return made


def line_edit(name: str, placeholder: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=placeholder)
    made.setAccessibleName(name)
    return made


def text_box(name: str, placeholder: str = "") -> QPlainTextEdit:
    made = QPlainTextEdit(placeholderText=placeholder, tabChangesFocus=True)
    made.setAccessibleName(name)
    return made


def search_box(name: str) -> QLineEdit:
    made = line_edit(name, name)
    made.setClearButtonEnabled(True)
    made.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
    return made


class _Complaint(QObject):
    """Says why a box cannot use its text, and stops the Enter or click that would act on its old value."""

    def __init__(self, box: "Number | Decimal") -> None:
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
        from tdgs_desktop.ui.widgets.bubble import Bubble  # Which is made of this module's controls.

        if app := QApplication.instance():
            app.removeEventFilter(self)
        reason, self._reason = self._reason, ""
        if self._box.isVisible():
            for earlier in self._box.window().findChildren(Bubble):
                earlier.dismiss()
            self._box.lineEdit().textEdited.connect(Bubble(self._box, [reason]).dismiss)


class Number(QSpinBox):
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

    def read(self, text: str) -> float | None:
        return typed_value(self, text)

    def validate(self, text: str, position: int) -> Verdict:
        return verdict(self.read(text), text, position)

    def valueFromText(self, text: str) -> int:
        return self.value() if (value := self.read(text)) is None else int(value)

    def fixup(self, text: str) -> str:
        if not text.strip() and self.specialValueText():
            return self.specialValueText()
        self.reject(text)
        return text

    def reject(self, text: str) -> None:
        self._complaint.make(complaint(self, text, self.minimum()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._complaint.holds_back(event):
            super().keyPressEvent(event)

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


class Decimal(QDoubleSpinBox):
    """A `Number` with two decimals."""

    def __init__(self, name: str, low: float, high: float) -> None:
        super().__init__(minimum=low, maximum=high, singleStep=0.5)
        self._complaint = _Complaint(self)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def validate(self, text: str, position: int) -> Verdict:
        return verdict(typed_value(self, text), text, position)

    def valueFromText(self, text: str) -> float:
        return self.value() if (value := typed_value(self, text)) is None else value

    def fixup(self, text: str) -> str:
        self.reject(text)
        return text

    def reject(self, text: str) -> None:
        self._complaint.make(complaint(self, text, self.minimum()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._complaint.holds_back(event):
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class DropDown(QComboBox):
    """A combo box as wide as some letters, which lets the wheel scroll the page.

    It does not set Qt's size policy, as that starts a precise timer for each box, and Windows has only 16.
    """

    def __init__(self, name: str, letters: int) -> None:
        super().__init__(maxVisibleItems=18, minimumContentsLength=letters)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(DropDown):
    """A drop-down list of Python values, kept outside Qt, which would turn an enum into a string."""

    def __init__(self, name: str, options: Iterable[tuple[str, Any]] = (), *, narrow: bool = False) -> None:
        super().__init__(name, 8 if narrow else 6)
        self._narrow = narrow
        self._options: list[tuple[str, Any]] = []
        self.offer(options)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][1] if self.currentIndex() >= 0 else None

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        options, chosen, had_any = list(options), self.value, bool(self._options)
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([text for text, _ in options])
            if had_any and any(value == chosen for _, value in options):
                self.show_value(chosen)
            self.updateGeometry()

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(next((i for i, (_, each) in enumerate(self._options) if each == value), -1))

    def sizeHint(self) -> QSize:
        width_of = self.fontMetrics().horizontalAdvance
        widest = 0 if self._narrow else max((width_of(text) for text, _ in self._options), default=0)
        return super().sizeHint() + QSize(max(0, widest - self.minimumContentsLength() * width_of("X")), 0)


def each_of(values: Iterable[Any]) -> list[tuple[str, Any]]:
    """Options for a `Choice`, each shown by its label."""
    return [(label_of(value), value) for value in values]


def narrow_choice(name: str, options: Iterable[tuple[str, object]] = ()) -> Choice:
    """A choice that does not widen to fit its options, for names that can be any length."""
    return Choice(name, options, narrow=True)


class Elided(QLabel):
    """A label that shortens its text to fit."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        set_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_line(painter, self.rect(), self.text(), self.alignment())


class ElidedLines(Elided):
    """A label that wraps, and shortens its text to the whole lines that it has room for."""

    _FLAGS = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap

    @property
    def shown(self) -> str:
        text, words = self.text(), self.text().split(" ")
        while (
            words and self.fontMetrics().boundingRect(self.rect(), self._FLAGS, text).height() > self.height()
        ):
            words.pop()
            text = " ".join(words) + "…"
        return text

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            painter.drawText(self.rect(), self._FLAGS, self.shown)


def read_left_to_right(document: QTextDocument) -> None:
    """Keeps an English sentence in order when it starts with a Hebrew or Arabic name."""
    option = document.defaultTextOption()
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    document.setDefaultTextOption(option)
