"""The GM's map of an encounter, with everyone and everything labelled, and what each label stands for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTextDocument

from tdgs_desktop.printing.gm.map_tiles import MapImage, MapPart, badge
from tdgs_desktop.printing.gm.pictures import RoundPictures
from tdgs_desktop.printing.layout.strips import INK, PAPER, Box, Placed, Strip, kept_together
from tdgs_desktop.printing.layout.text import CAPTION, PLAIN, SMALL, STRONG, Style, figure, lines, mixed
from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.things import squares_of
from tdgs_desktop.rules.core.squares import Square, square_name
from tdgs_desktop.rules.core.words import counted, name_and_number, with_count
from tdgs_desktop.rules.maps.containers import coin_in, contents_left
from tdgs_desktop.rules.model.campaign import Campaign, Note, named
from tdgs_desktop.rules.model.things import Container, Door, Findable, Lockable, Room, Thing, Trap
from tdgs_desktop.rules.party.journal import LINK, linkable
from tdgs_desktop.rules.views.encounter_view import look_in
from tdgs_desktop.rules.views.handouts import note_handout
from tdgs_desktop.rules.views.thing_marks import state_text
from tdgs_desktop.rules.views.wording import summary_of

_EDGE = 12.0  # For the names of rows and columns.
_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


class Keyed(NamedTuple):
    label: str
    square: Square | None
    name: str
    facts: str = ""
    read_aloud: str = ""
    notes: str = ""


def keyed_things(fight: Fight) -> list[Keyed]:
    """Rooms, doors, traps, containers, hazards and pins, as #1, #2 and so on. R1 would name a square."""
    encounter, keyed, labels = fight.encounter, [], (f"#{number}" for number in count(1))
    things: Sequence[Thing] = (*encounter.rooms, *encounter.doors, *encounter.traps, *encounter.containers)
    for each in things:
        square = min(squares_of(fight, each), key=lambda at: at[::-1], default=None)
        aloud, facts = each.read_aloud if isinstance(each, Room) else "", " ".join(_facts(fight, each))
        label = next(labels)
        name = re.sub(rf"^{label[1:]}[.):]\s+", "", each.name)  # Not "#1 1. The Stair".
        keyed.append(Keyed(label, square, name, facts, aloud, each.notes))
    hazards = (x for x in fight.board.map.patches if x.ground.damage and x.squares) if fight.board else ()
    for patch in hazards:
        facts = (
            f"{patch.ground.damage} {patch.ground.damage_type}".strip()
            + f" damage, on {counted(len(patch.squares), 'square')}."
        )
        keyed.append(Keyed(next(labels), min(patch.squares), "Hazardous ground", facts))
    return keyed + [Keyed(next(labels), min(x.squares, default=None), x.label) for x in encounter.pins]


def keyed_map(
    fight: Fight,
    image: MapImage,
    keyed: Sequence[Keyed],
    width: float,
    height: float,
    pictures: RoundPictures,
) -> Strip:
    board = fight.board
    assert board
    side = min((width - _EDGE) / board.width, (height - _EDGE) / board.height, 36)
    size = max(8, min(11, side * 0.5))
    items: list[Placed] = [
        (0, 0, MapPart(image, QRectF(0, 0, board.width, board.height), side)),
        (0, 0, Box(board.width * side, board.height * side, radius=0)),
    ]
    for column in range(0, board.width, ceil(12 / side)):
        items.append(((column + 0.5) * side - 8, -10, figure(square_name((column, 0))[:-1], CAPTION, 16)))
    for row in range(0, board.height, ceil(9 / side)):
        items.append((-_EDGE - 1, (row + 0.5) * side - 4, figure(str(row + 1), CAPTION, _EDGE)))
    labels: list[Placed] = []  # Over every token.
    for each in fight.combatants:
        if place := fight.footprint(each):
            x, y, wide, look = place.x * side, place.y * side, place.size * side, look_in(fight, each)
            items += [
                (x, y, Box(wide, wide, "", PAPER, wide / 2)),
                (x + wide * 0.05, y + wide * 0.05, pictures.of(look, wide * 0.9)),
            ]
            if number := name_and_number(look.name)[1]:
                labels.append((x + wide * 0.82, y + wide * 0.82, badge(number, size * 0.85, PAPER, INK)))
    squares = [each.square for each in keyed]
    for n, thing in enumerate(keyed):
        if at := thing.square:
            lower = squares[:n].count(at) * size  # Under any other on its square.
            labels.append(
                (
                    (at[0] + 0.25) * side,
                    (at[1] + 0.1) * side + lower,
                    badge(thing.label, size, INK, PAPER, square=True),
                )
            )
    left = (width - board.width * side + _EDGE) / 2
    return Strip(board.height * side + _EDGE, ((left, _EDGE, Strip(0, (*items, *labels))),))


