"""Our own line icons, from resources/icons, in whatever colour is asked for."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.ui.theme.colours import colours


def icon(name: str, tone: str = "text") -> QIcon:
    """The icon of this name. `tone` names a field of `Colours`."""
    return coloured_icon(name, getattr(colours(), tone))


def set_icon(target: QAbstractButton | QAction, name: str, tone: str = "text") -> None:
    """Gives a button or an action an icon that follows a change of theme."""
    target.setProperty("themed_icon", f"{name} {tone}")
    if target.icon().cacheKey() != (wanted := icon(name, tone)).cacheKey():  # Or it is laid out again.
        target.setIcon(wanted)


def clear_icon(target: QAbstractButton) -> None:
    target.setProperty("themed_icon", None)
    target.setIcon(QIcon())


@lru_cache(maxsize=512)
def coloured_icon(name: str, colour: str) -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    renderer, result = QSvgRenderer(QByteArray(drawing)), QIcon()
    for size in (16, 24, 64):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        result.addPixmap(pixmap)
    return result
