"""Round pictures and condition icons as pixmaps."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPixmap, QPixmapCache

from tdgs_desktop.printing.emblems import draw_condition, draw_look, initials
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.sheet.looks import ConditionIcon, Look
from tdgs_desktop.ui.widgets.painting import blank_pixmap


def emblem_picture(
    shown: Look | ConditionIcon, size: int, pictures: Callable[[Id | None], bytes | None] | None = None
) -> QPixmap:
    """The picture, cached, at twice the size to be sharp on any screen. A portrait needs `pictures`."""
    key, pixmap = f"{size}/{bool(pictures)}/{initials(shown.name.partition(' ×')[0])}/{shown[1:]}", QPixmap()
    if not QPixmapCache.find(key, pixmap):
        pixmap, box = blank_pixmap(QSize(size, size), 2), QRectF(0, 0, size, size)
        with QPainter(pixmap) as painter:
            if isinstance(shown, ConditionIcon):
                draw_condition(painter, box, shown)
            else:
                portrait = pictures(shown.portrait_id) if pictures else None
                draw_look(painter, box, shown, QImage.fromData(portrait or b""))
        QPixmapCache.insert(key, pixmap)
    return pixmap
