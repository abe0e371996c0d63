"""Content packs: library entries and creatures as JSON.

So that a pack can be written by hand, a record may leave out its id, and a reference may be a name.
Such an id is made from the kind and the name, and so is the same on every machine.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar
from uuid import UUID, uuid5

from pydantic import TypeAdapter

from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.editing import at_full_hp
from tdgs_desktop.rules.characters.entity import Entity, Roster
from tdgs_desktop.rules.library.entries import Ability, CharacterClass, Condition, Entry, Item, Race
from tdgs_desktop.rules.library.references import repointed
from tdgs_desktop.rules.records import Id, Record

T = TypeVar("T")
_NAMESPACE = UUID("7d6a5f0e-3c1b-4e59-9a44-1f0d2b8c6e71")
_NOUNS = {
    "abilities": "ability", "items": "item", "races": "race",
    "classes": "class", "conditions": "condition", "creatures": "creature",
}  # fmt: skip


@dataclass(frozen=True)
class Pack:
    format_version: int = 1
    name: str = ""
    abilities: tuple[Ability, ...] = ()
    items: tuple[Item, ...] = ()
    races: tuple[Race, ...] = ()
    classes: tuple[CharacterClass, ...] = ()
    conditions: tuple[Condition, ...] = ()
    creatures: tuple[Entity, ...] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (*self.abilities, *self.items, *self.races, *self.classes, *self.conditions)


def id_for(noun: str, name: str) -> Id:
    return str(uuid5(_NAMESPACE, f"{noun}:{name.casefold()}"))


def with_ids(noun: str, raw: dict[str, Any]) -> dict[str, Any]:
    """A record as written by hand, with the ids that it left out."""
    filled = {"id": id_for(noun, raw["name"]), **raw}
    if "possessions" in raw:
        owned = enumerate(raw["possessions"])
        filled["possessions"] = [{"id": id_for(filled["id"], str(index)), **each} for index, each in owned]
    return filled


def names_resolved(value: T) -> T:
    def resolve(noun: str, reference: str) -> Id:
        try:
            UUID(reference)
        except ValueError:
            return id_for(noun, reference)
        return reference

    return repointed(value, resolve)


def read_pack(raw: dict[str, Any]) -> Pack:
    filled = {key: [with_ids(noun, each) for each in raw.get(key, ())] for key, noun in _NOUNS.items()}
    return names_resolved(TypeAdapter(Pack).validate_python(raw | filled))


@cache
def starter_records() -> tuple[Record, ...]:
    pack = read_pack(TypeAdapter(dict[str, Any]).validate_json((RESOURCES / "starter.json").read_bytes()))
    library = Campaign().changed(pack.entries)
    creatures = (at_full_hp(library, replace(each, roster=Roster.BESTIARY)) for each in pack.creatures)
    return (*pack.entries, *creatures)
