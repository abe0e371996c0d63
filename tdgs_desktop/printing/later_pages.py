"""The pages after the first: whatever overflowed it, then ability text, inventory and story."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tdgs_desktop.printing.ability_text import AbilityText
from tdgs_desktop.printing.contents import Pair, SheetContents
from tdgs_desktop.printing.layout.flow import SECTION_GAP, PageFlow
from tdgs_desktop.printing.layout.parts import (
    WRITING_LINE,
    Column,
    column_titles,
    heading,
    table_row,
    writing_lines,
)
from tdgs_desktop.printing.layout.sections import Section
from tdgs_desktop.printing.layout.strips import Strip, height_of, kept_together
from tdgs_desktop.printing.layout.text import FLAVOUR, PLAIN, RIGHT, SMALL, STRONG, TITLE, lines, mixed

_GEAR_COLUMNS = (
    Column("Item", 50, STRONG),
    Column("Where", 25),
    Column("Qty", 10, align=RIGHT),
    Column("Weight", 15, align=RIGHT),
)
_ABILITY_COLUMNS = tuple(
    Column(title, share)
    for title, share in (
        ("Name", 24),
        ("Level or tier", 12),
        ("Timing", 11),
        ("Cooldown", 11),
        ("Effect", 42),
    )
)
_PROSE = replace(PLAIN, size=9, leading=1.42)
_TALLEST_KEPT = 160.0


def add_later_pages(flow: PageFlow, contents: SheetContents, overflow: Sequence[Section]) -> None:
    if not (overflow or contents.abilities or contents.glossary or contents.gear or contents.prose):
        return
    flow.turn_page()
    for section in overflow:
        count = 1 if len(section.columns) > 3 else 2
        width = flow.column_width(count)
        flow.add_columns(f"{section.title} (from page 1)", section.strips(width), count, section.head(width))
    add_reference(flow, contents, 2)
    flow.fill_with_lines("Jottings")


def add_reference(flow: PageFlow, contents: SheetContents, columns: int) -> None:
    """Adds what is looked up and not played from: abilities, conditions, inventory and story."""
    width = flow.column_width(columns)
    abilities = [strip for each in contents.abilities for strip in _ability(each, width)]
    flow.add_columns("Abilities", abilities, columns)
    flow.add_columns("What the conditions mean", glossary(contents.glossary, width), columns)
    gear = [strip for x in contents.gear for strip in table_row(_GEAR_COLUMNS, x.cells, width, x.note)]
    aside = contents.load if columns > 1 else ""
    flow.add_columns("Inventory", gear, columns, [column_titles(_GEAR_COLUMNS, width)], aside)
    for title, text in contents.prose:
        flow.add_columns(
            title, [strip for each in text.splitlines() for strip in _paragraph(each, width)], columns
        )


def add_blank_page(flow: PageFlow) -> None:
    flow.turn_page()
    flow.put(
        Strip(SECTION_GAP), heading("Abilities", flow.width), column_titles(_ABILITY_COLUMNS, flow.width)
    )
    flow.put(*writing_lines(flow.width, 16 * WRITING_LINE))
    half = flow.column_width(2)
    flow.add_columns(
        "Inventory", writing_lines(half, 24 * WRITING_LINE), head=[column_titles(_GEAR_COLUMNS, half)]
    )
    flow.fill_with_lines("Story")


def glossary(entries: Iterable[Pair], width: float) -> list[Strip]:
    meanings = (mixed([(f"{name}. ", STRONG), (words, PLAIN)], width) for name, words in entries)
    return [strip for each in meanings for strip in kept_together([Strip(3), *each])]


def _ability(text: AbilityText, width: float) -> list[Strip]:
    name = mixed([(text.title, TITLE.sized(10)), (f"  {text.level}" * bool(text.level), STRONG)], width)
    strips = [*name, *lines(text.caption, SMALL, width), Strip(1)]
    facts = (((f"{label} ", STRONG.sized(8)), (f"{value}   ", PLAIN.sized(8))) for label, value in text.facts)
    strips += mixed((span for pair in facts for span in pair), width)
    strips += lines(text.effect, PLAIN, width)
    strips += lines(text.flavour, FLAVOUR, width)
    together = len(strips) if height_of(strips) <= _TALLEST_KEPT else len(name) + 4
    return [*kept_together([Strip(7), *strips[:together]]), *strips[together:]]


def _paragraph(text: str, width: float) -> list[Strip]:
    """A paragraph whose first and last lines are never left alone in a column."""
    strips = lines(text.rstrip(), _PROSE, width)
    for number in (0, len(strips) - 2) if len(strips) > 1 else ():
        strips[number] = replace(strips[number], keep=True)
    return [Strip(3, keep=True), *strips]
