"""A round picture of someone: their portrait, or their initials."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPixmap

from tdgs_desktop.printing.fonts import DISPLAY
from tdgs_desktop.ui.widgets.painting import SMOOTH, blank_pixmap


def initials(name: str) -> str:
    """A name's initials: MQ for `Mira Quill`, and G12 for `Goblin 12`."""
    words = name.split() or ["?"]
    last = words[-1] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + (last if len(words) > 1 else "")).upper()


def emblem(name: str, colour: str, size: int, portrait: bytes | None = None) -> QPixmap:
    pixmap = blank_pixmap(QSize(size, size))
    rim = size / 16
    disc = QRectF(0, 0, size, size).adjusted(rim / 2, rim / 2, -rim / 2, -rim / 2)
    outline, picture = QPainterPath(), QImage.fromData(portrait) if portrait else QImage()
    outline.addEllipse(disc)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(SMOOTH)
        painter.fillPath(outline, QColor(colour))
        if picture.isNull():
            font = QFont(DISPLAY, weight=QFont.Weight.Bold)
            font.setPixelSize(round(size * (0.4 if len(initials(name)) < 3 else 0.32)))
            painter.setFont(font)
            painter.setPen(QColor("white"))
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, initials(name))
        else:
            side = min(picture.width(), picture.height())
            square = picture.copy((picture.width() - side) // 2, 0, side, side)
            painter.setClipPath(outline)
            painter.drawImage(
                0, 0, square.scaled(size, size, mode=Qt.TransformationMode.SmoothTransformation)
            )
            painter.setClipping(False)
        painter.strokePath(outline, QPen(QColor(colour).darker(125 if picture.isNull() else 100), rim))
    return pixmap
