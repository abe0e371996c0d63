"""The text box for a note's Markdown. It offers the campaign's names after `[[`."""

import re

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from tdgs_desktop.rules.party.journal import linkable
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.picker import completer_of

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]*)$")
_POPUP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)


class NoteEditor(QPlainTextEdit):
    def __init__(self, session: Session) -> None:
        super().__init__(placeholderText="What happened?", tabChangesFocus=True)
        self.setAccessibleName("Text of the note")
        self._session, self._names = session, QStringListModel(self)
        self._completer = completer_of(self._names, self)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._finish_link)
        popup = self._completer.popup()
        assert popup is not None
        self._popup = popup
        popup.setAccessibleName("Names to link to")

    def start_link(self) -> None:
        self.setFocus()
        self.insertPlainText(f"[[{self.textCursor().selectedText()}")
        self._offer_names()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._popup.isVisible() and event.key() in _POPUP_KEYS:
            event.ignore()  # The completer takes it.
            return
        super().keyPressEvent(event)
        if event.text() or self._popup.isVisible():
            self._offer_names()

    def _link_prefix(self) -> str | None:
        """What has been typed of the link at the cursor, or None outside a link."""
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        match = _OPEN_LINK.search(cursor.selectedText())
        return match[1] if match else None

    def _offer_names(self) -> None:
        if (prefix := self._link_prefix()) is None:
            self._popup.hide()
            return
        if not self._popup.isVisible():
            self._names.setStringList(
                list(dict.fromkeys(each.name for each in linkable(self._session.campaign)))
            )
        self._completer.setCompletionPrefix(prefix)
        self._popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
        place = self.cursorRect()
        place.setWidth(16 * self.fontMetrics().height())
        self._completer.complete(place)

    def _finish_link(self, name: str) -> None:
        cursor = self.textCursor()
        while cursor.selectedText() != (self._link_prefix() or "") and not cursor.atBlockStart():
            cursor.movePosition(QTextCursor.MoveOperation.PreviousCharacter, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(f"{name}]]")
        self.setTextCursor(cursor)
