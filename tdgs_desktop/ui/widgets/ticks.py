"""Lists in which any number of rows can be ticked."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QListView

from tdgs_desktop.ui.widgets.rows import Index, PressGuard, RowModel

_TICK = [Qt.ItemDataRole.CheckStateRole]


class TickModel(RowModel):
    """Rows with ticks, which are kept by key so that a row that a search hides stays ticked."""

    ticks_changed = Signal()

    ticked: frozenset[str] = frozenset()

    def set_ticked(self, keys: Iterable[str]) -> None:
        self.ticked = frozenset(keys)
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, 0), _TICK)
        self.ticks_changed.emit()

    def toggle(self, index: Index) -> None:
        self.set_ticked(self.ticked ^ {self.rows[index.row()].key})

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.CheckStateRole and index.isValid() and not index.column():
            ticked = self.rows[index.row()].key in self.ticked
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        return super().data(index, role)


class TickList(QListView):
    """A list in which a click anywhere on a row, or Space, toggles its tick."""

    def __init__(self, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setIconSize(QSize(16, 16))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table = TickModel(("",), self)
        self.setModel(self.table)
        PressGuard(self, self.table)
        self.clicked.connect(self.table.toggle)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """A list would lay out every row again, though a tick changes the size of none."""
        (QAbstractItemView if list(roles) == _TICK else QListView).dataChanged(self, first, last, roles)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.selectionModel().select(
                self.currentIndex(), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            self.table.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)
