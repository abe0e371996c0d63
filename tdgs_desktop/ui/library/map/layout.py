"""Where each ability goes on the map: a band for each family, with every arrow pointing right."""

from collections import defaultdict
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    SkillRequired,
    SpellRequired,
    TierRequired,
    TraitRequired,
)

Place = tuple[int, int]  # Column, row.
LEAST_COLUMNS = 5


@dataclass(frozen=True)
class Link:
    start: Id
    end: Id
    label: str = ""
    any_of_line: bool = False  # Another of the same line would do as well.


@dataclass
class Chart:
    places: dict[Id, Place] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    bands: list[tuple[str, int]] = field(default_factory=list)  # Each title, and its first row.
    lanes: dict[Id, Place] = field(default_factory=dict)  # The start of the main arrow to each ability.
    columns: int = LEAST_COLUMNS
    rows: int = 0


def chart_of(abilities: list[Ability]) -> Chart:
    lines: dict[object, list[Ability]] = defaultdict(list)
    for ability in abilities:
        if ability.line:
            lines[ability.type, ability.line.casefold()].append(ability)
    by_id = {each.id: each for each in abilities}
    chart = Chart(links=[link for each in abilities for link in _links(each, lines) if link.start in by_id])
    parents: dict[Id, list[Id]] = {id: [] for id in by_id}
    for link in chart.links:
        parents[link.end].append(link.start)
    columns = _columns(by_id, parents)
    chart.columns = max(LEAST_COLUMNS, max(columns.values(), default=0) + 1)
    pairs = [(x.start, x.end) for x in chart.links] + [
        (same_kind[0].id, x.id) for same_kind in lines.values() for x in same_kind
    ]
    alone: list[Ability] = []
    for family in _families(abilities, pairs):
        if len(family) == 1:
            alone += family
        else:
            _place_family(chart, sorted(family, key=lambda x: columns[x.id]), columns, parents)
    for kind in AbilityType:
        if ids := [each.id for each in alone if each.type is kind]:
            chart.bands.append((f"{kind}s that stand alone", chart.rows))
            for number, id in enumerate(ids):
                chart.places[id] = (number % LEAST_COLUMNS, chart.rows + number // LEAST_COLUMNS)
            chart.rows = chart.places[ids[-1]][1] + 1
    return chart


def _links(ability: Ability, lines: dict[object, list[Ability]]) -> list[Link]:
    links = []
    for each in ability.prerequisites:
        if isinstance(each, SkillRequired):
            links.append(Link(each.ability_id, ability.id, f"L{each.level}"))
        elif isinstance(each, SpellRequired):
            links.append(Link(each.ability_id, ability.id, any_of_line=each.any_tier))
        elif isinstance(each, TraitRequired):
            links.append(Link(each.ability_id, ability.id))
        elif isinstance(each, TierRequired):
            same_kind = lines.get((ability.type, ability.line.casefold()), [])
            below = [other for other in same_kind if each.tier <= (other.tier or 0) < (ability.tier or 0)]
            lowest = min((other.tier or 0 for other in below), default=0)
            links += [Link(x.id, ability.id, any_of_line=True) for x in below if x.tier == lowest][:3]
    return links


def _columns(by_id: dict[Id, Ability], parents: dict[Id, list[Id]]) -> dict[Id, int]:
    """The column of each ability: by tier, but always to the right of what it needs."""
    try:
        order = list(TopologicalSorter(parents).static_order())
    except CycleError:  # Possible through a tier requirement, which another ability may still meet.
        order = sorted(by_id, key=lambda id: by_id[id].tier or 0)
    columns: dict[Id, int] = {}
    for id in order:
        after = (columns[parent] + 1 for parent in parents[id] if parent in columns)
        columns[id] = max([(by_id[id].tier or 1) - 1, *after])
    return columns


def _families(abilities: list[Ability], pairs: list[tuple[Id, Id]]) -> list[list[Ability]]:
    families = {each.id: [each] for each in abilities}
    for one, other in pairs:
        smaller, larger = sorted((families[one], families[other]), key=len)
        if smaller is not larger:
            larger += smaller
            families |= {each.id: larger for each in smaller}
    distinct = {id(family): family for family in families.values()}.values()
    return sorted(distinct, key=lambda family: (family[0].type is not AbilityType.SKILL, _title(family)))


def _title(family: list[Ability]) -> str:
    return " · ".join(sorted({each.line for each in family if each.line})) or min(x.name for x in family)


def _place_family(
    chart: Chart, family: list[Ability], columns: dict[Id, int], parents: dict[Id, list[Id]]
) -> None:
    """Puts each ability in the first row, from its parent's down, where its arrow crosses no other."""
    top, taken = chart.rows, set[Place]()
    chart.bands.append((_title(family), top))
    for ability in family:
        column = columns[ability.id]
        start, row = max(
            (chart.places[x] for x in parents[ability.id] if x in chart.places), default=(column - 1, top)
        )
        chart.lanes[ability.id] = (start, row)
        span = range(min(start + 1, column), column + 1)
        while any((each, row) in taken for each in span):
            row += 1
        taken.update((each, row) for each in span)
        chart.places[ability.id] = (column, row)
        chart.rows = max(chart.rows, row + 1)
