"""A small picture of a map, without tokens or fog."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache

from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.ui.canvas.background_work import in_background
from tdgs_desktop.ui.canvas.map_background import MapBackground
from tdgs_desktop.ui.canvas.pictures import Picture, decoded
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours


def thumbnail(
    owner: QObject, session: Session, battle_map: BattleMap, size: QSize, then: Callable[[QPixmap], object]
) -> None:
    """Draws a map to fill `size`. `then` is called at once, and again when its picture has loaded."""
    key = f"map {hash(battle_map)} {size.width()} {size.height()} {colours().card}"
    if QPixmapCache.find(key, known := QPixmap()):
        then(known)
        return

    def finish(picture: Picture | None) -> None:
        QPixmapCache.insert(key, made := _drawn(battle_map, picture, size))
        then(made)

    if data := session.workspace.picture(battle_map.picture_id):
        then(_drawn(battle_map, None, size))
        in_background(owner, lambda: decoded(data), finish, lambda _: finish(None))
    else:
        finish(None)


def _drawn(battle_map: BattleMap, picture: Picture | None, size: QSize) -> QPixmap:
    background, made = MapBackground(for_players=False), QPixmap(size)
    background.show(Board(battle_map), picture, None)
    bounds = background.bounds
    scale = max(size.width() / bounds.width(), size.height() / bounds.height())
    seen = QRectF(0, 0, size.width() / scale, size.height() / scale)
    seen.moveCenter(bounds.center())
    with QPainter(made) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(scale, scale)
        painter.translate(-seen.topLeft())
        background.draw(painter, seen)
    return made
