"""A card over a corner of the map that says what the colours mean, and who is affected."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QLabel, QWidget

from tdgs_desktop.ui.theme.colours import colours

LegendEntry = tuple[str, str]  # A colour, or the empty string for none, and its meaning.
MOST_LINES = 13
LONGEST_LINE = 64
INSET = 8


class Legend(QLabel):
    def __init__(self, parent: QWidget, hidden_by: Callable[[QRect], int]) -> None:
        """`hidden_by` counts the tokens that the legend would cover in a rectangle."""
        super().__init__(parent, textFormat=Qt.TextFormat.RichText)
        self.setObjectName("map_legend")
        self.setAccessibleName("Legend")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.lines: list[str] = []
        self._hidden_by, self._pointer, self._corner = hidden_by, QPoint(-1000, -1000), 0
        self.hide()

    def say(self, title: str = "", entries: Sequence[LegendEntry] = (), hint: str = "") -> None:
        """Shows a title, entries and a hint. With none of them, the legend hides."""
        if len(entries) > MOST_LINES:
            entries = [*entries[: MOST_LINES - 1], ("", f"and {len(entries) - MOST_LINES + 1} more")]
        self.lines = [line for line in (title, *(text for _, text in entries), hint) if line]
        rows = [f"<b>{_short(title)}</b>"] * bool(title)
        rows += (
            f'<span style="color:{colour}">■</span> ' * bool(colour) + _short(text)
            for colour, text in entries
        )
        rows += [f'<span style="color:{colours().muted}">{escape(hint)}</span>'] * bool(hint)
        if (text := f"<p dir=ltr>{'<br>'.join(rows)}</p>") != self.text():
            self.setText(text)
            self.setAccessibleDescription(". ".join(self.lines))
            self.resize(self.sizeHint())
            self.reposition()
        self.setVisible(bool(rows))

    def reposition(self, pointer: QPoint | None = None) -> None:
        """Moves to the corner away from the pointer that hides the fewest tokens, if it must move."""
        self._pointer = pointer or self._pointer
        room = self.parentWidget()
        if room is None or (pointer and not self._near_pointer(self.geometry())):
            return
        right, bottom = room.width() - self.width() - INSET, room.height() - self.height() - INSET
        corners = [QRect(QPoint(x, y), self.size()) for y in (bottom, INSET) for x in (INSET, right)]
        self._corner = min(
            range(len(corners)),
            key=lambda n: (self._near_pointer(corners[n]), self._hidden_by(corners[n]), n != self._corner),
        )
        self.move(corners[self._corner].topLeft())

    def _near_pointer(self, place: QRect) -> bool:
        return place.adjusted(-40, -40, 40, 40).contains(self._pointer)


def _short(text: str) -> str:
    half = LONGEST_LINE // 2
    return escape(text if len(text) <= LONGEST_LINE else f"{text[:half]}…{text[-half:]}")
