"""Labels, buttons and input controls. Each has an accessible name, and none reads its text as markup."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QTextDocument, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

from tdgs_desktop.printing.direction import in_reading_order
from tdgs_desktop.rules.views.labels import label_of
from tdgs_desktop.ui.theme.icons import icon, set_icon
from tdgs_desktop.ui.widgets.painting import draw_line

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
