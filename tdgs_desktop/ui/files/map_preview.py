"""A map that is about to be imported, whole, with its grid and walls."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel

from tdgs_desktop.exchange.maps.pictures import picture_size
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.ui.canvas.background_work import in_background
from tdgs_desktop.ui.canvas.pictures import Picture, read_image
from tdgs_desktop.ui.canvas.thumbnail import WIDTH, drawn_map

_ROOM = QSize(380, 240)


class MapPreview(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Map preview")
        self._map, self._data, self._reading = BattleMap(id="", name=""), b"", False

    def show_map(self, battle_map: BattleMap, data: bytes) -> None:
        """Shows the grid at once, and the picture when it has been decoded."""
        self._map, self._data = battle_map, data
        self._draw(None)
        self._read()
        self.show()

    def _read(self) -> None:
        data = self._data
        if not data or self._reading:  # One at a time, as a picture can take hundreds of megabytes.
            return

        def finish(picture: Picture | None) -> None:
            self._reading = False
            if data is self._data:
                self._draw(picture)
            else:
                self._read()

        self._reading = True
        in_background(
            self,
            lambda: Picture((read_image(data, WIDTH),), picture_size(data)),
            finish,
            lambda _: finish(None),
        )

    def _draw(self, picture: Picture | None) -> None:
        size = QSize(self._map.width, self._map.height).scaled(_ROOM, Qt.AspectRatioMode.KeepAspectRatio)
        self.setPixmap(drawn_map(self._map, picture, size))
