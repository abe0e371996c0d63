"""Which entries and creatures a record points at, found from the marked ids in its type hints."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints
from weakref import finalize

from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import ENTRY_TYPES

T = TypeVar("T")
_TARGETS: dict[int, frozenset[Id]] = {}


def references(value: object) -> Iterator[tuple[str, Id]]:
    """(noun, id) for every reference inside a record, or inside any part of one."""
    if isinstance(value, tuple):
        for part in value:
            yield from references(part)
    elif is_dataclass(value):
        kind: type = type(value)
        for name, noun in _reference_fields(kind):
            part = getattr(value, name)
            if not noun:
                yield from references(part)
            elif part is not None:
                yield from ((noun, id) for id in (part if isinstance(part, tuple) else (part,)))


def own_references(part: object) -> Iterator[tuple[str, str, Id]]:
    """(field, noun, id) for the references that a dataclass holds itself, not those further in."""
    kind: type = type(part)
    for name, noun in _reference_fields(kind):
        if noun and (value := getattr(part, name)) is not None:
            yield from ((name, noun, id) for id in (value if isinstance(value, tuple) else (value,)))


def repointed(value: T, new_id: Callable[[str, Id], Id]) -> T:
    """A copy in which every reference has gone through `new_id(noun, id)`."""

    def walk(part: Any, noun: str) -> Any:
        if isinstance(part, tuple):
            return tuple(walk(each, noun) for each in part)
        if is_dataclass(part) and not isinstance(part, type):
            kind: type = type(part)
            return replace(
                part, **{name: walk(getattr(part, name), inner) for name, inner in _reference_fields(kind)}
            )
        return new_id(noun, part) if noun and part is not None else part

    result: T = walk(value, "")
    return result


def referent(campaign: Campaign, noun: str, id: Id) -> Record | None:
    """The entry or bestiary creature that a reference means, if the campaign has it."""
    if entity := campaign.entities.get(id):
        return entity if noun == entity.roster == Roster.BESTIARY else None
    entry = campaign.library.get(id)
    return entry if entry and entry.noun == noun else None


def possible_referents(campaign: Campaign, noun: str) -> Sequence[Record]:
    """All that a reference may point at, by name."""
    if noun == Roster.BESTIARY:
        return campaign.roster(Roster.BESTIARY)
    return campaign.entries(next(kind for kind in ENTRY_TYPES if kind.noun == noun))


def with_referents(campaign: Campaign, records: Iterable[Record]) -> list[Record]:
    """These records, and every entry and creature that they refer to, however indirectly."""
    found = {each.id: each for each in records}
    waiting = list(found.values())
    while waiting:
        for noun, id in references(waiting.pop()):
            if id not in found and (record := referent(campaign, noun, id)):
                found[id] = record
                waiting.append(record)
    return list(found.values())


def users_of(campaign: Campaign, entry_id: Id) -> list[Record]:
    return [record for record in campaign.records() if entry_id in _targets(record) and record.id != entry_id]


def _targets(record: Record) -> frozenset[Id]:
    # A record never changes, so the answer is kept for as long as the record lives.
    key = id(record)
    if key not in _TARGETS:
        _TARGETS[key] = frozenset(target for _, target in references(record))
        finalize(record, _TARGETS.pop, key).atexit = False
    return _TARGETS[key]


def marked_noun(hint: Any) -> str:
    """What an id of this type points at, or the empty string."""
    if get_origin(hint) is Annotated and isinstance(get_args(hint)[1], str):
        return str(get_args(hint)[1])
    return next((noun for part in get_args(hint) if (noun := marked_noun(part))), "")


@cache
def _reference_fields(kind: Any) -> tuple[tuple[str, str], ...]:
    """The fields that are references (with their noun) or that have some further in."""
    hints = get_type_hints(kind, include_extras=True)
    return tuple(
        (field.name, marked_noun(hints[field.name]))
        for field in fields(kind)
        if marked_noun(hints[field.name]) or _has_references(hints[field.name])
    )


def _has_references(hint: Any) -> bool:
    if isinstance(hint, type) and is_dataclass(hint):
        return bool(_reference_fields(hint))
    return any(_has_references(part) for part in get_args(hint))
