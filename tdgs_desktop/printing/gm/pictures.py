"""Creatures' round pictures, for a page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tdgs_desktop.printing.emblems import draw_look
from tdgs_desktop.printing.layout.strips import Drawing, Strip
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.sheet.looks import Look

_PIXELS_A_POINT = 4  # About 300 to the inch: a larger picture would only make a larger file.


@dataclass(frozen=True)
class RoundPictures:
    """Makes round pictures, and reads each portrait once for each size."""

    pictures: Callable[[Id | None], bytes | None]
    _read: dict[tuple[Id | None, float], QImage] = field(default_factory=dict)

    def of(self, look: Look, side: float) -> Strip:
        if (key := (look.portrait_id, side)) not in self._read:
            image, pixels = (
                QImage.fromData(self.pictures(look.portrait_id) or b""),
                round(side * _PIXELS_A_POINT),
            )
            if min(image.width(), image.height()) > pixels:
                filling, smooth = (
                    Qt.AspectRatioMode.KeepAspectRatioByExpanding,
                    Qt.TransformationMode.SmoothTransformation,
                )
                image = image.scaled(pixels, pixels, filling, smooth)
            self._read[key] = image
        return Strip(side, ((0, 0, Drawing(partial(draw_look, look=look, portrait=self._read[key]), side)),))
