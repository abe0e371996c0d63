"""The line under the map that says what the colours mean, and who is affected. Its tooltip has it all."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import tip
from tdgs_desktop.ui.widgets.painting import RIGHT, draw_text, fill_rounded, scaled_font

# A colour, or the empty string for none; its meaning; and perhaps the exact figure, for the tooltip.
LegendEntry = tuple[str, str] | tuple[str, str, str]
MOST_IN_TOOLTIP = 30
SMALL = 0.9


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Legend")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.lines: list[str] = []
        self._said: tuple[str, Sequence[LegendEntry], str] = ("", (), "")

    def say(self, title: str = "", entries: Sequence[LegendEntry] = (), hint: str = "") -> None:
        """Shows a title, as many entries as fit, and a hint."""
        if (said := (title, tuple(entries), hint)) != self._said:
            self._said = said
            self.lines = [line for line in (title, *(each[1] for each in entries), hint) if line]
            self.setAccessibleDescription(". ".join(self.lines))
            self.setToolTip(tip(title, *(each[-1] for each in entries[:MOST_IN_TOOLTIP]), hint))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        (title, entries, hint), tones, room = self._said, colours(), self.rect()
        plain, bold = scaled_font(self, SMALL), scaled_font(self, SMALL, bold=True)
        gap = plain.pixelSize()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(plain)
            width_of = painter.fontMetrics().horizontalAdvance
            for_hint = min(width_of(hint) + 1, room.width() // 3 if entries else room.width() * 3 // 4)
            at_end = QRect(room.right() - for_hint, 0, for_hint, room.height())
            draw_text(painter, at_end, hint, tones.muted, plain, RIGHT)
            room.setRight(at_end.left() - gap)
            if title:
                draw_text(painter, room, title, tones.text, bold)
                room.setLeft(painter.fontMetrics().horizontalAdvance(title) + gap)
            for number, (colour, text, *_) in enumerate(entries):
                rest, for_more = len(entries) - number, 5 * gap * (number + 1 < len(entries))
                if number and width_of(text) + gap + for_more > room.width():
                    draw_text(painter, room, f"+{rest} more", tones.muted, plain)
                    break
                if colour:
                    swatch = QRectF(room.left(), room.center().y() - 0.3 * gap, 0.75 * gap, 0.75 * gap)
                    fill_rounded(painter, swatch, colour, 2)
                    room.setLeft(room.left() + gap)
                draw_text(painter, room, text, tones.text, plain)
                room.setLeft(room.left() + width_of(text) + gap)
