"""Paints a shelf's table."""

from functools import lru_cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPainter, QStaticText
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.rows import Index, RowModel

_PADDING = 5
_SELECTED = QStyle.StateFlag.State_Selected


class ShelfCells(QStyledItemDelegate):
    """Qt's own delegate asks the model seven questions a cell, which each key of a search would feel."""

    def __init__(self, model: RowModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self._metrics = parent.fontMetrics()
        self._laid_out = lru_cache(maxsize=1000)(self._lay_out)
        parent.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FontChange and isinstance(watched, QWidget):
            self._metrics = watched.fontMetrics()
            self._laid_out.cache_clear()
        return False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, box = self._model.rows[index.row()], index.column(), option.rect
        if _SELECTED in option.state:
            painter.fillRect(box, QColor(colours().selected))
        if not row.cells[column]:
            return
        left, top, width, height = box.x(), box.y(), box.width(), box.height()
        line, indent = self._metrics.height(), _PADDING
        if column == 0:
            icon(row.icon, "muted").paint(painter, left + indent, top, line - 2, height)
            indent += line - 2 + _PADDING
        text = self._laid_out(row.cells[column], width - indent - _PADDING)
        painter.drawStaticText(left + indent, top + (height - line) // 2, text)

    def _lay_out(self, text: str, width: int) -> QStaticText:
        laid = QStaticText(self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, width))
        laid.setTextFormat(Qt.TextFormat.PlainText)
        return laid
