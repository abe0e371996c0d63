"""Compact blocks for the GM: all that is needed to run a creature, several to a page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tdgs_desktop.printing.contents import Attack, Health, SheetContents
from tdgs_desktop.printing.gm.pictures import RoundPictures
from tdgs_desktop.printing.later_pages import glossary
from tdgs_desktop.printing.layout.flow import PageFlow, PrintedPage, short_name
from tdgs_desktop.printing.layout.parts import FRAME_PADDING, Column, table_row, ticks, ticks_width
from tdgs_desktop.printing.layout.strips import (
    ACCENT,
    Box,
    Rule,
    Strip,
    beside,
    height_of,
    kept_together,
    stack,
    tint_of,
)
from tdgs_desktop.printing.layout.text import (
    CAPTION,
    FLAVOUR,
    PLAIN,
    RIGHT,
    SMALL,
    STRONG,
    TITLE,
    block,
    figure,
    fitted,
    lines,
    mixed,
)
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.printing.sheet_builder import contents_of
from tdgs_desktop.printing.sheet_sections import worth_of_a_box
from tdgs_desktop.rules.characters.editing import fresh
from tdgs_desktop.rules.characters.possessions import all_identified
from tdgs_desktop.rules.core.words import name_and_number, with_count
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.looks import Look

_PLAIN, _STRONG = (replace(each, size=8, leading=1.26) for each in (PLAIN, STRONG))
_ATTACK = (
    Column("", 6.6, _STRONG),
    Column("", 7.3, _PLAIN),
    Column("", 2.7, _PLAIN),
    Column("", 9, STRONG.sized(7.6), RIGHT),
)
_BAND = 27.0
_TALLEST_FRAME = 640.0  # A taller block runs on into the next column, and so has no frame.
_BOXES = 20  # At most, for each copy.


class CreatureBlock(NamedTuple):
    strips: list[Strip]
    glossary: Sequence[tuple[str, str]]


def alike(entities: Iterable[Entity]) -> list[list[Entity]]:
    """Copies that one block describes, together. One that the GM has changed stands apart."""
    kinds: dict[object, list[Entity]] = {}
    for each in sorted(entities, key=_in_order):
        gear = [(x.item_id, x.name, x.quantity, x.equipped) for x in each.possessions]
        build = (each.stats, each.race_id, each.size, each.classes, each.learned, each.tags, gear, each.notes)
        kinds.setdefault((name_and_number(each.name)[0], repr(build)), []).append(each)
    return list(kinds.values())


def creature_block(
    campaign: Campaign, copies: Sequence[Entity], paper: Paper, pictures: RoundPictures
) -> CreatureBlock:
    """One block for creatures that are alike, with HP boxes for each."""
    width, first = PageFlow(paper, "", "").column_width(2), all_identified(copies[0])  # It is the GM's.
    if len(copies) > 1:
        first = replace(fresh(campaign, first), name=name_and_number(first.name)[0])
    contents, inner = contents_of(campaign, first), width - 2 * FRAME_PADDING
    body = [
        _head(contents, len(copies), width, pictures),
        *map(_indented, _body(contents, copies, inner)),
        Strip(3),
    ]
    if (height := height_of(body)) <= _TALLEST_FRAME:
        body = [
            Strip(height, ((0, 0, stack(body)), (0, 0, Box(width, height, ACCENT, radius=4, weight=0.8))))
        ]
    return CreatureBlock(kept_together([Strip(6), *body]), contents.glossary)


def add_blocks(flow: PageFlow, blocks: Sequence[CreatureBlock], title: str = "") -> None:
    flow.add_columns(title, [strip for each in blocks for strip in each.strips])
    meanings = sorted({pair for each in blocks for pair in each.glossary})
    flow.add_columns("What the conditions mean", glossary(meanings, flow.column_width(2)))


def block_pages(blocks: Sequence[CreatureBlock], paper: Paper, footer_text: str) -> list[PrintedPage]:
    add_blocks(flow := PageFlow(paper, "Creatures", footer_text), blocks)
    return flow.pages() if blocks else []


def attacks_worth_printing(contents: SheetContents) -> list[Attack]:
    """Its attacks, without bare hands if it has another way to do damage."""
    others = [x for x in contents.attacks if not x.unarmed]
    return others if any(each.damage for each in others) else contents.attacks


def _in_order(entity: Entity) -> tuple[str, int]:
    name, number = name_and_number(entity.name)
    return name.casefold(), int(number or 0)


def _indented(strip: Strip) -> Strip:
    return beside((FRAME_PADDING, strip)) if strip.items else strip


def _head(contents: SheetContents, count: int, width: float, pictures: RoundPictures) -> Strip:
    room, name = width - _BAND - FRAME_PADDING, with_count(short_name(contents.name, 90), count)
    words = stack(
        [
            fitted(name, replace(TITLE, size=11.5, colour=ACCENT), room, 16),
            fitted(f"{contents.subtitle} · Power tier {contents.tier}", SMALL, room, 10),
        ]
    )
    height = max(_BAND, words.height + 3)
    picture = pictures.of((contents.look or Look(name))._replace(colour=ACCENT), _BAND - 6)
    return Strip(
        height,
        ((0, 0, Box(width, height, "", tint_of(ACCENT), radius=4)), (4, 3, picture), (_BAND + 2, 1.5, words)),
    )


def _body(contents: SheetContents, copies: Sequence[Entity], width: float) -> Iterator[Strip]:
    yield _stats(contents, width)
    pairs = [x.pair for x in contents.notable_defences]
    pairs += [contents.deflection_pair] * bool(contents.deflection)
    guards = map(" ".join, (*pairs, *contents.resistances, *((x.name, x.note) for x in contents.pools)))
    yield from _line("Defence", " · ".join(guards), width)
    yield from _line("Good at", " · ".join(f"{x.name} {x.yours}" for x in contents.notable_actions), width)
    yield from _line("Conditions", ", ".join(contents.conditions), width)
    if contents.health:
        yield from _hit_points(contents.health, copies, width)
    unlisted = {each.id: each for each in contents.abilities}
    yield _caption("Attacks and spells", "", width)
    for attack in attacks_worth_printing(contents):
        more = unlisted.pop(attack.ability_id).more if attack.ability_id in unlisted else ""
        roll = f"{attack.stat} {attack.hit}".strip() + f" vs {attack.against}" * bool(attack.against)
        reach = f"{attack.squares}\xa0sq." if attack.squares.isdigit() else attack.squares
        yield from table_row(
            _ATTACK, (attack.name, roll, reach, attack.damage), width, padding=0.7, ruled=False
        )
        far = f"{attack.far.strip('()')}\xa0squares. " * bool(attack.far)
        yield from (
            beside((7, x)) for x in lines(f"{far}{attack.note} {more}".strip(), _PLAIN.sized(7.4), width - 7)
        )
    for title, passive in (("Other abilities", False), ("Passives", True)):
        abilities = [each for each in unlisted.values() if each.passive is passive]
        yield from [_caption(title, "", width)] * bool(abilities)
        for each in abilities:
            when = "" if each.passive else f"{each.when}. "
            facts = "".join(
                f"{label}: {value}. " for label, value in each.facts if value != each.removed_when
            )
            name = ", ".join(filter(None, (each.title, each.level.lower())))
            yield from _line(f"{name}.", f"{when}{facts}{each.effect or each.flavour} ", width)
    yield from _line("Carries", ", ".join(each.counted for each in contents.gear), width)
    for _, text in contents.prose:
        yield Strip(2)
        yield from lines(text, FLAVOUR.sized(7.8), width)


def _hit_points(health: Health, copies: Sequence[Entity], width: float) -> Iterator[Strip]:
    worth = worth_of_a_box(health.most, _BOXES)
    count, left = -(-health.most // worth), 18 * (len(copies) > 1)
    yield _caption(f"HP {replace(health, now=health.most)}", f"a box is {worth}" * (worth > 1), width)
    end = left + ticks_width(count) + 6
    for each in copies:
        boxes = ticks(count, _BOXES, range(-(-max(0, each.hp) // worth), count), health.knockout // worth)
        number = figure(name_and_number(each.name)[1] * bool(left), _STRONG, 15)
        items = ((0, 1, number), (left, 2.5, boxes), (end, boxes.height, Rule(width - end)))
        yield Strip(boxes.height + 2.5, items)


def _stats(contents: SheetContents, width: float) -> Strip:
    step = width / len(contents.stats)
    cells = [
        (n * step, stack([figure(each.stat, CAPTION, step), figure(each.apparent, TITLE.sized(11.5), step)]))
        for n, each in enumerate(contents.stats)
    ]
    return stack([Strip(2), beside(*cells), Strip(-1)])


def _caption(title: str, aside: str, width: float) -> Strip:
    words = beside(
        (0, block(title, replace(TITLE, size=8.6, colour=ACCENT), width)),
        (0, block(aside, SMALL, width, RIGHT)),
    )
    return stack([Strip(2), words, Strip(1.5, ((0, 0.5, Rule(width, colour=ACCENT, weight=0.5)),))])


def _line(lead: str, words: str, width: float) -> list[Strip]:
    return [Strip(1.2), *mixed([(f"{lead} ", _STRONG), (words, _PLAIN)], width)] if words else []
