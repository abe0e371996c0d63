"""Framed lists that share one column of a page, and send on what does not fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tdgs_desktop.printing.layout.parts import (
    FRAME_HEIGHT,
    FRAME_PADDING,
    WRITING_LINE,
    Column,
    column_titles,
    framed,
    writing_room,
)
from tdgs_desktop.printing.layout.strips import Rule, Strip, beside, height_of, stack

Item = Callable[[float], list[Strip]]  # Laid out only once the width is known.
GAP = 7.0  # Between two frames.
_BETWEEN = 12.0


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    items: Sequence[Item]
    columns: Sequence[Column] = ()  # Their titles go above the items.
    aside: str = ""
    across: int = 1  # Items side by side.
    share: int = 1  # Its claim when there is not room for all. With 0 it gets only what is spare.
    ruled: bool = False  # Between its rows.
    optional: int = 0  # So many of its last items are dropped, and not sent on, if there is no room.
    to_write: float = 0  # The room for writing that the last section keeps, however full the column is.

    def head(self, width: float) -> list[Strip]:
        return [column_titles(self.columns, width)] if self.columns else []

    def strips(self, width: float) -> list[Strip]:
        """Its items one under another, to flow across pages."""
        rule = [Strip(0, ((0, 0, Rule(width)),))] * self.ruled
        rows = (item(width) for item in self.items)
        return [strip for row in rows if row for strip in (*row[:-1], stack([row[-1], *rule]))]

    def row(self, number: int, width: float) -> Strip | None:
        step = (width + _BETWEEN) / self.across
        first = number * self.across
        cells = [stack(item(step - _BETWEEN)) for item in self.items[first : first + self.across]]
        if not cells:
            return None
        rule = Strip(0, ((0, 0, Rule(step - _BETWEEN)),) * (self.ruled and number > 0))
        return beside(*((n * step, stack([rule, cell])) for n, cell in enumerate(cells)))


def share_column(
    sections: Sequence[Section], width: float, room: float, *, fill: bool = True
) -> tuple[Strip, list[Section]]:
    """Fits sections in one column, and returns it and the overflow. No long list crowds out a short one.

    To `fill` the column, the last frame takes the room that is left, with lines to write on.
    """
    inner = width - 2 * FRAME_PADDING
    rows = {each: list[Strip]() for each in sections if each.items and each.share}
    room -= sum(GAP + FRAME_HEIGHT + each.to_write + height_of(each.head(inner)) for each in rows)
    room = _take_rows(rows, inner, room)
    left_over = {
        each: replace(each, items=rest)
        for each, taken in rows.items()
        if (rest := each.items[len(taken) * each.across : len(each.items) - each.optional])
    }
    for each in (each for each in sections if not each.share):
        spare: list[Strip] = []
        left = _take_rows({replace(each, share=1): spare}, inner, room - GAP - FRAME_HEIGHT)
        if spare:
            rows[each], room = spare, left
    strips, shown = [], [each for each in sections if each in rows]
    for each in shown:
        body = [*each.head(inner), *rows[each]]
        if fill and each is shown[-1]:
            room += each.to_write
            body.append(writing_room(each.title, inner, room) if room > WRITING_LINE else Strip(room))
        aside = "more overleaf" if each in left_over else each.aside
        strips += [Strip(GAP), framed(each.title, stack(body), width, aside)]
    return stack(strips), list(left_over.values())


def _take_rows(taken: dict[Section, list[Strip]], width: float, room: float) -> float:
    """Gives each next row to the section that has least for its share. Returns the room left."""
    wanting = list(taken)
    while wanting:
        section = min(wanting, key=lambda each: height_of(taken[each]) / each.share)
        row = section.row(len(taken[section]), width)
        if row is None or row.height > room + 0.01:
            wanting.remove(section)
        else:
            taken[section].append(row)
            room -= row.height
    return room
