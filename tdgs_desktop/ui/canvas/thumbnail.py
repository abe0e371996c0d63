"""A small picture of a map, without tokens or fog."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QRectF, QSize, QTimer
from PySide6.QtGui import QImage, QImageReader, QPainter, QPixmap, QPixmapCache
from shiboken6 import isValid

from tdgs_desktop.locations import user_folder
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.ui.canvas.background_work import in_background
from tdgs_desktop.ui.canvas.map_background import MapBackground
from tdgs_desktop.ui.canvas.pictures import Picture, no_wider, read_file
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.workspace import Workspace

WIDTH = 900


def thumbnail(
    owner: QObject, session: Session, battle_map: BattleMap, size: QSize, then: Callable[[QPixmap], object]
) -> None:
    """Draws a map to fill `size`. `then` is called at once, and again when its picture has loaded."""
    key = f"map {hash(battle_map)} {size.width()} {size.height()} {colours().card}"
    if QPixmapCache.find(key, known := QPixmap()):
        then(known)
        return

    def finish(picture: Picture | None) -> None:
        QPixmapCache.insert(key, made := drawn_map(battle_map, picture, size))
        then(made)

    if battle_map.picture_id is None:
        finish(None)
    else:
        then(drawn_map(battle_map, None, size))
        (session.findChild(SmallPictures) or SmallPictures(session)).ask(owner, battle_map.picture_id, finish)


class SmallPictures(QObject):
    """Small copies of map pictures. Each is made once, and kept in the user's folder.

    They are made one at a time, because a picture can take hundreds of megabytes while it is decoded.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._queue: deque[tuple[QObject, Id, Callable[[Picture | None], object]]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def ask(self, owner: QObject, id: Id, then: Callable[[Picture | None], object]) -> None:
        """Calls `then` when the copy is ready, unless `owner` has gone. A damaged picture gives None."""
        self._queue.append((owner, id, then))
        if len(self._queue) == 1:
            self._start()

    def _start(self) -> None:
        id = self._queue[0][1]
        # An id is a hash of the picture, so a copy is never stale. A damaged file could hold any id, though.
        path = user_folder() / "thumbnails" / f"{sha256(id.encode()).hexdigest()}.png"
        if not (kept := QImage(str(path))).isNull():
            self._finish(kept)
            return
        in_background(
            self,
            partial(_shrunk, self._session.workspace, id, path),
            self._finish,
            lambda _: self._finish(None),
        )

    def _finish(self, image: QImage | None) -> None:
        owner, _, then = self._queue.popleft()
        if self._queue:
            QTimer.singleShot(0, self, self._start)
        if isValid(owner):
            wide, _, tall = image.text("original").partition(" ") if image else ("", "", "")
            then(Picture((image,), (int(wide), int(tall))) if image and tall.isdigit() else None)


def _shrunk(workspace: Workspace, id: Id, path: Path) -> QImage | None:
    """Reads it through a file, so that its bytes are not in memory beside its pixels."""
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            workspace.copy_picture(id, whole := Path(folder) / "picture")
            size = QImageReader(str(whole)).size()
            small = read_file(whole, no_wider(size.width(), size.height(), WIDTH))
    except (StorageError, OSError):  # The campaign may have been closed meanwhile.
        return None
    if small.isNull():
        return None
    small.setText("original", f"{size.width()} {size.height()}")
    with suppress(OSError):  # If it cannot be kept, it is made again next time.
        path.parent.mkdir(exist_ok=True)
        small.save(str(path))
    return small


def drawn_map(battle_map: BattleMap, picture: Picture | None, size: QSize) -> QPixmap:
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
