"""How many rounds the forecast's fights lasted, as bars."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.painting import fill_rounded

FEWEST_BARS = 8


class RoundsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._counts: Mapping[int, int] = {}
        self.setAccessibleName("Rounds")
        self.setMinimumSize(180, 100)

    def show_counts(self, counts: Mapping[int, int]) -> None:
        self._counts = counts
        self.setAccessibleDescription(", ".join(f"{n} rounds: {counts[n]}" for n in sorted(counts)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._counts:
            return
        tones, line, total = colours(), self.fontMetrics().height(), sum(self._counts.values())
        first = max(1, min(self._counts) - 1)
        numbers = range(first, max(first + FEWEST_BARS, max(self._counts) + 1))
        width, room = self.width() / len(numbers), self.height() - 2 * line
        tallest = max(self._counts.values())
        every = 1 if width > 1.2 * line else 5
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, number in enumerate(numbers):
                count = self._counts.get(number, 0)
                height = max(1.5, room * count / tallest)
                bar = QRectF(place * width + 1.5, line + room - height, width - 3, height)
                fill_rounded(painter, bar, tones.accent if count else tones.border, 2)
                painter.setPen(QColor(tones.muted))
                words = QRectF(bar.center().x() - 2 * line, line + room, 4 * line, line)
                if number % every == 0:
                    painter.drawText(words, Qt.AlignmentFlag.AlignCenter, str(number))
                if width > 1.7 * line and 200 * count >= total:
                    words.moveBottom(bar.top())
                    painter.drawText(words, Qt.AlignmentFlag.AlignCenter, f"{count / total:.0%}")
