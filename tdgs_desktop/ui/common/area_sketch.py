"""An area of effect drawn on a small grid."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Direction, Square
from tdgs_desktop.rules.grid.areas import parse_area
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import tip
from tdgs_desktop.ui.widgets.painting import faded

LARGEST_SQUARE = 16
TALLEST = 150
SMALLEST_RULED = 4  # Pixels; below this the lines would be all there is.


class AreaSketch(QWidget):
    """Draws an area, with a dot at its origin. Notation that cannot be read draws nothing."""

    def __init__(self, notation: str) -> None:
        super().__init__()
        self.squares: frozenset[Square] = frozenset()
        try:
            area = parse_area(notation)
            # The card is wider than it is tall, so what may point anywhere points east.
            self.squares = area.offsets(area.direction or Direction.E)
        except Refusal:
            pass
        xs, ys = zip((0, 0), *self.squares, strict=True)
        self._bounds = QRectF(QPointF(min(xs) - 1, min(ys) - 1), QPointF(max(xs) + 2, max(ys) + 2))
        self.setFixedHeight(int(min(TALLEST, self._bounds.height() * LARGEST_SQUARE)) if self.squares else 0)
        self.setAccessibleName(f"Drawing of {notation}")
        self.setToolTip(tip(f"{len(self.squares)} squares. The dot is where it starts."))

    def paintEvent(self, event: QPaintEvent) -> None:
        bounds, now = self._bounds, colours()
        side = min((self.width() - 1) / bounds.width(), (self.height() - 1) / bounds.height())
        side = int(side) if side >= SMALLEST_RULED else side
        with QPainter(self) as painter:
            painter.translate(int(self.width() - side * bounds.width()) // 2, 0)
            painter.scale(side, side)
            painter.translate(-bounds.topLeft())
            painter.fillRect(bounds, QColor(now.window))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(now.accent, 120))
            painter.drawRects([QRectF(x, y, 1, 1) for x, y in self.squares])
            painter.setPen(QPen(QColor(now.border), 0))
            if side >= SMALLEST_RULED:
                for x in range(int(bounds.left()), int(bounds.right()) + 1):
                    painter.drawLine(QPointF(x, bounds.top()), QPointF(x, bounds.bottom()))
                for y in range(int(bounds.top()), int(bounds.bottom()) + 1):
                    painter.drawLine(QPointF(bounds.left(), y), QPointF(bounds.right(), y))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(now.text))
            radius = max(0.28, 2 / max(side, 0.1))
            painter.drawEllipse(QPointF(0.5, 0.5), radius, radius)
