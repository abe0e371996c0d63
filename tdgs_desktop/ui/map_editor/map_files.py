"""Bringing maps in and writing them out, with the slow part off the window's thread."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QWidget

from tdgs_desktop.exchange.maps.pictures import picture_kind
from tdgs_desktop.exchange.maps.preparing import PreparedPicture, prepare_picture
from tdgs_desktop.exchange.maps.reading import MAP_ENDINGS, ImportedMap, read_map
from tdgs_desktop.exchange.saving import save_bytes
from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.commands.maps import ImportMap, SetMapPicture
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.views.encounter_view import gm_view
from tdgs_desktop.rules.views.players.view import players_view
from tdgs_desktop.ui.canvas.background_work import in_background
from tdgs_desktop.ui.canvas.map_scene import MapScene
from tdgs_desktop.ui.canvas.pictures import PICTURE_FILES, Picture, PictureCache, decode_picture, file_bytes
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.file_dialogs import ask_open, ask_save
from tdgs_desktop.workspace import StorageError

T = TypeVar("T")
MAP_FILES = f"Maps ({' '.join(f'*{ending}' for ending in MAP_ENDINGS)});;All files (*)"


class MapFiles(QObject):
    busy_changed = Signal()
    needs_lining_up = Signal()  # The map has a picture that says nothing of its squares.

    def __init__(self, session: Session, near: QWidget) -> None:
        super().__init__(near)
        self._session, self._near = session, near
        self.busy = ""  # What it is doing.

    def import_map(self, encounter_id: Id) -> None:
        def read(path: Path) -> tuple[ImportedMap, Picture | None, bool]:
            data = file_bytes(path)
            found = read_map(path.name, data)
            return (
                found,
                decode_picture(found.picture) if found.picture else None,
                picture_kind(data) is not None,
            )

        def add(found: ImportedMap, picture: Picture | None, bare: bool) -> None:
            picture_id = self._store(found.picture, picture) if found.picture and picture else None
            battle_map = replace(found.battle_map, picture_id=picture_id)
            then = self.needs_lining_up.emit if bare else None
            if (
                self._session.perform(ImportMap(encounter_id, battle_map), self._near, then=then)
                and found.notes
            ):
                self._session.tell(self._near, *found.notes)

        if path := ask_open(self._near, "Import a map", MAP_FILES):
            self._run("Opening", path, lambda: read(path), lambda result: add(*result))

    def change_picture(self, map_id: Id) -> None:
        def put(data: bytes, picture: Picture) -> None:
            id, wide = self._store(data, picture), picture.size[0]
            known = self._session.campaign.maps.get(map_id)
            same_shape = known and abs(picture.size[1] * known.width / wide - known.height) < 0.5
            then = None if same_shape else self.needs_lining_up.emit
            self._session.perform(SetMapPicture(map_id, id, wide), self._near, then=then)

        self.open_picture("Choose the map’s picture", put)

    def open_picture(self, title: str, then: Callable[[bytes, Picture], object]) -> None:
        def read(path: Path) -> tuple[PreparedPicture, Picture]:
            prepared = prepare_picture(file_bytes(path))
            return prepared, decode_picture(prepared.data)

        def use(prepared: PreparedPicture, picture: Picture) -> None:
            then(prepared.data, picture)
            if prepared.notes:
                self._session.tell(self._near, *prepared.notes)

        if path := ask_open(self._near, title, PICTURE_FILES):
            self._run("Opening", path, lambda: read(path), lambda result: use(*result))

    def export(self, fight: Fight, for_players: bool) -> None:
        if fight.board is None:
            return
        if PictureCache.of(self._session).loading:
            self._session.refuse(self._near, "The map’s picture is still opening. Try again in a moment.")
            return
        name = f"{fight.board.map.name}{' (players)' * for_players}.png"
        if path := ask_save(self._near, "Export the map", name, "PNG pictures (*.png)"):
            map_scene = MapScene(self._session, self, for_players=for_players)
            map_scene.show(players_view(fight) if for_players else gm_view(fight))
            image = map_scene.image()
            map_scene.deleteLater()
            saved = f"Saved {path.name}."
            self._run(
                "Saving", path, lambda: _save(image, path), lambda _: self._session.tell(self._near, saved)
            )

    def _store(self, data: bytes, picture: Picture) -> Id:
        id = self._session.workspace.add_picture(data)
        PictureCache.of(self._session).keep(id, picture)
        return id

    def _run(self, doing: str, path: Path, work: Callable[[], T], then: Callable[[T], object]) -> None:
        def done(result: T) -> None:
            self._set_busy("")
            try:
                then(result)
            except StorageError as error:
                self._session.storage_failed.emit(str(error))

        def refused(refusal: Refusal) -> None:
            self._set_busy("")
            self._session.refuse(
                self._near, str(refusal) if path.name in str(refusal) else f"{path.name}: {refusal}"
            )

        self._set_busy(f"{doing} {path.name}")
        in_background(self, work, done, refused)

    def _set_busy(self, busy: str) -> None:
        self.busy = busy
        self.busy_changed.emit()


def _save(image: QImage, path: Path) -> None:
    """Saves a PNG by way of a temporary file, as a Python device can deadlock (see `pictures`)."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        made = Path(folder) / "map.png"
        if not QImageWriter(str(made)).write(image):
            raise Refusal("It could not be drawn to a file: the disk may be full.")
        save_bytes(path, made.read_bytes())
