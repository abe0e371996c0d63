"""The table that lists library entries."""

from functools import lru_cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.rows import PressGuard, RowModel, row_icon

_PADDING = 5


class EntryTable(QTableView):
    """A table of entries. A tree view would ask the model about every row after each key of a search."""

    def __init__(self, model: RowModel) -> None:
        self._model, self._laid_out = model, lru_cache(maxsize=1000)(self._lay_out)
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Library entries")
        self.setModel(model)
        PressGuard(self, model)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self._fit_font()
        header = self.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.FontChange:
            self._fit_font()
        super().changeEvent(event)

    def _fit_font(self) -> None:
        self._laid_out.cache_clear()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 2 * _PADDING)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints the rows itself. Qt would ask the model ten questions a cell, and slow a search."""
        first = self.rowAt(event.rect().top())
        if first < 0:
            return
        line, height, left = self.fontMetrics().height(), self.rowHeight(first), self.columnViewportPosition
        shown = [n for n in range(len(self._model.headers)) if not self.isColumnHidden(n)]
        indents = {n: _PADDING + (line + _PADDING - 2) * (n == 0) for n in shown}
        columns = [(n, left(n) + indents[n], self.columnWidth(n) - indents[n] - _PADDING) for n in shown]
        selection = self.selectionModel().selection()
        chosen = [
            range(each.top(), each.bottom() + 1) for each in map(selection.at, range(selection.count()))
        ]
        tops = range(self.rowViewportPosition(first), event.rect().bottom() + 1, height)
        with QPainter(self.viewport()) as painter:
            painter.setPen(QColor(colours().text))
            for top, number in zip(tops, range(first, len(self._model.rows)), strict=False):
                row = self._model.rows[number]
                if any(number in each for each in chosen):
                    painter.fillRect(0, top, self.viewport().width(), height, QColor(colours().selected))
                (row_icon(row) or QIcon()).paint(painter, _PADDING, top, line - 2, height)
                for column, x, width in columns:
                    text = self._laid_out(row.cells[column], width)
                    painter.drawStaticText(x, top + (height - line) // 2, text)

    def _lay_out(self, text: str, width: int) -> QStaticText:
        laid = QStaticText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width))
        laid.setTextFormat(Qt.TextFormat.PlainText)
        return laid
