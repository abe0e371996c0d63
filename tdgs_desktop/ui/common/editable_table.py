"""A table whose cells are edited in place. Each edit is a command."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QModelIndex,
    QObject,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import Choice, line_edit
from tdgs_desktop.ui.widgets.keys import pressed_key
from tdgs_desktop.ui.widgets.number_fields import read_sum
from tdgs_desktop.ui.widgets.picker import ListCompleter
from tdgs_desktop.ui.widgets.rows import ROOT, Cell, Index, RowModel, RowView

PADDING = 7
_LEAVING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag


class EditableModel(RowModel):
    """Rows with `editable` cells. `setData` performs the cell's command, and the owner then sets the rows."""

    def __init__(self, headers: Sequence[str], perform: Callable[[Command], bool]) -> None:
        super().__init__(headers)
        self._perform = perform
        self.open_cell: Cell | None = None  # As it was when its editor opened, whatever is shown since.

    def cell(self, index: Index) -> Cell | None:
        return self.rows[index.row()].editable.get(index.column()) if index.isValid() else None

    def field(self, index: Index) -> Cell | None:
        """The cell, if one click opens an editor on it. A click on a row's name only picks the row."""
        cell = self.cell(index)
        return cell if cell and not cell.is_tick and (index.column() or cell.limits) else None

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
    """Draws a cell that can be edited as a field, and opens a choice or a line of text on it."""

    def __init__(self, model: EditableModel, refuse: Callable[[str], None]) -> None:
        super().__init__(model)
        self._model, self._refuse = model, refuse

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        cell = self._model.field(index)
        width = super().sizeHint(option, index).width() + (
            PADDING * (4 if cell.options else 2) if cell else PADDING
        )
        return QSize(width, option.fontMetrics.height() * (index.data().count("\n") + 1) + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (cell := self._model.field(index)) is None:
            return super().paint(painter, option, index)
        self.initStyleOption(option, index)
        first, _, second = index.data().partition("\n")
        option.text, box = "", option.rect.adjusted(1, 2, -PADDING, -3)
        option.widget.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, option, painter, option.widget
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colours().border))
        painter.setBrush(QColor(colours().field))
        painter.drawRoundedRect(QRectF(box).translated(0.5, 0.5), 5, 5)
        box.adjust(PADDING, 0, -PADDING // 2, 0)
        if cell.options:
            icon("arrow-down", "muted").paint(painter, box.adjusted(box.width() - 2 * PADDING, 0, 0, 0))
        painter.setFont(option.font)
        for text, tone in ((first + "\n" * bool(second), colours().text), (f"\n{second}", colours().muted)):
            painter.setPen(QColor(tone))
            shown = option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text if second else shown)
        return painter.restore()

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
            QTimer.singleShot(0, choice, choice.showPopup)
        else:  # A number too, because a spin box would silently turn a 12 that is too high into a 1.
            editor = line_edit(name)
            editor.setText(str(cell.value))
            if cell.words:
                editor.setCompleter(ListCompleter(cell.words(), editor))
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Does nothing, so that a refresh never overwrites what is being typed."""

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        place = QRect(option.rect.topLeft(), option.rect.size().expandedTo(editor.minimumSizeHint()))
        place.moveRight(min(place.right(), option.widget.contentsRect().right()))
        editor.setGeometry(place)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        cell = self._model.open_cell
        if isinstance(editor, Choice):
            self._model.setData(index, editor.value)
        elif isinstance(editor, QLineEdit) and cell and cell.limits:
            text = editor.text().strip()
            try:
                number = int(total) if (total := read_sum(text)) is not None and total % 1 == 0 else text
                model.setData(index, whole_number(editor.accessibleName(), number, *cell.limits))
            except Refusal as refusal:
                self._refuse(str(refusal))
        elif isinstance(editor, QLineEdit) and self._usable(editor.text()):
            model.setData(index, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Keeps a cell open on Enter or Tab while its text cannot be used, so that it can be put right."""
        if (
            pressed_key(event) in _LEAVING
            and isinstance(editor, QLineEdit)
            and not self._usable(editor.text())
        ):
            return True
        return super().eventFilter(editor, event)

    def _usable(self, text: str) -> bool:
        """Whether the open cell can take this text. If not, it says why."""
        cell = self._model.open_cell
        try:
            if cell and not cell.limits and text != cell.value:
                cell.command(text)
        except Refusal as refusal:
            self._refuse(str(refusal))
            return False
        return True

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        self._model.open_cell = None
        super().destroyEditor(editor, index)


class EditableTable(RowView):
    """A table that is edited in place.

    A click or F2 edits a cell, Tab moves to the next one, and Space toggles the row's tick. A row's name
    takes a double click.
    """

    table: EditableModel

    def __init__(
        self,
        session: Session,
        name: str,
        headers: Sequence[str],
        stretch: int | None = 0,
        perform: Callable[[Command], bool] | None = None,
    ) -> None:
        """A dialog that acts only when it is confirmed passes `perform`, to keep the commands instead."""
        model = EditableModel(headers, perform or (lambda command: session.perform(command, self)))
        super().__init__(name, headers, stretch, model)
        self.setItemDelegate(_CellDelegate(model, partial(session.refuse, self)))
        self.setEditTriggers(self.EditTrigger.DoubleClicked)
        self.clicked.connect(lambda index: self._open(index) if model.field(index) else None)
        self.guard.redirected.connect(self._open_at)
        session.saving.connect(self.commit)

    def sizeHint(self) -> QSize:
        """Tall enough for every row. Qt's own hint shrinks as the table is scrolled."""
        rows = len(self.table.rows) * max(0, self.sizeHintForRow(0))
        return QSize(
            super().sizeHint().width(), self.header().sizeHint().height() + rows + 2 * self.frameWidth()
        )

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

    def _open_at(self, point: QPoint) -> None:
        if self.table.field(index := self.currentIndex().siblingAtColumn(self.columnAt(point.x()))):
            self._open(index)

    def _open(self, index: QModelIndex) -> None:
        if index.flags() & _Flag.ItemIsEditable and self.table.open_cell is None:
            self.setCurrentIndex(index)
            self.edit(index)