def key_strips(keyed: Sequence[Keyed], width: float) -> Iterator[Strip]:
    for each in keyed:
        where = f"  at {square_name(each.square)}" if each.square else ""
        strips = [
            Strip(5),
            *mixed([(f"{each.label}  {each.name}", STRONG.sized(9.5)), (where, SMALL)], width),
        ]
        strips += lines(each.facts, PLAIN, width)
        strips += paragraphs(each.read_aloud and f"Read aloud: {each.read_aloud}", width, Style(italic=True))
        yield from kept_together([*strips, *paragraphs(each.notes, width)])


def linked_notes(campaign: Campaign, texts: Iterable[str]) -> list[Note]:
    """The journal's notes that some texts link to, such as a letter that the party finds."""
    records = linkable(campaign)
    found = (named(records, link["name"]) for text in texts for link in LINK.finditer(text))
    return list({each.id: each for each in found if isinstance(each, Note)}.values())


def note_strips(campaign: Campaign, notes: Iterable[Note], width: float) -> Iterator[Strip]:
    for each in (note_handout(campaign, note) for note in notes):
        title = lines(each.title, STRONG.sized(9.5), width)
        yield from kept_together([Strip(5), *title, *paragraphs(each.markdown, width)])


def paragraphs(markdown: str, width: float, style: Style = PLAIN) -> list[Strip]:
    """Notes without their marks."""
    document = QTextDocument()
    document.setMarkdown(LINK.sub(lambda link: link["words"] or link["name"], markdown), _MARKDOWN)
    strips, part = [], document.begin()
    while part.isValid():
        text = "• " * bool(part.textList()) + part.text().replace("\ufffc", "")
        strips += [
            Strip(2.5),
            *lines(text, STRONG if part.blockFormat().headingLevel() else style, width),
        ] * bool(text)
        part = part.next()
    return strips


def _facts(fight: Fight, thing: Thing) -> Iterator[str]:
    encounter, library = fight.encounter, fight.campaign.library
    if not isinstance(thing, Findable):
        return
    state = encounter.state_of(thing)
    kind = " door" if isinstance(thing, Door) else " trap" if isinstance(thing, Trap) else ""
    yield f"{state_text(encounter, thing)}{kind}."  # Its name may be no more than "Brother Anselm".
    if state.hidden:
        yield f"Search {thing.search}."
    if isinstance(thing, Lockable) and state.locked:
        key = library.get(thing.key_id or "")
        yield f"Pick Lock {thing.pick_lock}" + (f", or use the {key.name}." if key else ".")
    if isinstance(thing, Trap):
        used = library.get(thing.ability_id or thing.item_id or "")
        yield f"Disable Trap {thing.disable}. It attacks with a stat of {thing.stat}."
        if used:
            yield f"{used.name}: {summary_of(fight.campaign, used)}"
    if isinstance(thing, Container):
        held, coin = contents_left(encounter, thing), coin_in(encounter, thing)
        loot = [with_count((library.get(x.item_id or "") or x).name, x.quantity) for x in held]
        yield f"Holds {', '.join(loot + [f'{coin:,} coin'] * (coin > 0)) or 'nothing'}."
