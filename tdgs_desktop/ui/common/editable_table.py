"""A table whose cells are edited in place. Each edit is a command."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import Choice, Number, line_edit
from tdgs_desktop.ui.widgets.rows import ROOT, Cell, Index, RowModel, RowView

_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag


class EditableModel(RowModel):
    """Rows with `editable` cells. `setData` performs the cell's command, and the owner then sets the rows."""

    def __init__(self, headers: Sequence[str], perform: Callable[[Command], bool]) -> None:
        super().__init__(headers)
        self._perform = perform
        self.open_cell: Cell | None = None  # As it was when its editor opened, whatever is shown since.

    def cell(self, index: Index) -> Cell | None:
        return self.rows[index.row()].editable.get(index.column()) if index.isValid() else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if cell := self.cell(index):
            return super().flags(index) | (
                _Flag.ItemIsUserCheckable if cell.is_tick else _Flag.ItemIsEditable
            )
        return super().flags(index)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.EditRole and (cell := self.cell(index)):
            return cell.value
        if role == _Role.CheckStateRole and (cell := self.cell(index)) and cell.is_tick:
            return Qt.CheckState.Checked if cell.value else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        cell = self.cell(index)
        if role == _Role.CheckStateRole:
            value = Qt.CheckState(value) is Qt.CheckState.Checked
        else:
            cell = self.open_cell or cell
        if cell is None or value == cell.value:
            return False
        # Qt commits an editor whose row is being removed, and rows cannot change twice over.
        if self.filling:
            QTimer.singleShot(0, self, partial(self._perform, cell.command(value)))
            return True
        return self._perform(cell.command(value))


class _CellDelegate(QStyledItemDelegate):
    """Opens a spin box, a choice or a line of text on a cell, and outlines the cells that have one."""

    def __init__(self, model: EditableModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if index.flags() & _Flag.ItemIsEditable:
            painter.save()
            painter.setPen(QPen(QColor(colours().muted), 1, Qt.PenStyle.DotLine))
            painter.drawRoundedRect(option.rect.adjusted(1, 2, -3, -3), 3, 3)
            painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = self._model.open_cell = self._model.cell(index)
        assert cell is not None
        name = self._model.headers[index.column()]
        editor: QWidget
        if cell.options:
            editor = choice = Choice(name, cell.options)
            choice.show_value(cell.value)
            choice.activated.connect(lambda: self.commitData.emit(choice))
            choice.activated.connect(lambda: self.closeEditor.emit(choice))
        elif cell.limits:
            editor = Number(name, *cell.limits, cell.value)
        else:
            editor = line_edit(name)
            editor.setText(cell.value)
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Does nothing, so that a refresh never overwrites what is being typed."""

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        place = QRect(option.rect.topLeft(), option.rect.size().expandedTo(editor.minimumSizeHint()))
        place.moveRight(min(place.right(), option.widget.contentsRect().right()))
        editor.setGeometry(place)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, Number):
            editor.interpretText()
            model.setData(index, editor.value())
        elif isinstance(editor, Choice):
            self._model.setData(index, editor.value)
        elif isinstance(editor, QLineEdit):
            model.setData(index, editor.text())

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self._model.open_cell = None
        super().destroyEditor(editor, index)


class EditableTable(RowView):
    """A table that is edited in place.

    A click or F2 edits a cell, Tab moves to the next one, and Space toggles the row's tick. The first
    column takes a double click, as a single one there only picks the row.
    """

    table: EditableModel

    def __init__(
        self,
        session: Session,
        name: str,
        headers: Sequence[str],
        stretch: int = 0,
        perform: Callable[[Command], bool] | None = None,
    ) -> None:
        """A dialog that acts only when it is confirmed passes `perform`, to keep the commands instead."""
        model = EditableModel(headers, perform or (lambda command: session.perform(command, self)))
        super().__init__(name, headers, stretch, model)
        self.setItemDelegate(_CellDelegate(model))
        self.setEditTriggers(self.EditTrigger.DoubleClicked)
        self.clicked.connect(lambda index: self._open(index) if index.column() else None)
        session.saving.connect(self.commit)

    def commit(self) -> None:
        """Saves and closes the cell that is being edited, if any."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2 and (cells := self._in_row(_Flag.ItemIsEditable)):
            self._open(self.currentIndex() if self.currentIndex() in cells else cells[0])
        elif event.key() == Qt.Key.Key_Space and (cells := self._in_row(_Flag.ItemIsUserCheckable)):
            self.table.setData(cells[0], not self.table.data(cells[0], _Role.EditRole))
        else:
            super().keyPressEvent(event)

    def moveCursor(self, action: RowView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        step = {self.CursorAction.MoveNext: 1, self.CursorAction.MovePrevious: -1}.get(action)
        if step is None:
            return super().moveCursor(action, modifiers)
        cells = self._in_row(_Flag.ItemIsEditable)[::step]
        return next((x for x in cells if (x.column() - self.currentIndex().column()) * step > 0), ROOT)

    def _in_row(self, flag: Qt.ItemFlag) -> list[QModelIndex]:
        row = (self.currentIndex().siblingAtColumn(column) for column in range(len(self.table.headers)))
        return [each for each in row if each.flags() & flag]

    def _open(self, index: QModelIndex) -> None:
        if index.flags() & _Flag.ItemIsEditable and self.table.open_cell is None:
            self.setCurrentIndex(index)
            self.edit(index)
