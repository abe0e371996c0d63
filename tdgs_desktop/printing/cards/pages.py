"""Cards, nine to a page, that slip into the sleeves made for playing cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdgs_desktop.printing.cards.art import SMALLEST_ART, card_art
from tdgs_desktop.printing.cards.contents import CardKind, PrintedCard
from tdgs_desktop.printing.layout.flow import PageFlow, PrintedPage, fitting, short_name
from tdgs_desktop.printing.layout.parts import ticks, ticks_width, tiles
from tdgs_desktop.printing.layout.strips import (
    PAPER,
    RULE,
    Box,
    Outline,
    Placed,
    Rule,
    Strip,
    beside,
    height_of,
    kept_together,
    stack,
)
from tdgs_desktop.printing.layout.text import (
    FLAVOUR,
    PLAIN,
    SMALL,
    STRONG,
    TITLE,
    fitted,
    mixed,
)
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.core.time import Timing

WIDTH, HEIGHT = 174.0, 234.0  # Three by three fit on either paper.
_FRAME = 5.0
_PADDING = 11.0
_INNER = WIDTH - 2 * _PADDING
_FOOT = 15.0
_SIZES = (9.2, 8.4, 7.8, 7.3, 6.8)
_MOST_USES = 5
_HALF_SWORD = ((7, 0), (9, 2.5), (9, 8), (12, 8), (12, 10), (8, 10), (8, 14))
_SWORD = (*_HALF_SWORD, *((14 - x, y) for x, y in reversed(_HALF_SWORD)))
# Each kind has a shape as well as a colour, for printers that have only grey.
_LOOKS: dict[Timing | CardKind, tuple[str, tuple[tuple[float, float], ...]]] = {
    Timing.ACTION: ("#a3261f", ((2, 0), (14, 7), (2, 14))),
    Timing.INSTANT: ("#a35a00", ((9, 0), (2, 8), (6.5, 8), (5, 14), (12, 5.5), (7.5, 5.5))),
    Timing.INTERRUPT: ("#5f35a0", ((1, 0.5), (13, 0.5), (13, 8.5), (7, 14), (1, 8.5))),
    Timing.FREE: ("#23703a", ((7, 0), (9, 5), (14, 7), (9, 9), (7, 14), (5, 9), (0, 7), (5, 5))),
    Timing.PASSIVE: ("#4d5866", ((0, 4.5), (14, 4.5), (14, 9.5), (0, 9.5))),
    CardKind.WEAPON: ("#1d4f8c", _SWORD),
    CardKind.ITEM: ("#0f6b6b", ((4.5, 0), (9.5, 0), (8.5, 5), (13, 14), (1, 14), (5.5, 5))),
    CardKind.CONDITION: ("#8c2a6b", ((7, 0), (14, 7), (7, 14), (0, 7))),
}  # fmt: skip


def card_pages(cards: Sequence[Strip], paper: Paper, footer_text: str) -> list[PrintedPage]:
    if not cards:
        return []
    flow = PageFlow(paper, "", footer_text)
    left = (flow.width - 3 * WIDTH) / 2
    for first in range(0, len(cards), 3):
        if flow.room < HEIGHT:
            flow.turn_page()
        flow.put(beside(*((left + n * WIDTH, card) for n, card in enumerate(cards[first : first + 3]))))
    return flow.pages()


def cards_of(card: PrintedCard) -> Iterator[Strip]:
    """A card, with a picture in any spare room. Long text is set smaller, and then runs on to more cards."""
    colour = _LOOKS[card.kind][0]
    head = _head(card)
    figures = stack([tiles(card.tiles, _INNER, 12.5, colour), Strip(3)] if card.tiles else [])
    top = head.height + 5
    room = HEIGHT - top - _FRAME - _FOOT - 3
    parts = _parts(card, colour, room - figures.height)
    for number, part in enumerate(parts, 1):
        spare = room - figures.height - part.height - 2
        art = [card_art(card, colour, _INNER, spare), Strip(2)] if spare >= SMALLEST_ART else []
        count = f"card {number} of {len(parts)}" if len(parts) > 1 else ""
        items: tuple[Placed, ...] = (
            (0, 0, Box(WIDTH, HEIGHT, RULE, radius=0, weight=0.3)),  # Where to cut.
            (_FRAME, _FRAME, Box(WIDTH - 2 * _FRAME, HEIGHT - 2 * _FRAME, colour, radius=6, weight=1.6)),
            (0, 0, head),
            (_PADDING, top, stack([figures, *art, part])),
            (_PADDING, HEIGHT - _FRAME - _FOOT, _foot(card, count, card.uses if number == 1 else 0)),
        )
        yield Strip(HEIGHT, items)


def _parts(card: PrintedCard, colour: str, room: float) -> list[Strip]:
    """The text of each card that is needed. The type is the largest that leaves room for a picture."""
    for size in _SIZES:
        body = _body(card, colour, size)
        if height_of(body) <= room - (SMALLEST_ART + 4) * (size in _SIZES[:2]):
            return [stack(body)]
    body, parts, start = _body(card, colour, _SIZES[2]), [], 0
    while start < len(body):
        end = fitting(body, start, room, force=True)
        parts.append(stack(body[start:end]))
        start = end
    return parts


def _head(card: PrintedCard) -> Strip:
    colour, shape = _LOOKS[card.kind]
    room, width = _INNER - 19, WIDTH - 2 * _FRAME
    name = fitted(
        short_name(card.title, 120), replace(TITLE, size=12.5, colour=PAPER, leading=1.12), room, 22
    )
    light = replace(PLAIN, size=7.2, colour=PAPER)
    when = mixed(
        [(card.kind.upper(), replace(light, bold=True)), (f" · {card.when}" * bool(card.when), light)], room
    )
    words = stack([Strip(4), name, *when, Strip(3)])
    items: tuple[Placed, ...] = (
        (_FRAME, _FRAME, Box(width, words.height, "", colour, radius=6)),
        (_FRAME, _FRAME + 8, Box(width, words.height - 8, "", colour, radius=0)),
        (_PADDING, _FRAME + words.height / 2 - 7, Outline(shape, "", PAPER)),
        (_PADDING + 19, _FRAME, words),
    )
    return Strip(_FRAME + words.height, items)


def _body(card: PrintedCard, colour: str, size: float) -> list[Strip]:
    plain, strong = (replace(each, size=size, leading=1.27) for each in (PLAIN, STRONG))
    paragraphs = [[(f"{lead} " * bool(lead), strong), (words, plain)] for lead, words in card.paragraphs]
    paragraphs += (
        [(f"{name}: ", replace(strong, colour=colour)), (words, plain)] for name, words in card.conditions
    )
    paragraphs.append([(card.flavour, replace(FLAVOUR, size=size - 0.6, leading=1.27))])
    strips = []
    for each in filter(None, (mixed(spans, _INNER) for spans in paragraphs)):
        strips += kept_together([Strip(2.5), *each]) if len(each) < 8 else [Strip(2.5), *each]
    return strips


def _foot(card: PrintedCard, count: str, uses: int) -> Strip:
    """Whose it is, by name and colour, and a box for each use."""
    boxes = uses if uses <= _MOST_USES else 0
    left, right = 8 * bool(card.holder), ticks_width(boxes) + 4 if boxes else 0
    names = card.holder.name.split() if card.holder else []
    words = " · ".join(filter(None, (short_name("".join(names[:1]), 16), card.caption, count)))
    room = _INNER - left - right
    text = fitted(words, replace(SMALL, size=6.8, leading=1.05), room, 8)
    items: list[Placed] = [(0, 0, Rule(_INNER)), (left, 6.5 - text.height / 2, text)]
    if card.holder:
        items.append((0, 3.8, Box(5.5, 5.5, "", card.holder.colour, radius=2.75)))
    return Strip(_FOOT, (*items, (_INNER - right + 4, 2.8, ticks(boxes, _MOST_USES))))
