"""One item model for every list and table, and the view that shows it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QRect,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QIcon, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QListView, QTreeView

from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.sheet.looks import ConditionIcon, Look
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import tip
from tdgs_desktop.ui.widgets.emblem import emblem_picture

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
MIN_NAME_WIDTH = 5  # The narrowest column of names, in heights of a line.
_Role = Qt.ItemDataRole


@dataclass(frozen=True)
class Cell:
    """How a cell of an `EditableTable` is edited: as a choice, a number, a tick (a bool) or else text."""

    value: Any
    command: Callable[[Any], Command] = field(compare=False)  # Given the new value. It may refuse a text.
    limits: tuple[int, int] | None = None  # Of a number.
    options: Sequence[tuple[str, Any]] = ()  # Of a choice.
    words: Callable[[], Sequence[str]] | None = field(default=None, compare=False)  # To complete a list.

    @property
    def is_tick(self) -> bool:
        return isinstance(self.value, bool) and not self.options


@dataclass(frozen=True)
class Row:
    """One row of a list or table. Its key identifies it from one refresh to the next."""

    key: str
    cells: tuple[str, ...]
    tooltip: tuple[str, ...] = ()
    icon: str = ""
    tone: str = ""  # A field of `Colours`.
    strong: bool = False
    value: Any = None  # For a delegate or a handler.
    editable: Mapping[int, Cell] = field(default_factory=dict)  # By column.
    picture: Look | ConditionIcon | None = None  # An emblem, in place of the icon.


class RowModel(QAbstractTableModel):
    """A table of `Row`s. `set_rows` applies the difference, so the selection and open editors survive."""

    rows_moving = Signal()  # Rows are about to come, go or change places.

    def __init__(self, headers: Sequence[str], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.headers = tuple(headers)
        self.rows: list[Row] = []
        self.filling = False  # Half-way through, the current row may be one that is about to go.

    def position(self, key: str | None) -> int | None:
        return next((number for number, each in enumerate(self.rows) if each.key == key), None)

    def set_rows(self, rows: Iterable[Row]) -> None:
        wanted = list(rows)
        if wanted == self.rows:
            self.rows = wanted  # They look the same, but their commands may be for another record.
            return
        if wanted and len(wanted[0].cells) != len(self.headers):
            # Caught later, inside Qt's call for the cell, this would end the process.
            raise ValueError(f"A row has {len(wanted[0].cells)} cells for {len(self.headers)} columns.")
        if [each.key for each in wanted] != [each.key for each in self.rows]:
            self.rows_moving.emit()
        self.filling = True
        places = {each.key: number for number, each in enumerate(wanted)}
        for first, last in reversed(_runs([each.key not in places for each in self.rows])):
            self.beginRemoveRows(ROOT, first, last)
            del self.rows[first : last + 1]
            self.endRemoveRows()
        self._reorder(sorted(self.rows, key=lambda each: places[each.key]))
        have = {each.key for each in self.rows}
        for first, last in _runs([each.key not in have for each in wanted]):
            self.beginInsertRows(ROOT, first, last)
            self.rows[first:first] = wanted[first : last + 1]
            self.endInsertRows()
        changed = _runs([old is not new and old != new for old, new in zip(self.rows, wanted, strict=True)])
        self.rows, self.filling = wanted, False
        for first, last in changed:
            self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.headers) - 1))

    def _reorder(self, ordered: list[Row]) -> None:
        if any(old is not new for old, new in zip(self.rows, ordered, strict=True)):
            self.layoutAboutToBeChanged.emit()
            places = {each.key: number for number, each in enumerate(ordered)}
            held = self.persistentIndexList()
            moved = [self.index(places[self.rows[index.row()].key], index.column()) for index in held]
            self.rows = ordered
            self.changePersistentIndexList(held, moved)
            self.layoutChanged.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        wanted = orientation is Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self.headers[section] if wanted and 0 <= section < len(self.headers) else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        read = _READERS.get(role)
        return read(self.rows[index.row()], index.column()) if read and index.isValid() else None


def row_icon(row: Row) -> QIcon | None:
    if row.picture:
        return QIcon(emblem_picture(row.picture, 24))
    return icon(row.icon, row.tone or "muted") if row.icon else None


def _bold() -> QFont:
    font = QFont()
    font.setBold(True)
    return font


_READERS: dict[int, Any] = {
    _Role.DisplayRole: lambda row, column: row.cells[column],
    _Role.ToolTipRole: lambda row, _: tip(*row.tooltip) or None,
    _Role.DecorationRole: lambda row, column: None if column else row_icon(row),
    _Role.ForegroundRole: lambda row, _: QColor(getattr(colours(), row.tone)) if row.tone else None,
    _Role.FontRole: lambda row, _: _bold() if row.strong else None,
}


def _runs(flags: list[bool]) -> list[tuple[int, int]]:
    runs, start = [], 0
    for flag, group in groupby(flags):
        length = len(list(group))
        if flag:
            runs.append((start, start + length - 1))
        start += length
    return runs


class RowView(QTreeView):
    """Shows a `RowModel`. `stretch` is the column that takes the spare width. A lone header is not shown."""

    picked = Signal()  # The current row changed.
    _stretch: int | None = None

    def __init__(
        self,
        name: str,
        headers: Sequence[str] = ("",),
        stretch: int | None = 0,
        model: RowModel | None = None,
    ) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, allColumnsShowFocus=True)
        self.setAccessibleName(name)
        self.table = model or RowModel(headers)
        self.table.setParent(self)
        self.setModel(self.table)
        self.guard = PressGuard(self, self.table)
        self.setHeaderHidden(len(headers) == 1 or not any(headers))
        header = self.header()
        header.setStretchLastSection(False)
        header.setResizeContentsPrecision(40)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        if stretch is not None:
            header.setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
        self._stretch = stretch if len(headers) > 3 else None
        self.selectionModel().currentRowChanged.connect(self._moved)

    @property
    def current(self) -> Row | None:
        index = self.currentIndex()
        return self.table.rows[index.row()] if index.isValid() else None

    @property
    def key(self) -> str | None:
        return self.current.key if self.current else None

    def set_rows(self, rows: Iterable[Row]) -> None:
        before = self.key
        self.table.set_rows(rows)
        if self.key != before:
            self.picked.emit()

    def pick(self, key: str | None) -> None:
        number = self.table.position(key)
        self.setCurrentIndex(ROOT if number is None else self.table.index(number, 0))

    def updateGeometries(self) -> None:
        """Makes a wide table that is short of room scroll sideways, rather than cut its names short."""
        if self._stretch is not None and self.isVisible():
            header, least = self.header(), MIN_NAME_WIDTH * self.fontMetrics().height()
            spare = self.viewport().width() - header.length() + header.sectionSize(self._stretch)
            mode = QHeaderView.ResizeMode.Stretch if spare >= least else QHeaderView.ResizeMode.Fixed
            if header.sectionResizeMode(self._stretch) is not mode:
                header.setSectionResizeMode(self._stretch, mode)
            if spare < least:
                header.resizeSection(self._stretch, least)
        super().updateGeometries()

    def _moved(self) -> None:
        if not self.table.filling:
            self.picked.emit()


class PressGuard(QObject):
    """Picks the row that was under the pointer, and drops the rest of a click that another row would get.

    A press first takes the focus from a field, and the text that this saves may sort or filter the rows.
    """

    redirected = Signal(QPoint)  # Such a click has ended, with its row picked.

    def __init__(self, view: QAbstractItemView, model: RowModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._shown: dict[str, QRect] | None = None  # Where the rows were, if a press has just moved them.
        self._redirected = self._found = False
        model.rows_moving.connect(self._remember)
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            self._redirected = self._redirect(event.position().toPoint())
        elif event.type() is QEvent.Type.MouseButtonRelease:
            dropped, self._redirected = self._redirected, False
            if dropped and self._found:
                self.redirected.emit(event.position().toPoint())
            return dropped
        return self._redirected and bool(event.buttons())

    def _remember(self) -> None:
        if QApplication.mouseButtons() and self._shown is None and self._view.hasFocus():
            self._shown = self._places()
            QTimer.singleShot(0, self, lambda: setattr(self, "_shown", None))

    def _redirect(self, point: QPoint) -> bool:
        shown, self._shown = self._shown, None
        if shown is None or (key := _key_at(shown, point)) == _key_at(self._places(), point):
            return False
        number = self._model.position(key)
        self._found = number is not None
        if number is not None:
            self._view.setCurrentIndex(self._model.index(number, 0))
        return True

    def _places(self) -> dict[str, QRect]:
        """Where each row in view is, by its key."""
        view, places = self._view, {}
        for number in range(max(0, view.indexAt(QPoint()).row()), len(self._model.rows)):
            place = view.visualRect(self._model.index(number, 0))
            if place.top() > view.viewport().height():
                break
            if not isinstance(view, QListView):  # The row of a table is wider than its first cell.
                place.setRight(view.viewport().width())
            places[self._model.rows[number].key] = place
        return places


def _key_at(places: dict[str, QRect], point: QPoint) -> str | None:
    return next((key for key, place in places.items() if place.contains(point)), None)
