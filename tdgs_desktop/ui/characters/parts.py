"""Small controls and list helpers that the sheet and the builder share."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QAbstractSpinBox, QLayout, QLineEdit, QPushButton, QWidget

from tdgs_desktop.rules.characters.cooldowns import uses_left, uses_of
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.ui.widgets.controls import Choice, Handler, button, each_of, search_box, tip
from tdgs_desktop.ui.widgets.keys import DELETE_KEYS, pressed_key
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.popover import Popover
from tdgs_desktop.ui.widgets.rows import Row, RowView

TYPES = ("Player", "NPC", "Creature")
STORY_PROMPT = "Where are they from? How do they look and act? What do they want?"


def open_form(near: QWidget, verb: str, fields: QLayout, accept: Handler, first: QWidget) -> None:
    """Opens a small form that Enter submits. It stays open if `accept` returns False."""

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


def size_choice() -> Choice:
    return Choice("Size", [("Same as race", None), *each_of(Size)])


def race_options(campaign: Campaign) -> list[tuple[str, Id | None]]:
    return [("None", None), *((each.name, each.id) for each in campaign.entries(Race))]


def on_delete(view: RowView, does: str, handler: Handler) -> None:
    key = QShortcut(view)
    key.setContext(Qt.ShortcutContext.WidgetShortcut)
    key.setKeys(DELETE_KEYS)
    key.setWhatsThis(does)
    key.activated.connect(lambda: handler() if view.current else None)


def matching(rows: list[Row], search: str) -> list[Row]:
    wanted = search.strip().casefold()
    return [each for each in rows if wanted in each.cells[0].casefold()] if wanted else rows


def keep_a_row_picked(view: RowView, search: str = "") -> None:
    """Picks the row whose name was typed in full, or else the first if none is picked."""
    wanted = search.strip().casefold()
    if exact := next((x for x in view.table.rows if wanted and x.cells[0].casefold() == wanted), None):
        view.pick(exact.key)
    elif view.key is None and view.table.rows:
        view.pick(view.table.rows[0].key)


class ListSearch(QObject):
    """A search box over a list. Up and Down in the box move through the rows that match."""

    def __init__(self, name: str, view: RowView, on_filtered: Handler) -> None:
        super().__init__(view)
        self.box, self._view, self._on_filtered = search_box(name), view, on_filtered
        self._rows: list[Row] = []
        self._listed: list[Row] = []
        self.box.textChanged.connect(self._filter)
        self.box.installEventFilter(self)

    def set_rows(self, rows: Iterable[Row], unlisted: Collection[str] = ()) -> None:
        """The rows with the `unlisted` keys show only when they are searched for."""
        self._rows = list(rows)
        self._listed = [each for each in self._rows if each.key not in unlisted]
        self._filter()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and pressed_key(event) in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._view.keyPressEvent(event)
            return True
        return False

    def _filter(self) -> None:
        self._view.set_rows(matching(self._rows, text) if (text := self.box.text().strip()) else self._listed)
        keep_a_row_picked(self._view, self.box.text())
        self._on_filtered()
