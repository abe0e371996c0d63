"""A card over a corner of the map that says what the colours mean, and who is affected."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QWidget

from tdgs_desktop.ui.theme.colours import colours

Key = tuple[str, str]  # A colour, or the empty string for none, and its meaning.
MOST_LINES = 12
LONGEST_LINE = 64
INSET = 8


class Legend(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, textFormat=Qt.TextFormat.RichText)
        self.setObjectName("map_legend")
        self.setAccessibleName("Legend")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.lines: list[str] = []
        self._on_left = True
        self.hide()

    def say(self, title: str = "", keys: Sequence[Key] = (), hint: str = "") -> None:
        """With nothing to say, it hides."""
        if len(keys) > MOST_LINES:
            keys = [*keys[: MOST_LINES - 1], ("", f"and {len(keys) - MOST_LINES + 1} more")]
        self.lines = [line for line in (title, *(text for _, text in keys), hint) if line]
        rows = [f"<b>{_short(title)}</b>"] * bool(title)
        rows += (
            f'<span style="color:{colour}">■</span> ' * bool(colour) + _short(text) for colour, text in keys
        )
        rows += [f'<span style="color:{colours().muted}">{escape(hint)}</span>'] * bool(hint)
        if (text := "<br>".join(rows)) != self.text():
            self.setText(text)
            self.setAccessibleDescription(". ".join(self.lines))
            self.resize(self.sizeHint())
            self.settle()
        self.setVisible(bool(rows))

    def settle(self, pointer: QPoint | None = None) -> None:
        """Into a bottom corner, away from the pointer."""
        if room := self.parentWidget():
            if pointer and self.geometry().adjusted(-40, -40, 40, 40).contains(pointer):
                self._on_left = pointer.x() > room.width() / 2
            x = INSET if self._on_left else room.width() - self.width() - INSET
            self.move(x, room.height() - self.height() - INSET)


def _short(text: str) -> str:
    half = LONGEST_LINE // 2
    return escape(text if len(text) <= LONGEST_LINE else f"{text[:half]}…{text[-half:]}")
