"""Small pieces that the sheet and the builder share."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from tdgs_desktop.rules.abilities.holdings import Held
from tdgs_desktop.rules.characters.cooldowns import uses_left, uses_of
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.time import Duration, Lasts
from tdgs_desktop.ui.widgets.controls import Choice, Handler, Number, button, each_of, label, set_role, tip
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.popover import Popover
from tdgs_desktop.ui.widgets.rows import Row, RowView

TYPES = ("Player", "NPC", "Creature")
MAX_XP = 9_999_999


class Elided(QLabel):
    """One line that ends in dots rather than widen the window."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        set_role(self, role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Gauge(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False, maximum=1000)
        self.setAccessibleName(name)

    def show_share(self, part: float, whole: float, tone: str = "") -> None:
        self.setValue(round(1000 * min(1.0, part / whole)) if whole else 1000 * bool(part))
        set_role(self, tone)


class DurationField(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lasts, self._rounds = Choice("Lasts", each_of(Lasts)), Number("Rounds", 1, 999)
        self._lasts.currentIndexChanged.connect(
            lambda: self._rounds.setVisible(self._lasts.value is Lasts.ROUNDS)
        )
        self.setLayout(row(label("Lasts"), self._rounds, (self._lasts, 1)))

    @property
    def value(self) -> Duration:
        lasts = self._lasts.value
        return Duration(lasts, self._rounds.value() if lasts is Lasts.ROUNDS else 1)


def ask(near: QWidget, verb: str, fields: QLayout, accept: Handler, first: QWidget) -> None:
    """A small form that Enter sends. It stays open if `accept` returns False."""

    def send() -> None:
        go.setFocus()  # A number still being typed counts.
        if accept() is not False:
            popover.dismiss()

    go = button(verb, send, role="primary")
    popover = Popover(near, verb, column(fields, row(None, go)), first)
    popover.entered.connect(send)
    if isinstance(first, QAbstractSpinBox | QLineEdit):
        first.selectAll()


def chip(text: str, on_click: Handler, name: str, tooltip: Iterable[str], icon_name: str) -> QPushButton:
    made = button(shortened(text), on_click, icon_name, "chip")
    made.setAccessibleName(name)
    made.setIconSize(QSize(12, 12))
    made.setToolTip(tip(*tooltip))
    return made


def shortened(text: str, most: int = 48) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def uses_text(entity: Entity, held: Held) -> str:
    uses = uses_of(held)
    return "" if uses is None else f"{uses_left(entity, held)}/{uses} {held.ability.cooldown}"


def narrow_choice(name: str, options: Iterable[tuple[str, object]] = ()) -> Choice:
    """For users' names, which can be any length."""
    made = Choice(name, options)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return made


def captioned(caption: str, field: QWidget) -> QVBoxLayout:
    return column(label(caption, "caption"), (field, 1), gap=2)


def say(shown: QLabel, text: str) -> None:
    """A label with nothing to say takes no room, and one long word does not set the width."""
    if shown.wordWrap():
        shown.setMinimumWidth(1)
    shown.setText(text)
    shown.setVisible(bool(text))


def with_menu(opener: QAbstractButton, fill: Callable[[QMenu], object]) -> None:
    """The menu is filled each time, so it is never out of date."""
    opener.clicked.connect(lambda: pop_up(opener, QPoint(0, opener.height()), fill))


def with_context_menu(view: RowView, fill: Callable[[QMenu], object]) -> None:
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(
        lambda at: pop_up(view.viewport(), at, fill) if view.current else None
    )


def on_delete(view: RowView, does: str, handler: Handler) -> None:
    key = QShortcut("Del", view, context=Qt.ShortcutContext.WidgetShortcut)
    key.setWhatsThis(does)
    key.activated.connect(lambda: handler() if view.current else None)


def matching(rows: list[Row], search: str) -> list[Row]:
    wanted = search.strip().casefold()
    return [each for each in rows if wanted in each.cells[0].casefold()] if wanted else rows


def keep_a_row_picked(view: RowView, search: str = "") -> None:
    """The row whose name was typed in full, if there is one."""
    wanted = search.strip().casefold()
    if exact := next((x for x in view.table.rows if wanted and x.cells[0].casefold() == wanted), None):
        view.pick(exact.key)
    elif view.key is None and view.table.rows:
        view.pick(view.table.rows[0].key)


def pop_up(owner: QWidget, at: QPoint, fill: Callable[[QMenu], object]) -> None:
    menu = QMenu(owner)
    menu.aboutToHide.connect(menu.deleteLater)
    fill(menu)
    menu.popup(owner.mapToGlobal(at))
