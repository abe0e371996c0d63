"""A note's picture, small, with the buttons that choose and remove it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from tdgs_desktop.rules.commands.journal import SetNotePicture
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Note
from tdgs_desktop.ui.common.portraits import choose_portrait
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button
from tdgs_desktop.ui.widgets.layouts import column

LONGEST_SIDE = 2560  # Sharp on a large screen.
SHOWN_AT = QSize(220, 300)


class NotePicture(QWidget):
    """A note's picture. It is hidden while there is no picture, so its owner places `choose`."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._note_id = session, ""
        self._picture_id: Id | None = None
        self.choose = button("Picture…", self._ask, "import")
        self._image = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._image.setAccessibleName("Picture of the note")
        remove = button("Remove the picture", lambda: self._set(self._note_id, None), "close", "quiet")
        self.setLayout(column(self._image, remove, None, gap=4))

    def show_note(self, note: Note) -> None:
        self._note_id = note.id
        self.setVisible(note.picture_id is not None)
        if note.picture_id != self._picture_id:
            self._picture_id, pixmap = note.picture_id, QPixmap()
            if pixmap.loadFromData(self._session.workspace.picture(note.picture_id) or b""):
                smooth = Qt.TransformationMode.SmoothTransformation
                pixmap = pixmap.scaled(SHOWN_AT * 2, Qt.AspectRatioMode.KeepAspectRatio, smooth)
                pixmap.setDevicePixelRatio(2)
                self._image.setPixmap(pixmap)
            else:
                self._image.setText("The picture cannot be read.")

    def _ask(self) -> None:
        note_id = self._note_id
        if id := choose_portrait(self._session, self.choose, "Choose the note’s picture", LONGEST_SIDE):
            self._set(note_id, id)

    def _set(self, note_id: Id, picture_id: Id | None) -> None:
        self._session.saving.emit()
        self._session.perform(SetNotePicture(note_id, picture_id), self.choose)
