"""The badges of locked and secret doors, traps, containers and lights."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem

from tdgs_desktop.rules.views.thing_marks import MarkKind, ThingMark
from tdgs_desktop.ui.canvas.drawing import CELL, scene_point
from tdgs_desktop.ui.canvas.palette import DANGER, INK, PAPER, PINNED
from tdgs_desktop.ui.theme.icons import coloured_icon
from tdgs_desktop.ui.widgets.painting import SMOOTH, blank_pixmap

PIXELS = 96
SPENT = "#6b7280"
# Each kind's icon, its colour, and its width in squares.
_LOOKS = {
    MarkKind.LOCK: ("lock", INK, 0.5),
    MarkKind.SECRET_DOOR: ("hidden", INK, 0.5),
    MarkKind.TRAP: ("trap", DANGER, 0.66),
    MarkKind.CONTAINER: ("chest", "#9a6420", 0.76),
    MarkKind.LIGHT: ("light", "#c9711a", 0.5),
}


def badge_of(mark: ThingMark) -> QGraphicsPixmapItem:
    icon_name, colour, width = _LOOKS[mark.kind]
    unfound = mark.secret and mark.kind not in (MarkKind.LOCK, MarkKind.LIGHT)
    item = QGraphicsPixmapItem(
        _art(icon_name, SPENT if mark.spent else PINNED if unfound else colour, unfound)
    )
    item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
    item.setOffset(-PIXELS / 2, -PIXELS / 2)
    item.setScale(CELL * width / PIXELS)
    item.setPos(scene_point(mark.at))
    # Under a token, but a door's badge is over it.
    item.setZValue(-5000 if mark.squares or mark.kind is MarkKind.LIGHT else 1)
    return item


@lru_cache(maxsize=32)
def _art(icon_name: str, colour: str, dashed: bool) -> QPixmap:
    art = blank_pixmap(QSize(PIXELS, PIXELS))
    with QPainter(art) as painter:
        painter.setRenderHints(SMOOTH)
        painter.setBrush(QColor(colour))
        painter.setPen(QPen(QColor(PAPER), 5, Qt.PenStyle.DotLine if dashed else Qt.PenStyle.SolidLine))
        painter.drawRoundedRect(QRectF(4, 4, PIXELS - 8, PIXELS - 8), 22, 22)
        coloured_icon(icon_name, PAPER).paint(painter, QRect(16, 16, 64, 64))
    return art
