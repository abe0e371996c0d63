"""Squares, lines and labels drawn over the map. Each is edged in dark, so that it shows on any picture."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QMargins, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPixmap, QPolygonF

from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.ui.canvas.drawing import (
    CELL,
    border,
    cell_pixels,
    cell_rect,
    pixel_font,
    region,
    scene_point,
    screen_pen,
)
from tdgs_desktop.ui.canvas.palette import INK, PAPER
from tdgs_desktop.ui.widgets.painting import blank_pixmap, faded

SMALL_LABEL_CELL = 22  # Pixels to a square, below which small labels would run together.
LONGEST_LABEL = 16  # In text heights.
LARGEST_FONT = 28  # Pixels.
# A drag shades the same reachable squares at every step.
_region, _border = lru_cache(maxsize=16)(region), lru_cache(maxsize=16)(border)


class Overlay:
    def __init__(self, on_change: Callable[[], object], larger: float = 1) -> None:
        """Its labels are so many times `larger` than for someone who sits at the screen."""
        self._on_change, self._larger = on_change, larger
        self._fills: list[tuple[QPainterPath, QColor]] = []
        self._strokes: list[tuple[QPainterPath, str, float, bool]] = []
        self._dots: list[tuple[QPainterPath, str]] = []
        self._texts: list[tuple[QPointF, QPointF, str, str, bool, bool, bool, bool]] = []
        self.labels: dict[Square, str] = {}  # The last one written on each square.
        self.shaded: dict[str, set[Square]] = {}  # By colour.
        self.bounds = QRectF()  # Without the width of lines and labels, which `overhang` allows for.

    def clear(self) -> None:
        if self._fills or self._strokes or self._texts or self._dots:
            self._dots = []
            self._fills, self._strokes, self._texts, self.labels, self.shaded = [], [], [], {}, {}
            self.bounds = QRectF()
            self._on_change()

    def shade(
        self, squares: Iterable[Square], colour: str, alpha: int = 70, edge: float = 2, dashed: bool = False
    ) -> None:
        if inside := frozenset(squares):
            self.shaded.setdefault(colour, set()).update(inside)
            if alpha:
                self._fills.append((_region(inside), faded(colour, alpha)))
            if edge:
                self._strokes.append((_border(inside), colour, edge, dashed))
            self._extend_bounds((_region if alpha else _border)(inside).controlPointRect())

    def dots(self, squares: Iterable[Square], colour: str, radius: float) -> None:
        """Marks squares with rimmed discs, which show on any ground as a tint does not."""
        path = QPainterPath()
        for square in squares:
            self.shaded.setdefault(colour, set()).add(square)
            path.addEllipse(cell_rect(square).center(), radius * CELL, radius * CELL)
        self._dots.append((path, colour))
        self._extend_bounds(path.controlPointRect())

    def line(self, points: Sequence[Point], colour: str, dashed: bool = False, width: float = 3) -> None:
        path = QPainterPath()
        path.addPolygon(QPolygonF([scene_point(point) for point in points]))
        self._strokes.append((path, colour, width, dashed))
        self._extend_bounds(path.controlPointRect())

    def label(
        self,
        square: Square,
        text: str,
        colour: str = INK,
        *,
        size: int = 1,
        low: float = 0,
        left: float = 0,
        small: bool = False,
        always: bool = False,
        apart: bool = False,
        hung: bool = False,
    ) -> None:
        """Writes text in the middle of a footprint, or so many squares `low` and `left` of that.

        A small one is left out when the squares are too small for it, unless `always`. One that is
        `apart` moves down until it covers no other such label. One that is `hung` hangs from the top
        edge, clear of a token's number and health.
        """
        # The shift is kept apart, as it is across and down the screen however the map is turned.
        middle, shift = cell_rect(square, size).center(), QPointF(-left, low - hung * size / 2)
        at = middle + shift * CELL
        self._texts.append((middle, shift, text, colour, small, always, apart, hung))
        self.labels[square] = text
        self._extend_bounds(QRectF(at, at))

    def _extend_bounds(self, rect: QRectF) -> None:
        self.bounds |= rect.adjusted(-1, -1, 1, 1)  # A union would ignore a bare point.
        self._on_change()

    def draw_fills(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for path, fill in self._fills:
            painter.fillPath(path, fill)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for path, colour in self._dots:
            painter.fillPath(path, QColor(colour))
            painter.strokePath(path, screen_pen(PAPER, max(1, cell_pixels(painter) / 30)))

    def draw_lines(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scale = max(1, cell_pixels(painter) / 60) * self._larger
        for path, colour, width, dashed in self._strokes:
            style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
            painter.strokePath(path, screen_pen(faded(INK, 150), (width + 1.5) * scale))
            painter.strokePath(path, screen_pen(colour, width * scale, style))

    def draw_labels(self, painter: QPainter) -> None:
        cell, transform = cell_pixels(painter), painter.worldTransform()
        ratio = painter.device().devicePixelRatioF()
        painter.save()
        painter.setWorldMatrixEnabled(False)
        taken: list[QRectF] = []
        for middle, shift, text, colour, small, always, apart, hung in self._texts:
            if always or not small or cell >= SMALL_LABEL_CELL:
                pixels = max(9, min(20, cell / 4.2)) if small else _font_size(cell)
                pixmap = _label_pixmap(text, colour, round(pixels * self._larger), small, ratio)
                size = pixmap.deviceIndependentSize()
                rise = max(2, size.height() - cell / 2) if hung else size.height() / 2
                corner = transform.map(middle) + shift * cell - QPointF(size.width() / 2, rise)
                box = QRectF(corner.toPoint(), size)
                if apart:
                    while any(box.intersects(each) for each in taken):
                        box.translate(0, size.height())
                    taken.append(box)
                painter.drawPixmap(box.topLeft(), pixmap)
        painter.restore()


def _font_size(cell: float) -> float:
    return max(10, min(LARGEST_FONT, cell / 3.4))


def overhang(cell: float) -> QMargins:
    """How many pixels a label or a line may reach beyond an overlay's bounds."""
    tall = ceil(_font_size(cell))
    wide = tall * (LONGEST_LABEL // 2 + 1)
    return QMargins(wide, tall, wide, 2 * tall)


@lru_cache(maxsize=512)
def _label_pixmap(text: str, colour: str, pixels: int, small: bool, ratio: float) -> QPixmap:
    font = pixel_font(pixels, bold=not small)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, pixels * LONGEST_LABEL)
    tall = round(pixels * 1.35)
    wide = max(tall, metrics.horizontalAdvance(text) + pixels // (3 if small else 2))
    pixmap = blank_pixmap(QSize(wide, tall), ratio)
    with QPainter(pixmap) as painter:
        box = QRectF(0.5, 0.5, wide - 1, tall - 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen if small else faded(PAPER if colour == INK else INK, 150))
        painter.setBrush(faded(colour, 170 if small and colour == INK else 240))
        painter.drawRoundedRect(box, tall / 3, tall / 3)
        painter.setFont(font)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.setPen(QColor(INK if QColor(colour).lightness() > 150 else PAPER))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return pixmap
