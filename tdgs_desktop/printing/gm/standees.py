"""Fold-up figures, each with a base as wide as the creature is on a map of inch squares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdgs_desktop.printing.gm.map_tiles import INCH, Turned, badge
from tdgs_desktop.printing.gm.pictures import RoundPictures
from tdgs_desktop.printing.layout.flow import short_name
from tdgs_desktop.printing.layout.strips import INK, MUTED, PAPER, Box, Placed, Rule, Strip
from tdgs_desktop.printing.layout.text import CENTRE, STRONG, fitted
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.core.words import name_and_number
from tdgs_desktop.rules.sheet.looks import Look

_TALLEST = 620.0  # Unfolded, so that it fits a page under a heading.


def standee_rows(
    figures: Sequence[tuple[Look, Size]], width: float, pictures: RoundPictures
) -> Iterator[Strip]:
    """The standees edge to edge, so that one cut parts two. Small ones are stacked beside a large one."""
    row: list[Placed] = []
    x = y = tall = last = 0.0
    for look, size in sorted(figures, key=lambda each: -each[1].squares):
        wide = INCH * size.squares
        made = _standee(look, wide, pictures)
        if y + made.height > tall:
            x, y = x + last, 0
        if x + wide > width:
            yield from (Strip(tall, tuple(row)), Strip(6))
            row, x, y, tall = [], 0, 0, 0
        row.append((x, y, made))
        last = max(last, wide) if y else wide
        y, tall = y + made.height, max(tall, made.height)
    if row:
        yield Strip(tall, tuple(row))


def _standee(look: Look, width: float, pictures: RoundPictures) -> Strip:
    """From the top: half of the base, the back upside down, the front, and the other half of the base."""
    flap, tall = width / 2, min(1.25 * width, (_TALLEST - width) / 2)
    face, height = _face(look, width, tall, pictures), 2 * (flap + tall)
    folds = (
        (x, y, Rule(2, colour=MUTED))
        for y in (flap, flap + tall, height - flap)
        for x in range(1, int(width), 4)
    )
    items: tuple[Placed, ...] = (
        (width, flap + tall, Turned(face, 180)),
        (0, flap + tall, face),
        *folds,
        (0, 0, Box(width, height, INK, radius=0, weight=0.5)),
    )
    return Strip(height, items)


def _face(look: Look, width: float, height: float, pictures: RoundPictures) -> Strip:
    (name, number), band = name_and_number(look.name), 0.2 * height
    side = min(0.88 * width, height - band - 8)
    style = replace(STRONG, size=band * 0.5, colour=PAPER, leading=1.1)
    words = fitted(short_name(name, 34), style, width - 4, band - 3, CENTRE)
    items: list[Placed] = [
        ((width - side) / 2, (height - band - side) / 2, pictures.of(look, side)),
        (0, height - band - 1, Box(width, band, "", look.colour, radius=0)),
        (2, height - 1 - (band + words.height) / 2, words),
    ]
    if number:
        size = 0.24 * height
        items.append(
            (
                width - size * (0.4 + 0.21 * len(number)),
                height - band - size * 0.65,
                badge(number, size, PAPER, INK),
            )
        )
    return Strip(height, tuple(items))
