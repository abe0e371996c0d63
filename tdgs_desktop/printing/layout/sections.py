"""Several lists that share one column of a page, and send on what does not fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tdgs_desktop.printing.layout.flow import SECTION_GAP
from tdgs_desktop.printing.layout.parts import Column, column_titles, heading, writing_lines
from tdgs_desktop.printing.layout.strips import Strip, beside, height_of, stack

Item = Callable[[float], list[Strip]]  # Laid out only once the width is known.
_GAP = 10.0


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    items: Sequence[Item]
    columns: Sequence[Column] = ()  # Their titles go above the items.
    aside: str = ""
    across: int = 1  # Items side by side.
    share: int = 1  # Its claim when there is not room for all. With 0 it gets only what is spare.

    def head(self, width: float) -> list[Strip]:
        return [column_titles(self.columns, width)] if self.columns else []

    def top(self, width: float) -> list[Strip]:
        return [Strip(SECTION_GAP), heading(self.title, width, self.aside), *self.head(width)]

    def row(self, number: int, width: float) -> Strip | None:
        step = (width + _GAP) / self.across
        first = number * self.across
        cells = [stack(item(step - _GAP)) for item in self.items[first : first + self.across]]
        if not cells:
            return None
        tallest = max(cell.height for cell in cells)
        return beside(*((n * step, stack([Strip(tallest - x.height), x])) for n, x in enumerate(cells)))


def share_column(sections: Sequence[Section], width: float, room: float) -> tuple[Strip, list[Section]]:
    """Fits sections in one column, and returns it and the overflow. No long list crowds out a short one."""
    needed = {each: list[Strip]() for each in sections if each.items and each.share}
    room -= sum(height_of(each.top(width)) for each in needed)
    room = _take_rows(needed, width, room)
    left_over = {
        each: replace(each, items=rest)
        for each, rows in needed.items()
        if (rest := each.items[len(rows) * each.across :])
    }
    strips = []
    for each in sections:
        if each in needed:
            strips += [
                *(replace(each, aside="more overleaf") if each in left_over else each).top(width),
                *needed[each],
            ]
        elif spare := _in_spare_room(each, width, room):
            strips += spare
            room -= height_of(spare)
        else:
            continue
        if each is sections[-1]:
            strips += writing_lines(width, room)
    return stack(strips), list(left_over.values())


def _take_rows(taken: dict[Section, list[Strip]], width: float, room: float) -> float:
    """Gives each next row to the section that has least for its share. Returns the room left."""
    wanting = list(taken)
    while wanting:
        section = min(wanting, key=lambda each: height_of(taken[each]) / each.share)
        row = section.row(len(taken[section]), width)
        if row is None or row.height > room:
            wanting.remove(section)
        else:
            taken[section].append(row)
            room -= row.height
    return room


def _in_spare_room(section: Section, width: float, room: float) -> list[Strip]:
    top, rows = section.top(width), list[Strip]()
    _take_rows({replace(section, share=1): rows}, width, room - height_of(top))
    return [*top, *rows] if rows else []
