"""The party on one page, a column each, so that the GM can see who is best at what."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tdgs_desktop.printing.contents import Attack, SheetContents
from tdgs_desktop.printing.gm.creature_blocks import attacks_worth_printing
from tdgs_desktop.printing.gm.pictures import RoundPictures
from tdgs_desktop.printing.layout.flow import PageFlow, PrintedPage, short_name
from tdgs_desktop.printing.layout.strips import ACCENT, Box, Rule, Strip, beside, height_of, stack, tint_of
from tdgs_desktop.printing.layout.text import (
    CENTRE,
    HEADING,
    PLAIN,
    SMALL,
    STRONG,
    TITLE,
    block,
    figure,
    fitted,
    mixed,
)
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.sheet.looks import Look

_MOST_ACROSS = 8
_MOST_ACTIONS = 24  # The rulebook's. The page has no room for more.
_LABELS = 84.0
_FIGURE = PLAIN.sized(8)


class _Cell(NamedTuple):
    text: str = "–"
    score: int = 0  # The highest of a row is in bold, unless all are equal.


def overview_pages(
    party: Sequence[SheetContents], paper: Paper, footer_text: str, pictures: RoundPictures
) -> list[PrintedPage]:
    """One page for up to eight, and beyond that as few as will hold them."""
    flow, count = PageFlow(paper, "The party", footer_text), -(-len(party) // _MOST_ACROSS)
    for number in range(count):
        if number:
            flow.turn_page()
        some = party[number * len(party) // count : (number + 1) * len(party) // count]
        step = (flow.width - _LABELS) / len(some)
        flow.put(Strip(6), _across(Strip(0), [_head(each, step, pictures) for each in some], step))
        flow.put(
            *_figures(some, flow.width, step), _band("Attacks, abilities and conditions", "", flow.width)
        )
        flow.put(
            Strip(2), _across(Strip(0), [_words(each, step - 7, flow.room - 3) for each in some], step, 3.5)
        )
    return flow.pages() if party else []


def _across(label: Strip, cells: Sequence[Strip], step: float, indent: float = 0) -> Strip:
    row = beside((3, label), *((_LABELS + n * step + indent, cell) for n, cell in enumerate(cells)))
    rules = ((_LABELS + n * step, 0, Rule(0, row.height)) for n in range(len(cells)))
    return Strip(row.height, (*row.items, *rules))


def _head(member: SheetContents, step: float, pictures: RoundPictures) -> Strip:
    about = " · ".join(filter(None, (member.subtitle, member.player)))
    words = [
        fitted(short_name(member.name, 32), TITLE.sized(10.5), step - 6, 14, CENTRE),
        fitted(short_name(about, 56), SMALL.sized(6.8), step - 6, 19, CENTRE),
    ]
    picture = beside((step / 2 - 19, pictures.of(member.look or Look(member.name), 38)))
    return stack([picture, Strip(2), beside((3, stack(words))), Strip(3)])


def _figures(party: Sequence[SheetContents], width: float, step: float) -> Iterator[Strip]:
    tables = {
        "Health and defence": [_defences(each) for each in party],
        "Stats": [{x.stat: _Cell(x.apparent, x.total) for x in each.stats} for each in party],
        "Actions": [
            {x.name: _Cell(x.yours, x.total) for x in each.actions[:_MOST_ACTIONS]} for each in party
        ],
    }
    for number, (title, columns) in enumerate(tables.items()):
        yield _band(title, "the best is in bold" * (not number), width)
        for label in columns[0]:
            row = [each.get(label, _Cell()) for each in columns]
            scores = {each.score for each in row}
            best = max(scores) if len(scores) > 1 else None
            cells = [figure(x.text, STRONG.sized(8) if x.score == best else _FIGURE, step) for x in row]
            yield _across(fitted(short_name(label, 24), _FIGURE, _LABELS - 5, 11), cells, step)
            yield Strip(0, ((0, 0, Rule(width, weight=0.25)),))


def _defences(member: SheetContents) -> dict[str, _Cell]:
    assert member.health
    cells = {
        "Maximum HP": _Cell(str(member.health.most), member.health.most),
        "Knocked out at": _Cell(str(member.health.knockout)),  # It follows HP, and more is no better.
    }
    scored = [(x.pair, x.total) for x in member.each_defence]
    scored.append((member.deflection_pair, member.deflection or 0))
    return cells | {label: _Cell(text, score) for (label, text), score in scored}


def _band(title: str, aside: str, width: float) -> Strip:
    words = stack(mixed([(title, HEADING.sized(9.6)), (f"   {aside}" * bool(aside), SMALL)], width))
    return Strip(14, ((0, 0, Box(width, 14, "", tint_of(ACCENT), radius=0)), (3, 1, words)))


def _attack(attack: Attack) -> str:
    roll = f"{attack.stat} {attack.hit.removeprefix('+0')}".strip().replace(" ", "\xa0")
    damage = attack.damage + " damage" * attack.damage[-1:].isdigit()
    return ", ".join(filter(None, (roll, damage)))


def _words(member: SheetContents, width: float, room: float) -> Strip:
    """What is no figure, in type as large as fits. What still does not fit is left to the sheet."""
    parts = [(each.name, _attack(each)) for each in attacks_worth_printing(member)]
    parts += [("Now", ", ".join(member.conditions)), *member.resistances, *member.reminders]
    for size in (7.6, 6.8, 6):
        plain = replace(PLAIN, size=size, leading=1.3)
        spans = ([(f"{name} ", replace(plain, bold=True)), (text, plain)] for name, text in parts if text)
        strips = [strip for each in spans for strip in (*mixed(each, width), Strip(1))]
        if height_of(strips) <= room:
            return Strip(room, stack(strips).items)
    more = block("… see the sheet", SMALL.sized(6), width)
    while strips and height_of(strips) + more.height > room:
        strips.pop()
    return Strip(room, stack([*strips, more]).items)
