"""The picture on a card: an emblem of what it does, beside the squares of its area."""

from functools import partial

from tdgs_desktop.printing.cards.contents import TARGET, PrintedCard
from tdgs_desktop.printing.emblems import draw_emblem
from tdgs_desktop.printing.layout.strips import PAPER, Box, Drawing, Placed, Rule, Strip, tint_of
from tdgs_desktop.rules.grid.areas import parse_area

SMALLEST_ART = 28.0
_LARGEST_EMBLEM = 76.0
_SQUARES = (3.0, 13.0)  # The smallest that can be counted, and the largest that looks right.


def card_art(card: PrintedCard, colour: str, width: float, height: float) -> Strip:
    """A panel of this size, with the picture in its middle."""
    room = min(_LARGEST_EMBLEM, height - 10, width / 2 - 12 if card.area else width)
    area = _area(card.area, colour, width / 2 - 10, height - 8) if card.area else ()
    middle = width * (0.27 if area else 0.5)
    items: tuple[Placed, ...] = (
        (0, 0, Box(width, height, "", tint_of(colour))),
        (middle - room / 2, (height - room) / 2, _emblem(card.emblem or "book", colour, room)),
        (width * 0.73, height / 2, Strip(0, area)),
    )
    return Strip(height, items)


def _emblem(key: str, colour: str, side: float) -> Strip:
    if key != TARGET:
        emblem = partial(draw_emblem, key=key, ink=colour, ground=tint_of(colour))
        return Strip(side, ((0, 0, Drawing(emblem, side)),))
    half, weight = side / 2, side / 14
    rings = [
        (half - r, half - r, Box(2 * r, 2 * r, colour, "", r, weight))
        for r in (side * 0.38, side * 0.2, weight / 2)
    ]
    ends = ((0, half, 1, 0), (side, half, -1, 0), (half, 0, 0, 1), (half, side, 0, -1))
    hairs = [
        (x + dx * weight, y + dy * weight, Rule(dx * side / 7, dy * side / 7, colour, weight))
        for x, y, dx, dy in ends
    ]
    return Strip(side, (*rings, *hairs))


def _area(notation: str, colour: str, width: float, height: float) -> tuple[Placed, ...]:
    """The squares of an area, around (0, 0). The dark one is where it starts."""
    squares = parse_area(notation).offsets() | {(0, 0)}
    west, north = min(x for x, _ in squares), min(y for _, y in squares)
    across, down = max(x for x, _ in squares) - west + 1, max(y for _, y in squares) - north + 1
    side = min(_SQUARES[1], width / across, height / down)
    if side < _SQUARES[0]:
        return ()
    return tuple(
        (
            (x - west - across / 2) * side,
            (y - north - down / 2) * side,
            Box(side, side, colour, PAPER if x or y else colour, 0, 0.5),
        )
        for x, y in sorted(squares)
    )
