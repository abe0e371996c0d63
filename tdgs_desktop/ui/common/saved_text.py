"""Text fields that save themselves: when left, after a pause in typing, and before the campaign closes."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from tdgs_desktop.ui.session import Session

PAUSE_MS = 1500
Save = Callable[[str], object]


class SavedLine(QLineEdit):
    """Call `save_now` before showing another record in it. Escape takes back what was typed."""

    def __init__(self, session: Session, name: str, save: Save) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._save, self._saved = save, ""
        self.editingFinished.connect(self.save_now)
        session.saving.connect(self.save_now)

    def show_text(self, text: str) -> None:
        self._saved = text
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def save_now(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._save(self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._saved)
        else:
            super().keyPressEvent(event)


class SavedText(QPlainTextEdit):
    """Call `save_now` before showing another record in it."""

    def __init__(self, session: Session, name: str, save: Save, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self.setAccessibleName(name)
        self._save = save
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.save_now)
        self.textChanged.connect(self._pause.start)
        session.saving.connect(self.save_now)

    def show_text(self, text: str) -> None:
        if not self.document().isModified() and text != self.toPlainText():
            self.setPlainText(text)

    def save_now(self) -> None:
        self._pause.stop()
        if self.document().isModified():
            self.document().setModified(False)
            self._save(self.toPlainText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save_now()
