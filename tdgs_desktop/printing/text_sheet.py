"""A sheet as plain text, for a terminal or a chat."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from tdgs_desktop.printing.contents import SheetContents
from tdgs_desktop.printing.sheet_builder import contents_of
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity

WIDTH = 80


def text_sheet(campaign: Campaign, entity: Entity) -> str:
    contents = contents_of(campaign, entity)
    facts = " · ".join(f"{x.label} {x.value}" for x in contents.player_and_details if x.value)
    lines = [contents.name, "=" * min(WIDTH, len(contents.name)), contents.subtitle, facts, ""]
    columns = ((each.stat, each.apparent, each.base) for each in contents.stats)
    for label, *cells in zip(("", "Apparent", "Base"), *columns, strict=True):
        lines.append(f"{label:8}" + "".join(f"{cell:>6}" for cell in cells))
    lines += ["", f"HP {contents.health}"]
    for title, body in _sections(contents):
        if body := list(body):
            lines += ["", title, *body]
    return "\n".join(lines)


def _sections(contents: SheetContents) -> Iterator[tuple[str, Iterable[str]]]:
    pools = [(each.name, f"{each.total - each.used} left; {each.note}") for each in contents.pools]
    uses = [
        (each.name, f"{each.total - each.used} of {each.total} left", each.note)
        for each in contents.cooldowns
    ]
    actions = [(x.name, x.yours, x.against and f"vs {x.against}") for x in contents.actions]
    defences = [*(each.pair for each in contents.defences), contents.deflection_pair, *contents.resistances]
    yield "Conditions", _wrapped(contents.conditions)
    yield "Defence", _table([*defences, *pools])
    yield "Attacks and spells", _wrapped(f"{each.name}: {each.sentence}" for each in contents.attacks)
    yield "Cooldowns", _table(uses)
    yield "Actions", _table(actions)
    yield "Abilities", _abilities(contents)
    yield "What the conditions mean", _wrapped(f"{name}: {words}" for name, words in contents.glossary)
    yield "Equipped", _table(contents.slots)
    gear = (f"{x.counted} ({x.where}, weight {x.weight}). {x.note}" for x in contents.gear)
    yield f"Inventory ({contents.load})", _wrapped(gear)
    for title, text in contents.prose:
        yield title, _wrapped(text.splitlines(), hanging=0)


def _abilities(contents: SheetContents) -> Iterator[str]:
    for each in contents.abilities:
        yield from _wrapped([f"{', '.join(filter(None, (each.title, each.level.lower())))} ({each.caption})"])
        body = [*(f"{label}: {value}" for label, value in each.facts), each.effect, each.flavour]
        yield from _wrapped(filter(None, body), indent=4, hanging=0)


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [min(WIDTH // 2, max(map(len, cells))) for cells in zip(*rows, strict=True)]
    for cells in rows:
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)).rstrip()


def _wrapped(paragraphs: Iterable[str], indent: int = 2, hanging: int = 2) -> Iterator[str]:
    first, later = " " * indent, " " * (indent + hanging)
    for text in paragraphs:
        yield from wrap(
            text,
            WIDTH,
            initial_indent=first,
            subsequent_indent=later,
            break_long_words=False,
            break_on_hyphens=False,
        ) or [""]
