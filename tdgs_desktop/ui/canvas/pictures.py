"""Decoded map pictures, shared by the GM's map and the players'."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageReader

from tdgs_desktop.exchange.maps.pictures import LONGEST_SIDE, MOST_MEGAPIXELS, picture_size
from tdgs_desktop.exchange.maps.reading import check_file_size
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.ui.canvas.background_work import in_background
from tdgs_desktop.ui.session import Session

PICTURE_FILES = "Pictures (*.png *.jpg *.jpeg *.webp)"
MOST_KEPT = 2  # The GM's map and the players'. Each can take 300 MB.
SMALLEST = 512
# A 16-bit picture takes eight bytes a pixel, and Qt's usual limit allows for four.
QImageReader.setAllocationLimit(8 * MOST_MEGAPIXELS)


@dataclass(frozen=True, eq=False)
class Picture:
    """An image at full size and in successive halves, as shrinking it far while drawing is slow."""

    levels: tuple[QImage, ...]
    size: tuple[int, int]  # Of the original, which a thumbnail has no level for.

    def at_scale(self, scale: float) -> QImage:
        enough = (image for image in reversed(self.levels) if image.width() >= self.size[0] * scale)
        return next(enough, self.levels[0])


def file_bytes(path: Path) -> bytes:
    try:
        check_file_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror}.") from None


def decode_picture(data: bytes) -> Picture:
    """Decodes a picture. It is safe on any thread."""
    image = read_image(data)
    formats = QImage.Format
    image.convertTo(formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32)
    levels = [image]
    while min(image.width(), image.height()) > 1 and max(image.width(), image.height()) > SMALLEST:
        image = image.scaled(
            image.width() // 2, image.height() // 2, mode=Qt.TransformationMode.SmoothTransformation
        )
        levels.append(image)
    return Picture(tuple(levels), (levels[0].width(), levels[0].height()))


def read_image(data: bytes, widest: int = LONGEST_SIDE) -> QImage:
    """Decodes a picture, no wider than `widest`, or refuses it. It is safe on any thread."""
    image = _read(data, no_wider(*picture_size(data), widest))
    if image.isNull():
        raise Refusal("The picture is damaged: its pixels cannot be read.")
    return image


def no_wider(wide: int, tall: int, widest: int) -> QSize:
    """The size to read a picture at. It is empty if the picture's own will do."""
    return QSize(widest, max(1, tall * widest // wide)) if wide > widest else QSize()


def read_file(path: Path, size: QSize) -> QImage:
    reader = QImageReader(str(path))
    reader.setScaledSize(size)
    return reader.read()


def _read(data: bytes, size: QSize) -> QImage:
    """Reads an image through a temporary file, because a QBuffer made in Python can deadlock.

    Qt holds its lock on the image plugins while it calls the buffer, which waits for the GIL; and the
    window's thread holds the GIL while it waits for that lock to read a portrait.
    """
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder) / "picture"
            path.write_bytes(data)
            return read_file(path, size)
    except OSError:
        return QImage.fromData(data)  # It needs no disk, but the window stands still meanwhile.


class PictureCache(QObject):
    ready = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._kept: dict[Id, Picture] = {}
        self._damaged: set[Id] = set()
        self.loading: set[Id] = set()

    @staticmethod
    def of(session: Session) -> "PictureCache":
        return session.findChild(PictureCache) or PictureCache(session)

    def get(self, id: Id | None) -> Picture | None:
        """The picture, or None until it has been decoded, which `ready` announces."""
        if id in self._kept:
            self._kept[id] = self._kept.pop(id)
            return self._kept[id]
        if id and id not in self.loading | self._damaged and (data := self._session.workspace.picture(id)):
            self.loading.add(id)
            in_background(
                self, lambda: decode_picture(data), lambda x: self.keep(id, x), lambda x: self._failed(id, x)
            )
        return None

    def keep(self, id: Id, picture: Picture) -> None:
        self._kept = dict([*self._kept.items(), (id, picture)][-MOST_KEPT:])
        self.loading.discard(id)
        self.ready.emit()

    def _failed(self, id: Id, refusal: Refusal) -> None:
        self._damaged.add(id)
        self.loading.discard(id)
        self._session.refuse(None, *refusal.reasons)
        self.ready.emit()
