"""Headings, frames, table rows, tick boxes and ruled lines, in the look that all our pages share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest
from typing import NamedTuple

from PySide6.QtCore import Qt

from tdgs_desktop.printing.layout.marks import FieldKind, FormField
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
    tint_of,
)
from tdgs_desktop.printing.layout.text import (
    CAPTION,
    HEADING,
    LEFT,
    PLAIN,
    RIGHT,
    SMALL,
    TITLE,
    Style,
    block,
    figure,
    fitted,
    lines,
)

TICK = 7.6
WRITING_LINE = 16.0  # Room for a pencil.
FRAME_PADDING = 6.0
FRAME_HEIGHT = 19.0  # What a frame and its title add to a block.
_BAND = 14.5
_TICK_GAP = 1.4
_GROUP_GAP = 3.6
_CELL_GAP = 4.0
_TALLEST_WHOLE = 130.0
_CROSS = Strip(TICK, ((0, 0, Rule(TICK, TICK, INK, 0.6)), (TICK, 0, Rule(-TICK, TICK, INK, 0.6))))


@dataclass(frozen=True)
class Column:
    title: str
    share: float
    style: Style = PLAIN
    align: Qt.AlignmentFlag = LEFT


class FigureTile(NamedTuple):
    label: str
    value: str = ""
    note: str = ""
    field: str = ""  # The name of its form field, if it is for writing in.


def heading(title: str, width: float, aside: str = "") -> Strip:
    words = beside(
        (0, block(title, HEADING, width)), (0, stack([Strip(3), block(aside, SMALL, width, RIGHT)]))
    )
    rule = Strip(3, ((0, 0.6, Rule(width, colour=ACCENT, weight=1.1)),))
    return Strip(words.height + rule.height, ((0, 0, words), (0, words.height, rule)), keep=True)


def framed(title: str, body: Strip, width: float, aside: str = "") -> Strip:
    """A block in a frame, under its title. The body is laid out for `width` less twice `FRAME_PADDING`."""
    inner, height = width - 2 * FRAME_PADDING, FRAME_HEIGHT + body.height
    items: tuple[Placed, ...] = (
        (0, 0, Box(width, _BAND, "", tint_of(ACCENT), radius=4)),
        (0, _BAND / 2, Box(width, _BAND / 2, "", tint_of(ACCENT), radius=0)),
        (0, 0, Box(width, height, ACCENT, radius=4, weight=0.8)),
        (FRAME_PADDING, 1.2, fitted(title, replace(HEADING, size=9.6, colour=ACCENT), inner, _BAND)),
        (FRAME_PADDING, 2.8, block(aside, SMALL, inner, RIGHT)),
        (FRAME_PADDING, _BAND + 1, body),
    )
    return Strip(height, items)


def tiles(figures: Sequence[FigureTile], width: float, size: float = 18, colour: str = ACCENT) -> Strip:
    """Large figures side by side, each under its label."""
    step = (width + _CELL_GAP) / len(figures)
    room, cells = step - _CELL_GAP, []
    for number, each in enumerate(figures):
        value = figure(each.value, TITLE.sized(size), room - 4)
        if each.field:
            kind = FieldKind.FIGURE
            value = FormField(each.field, kind, room - 4, value.height, each.value, value, size, True).strip
        label, note = figure(each.label.upper(), CAPTION, room - 4), figure(each.note, SMALL, room - 4)
        words = stack([label, value, *([note] if any(x.note for x in figures) else [])])
        height, to_write = words.height + 4, bool(each.field or not each.value)
        frame = Box(room, height, colour, weight=0.9) if to_write else Box(room, height, "", tint_of(colour))
        cells.append((number * step, Strip(height, ((0, 0, frame), (2, 2.5, words)))))
    return beside(*cells)


def column_titles(columns: Sequence[Column], width: float) -> Strip:
    cells = [
        (x, block(column.title.upper(), CAPTION, room, column.align))
        for column, (x, room) in zip(columns, _places(columns, width), strict=True)
    ]
    return stack([Strip(1), beside(*cells)])


def table_row(
    columns: Sequence[Column],
    cells: Sequence[str],
    width: float,
    note: str = "",
    padding: float = 1.8,
    *,
    ruled: bool = True,
) -> list[Strip]:
    """A row of a table. It is one strip, unless so tall that it may have to run on to another column."""
    places = _places(columns, width)
    line = max(column.style.size * column.style.leading for column in columns)
    texts = [
        lines(cell, replace(column.style, leading=line / column.style.size), room, column.align)
        for cell, column, (_, room) in zip(cells, columns, places, strict=True)
    ]
    if not any(texts):
        return [writing_line(width) if ruled else Strip(WRITING_LINE)]
    lefts = [x for x, _ in places]
    rest = [*lines(note, SMALL, width), Strip(padding, ((0, padding, Rule(width)),) * ruled)]
    whole = [Strip(padding), beside(*zip(lefts, map(stack, texts), strict=True)), *rest]
    if height_of(whole) <= _TALLEST_WHOLE:
        return [stack(whole)]
    across = zip_longest(*texts, fillvalue=Strip(0))
    return [Strip(padding), *(beside(*zip(lefts, each, strict=True)) for each in across), *rest]


def writing_line(width: float) -> Strip:
    return Strip(WRITING_LINE, ((0, WRITING_LINE, Rule(width)),))


def writing_lines(width: float, room: float) -> list[Strip]:
    return [writing_line(width)] * int(room // WRITING_LINE)


def writing_room(name: str, width: float, room: float) -> Strip:
    """Lines to write on, which in a fillable PDF give way to a field of this name."""
    ruled = stack(writing_lines(width, room))
    return Strip(room, ((0, 2, FormField(name, FieldKind.TEXT, width, room - 2, printed=ruled)),))


def ticks_width(count: int) -> float:
    return _tick_left(count - 1) + TICK


def ticks(count: int, per_row: int, crossed: range = range(0), shaded: int = 0, field: str = "") -> Strip:
    """Boxes in groups of five. The first `shaded` are grey. With a `field` name, a viewer can tick them."""
    items: list[Placed] = []
    pitch = TICK + 2.4
    for number in range(count):
        x, y = _tick_left(number % per_row), number // per_row * pitch
        items.append((x, y, Box(TICK, TICK, fill=SHADE if number < shaded else "", radius=0.8, weight=0.55)))
        cross = _CROSS if number in crossed else None
        if field:
            name = f"{field} {number + 1}" if count > 1 else field
            items.append((x, y, FormField(name, FieldKind.TICK, TICK, TICK, "x" if cross else "", cross)))
        elif cross:
            items.append((x, y, cross))
    return Strip(-(-count // per_row) * pitch, tuple(items))


def _tick_left(number: int) -> float:
    return number * (TICK + _TICK_GAP) + number // 5 * _GROUP_GAP


def _places(columns: Sequence[Column], width: float) -> list[tuple[float, float]]:
    """The left edge and the width of each column."""
    unit = (width - _CELL_GAP * (len(columns) - 1)) / sum(column.share for column in columns)
    widths = [column.share * unit for column in columns]
    return list(zip(accumulate((each + _CELL_GAP for each in widths), initial=0.0), widths, strict=False))
