"""What makes a library entry unfit to save. Editors and importers both ask here."""

from collections.abc import Iterator
from dataclasses import dataclass

from tdgs_desktop.rules.campaign import Campaign, named
from tdgs_desktop.rules.library.entries import Ability, Entry, SkillRequired, SpellRequired
from tdgs_desktop.rules.library.references import references
from tdgs_desktop.rules.records import Id

Path = tuple[str | int, ...]  # Field names and positions, from the entry down: ("effects", 0, "percent").


@dataclass(frozen=True)
class Problem:
    path: Path
    message: str


def problems(campaign: Campaign, entry: Entry) -> list[Problem]:
    """`entry` may be new, or a changed copy of one in the campaign."""
    return [*_name_problems(campaign, entry), *_reference_problems(campaign, entry), *_loops(campaign, entry)]


def _name_problems(campaign: Campaign, entry: Entry) -> Iterator[Problem]:
    if not entry.name.strip():
        yield Problem(("name",), "A name is needed.")
    elif named((other for other in campaign.entries(type(entry)) if other.id != entry.id), entry.name):
        yield Problem(("name",), f"Another {entry.noun} is already called {entry.name}.")


def _reference_problems(campaign: Campaign, entry: Entry) -> Iterator[Problem]:
    for noun, id in references(entry):
        found = entry if id == entry.id else campaign.library.get(id)
        if found is None or found.noun != noun:
            yield Problem((), f"Choose which {noun} is meant.")


def _loops(campaign: Campaign, entry: Entry) -> Iterator[Problem]:
    trails: list[tuple[Entry, ...]] = [(entry,)]
    seen: set[Id] = set()
    while trails:
        trail = trails.pop(0)
        for each in trail[-1].prerequisites if isinstance(trail[-1], Ability) else ():
            if not isinstance(each, SkillRequired | SpellRequired):
                continue
            if each.ability_id == entry.id:
                loop = " needs ".join(step.name for step in (*trail, entry))
                yield Problem(("prerequisites",), f"That makes a loop: {loop}.")
                return
            if each.ability_id in campaign.library and each.ability_id not in seen:
                seen.add(each.ability_id)
                trails.append((*trail, campaign.library[each.ability_id]))
