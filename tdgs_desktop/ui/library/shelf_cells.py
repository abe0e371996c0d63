"""Paints a shelf's table."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.rows import Index, RowModel

_PADDING = 5
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value | Qt.TextFlag.TextSingleLine.value


class ShelfCells(QStyledItemDelegate):
    """Qt's own delegate asks the model seven questions a cell, which each key of a search would feel."""

    def __init__(self, model: RowModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, box = self._model.rows[index.row()], index.column(), option.rect
        if QStyle.StateFlag.State_Selected in option.state:
            painter.fillRect(box, QColor(colours().selected))
        box, metrics = box.adjusted(_PADDING, 0, -_PADDING, 0), option.fontMetrics
        if column == 0:
            side = metrics.height() - 2
            icon(row.icon, "muted").paint(painter, QRect(box.x(), box.y(), side, box.height()))
            box.setLeft(box.x() + side + _PADDING)
        text = metrics.elidedText(row.cells[column], Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, _LEFT, text)
