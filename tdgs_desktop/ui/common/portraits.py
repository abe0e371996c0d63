"""Choosing a portrait, and drawing a character's round picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt
from PySide6.QtGui import QImageReader, QImageWriter, QPixmap
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.looks import Look, look_of
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.emblem import emblem_picture
from tdgs_desktop.ui.widgets.file_dialogs import ask_open
from tdgs_desktop.workspace import StorageError

LONGEST_SIDE = 768  # Sharp on paper at the size of a playing card.


def entity_picture(session: Session, entity: Entity, size: int) -> QPixmap:
    return round_picture(session, look_of(session.campaign, entity), size)


def round_picture(session: Session, look: Look, size: int) -> QPixmap:
    return emblem_picture(look, size, session.workspace.picture)


def choose_portrait(
    session: Session, near: QWidget, title: str = "Choose a portrait", longest_side: int = LONGEST_SIDE
) -> Id | None:
    if path := ask_open(near, title, "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"):
        try:
            return session.workspace.add_picture(read_portrait(path, longest_side))
        except (Refusal, StorageError) as error:
            session.refuse(near, str(error))
    return None


def read_portrait(path: Path, longest_side: int = LONGEST_SIDE) -> bytes:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size, most = reader.size(), QSize(longest_side, longest_side)
    if max(size.width(), size.height()) > longest_side:
        reader.setScaledSize(size.scaled(most, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        if not path.is_file():
            raise Refusal(f"{path.name} is not there.")
        if size.width() * size.height() * 4 > QImageReader.allocationLimit() << 20:
            raise Refusal(f"{path.name} is too large, at {size.width():,} × {size.height():,} pixels.")
        raise Refusal(f"{path.name} is damaged, or is not a picture. Choose a PNG, JPEG or WebP file.")
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    if not image.hasAlphaChannel():
        writer.setQuality(90)
    writer.write(image)
    return bytes(buffer.data().data())
