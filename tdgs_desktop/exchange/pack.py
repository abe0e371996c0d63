"""Content packs: library entries, creatures and house rules as JSON.

So that a pack can be written by hand, a record may leave out its id, and a reference may be a name.
Such an id is made from the kind and the name, and so is the same on every machine.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from functools import cache
from typing import Any, TypeVar
from uuid import UUID, uuid5

from tdgs_desktop.exchange.bundle import Bundle, FileEntity, FileEntry
from tdgs_desktop.exchange.characters.lineage import as_exchanged
from tdgs_desktop.exchange.pictures import Pictures, portraits_json, read_pictures, with_portrait
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.json_tree import as_source_value
from tdgs_desktop.exchange.reading.limits import MAX_ROWS
from tdgs_desktop.exchange.reading.records import as_json, extended, read_record
from tdgs_desktop.exchange.reading.source_value import Fields, Place, SourceValue, Unreadable
from tdgs_desktop.file_format import FORMAT_VERSION, upgraded
from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.progress import tracked
from tdgs_desktop.rules.characters.editing import at_full_hp
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import Campaign, Settings, by_name
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    Condition,
    Entry,
    Item,
    Race,
    RollTable,
)
from tdgs_desktop.rules.validation.references import repointed, with_referents

T = TypeVar("T")
STARTER = RESOURCES / "starter.json"
SECTIONS: dict[str, type[Entry]] = {
    "abilities": Ability, "items": Item, "races": Race, "classes": CharacterClass, "conditions": Condition,
    "roll_tables": RollTable,
}  # fmt: skip
# The other settings are a matter for each table, and not rules of the game.
HOUSE_RULES = tuple(
    each.name
    for each in fields(Settings)
    if each.name not in ("id", "name", "players_type_dice", "gm_types_dice", "players_copy")
)
_NAMESPACE = UUID("7d6a5f0e-3c1b-4e59-9a44-1f0d2b8c6e71")


def id_for(noun: str, name: str) -> Id:
    return str(uuid5(_NAMESPACE, f"{noun}:{name.casefold()}"))


def names_resolved(value: T) -> T:
    def resolve(noun: str, reference: str) -> Id:
        try:
            UUID(reference)
        except ValueError:
            return id_for(noun, reference)
        return reference

    return repointed(value, resolve)


@cache
def starter_records() -> tuple[Record, ...]:
    return shipped_records(json.loads(STARTER.read_bytes()), STARTER.name)


def shipped_records(pack: dict[str, Any], file_name: str) -> tuple[Record, ...]:
    """The entries and creatures of a pack that comes with the program."""
    bundle = Bundle()
    read_pack(as_source_value(pack, Place(file_name), bundle.messages), bundle)
    if bundle.messages.problems:
        raise Refusal(*map(str, bundle.messages.problems))
    entries = [
        names_resolved(replace(each.entry, id=each.entry.id or id_for(each.entry.noun, each.entry.name)))
        for each in bundle.entries
    ]
    library = Campaign().changed(entries)
    creatures = (
        at_full_hp(library, names_resolved(replace(each, id=each.id or id_for("creature", each.name))))
        for found in bundle.entities
        if (each := found.record)
    )
    return (*entries, *creatures)


def pack_json(
    campaign: Campaign,
    name: str,
    records: Iterable[Entry | Entity],
    pictures: Pictures | None = None,
    *,
    house_rules: bool = False,
) -> dict[str, Any]:
    """A pack of these records, and of all that they refer to."""
    carried = with_what_they_need(campaign, records)
    creatures = creatures_among(carried)
    rules = {rule: getattr(campaign.settings, rule) for rule in HOUSE_RULES}
    for rule in ("allowed_races", "allowed_classes"):
        rules[rule] = tuple(id for id in rules[rule] if id in campaign.library)
    return {
        "format_version": FORMAT_VERSION,
        "name": name,
        **({"house_rules": as_json(rules)} if house_rules else {}),
        **library_json(carried),
        "creatures": as_json(creatures),
        "pictures": portraits_json(creatures, pictures),
    }


def with_what_they_need(campaign: Campaign, records: Iterable[Entry | Entity]) -> list[Record]:
    """The records and all that they refer to. A creature that only goes along loses its GM's notes."""
    chosen = {each.id: each for each in records}
    return [
        replace(each, notes="") if isinstance(each, Entity) and each.id not in chosen else each
        for each in with_referents(campaign, chosen.values())
    ]


