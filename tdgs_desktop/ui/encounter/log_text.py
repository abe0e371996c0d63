"""The text of the log: one line for each thing that happened, which a click or Enter opens to its sums."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit

from tdgs_desktop.rules.model.events import Topic
from tdgs_desktop.ui.encounter.worded_log import PAGE, Happening
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import read_left_to_right, set_role

SHUT, OPEN = "▸", "▾"
_NEW_LINE = "\u2028"  # Keeps a happening in one block, whose state is its id.
_TONES = {
    Topic.HARM: "bad",
    Topic.CONDITION: "warning",
    Topic.TURN: "accent",
    Topic.MOVE: "muted",
    Topic.NOTE: "muted",
}


class LogText(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._shown: dict[int, Happening] = {}
        self._opened: set[int] = set()
        self.setPlaceholderText("Every roll will be here. Click one for its sums.")
        self.setAccessibleName("Log")
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setMaximumBlockCount(2 * PAGE)  # The filter and the export reach all the rest.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(1)  # Or, with little room, the dice box would lie over the newest line.
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.document().setDocumentMargin(2)
        set_role(self, "log")
        read_left_to_right(self.document())

    def show_only(self, happenings: Iterable[Happening], wanted: str) -> None:
        self.clear()
        self.setTabStopDistance(self.font().pixelSize())
        self._shown = {}
        self.add(happenings, wanted)
        self._opened &= self._shown.keys()

    def add(self, happenings: Iterable[Happening], wanted: str) -> None:
        """Adds lines at the end. One that has the `wanted` words only in its sums is open."""
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for each in happenings:
            if cursor.position():
                cursor.insertBlock()
            self._shown[each.id] = each
            self._write(cursor, each, each.id in self._opened or wanted not in each.text.casefold())
        cursor.endEditBlock()
        while len(self._shown) > self.maximumBlockCount():
            del self._shown[next(iter(self._shown))]
        self.moveCursor(QTextCursor.MoveOperation.End)

    def happening_at(self, point: QPoint) -> Happening | None:
        return self._shown.get(self.cursorForPosition(point).block().userState())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keeps the newest line in view, if it was."""
        bar = self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if at_end:
            bar.setValue(bar.maximum())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self._toggle(self.cursorForPosition(event.position().toPoint()).block())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._toggle(self.textCursor().block())
        else:
            super().keyPressEvent(event)

    def _toggle(self, block: QTextBlock) -> None:
        if (happening := self._shown.get(block.userState())) and happening.details:
            opening, start, cursor = block.text().startswith(SHUT), block.position(), QTextCursor(block)
            (self._opened.add if opening else self._opened.discard)(happening.id)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self._write(cursor, happening, opening)
            self.setTextCursor(cursor)  # Scrolls to the last of the sums, and then back if the line is lost.
            cursor.setPosition(start)
            self.setTextCursor(cursor)

    def _write(self, cursor: QTextCursor, happening: Happening, opened: bool) -> None:
        tones, main, faint = colours(), QTextCharFormat(), QTextCharFormat()
        first = happening.lines[0]
        main.setForeground(QColor(getattr(tones, "good" if first.heals else _TONES.get(first.topic, "text"))))
        main.setFontWeight(QFont.Weight.Bold if first.topic is Topic.TURN else QFont.Weight.Normal)
        faint.setForeground(QColor(tones.muted))
        cursor.insertText((OPEN if opened else SHUT) * bool(happening.details) + "\t", faint)
        cursor.insertText(happening.text.replace("\n", _NEW_LINE), main)
        if opened:
            cursor.insertText(
                "".join(f"{_NEW_LINE}\t{x}".replace("\n", " ") for x in happening.details), faint
            )
        cursor.block().setUserState(happening.id)
