"""Headings, table rows, tick boxes and ruled lines, in the look that all our pages share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest

from PySide6.QtCore import Qt

from tdgs_desktop.printing.layout.strips import (
    ACCENT,
    INK,
    SHADE,
    Box,
    Placed,
    Rule,
    Strip,
    beside,
    height_of,
    stack,
)
from tdgs_desktop.printing.layout.text import CAPTION, HEADING, LEFT, PLAIN, RIGHT, SMALL, Style, block, lines

TICK = 7.6
WRITING_LINE = 16.0  # Room for a pencil.
_TICK_GAP = 1.4
_GROUP_GAP = 3.6
_CELL_GAP = 4.0
_TALLEST_WHOLE = 130.0


@dataclass(frozen=True)
class Column:
    title: str
    share: float
    style: Style = PLAIN
    align: Qt.AlignmentFlag = LEFT


def heading(title: str, width: float, aside: str = "") -> Strip:
    words = beside(
        (0, block(title, HEADING, width)), (0, stack([Strip(3), block(aside, SMALL, width, RIGHT)]))
    )
    rule = Strip(3, ((0, 0.6, Rule(width, colour=ACCENT, weight=1.1)),))
    return Strip(words.height + rule.height, ((0, 0, words), (0, words.height, rule)), keep=True)


def column_titles(columns: Sequence[Column], width: float) -> Strip:
    cells = [
        (x, block(column.title.upper(), CAPTION, room, column.align))
        for column, (x, room) in zip(columns, _places(columns, width), strict=True)
    ]
    return stack([Strip(1), beside(*cells)])


def table_row(
    columns: Sequence[Column], cells: Sequence[str], width: float, note: str = "", padding: float = 1.8
) -> list[Strip]:
    """A row of a table. It is one strip, unless so tall that it may have to run on to another column."""
    places = _places(columns, width)
    line = max(column.style.size * column.style.leading for column in columns)
    texts = [
        lines(cell, replace(column.style, leading=line / column.style.size), room, column.align)
        for cell, column, (_, room) in zip(cells, columns, places, strict=True)
    ]
    if not any(texts):
        return [writing_line(width)]
    lefts = [x for x, _ in places]
    rest = [*lines(note, SMALL, width), Strip(padding, ((0, padding, Rule(width)),))]
    whole = [Strip(padding), beside(*zip(lefts, map(stack, texts), strict=True)), *rest]
    if height_of(whole) <= _TALLEST_WHOLE:
        return [stack(whole)]
    across = zip_longest(*texts, fillvalue=Strip(0))
    return [Strip(padding), *(beside(*zip(lefts, each, strict=True)) for each in across), *rest]


def writing_line(width: float) -> Strip:
    return Strip(WRITING_LINE, ((0, WRITING_LINE, Rule(width)),))


def writing_lines(width: float, room: float) -> list[Strip]:
    return [writing_line(width)] * int(room // WRITING_LINE)


def ticks_width(count: int) -> float:
    return _tick_left(count - 1) + TICK


def ticks(count: int, per_row: int, crossed: range = range(0), shaded: int = 0) -> Strip:
    """Boxes in groups of five. The first `shaded` are grey."""
    items: list[Placed] = []
    pitch = TICK + 2.4
    for number in range(count):
        x, y = _tick_left(number % per_row), number // per_row * pitch
        items.append((x, y, Box(TICK, TICK, fill=SHADE if number < shaded else "", radius=0.8, weight=0.55)))
        if number in crossed:
            items += [(x, y, Rule(TICK, TICK, INK, 0.6)), (x + TICK, y, Rule(-TICK, TICK, INK, 0.6))]
    return Strip(-(-count // per_row) * pitch, tuple(items))


def _tick_left(number: int) -> float:
    return number * (TICK + _TICK_GAP) + number // 5 * _GROUP_GAP


def _places(columns: Sequence[Column], width: float) -> list[tuple[float, float]]:
    """The left edge and the width of each column."""
    unit = (width - _CELL_GAP * (len(columns) - 1)) / sum(column.share for column in columns)
    widths = [column.share * unit for column in columns]
    return list(zip(accumulate((each + _CELL_GAP for each in widths), initial=0.0), widths, strict=False))