def library_json(records: Sequence[Record]) -> dict[str, Any]:
    """The entries among `records`, by section."""
    return {
        section: as_json(by_name(each for each in records if isinstance(each, kind)))
        for section, kind in SECTIONS.items()
    }


def creatures_among(records: Iterable[Record]) -> list[Entity]:
    return by_name(as_exchanged(each) for each in records if isinstance(each, Entity))


def read_pack(source: SourceValue, bundle: Bundle) -> None:
    found = Fields(upgraded_source("pack", source, format_of(Fields(source))))
    for about in ("$schema", "format_version", "description"):
        found.get(about)
    name = found.get("name").value
    bundle.packs[source.place.file] = name.strip() if isinstance(name, str) else ""
    read_library(found, bundle)
    read_creatures(found, read_pictures(found.get("pictures")), bundle)
    if not (rules := found.get("house_rules")).blank:
        _read_house_rules(rules, bundle)
    found.report_unknown()


def read_library(found: Fields, bundle: Bundle) -> None:
    for section, kind in SECTIONS.items():
        for each in tracked(f"Reading {section}", _members(found.get(section))):
            entry = read_record(kind, each, id="")
            if entry is None:
                bundle.incomplete.add(each.place.file)
                continue
            if isinstance(entry, Ability) and entry.type is AbilityType.TRAIT and "tier" not in Fields(each):
                entry = replace(entry, tier=None)
            bundle.entries.append(FileEntry(entry, each))


def read_creatures(found: Fields, pictures: dict[Id, bytes], bundle: Bundle) -> None:
    for each in tracked("Reading creatures", _members(found.get("creatures", "bestiary"))):
        if entity := read_record(Entity, each, id="", type="Creature"):
            entity = with_portrait(replace(entity, roster=Roster.BESTIARY), each, pictures, bundle.pictures)
            at_full_health = not any(words.key(name) == "hp" for name in each.value)
            bundle.entities.append(FileEntity(each, Roster.BESTIARY, entity, at_full_health=at_full_health))
        else:
            bundle.incomplete.add(each.place.file)


def format_of(found: Fields) -> int:
    """The format that a file states, or else the first. Raises `Unreadable` for one that is too new."""
    source = found.get("format_version")
    version = source.read(lambda value: words.whole(value, 1), 1)
    if version > FORMAT_VERSION:
        raise Unreadable(
            source.place,
            f"This file is in format {version}, from a newer TDGS Desktop; this one reads format "
            f"{FORMAT_VERSION}. Update the program to import it.",
        )
    return version


def upgraded_source(kind: str, source: SourceValue, version: int) -> SourceValue:
    """A part of a file in the present format. It keeps its line numbers unless the upgrade changes it."""
    old = source.plain() if version < FORMAT_VERSION else None
    new = upgraded(kind, old, version)
    return source if new == old else as_source_value(new, source.place, source.messages)


def _members(source: SourceValue) -> list[SourceValue]:
    if len(source.each()) > MAX_ROWS:
        raise Unreadable(source.place, f"It has more than {MAX_ROWS:,} entries. Split it into smaller files.")
    return source.each()


def _read_house_rules(source: SourceValue, bundle: Bundle) -> None:
    found = Fields(source)
    stated = {rule: found.get(rule) for rule in HOUSE_RULES if rule in found}
    found.report_unknown()
    settings = extended(Settings(), source.holding(stated))
    bundle.house_rules.append((source, {rule: getattr(settings, rule) for rule in stated}))
