"""A map on paper: a part of it at any scale, and the whole at one inch a square, tiled over sheets."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from tdgs_desktop.printing.layout.flow import PrintedPage
from tdgs_desktop.printing.layout.strips import INK, PAPER, Box, Drawable, Placed, Strip, beside
from tdgs_desktop.printing.layout.text import RIGHT, SMALL, STRONG, block, figure, fitted
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.core.squares import Square, square_name
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.views.thing_marks import ThingMark

INCH = 72.0
OVERLAP = 0.25  # Squares, along the east and the south of a sheet.
_PIXELS_A_POINT = 2
_SMALLEST_GRID = 14.0
_HEAD = 14.0

# Given some squares and the pixels to one, their picture. The window's own drawing of a map provides it.
MapImage = Callable[[QRectF, float], QImage]
# Given a map, its marks, and the squares that must not show.
MapDrawer = Callable[[Board, Sequence[ThingMark], Collection[Square]], MapImage]


class Tiling(NamedTuple):
    area: QRect
    tiles: list[QRect]  # In squares, without their overlaps.
    turned: bool


@dataclass(frozen=True)
class MapPart:
    """Some squares of a map, under an exact grid. Its pixels are made only as it is painted."""

    image: MapImage
    squares: QRectF
    side: float  # Of a square.

    def paint(self, painter: QPainter) -> None:
        squares, side = self.squares, self.side
        box = QRectF(0, 0, squares.width() * side, squares.height() * side)
        painter.setBrush(QColor(INK))  # In a PDF, a picture is as transparent as the brush.
        painter.drawImage(box, self.image(squares, side * _PIXELS_A_POINT * (1 if side == INCH else 1.5)))
        if side >= _SMALLEST_GRID:
            lines = [QLineF(n * side, 0, n * side, box.height()) for n in range(floor(squares.width()) + 1)]
            lines += (QLineF(0, n * side, box.width(), n * side) for n in range(floor(squares.height()) + 1))
            # Dark in a pale edging, so that it shows on any picture.
            for colour, weight in (("#70ffffff", 1.8), ("#b0000000", 0.8)):
                painter.setPen(QPen(QColor(colour), weight * (side / INCH) ** 0.7))
                for line in lines:
                    painter.drawLine(line)


@dataclass(frozen=True)
class Turned:
    """A drawing, turned clockwise about its corner."""

    item: Drawable
    degrees: float

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.rotate(self.degrees)
        self.item.paint(painter)
        painter.restore()


def bounds_of(squares: Collection[Square]) -> QRect:
    xs, ys = zip(*squares, strict=True)
    return QRect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def tiling(area: QRect, paper: Paper, wanted: Collection[Square] = ()) -> Tiling:
    """The fewest sheets for an area, each with about as many squares; or only for its `wanted` squares."""
    if wanted:
        area &= bounds_of(wanted).adjusted(-1, -1, 1, 1)  # A wall is half in the next square.
    width, height = (side - 2 * paper.margin for side in paper.points)
    across, down = floor(width / INCH - OVERLAP), floor((height - _HEAD) / INCH - OVERLAP)
    upright, turned = (
        [tile for tile in cut if not wanted or any(tile.contains(*each) for each in wanted)]
        for cut in (_cut(area, across, down), _cut(area, down, across))
    )
    return Tiling(area, turned, True) if len(turned) < len(upright) else Tiling(area, upright, False)


def tile_pages(image: MapImage, sheets: Tiling, title: str, paper: Paper) -> Iterator[PrintedPage]:
    area, tiles, turned = sheets
    width = paper.points[0] - 2 * paper.margin
    for number, tile in enumerate(tiles, 1):
        east, south = tile.right() < area.right(), tile.bottom() < area.bottom()
        squares = QRectF(tile).adjusted(0, 0, OVERLAP * east, OVERLAP * south)
        part: Drawable = MapPart(image, squares, INCH)
        wide, tall = squares.width() * INCH, squares.height() * INCH
        strips = [_overlap(tile.width() * INCH, 0, OVERLAP * INCH, tall)] * east
        strips += [_overlap(0, tile.height() * INCH, wide, OVERLAP * INCH)] * south
        part = Strip(tall, ((0, 0, part), *strips))
        span = f"{square_name((tile.left(), tile.top()))} to {square_name((tile.right(), tile.bottom()))}"
        head = beside(
            (0, fitted(f"{title}, sheet {number} of {len(tiles)}", STRONG, width / 2, 12)),
            (
                0,
                block(
                    f"{span} · north is {'to the right' if turned else 'up'} · a square is 1 inch",
                    SMALL,
                    width,
                    RIGHT,
                ),
            ),
        )
        placed: Placed = (tall, _HEAD, Turned(part, 90)) if turned else (0, _HEAD, part)
        page = Strip(paper.points[1], ((paper.margin, paper.margin, Strip(0, ((0, 0, head), placed))),))
        yield PrintedPage(paper, page)


def index_of(image: MapImage, sheets: Tiling, width: float, height: float) -> Strip:
    """The whole map, small, with each sheet's outline and number."""
    area = sheets.area
    side = min(width / area.width(), height / area.height(), INCH / 2)
    items: list[Placed] = [(0, 0, MapPart(image, QRectF(area), side))]
    for number, tile in enumerate(sheets.tiles, 1):
        at = tile.topLeft() - area.topLeft()
        x, y, wide, tall = (each * side for each in (at.x(), at.y(), tile.width(), tile.height()))
        items += [
            (x, y, Box(wide, tall, colour, radius=0, weight=weight))
            for colour, weight in ((PAPER, 2.6), (INK, 1))
        ]
        items.append((x + wide / 2, y + tall / 2, badge(str(number), 16, PAPER, INK)))
    return Strip(area.height() * side, tuple(items))


def badge(text: str, size: float, fill: str, ink: str, *, square: bool = False) -> Strip:
    """A short label on a disc, centred on its place."""
    width = size * max(1, 0.42 * len(text) + 0.3)
    words = figure(text, replace(STRONG, size=size * 0.68, colour=ink), width)
    plate = Box(width, size, ink, fill, size / (6 if square else 2), size / 14)
    return Strip(0, ((-width / 2, -size / 2, plate), (-width / 2, -words.height / 2, words)))


def _overlap(x: float, y: float, width: float, height: float) -> Placed:
    """The strip that the next sheet is laid over. It is paler, to show where that sheet's edge goes."""
    return x, y, Box(width, height, "", "#70ffffff", radius=0)


def _cut(area: QRect, across: int, down: int) -> list[QRect]:
    def spans(start: int, length: int, most: int) -> list[tuple[int, int]]:
        count = ceil(length / most)
        return list(pairwise(start + ceil(n * length / count) for n in range(count + 1)))

    columns, rows = spans(area.x(), area.width(), across), spans(area.y(), area.height(), down)
    return [QRect(x, y, right - x, bottom - y) for y, bottom in rows for x, right in columns]
