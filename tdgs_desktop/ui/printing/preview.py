"""The pages as they will print, drawn by the same code that writes the PDF."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from tdgs_desktop.printing.layout.flow import PrintedPage
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.painting import SMOOTH
from tdgs_desktop.ui.widgets.rows import Index, Row, RowModel

_GAP = 10
_MOST_KEPT = 4


class PrintPreview(QListView):
    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName("Preview")
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        # Were it to come and go, the pages would be resized to make room for it, and back again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.pages: Sequence[PrintedPage] = ()
        self._whole = True
        self._drawn: dict[int, QPixmap] = {}
        self._table = RowModel(("",), self)
        self.setModel(self._table)
        self.setItemDelegate(_PageDelegate(self))

    def show_pages(self, pages: Sequence[PrintedPage]) -> None:
        self.pages = pages
        self._table.set_rows(Row(str(n), (f"Page {n} of {len(pages)}",)) for n in range(1, len(pages) + 1))
        self._redraw()

    def show_whole_page(self, whole: bool) -> None:
        """Fits a whole page in the view, or else only its width."""
        self._whole = whole
        self._redraw()

    @property
    def page_size(self) -> QSize:
        if not self.pages:
            return QSize()
        room = self.viewport().size() - QSize(2 * _GAP, 2 * _GAP)
        if not self._whole:
            room.setHeight(3 * room.width())
        return QSize(*self.pages[0].paper.points).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def picture(self, number: int) -> QPixmap:
        if number not in self._drawn:
            if len(self._drawn) >= _MOST_KEPT:
                del self._drawn[next(iter(self._drawn))]
            self._drawn[number] = _picture(self.pages[number], self.page_size, self.devicePixelRatioF())
        return self._drawn[number]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._redraw()

    def _redraw(self) -> None:
        self._drawn.clear()
        self.doItemsLayout()


class _PageDelegate(QStyledItemDelegate):
    def __init__(self, preview: PrintPreview) -> None:
        super().__init__(preview)
        self._preview = preview

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._preview.page_size + QSize(2 * _GAP, 2 * _GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place = QRect(option.rect.topLeft(), self._preview.page_size)
        place.moveCenter(option.rect.center())
        painter.fillRect(place.adjusted(-1, -1, 2, 3), QColor(colours().border))
        painter.drawPixmap(place.topLeft(), self._preview.picture(index.row()))


def _picture(page: PrintedPage, size: QSize, ratio: float) -> QPixmap:
    """A page as a picture. It is drawn large and then reduced, which keeps small type evenly spaced."""
    large = QPixmap(size * ratio * 2)
    large.fill(Qt.GlobalColor.white)
    with QPainter(large) as painter:
        painter.setRenderHints(SMOOTH)
        scale = large.width() / page.paper.points[0]
        painter.scale(scale, scale)
        page.content.paint(painter)
    picture = large.scaled(size * ratio, mode=Qt.TransformationMode.SmoothTransformation)
    picture.setDevicePixelRatio(ratio)
    return picture
