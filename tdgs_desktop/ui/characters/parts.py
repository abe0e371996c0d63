"""Small pieces that the sheet and the builder share."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from tdgs_desktop.rules.characters.cooldowns import uses_left, uses_of
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.ui.widgets.controls import Choice, Handler, Number, button, each_of, label, tip
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.popover import Popover
from tdgs_desktop.ui.widgets.rows import Row, RowView

TYPES = ("Player", "NPC", "Creature")
MAX_XP = 9_999_999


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


def uses_text(entity: Entity, held: HeldAbility) -> str:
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
    """A label with nothing to say takes no room."""
    shown.setText(text)
    shown.setVisible(bool(text))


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
