"""Ability cards, nine to a page, that slip into the sleeves made for playing cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdgs_desktop.printing.ability_text import AbilityText
from tdgs_desktop.printing.card_art import card_art
from tdgs_desktop.printing.layout.flow import PageFlow, PrintedPage, fitting, one_line
from tdgs_desktop.printing.layout.parts import ticks, ticks_width
from tdgs_desktop.printing.layout.strips import (
    ACCENT,
    RULE,
    TINT,
    Box,
    Placed,
    Rule,
    Strip,
    beside,
    height_of,
    stack,
)
from tdgs_desktop.printing.layout.text import (
    CENTRE,
    FLAVOUR,
    PLAIN,
    SMALL,
    STRONG,
    TITLE,
    fitted,
    lines,
    mixed,
)
from tdgs_desktop.printing.paper import Paper

WIDTH, HEIGHT = 174.0, 234.0  # Three by three fit on either paper.
_FRAME = 5.0
_PADDING = 12.0
_INNER = WIDTH - 2 * _PADDING
_FOOT = 16.0
_SIZES = (9.6, 8.8, 8.0, 7.4, 6.8)
_MOST_USES = 5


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


def cards_of(text: AbilityText) -> Iterator[Strip]:
    """The cards of one ability. Long text is set smaller, and then runs on to further cards."""
    head = _head(text)
    room = HEIGHT - head.height - _FRAME - _FOOT - 8
    bodies = (_body(text, size) for size in _SIZES)
    body = next((each for each in bodies if height_of(each) <= room), None) or _body(text, _SIZES[-2])
    parts, start = [], 0
    while start < len(body):
        end = fitting(body, start, room, force=True)
        parts.append(stack(body[start:end]))
        start = end
    for number, part in enumerate(parts, 1):
        count = f"card {number} of {len(parts)}" if len(parts) > 1 else ""
        foot = " · ".join(filter(None, (one_line(text.holder, 40), count)))
        items: tuple[Placed, ...] = (
            (0, 0, Box(WIDTH, HEIGHT, RULE, radius=0, weight=0.3)),  # Where to cut.
            (0, 0, head),
            (_FRAME, _FRAME, Box(WIDTH - 2 * _FRAME, HEIGHT - 2 * _FRAME, ACCENT, radius=0.5, weight=1.3)),
            (
                _PADDING,
                head.height + 5,
                stack([part, Strip(6), card_art(text, _INNER, room - part.height - 8)]),
            ),
            (_PADDING, HEIGHT - _FRAME - _FOOT, _foot(foot, text.uses if number == 1 else 0)),
        )
        yield Strip(HEIGHT, items)


def _head(text: AbilityText) -> Strip:
    name = fitted(one_line(text.title), replace(TITLE, size=13, colour=ACCENT), _INNER, 33, CENTRE)
    kind = fitted(one_line(text.kind), SMALL, _INNER, 20, CENTRE)
    when = lines(" · ".join(filter(None, (text.level, text.when))), STRONG.sized(7.6), _INNER, CENTRE)
    words = stack([Strip(6), name, kind, *when, Strip(5)])
    width = WIDTH - 2 * _FRAME
    items: tuple[Placed, ...] = (
        (_FRAME, _FRAME, Box(width, words.height, "", TINT, radius=0)),
        (_PADDING, _FRAME, words),
        (_FRAME, _FRAME + words.height, Rule(width, colour=ACCENT, weight=0.7)),
    )
    return Strip(_FRAME + words.height, items)


def _body(text: AbilityText, size: float) -> list[Strip]:
    strips = []
    for label, value in text.facts:
        strips += mixed([(f"{label} ", STRONG.sized(size - 0.6)), (value, PLAIN.sized(size - 0.6))], _INNER)
    for words, style in ((text.effect, PLAIN), (text.flavour, FLAVOUR)):
        strips += (
            [Strip(size / 2 if strips else 0), *lines(words, style.sized(size), _INNER)] if words else []
        )
    return strips or [Strip(0)]


def _foot(words: str, uses: int) -> Strip:
    boxes = uses if uses <= _MOST_USES else 0
    room = ticks_width(boxes) if boxes else 0
    return beside((0, fitted(words, SMALL, _INNER - room - 4, 10)), (_INNER - room, ticks(boxes, _MOST_USES)))
