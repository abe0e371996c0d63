"""Draws a handout, sized to be read from across a room. Text that would be too small takes several pages."""

from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QWidget

from tdgs_desktop.printing.fonts import BODY, DISPLAY
from tdgs_desktop.rules.views.handouts import Handout
from tdgs_desktop.ui.canvas.pictures import Picture
from tdgs_desktop.ui.player_screen.fonts import screen_font
from tdgs_desktop.ui.theme.colours import DARK
from tdgs_desktop.ui.widgets.markdown import markdown_document
from tdgs_desktop.ui.widgets.painting import CENTRE, SMOOTH, draw_text

# The text's size is the screen's height divided by the first of these that fits. At the last, capitals are
# 17 mm tall on a 50-inch screen, which is 19 minutes of arc from three metres.
SIZES = (15, 18, 21, 24, 26)
PICTURE_SHARE = 0.45  # Of the width, at most, beside text.


class HandoutPanel(QWidget):
    laid_out = Signal()  # `pages` may have changed.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("The handout")
        self.handout, self.page = Handout(), 0
        self.document = QTextDocument()
        self._picture: Picture | None = None
        self._title_box = self._picture_box = self._text_box = QRectF()

    @property
    def pages(self) -> int:
        return self.document.pageCount()

    def show_handout(self, handout: Handout, picture: Picture | None) -> None:
        if (handout, picture) != (self.handout, self._picture):
            self.handout, self._picture, self.page = handout, picture, 0
            self._lay_out()

    def turn_page(self) -> None:
        self.page = (self.page + 1) % self.pages
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        title, unit = self.handout.title, self._unit
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.fillRect(self.rect(), QColor(DARK.window if title or self.handout.markdown else "black"))
            if title:
                font = screen_font(DISPLAY, 2 * unit)
                share = 0.98 * self._title_box.width() / max(1, QFontMetricsF(font).horizontalAdvance(title))
                font = screen_font(DISPLAY, unit * max(1.1, min(2, 2 * share)))
                draw_text(painter, self._title_box, title, DARK.accent, font, CENTRE)
            if picture := self._picture:
                scale = self.devicePixelRatioF() * self._picture_box.width() / picture.size[0]
                painter.drawImage(self._picture_box, picture.at_scale(scale))
            if self.pages > 1:
                foot = QRectF(0, self._text_box.bottom(), self.width(), 1.4 * unit)
                number = f"{self.page + 1} of {self.pages}"
                draw_text(painter, foot, number, DARK.muted, screen_font(BODY, 0.7 * unit), CENTRE)
            self._draw_text(painter)

    @property
    def _unit(self) -> float:
        return min(self.height(), self.width() * 3 / 4) / SIZES[-1]

    def _draw_text(self, painter: QPainter) -> None:
        box, context = self._text_box, QAbstractTextDocumentLayout.PaintContext()
        context.clip = QRectF(0, self.page * box.height(), box.width(), box.height())
        context.palette.setColor(QPalette.ColorRole.Text, QColor(DARK.text))
        painter.translate(box.topLeft() - context.clip.topLeft())
        painter.setClipRect(context.clip)
        self.document.documentLayout().draw(painter, context)

    def _lay_out(self) -> None:
        handout, unit, room = self.handout, self._unit, QRectF(self.rect())
        has_text = bool(handout.markdown.strip())
        if handout.title or has_text:
            room.adjust(2 * unit, 0.8 * unit, -2 * unit, -1.5 * unit)
        self._title_box = QRectF(room)
        if handout.title and (has_text or self._picture):
            self._title_box.setHeight(3 * unit)
            room.setTop(self._title_box.bottom() + unit / 2)
        if picture := self._picture:
            most = QSizeF(room.width() * (PICTURE_SHARE if has_text else 1), room.height())
            size = QSizeF(*picture.size).scaled(most, Qt.AspectRatioMode.KeepAspectRatio)
            self._picture_box = box = QRectF(room.topLeft(), size)
            box.moveCenter(room.center())
            if has_text:
                box.moveLeft(room.left())
                room.setLeft(box.right() + 1.5 * unit)
        self._text_box = self._fit_text(room)
        self.page = min(self.page, self.pages - 1)
        self.setAccessibleDescription(f"{handout.title}\n{self.document.toPlainText()}".strip())
        self.update()
        self.laid_out.emit()

    def _fit_text(self, room: QRectF) -> QRectF:
        """Sets the text as large as fits, and returns its place. A short one is in the middle."""
        for size in SIZES:
            font = screen_font(BODY, self._unit * SIZES[-1] / size)
            self.document = document = markdown_document(self.handout.markdown, font, DARK)
            document.setTextWidth(room.width())
            spare = QSizeF(room.width() - document.idealWidth(), room.height() - document.size().height())
            if spare.height() >= 0:
                return room.translated(max(0, spare.width()) / 2, spare.height() * 0.45)
        self.document.setPageSize(room.size())
        return room
