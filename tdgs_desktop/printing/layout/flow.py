"""Flows strips into columns and pages, under a running header and over a page number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tdgs_desktop.printing.layout.marks import Bookmark
from tdgs_desktop.printing.layout.parts import WRITING_LINE, heading, writing_room
from tdgs_desktop.printing.layout.strips import INK, Rule, Strip, beside, height_of, stack
from tdgs_desktop.printing.layout.text import RIGHT, SMALL, TITLE, block, fitted, unusual_letters
from tdgs_desktop.printing.paper import Paper, PhonePage
from tdgs_desktop.rules.core.words import shortened

GUTTER = 16.0
SECTION_GAP = 10.0
_FOOTER = 14.0
_LONGEST_NAME = 240


@dataclass(frozen=True)
class PrintedPage:
    paper: Paper | PhonePage
    content: Strip
    entity_id: str = ""  # Whose its form fields are.

    @cached_property
    def letters(self) -> set[str]:
        return unusual_letters(self.content.leaves())


def short_name(name: str, most: int = _LONGEST_NAME) -> str:
    """A name on one line, shortened only if it would crowd out the page that it heads."""
    return shortened(" ".join(name.split()), most)


class PageFlow:
    """The pages about one subject, which are numbered together."""

    def __init__(
        self, paper: Paper | PhonePage, subject: str, footer_text: str, *, headed: bool = True
    ) -> None:
        """Without `headed`, the first page is left to name its subject in its own way."""
        self._paper, self._footer_text = paper, short_name(footer_text, 80)
        self.width = paper.points[0] - 2 * paper.margin
        size = 9 if isinstance(paper, PhonePage) else 13
        name = fitted(short_name(subject), TITLE.sized(size), self.width, 24)
        self._header = stack([name, Strip(4, ((0, 3, Rule(self.width, colour=INK, weight=0.7)),))])
        if not subject:
            self._header = Strip(0)
        self._pages: list[list[Strip]] = [[self._header] if headed else []]

    @property
    def room(self) -> float:
        return self._paper.points[1] - 2 * self._paper.margin - _FOOTER - height_of(self._pages[-1])

    def column_width(self, columns: int) -> float:
        return (self.width - GUTTER * (columns - 1)) / columns

    def put(self, *strips: Strip) -> None:
        self._pages[-1] += strips

    def turn_page(self) -> None:
        self._pages.append([self._header])

    def add_columns(
        self,
        title: str,
        strips: Sequence[Strip],
        columns: int = 2,
        head: Sequence[Strip] = (),
        aside: str = "",
    ) -> None:
        """Flows strips into balanced columns. Each column repeats `head`, and each page the title."""
        start = 0
        while start < len(strips):
            top = [Strip(SECTION_GAP)]
            if title:
                top += [Bookmark(title, 1).strip] * (isinstance(self._paper, PhonePage) and not start)
                top += [heading(f"{title}, continued" if start else title, self.width, aside), Strip(2)]
            room = self.room - height_of(top) - height_of(head)
            fresh = len(self._pages[-1]) == 1 and self._pages[-1][0] is self._header
            ends = _breaks(strips, start, columns, room, force=fresh)
            if ends[-1] == len(strips) and not (fresh and _is_cut(strips, ends)):
                ends = _levelled(strips, start, columns, room)
            if ends[-1] > start:
                step = self.column_width(columns) + GUTTER
                spans = enumerate(zip([start, *ends], ends, strict=False))
                parts = [(n * step, stack([*head, *_trimmed(strips[a:b])])) for n, (a, b) in spans if b > a]
                self.put(*top, beside(*parts))
            if (start := ends[-1]) < len(strips):
                self.turn_page()

    def fill_with_lines(self, title: str) -> None:
        """Fills the rest of the page with lines to write on."""
        top = [Strip(SECTION_GAP), heading(title, self.width)]
        if (room := self.room - height_of(top)) > 3 * WRITING_LINE:
            self.put(*top, writing_room(title, self.width, room))

    def pages(self, entity_id: str = "") -> list[PrintedPage]:
        height, margin, made = self._paper.points[1], self._paper.margin, []
        for number, strips in enumerate(self._pages, 1):
            footer = beside(
                (0, fitted(self._footer_text, SMALL, self.width - 70, 10)),
                (0, block(f"Page {number} of {len(self._pages)}", SMALL, self.width, RIGHT)),
            )
            items = ((margin, margin, stack(strips)), (margin, height - margin - 6, footer))
            made.append(PrintedPage(self._paper, Strip(height, items), entity_id))
        return made


def fitting(strips: Sequence[Strip], start: int, room: float, *, force: bool) -> int:
    """Where a column that starts at `start` ends. With `force`, strips kept together part if they must."""
    end, best, used = start, start, 0.0
    while end < len(strips) and (used := used + strips[end].height) <= room + 0.01:
        end += 1
        if end == len(strips) or not strips[end - 1].keep:
            best = end
    return min(len(strips), max(end, start + 1)) if force and best == start else best


def _breaks(strips: Sequence[Strip], start: int, columns: int, room: float, *, force: bool) -> list[int]:
    return [start := fitting(strips, start, room, force=force) for _ in range(columns)]


def _is_cut(strips: Sequence[Strip], ends: list[int]) -> bool:
    return any(end < len(strips) and strips[end - 1].keep for end in ends)


def _levelled(strips: Sequence[Strip], start: int, columns: int, room: float) -> list[int]:
    low, high = 0.0, room
    while high - low > 1:
        middle = (low + high) / 2
        fits = _breaks(strips, start, columns, middle, force=False)[-1] == len(strips)
        low, high = (low, middle) if fits else (middle, high)
    return _breaks(strips, start, columns, high, force=True)


def _trimmed(strips: Sequence[Strip]) -> list[Strip]:
    """Drops the gap between two entries if it falls at the top of a column."""
    return [each if number or each.items else replace(each, height=0) for number, each in enumerate(strips)]
