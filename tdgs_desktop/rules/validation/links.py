"""Problems in how entries point at each other: a missing or wrong target, or a loop."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeVar

from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import GrantAbility
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityRequired,
    AbilityType,
    Condition,
    Entry,
    Race,
    RollTable,
    SkillRequired,
    SpellRequired,
    TraitRequired,
)
from tdgs_desktop.rules.validation.problem import Path, Problem, parts_of
from tdgs_desktop.rules.validation.references import own_references, referent, users_of

_WANTS = {
    SkillRequired: AbilityType.SKILL,
    SpellRequired: AbilityType.SPELL,
    TraitRequired: AbilityType.TRAIT,
    Race: AbilityType.TRAIT,
}
E = TypeVar("E", bound=Entry)


def link_problems(campaign: Campaign, entry: Entry) -> Iterator[Problem]:
    yield from reference_problems(campaign, entry)
    if isinstance(entry, Ability):
        yield from _loops(campaign, entry, _needs, "needs")
        yield from _loops(campaign, entry, _grants, "grants")
        yield from _type_change_problems(campaign, entry)
        yield from _base_action_problems(campaign, entry)
    if isinstance(entry, RollTable):
        yield from _loops(campaign, entry, _rolls_on, "rolls on")
    if isinstance(entry, Condition) and entry.role:
        for other in campaign.entries(Condition):
            if other.role is entry.role and other.id != entry.id:
                yield Problem(("role",), f"The {entry.role} action already causes {other.name}.")


def reference_problems(campaign: Campaign, record: Record) -> Iterator[Problem]:
    for path, part in parts_of(record):
        for field, noun, id in own_references(part):
            found = record if id == record.id else referent(campaign, noun, id)
            wanted = _WANTS.get(type(part))
            if found is None or getattr(found, "noun", "creature") != noun:
                message = f"That {noun} is not in the library." if id else f"Choose which {noun} is meant."
                yield Problem((*path, field), message)
            elif field == "own_actions" and isinstance(found, Ability) and not found.base_action:
                yield Problem((*path, field), f"{found.name} is not a base action.")
            elif wanted and isinstance(found, Ability) and found.type is not wanted and "waived" not in path:
                yield Problem(
                    (*path, field), f"{found.name} is a {found.type.lower()}, not a {wanted.lower()}."
                )


def _type_change_problems(campaign: Campaign, ability: Ability) -> Iterator[Problem]:
    """Refuses a change of type while other entries need the ability to be what it was."""
    old = campaign.library.get(ability.id)
    if isinstance(old, Ability) and old.type is not ability.type:
        relying = [
            user.name
            for user in users_of(campaign, ability.id)
            if isinstance(user, Entry)
            and any(
                _WANTS.get(type(part)) is old.type and any(id == old.id for *_, id in own_references(part))
                for _, part in parts_of(user)
            )
        ]
        if names := ", ".join(relying):
            yield Problem(("type",), f"It must stay a {old.type.lower()}: it is needed as one by {names}.")


def _base_action_problems(campaign: Campaign, ability: Ability) -> Iterator[Problem]:
    old = campaign.library.get(ability.id)
    if isinstance(old, Ability) and old.base_action and not ability.base_action:
        naming = [
            user.name
            for user in users_of(campaign, ability.id)
            if isinstance(user, Entry)
            and any(ability.id in getattr(part, "own_actions", ()) for _, part in parts_of(user))
        ]
        if names := ", ".join(naming):
            yield Problem(("base_action",), f"It must stay a base action: it is named as one by {names}.")


def _needs(ability: Ability) -> list[tuple[Path, Id]]:
    return [
        (("prerequisites", index, "ability_id"), each.ability_id)
        for index, each in enumerate(ability.prerequisites)
        if isinstance(each, AbilityRequired)
    ]


def _grants(ability: Ability) -> list[tuple[Path, Id]]:
    return [
        ((*path, "ability_id"), each.ability_id)
        for path, each in parts_of(ability.effects, ("effects",))
        if isinstance(each, GrantAbility) and "outcomes" not in path  # A zone that a trigger leaves runs out.
    ]


def _rolls_on(table: RollTable) -> list[tuple[Path, Id]]:
    return [(("rows", n), x.table_id) for n, row in enumerate(table.rows) for x in row.gives if x.table_id]


def _loops(
    campaign: Campaign, entry: E, links: Callable[[E], list[tuple[Path, Id]]], verb: str
) -> Iterator[Problem]:
    for path, first in links(entry):
        came_from: dict[Id, Id] = {first: entry.id}
        queue = deque([first])
        while queue and entry.id not in came_from:
            found = campaign.library.get(queue.popleft())
            if isinstance(found, type(entry)):
                fresh = [id for _, id in links(found) if id not in came_from]
                came_from |= dict.fromkeys(fresh, found.id)
                queue += fresh
        if entry.id in came_from:
            names, id = [entry.name], came_from[entry.id]
            while id != entry.id:
                names.append(campaign.library[id].name)
                id = came_from[id]
            loop = f" {verb} ".join([entry.name, *reversed(names)])
            yield Problem(path, f"That makes a loop: {loop}.")
