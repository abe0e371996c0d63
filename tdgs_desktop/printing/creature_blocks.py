"""Compact blocks for the GM: all that is needed to run a creature, several to a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tdgs_desktop.printing.contents import SheetContents
from tdgs_desktop.printing.later_pages import glossary
from tdgs_desktop.printing.layout.flow import PageFlow, PrintedPage, one_line
from tdgs_desktop.printing.layout.strips import ACCENT, TINT, Box, Rule, Strip, beside, kept_together, stack
from tdgs_desktop.printing.layout.text import (
    CAPTION,
    FLAVOUR,
    PLAIN,
    STRONG,
    TITLE,
    figure,
    fitted,
    lines,
    mixed,
)
from tdgs_desktop.printing.paper import Paper

_PLAIN, _STRONG = PLAIN.sized(8), STRONG.sized(8)


class CreatureBlock(NamedTuple):
    strips: list[Strip]
    glossary: Sequence[tuple[str, str]]


def creature_block(contents: SheetContents, paper: Paper) -> CreatureBlock:
    width = PageFlow(paper, "", "").column_width(2)
    return CreatureBlock(kept_together([Strip(13), *_block(contents, width)]), contents.glossary)


def block_pages(blocks: Sequence[CreatureBlock], paper: Paper, footer_text: str) -> list[PrintedPage]:
    if not blocks:
        return []
    flow = PageFlow(paper, "Creatures", footer_text)
    flow.add_columns("", [strip for each in blocks for strip in each.strips])
    meanings = sorted({pair for each in blocks for pair in each.glossary})
    flow.add_columns("What the conditions mean", glossary(meanings, flow.column_width(2)))
    return flow.pages()


def _block(contents: SheetContents, width: float) -> Iterator[Strip]:
    yield _rule(width, 1.6)
    yield fitted(one_line(contents.name), replace(TITLE, size=13, colour=ACCENT), width, 32)
    yield from lines(f"{contents.subtitle} · Power tier {contents.tier}", FLAVOUR, width)
    yield _stats(contents, width)
    yield from _line("HP", str(contents.health), width)
    pools = [f"{pool.name} {pool.note}" for pool in contents.pools]
    yield from _line(
        "Defence", " · ".join([*(" ".join(each) for each in contents.notable_defences), *pools]), width
    )
    yield from _line(
        "Actions", " · ".join(f"{name} {stat}" for name, stat, _ in contents.notable_actions), width
    )
    yield from _line("Conditions", ", ".join(contents.conditions), width)
    yield _rule(width, 0.4)
    unlisted = {each.id: each for each in contents.abilities}
    for attack in (each for each in contents.attacks if not each.unarmed_fallback):
        more = unlisted.pop(attack.ability_id).more if attack.ability_id in unlisted else ""
        yield from _line(f"{attack.name}.", f"{attack.sentence} {more}", width)
    for each in unlisted.values():
        when = "" if each.passive else f"{each.when}. "
        facts = "".join(f"{label}: {value}. " for label, value in each.facts if value != each.removed_when)
        name = ", ".join(filter(None, (each.title, each.level.lower())))
        yield from _line(f"{name}.", f"{when}{facts}{each.effect or each.flavour} ", width)
    yield from _line("Carries", ", ".join(each.counted for each in contents.gear), width)
    for _, text in contents.prose:
        yield Strip(2)
        yield from lines(text, FLAVOUR.sized(7.8), width)


def _stats(contents: SheetContents, width: float) -> Strip:
    step = width / len(contents.stats)
    cells = [
        (n * step, stack([figure(each.stat, CAPTION, step), figure(each.apparent, STRONG.sized(10), step)]))
        for n, each in enumerate(contents.stats)
    ]
    row = beside(*cells)
    return Strip(row.height + 8, ((0, 2, Box(width, row.height + 4, "", TINT)), (0, 4.5, row)))


def _line(lead: str, words: str, width: float) -> list[Strip]:
    return [Strip(1.2), *mixed([(f"{lead} ", _STRONG), (words, _PLAIN)], width)] if words else []


def _rule(width: float, weight: float) -> Strip:
    return Strip(4, ((0, 2.4, Rule(width, colour=ACCENT, weight=weight)),))
