"""Helpers for the widgets, delegates and pictures that are painted by hand."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def blank_pixmap(size: QSize, ratio: float = 1) -> QPixmap:
    """A transparent pixmap, for a screen with `ratio` pixels to a point."""
    made = QPixmap(size * ratio)
    made.setDevicePixelRatio(ratio)
    made.fill(Qt.GlobalColor.transparent)
    return made


def scaled_font(widget: QWidget, scale: float = 1, *, bold: bool = False, family: str = "") -> QFont:
    font = QFont(widget.font())
    if family:
        font.setFamilies([family, *font.families()])  # Behind it stay the faces that have our signs.
    font.setPixelSize(round(widget.fontInfo().pixelSize() * scale))
    font.setBold(bold)
    return font


def draw_text(
    painter: QPainter, box: QRect | QRectF, text: str, colour: str, font: QFont, align: int = LEFT
) -> None:
    """Draws one line of text, shortened to fit its box."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    draw_line(painter, box, text, align)


def draw_line(
    painter: QPainter,
    box: QRect | QRectF,
    text: str,
    align: int = LEFT,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    """Draws a shortened line in the painter's font and pen, from left to right whatever it starts with."""
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.drawText(box, align, painter.fontMetrics().elidedText(text, cut, int(box.width())))


def fill_rounded(painter: QPainter, box: QRect | QRectF, colour: str | QColor, radius: float = 0) -> None:
    """Fills a box with rounded corners. With no radius, its ends are half circles."""
    radius = radius or box.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def faded(colour: str, alpha: int) -> QColor:
    made = QColor(colour)
    made.setAlpha(alpha)
    return made
