"""A list whose rows are cards, which share its width."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.painting import SMOOTH, scaled_font
from tdgs_desktop.ui.widgets.rows import Index, PressGuard, Row, RowModel

GUTTER = 10


class CardGrid(QListView):
    def __init__(self, name: str) -> None:
        super().__init__(flow=QListView.Flow.LeftToRight, isWrapping=True, uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.cell = QSize()  # A card and the gutter after it.
        self.table = RowModel((name,), self)
        self.setModel(self.table)
        PressGuard(self, self.table)

    def set_rows(self, rows: Iterable[Row]) -> None:
        self.table.set_rows(rows)
        self.fit()

    def fit(self) -> None:
        """Works out the cards' size for the present width and rows, and calls `lay_out`."""
        raise NotImplementedError

    def lay_out(self, across: int, height: int) -> None:
        # Not left to Qt, which reserves room for an automatic scroll bar even while it is hidden.
        scrolls = -(-len(self.table.rows) // across) * height > self.height()
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff)
        self.setViewportMargins(0, 0, 0 if scrolls else -GUTTER, 0)
        room = self.width() + (-self.verticalScrollBar().sizeHint().width() if scrolls else GUTTER)
        if (cell := QSize((room - 1) // across, height)) != self.cell:
            self.cell = cell
            self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class CardDelegate(QStyledItemDelegate):
    """Paints a row as a card. Every measure is in lines of text, so that it follows the text size."""

    def __init__(self, session: Session, grid: CardGrid) -> None:
        super().__init__(grid)
        self._session, self._grid = session, grid
        self._font = partial(scaled_font, grid)

    @property
    def line(self) -> int:
        return self._grid.fontMetrics().height()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.cell

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        highlighted = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        painter.save()
        painter.setRenderHints(SMOOTH)
        card = option.rect.adjusted(0, 0, -GUTTER, -GUTTER)
        self.draw(painter, card, self._grid.table.rows[index.row()], bool(highlighted))
        painter.restore()

    def draw(self, painter: QPainter, card: QRect, row: Row, highlighted: bool) -> None:
        raise NotImplementedError
