"""What fills the spare room on a card: the ability's area, or the icon of its kind."""

from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.printing.ability_text import AbilityText
from tdgs_desktop.printing.layout.strips import ACCENT, SHADE, TINT, Box, Placed, Strip
from tdgs_desktop.rules.grid.areas import parse_area

_SMALLEST = 30.0
_LARGEST_ICON = 52.0
_SQUARES = (3.0, 11.0)  # The smallest that can be counted, and the largest that looks right.


@dataclass(frozen=True)
class _Icon:
    name: str
    side: float

    def paint(self, painter: QPainter) -> None:
        drawing = (RESOURCES / "icons" / f"{self.name}.svg").read_bytes()
        renderer = QSvgRenderer(QByteArray(drawing.replace(b"currentColor", SHADE.encode())))
        renderer.render(painter, QRectF(0, 0, self.side, self.side))


def card_art(text: AbilityText, width: float, height: float) -> Strip:
    """The drawing for a card, centred in the room given."""
    if height < _SMALLEST:
        return Strip(0)
    if text.area and (items := _area(text.area, width, height)):
        return Strip(height, items)
    side = min(_LARGEST_ICON, height)
    return Strip(height, (((width - side) / 2, (height - side) / 2, _Icon(text.icon, side)),))


def _area(notation: str, width: float, height: float) -> tuple[Placed, ...]:
    """The squares of an area. The dark one is where it starts."""
    squares = parse_area(notation).offsets() | {(0, 0)}
    west, north = min(x for x, _ in squares), min(y for _, y in squares)
    across, down = max(x for x, _ in squares) - west + 1, max(y for _, y in squares) - north + 1
    side = min(_SQUARES[1], width / across, height / down)
    if side < _SQUARES[0]:
        return ()
    left, top = (width - across * side) / 2, (height - down * side) / 2
    return tuple(
        (
            left + (x - west) * side,
            top + (y - north) * side,
            Box(side, side, ACCENT, TINT if x or y else ACCENT, 0, 0.4),
        )
        for x, y in sorted(squares)
    )
