"""Records to rows and back. Table models do not validate, so the JSON is validated here."""

from dataclasses import make_dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Note, Settings, Stash
from tdgs_desktop.rules.model.encounter import Combatant, Encounter
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, Item, Race
from tdgs_desktop.rules.model.events import Event, LogLine, TextEvent
from tdgs_desktop.storage.errors import StorageError

T = TypeVar("T")
# Each kind's class and table. The names are in every saved file: never change one.
_KINDS: dict[str, tuple[type[Record], str]] = {
    "settings": (Settings, "single"),
    "stash": (Stash, "single"),
    "ability": (Ability, "library_entry"),
    "item": (Item, "library_entry"),
    "race": (Race, "library_entry"),
    "class": (CharacterClass, "library_entry"),
    "condition": (Condition, "library_entry"),
    "map": (BattleMap, "map"),
    "encounter": (Encounter, "encounter"),
    "entity": (Entity, "entity"),
    "combatant": (Combatant, "combatant"),
    "note": (Note, "note"),
}
_NAMES = {kind: name for name, (kind, _) in _KINDS.items()}
RECORD_KINDS = tuple(_NAMES)
RECORD_TABLES = tuple(dict.fromkeys(table for _, table in _KINDS.values()))


def table_of(record: Record) -> str:
    return _KINDS[_NAMES[type(record)]][1]


def to_row(record: Record) -> dict[str, object]:
    """Defaults are written out too, so that a later change of default cannot change what was stored."""
    body = _readable_json(record, f"“{record.name}”")
    return {"id": record.id, "kind": _NAMES[type(record)], "name": record.name, "body": body}


def from_row(kind: str, body: str) -> Record:
    return _read(_KINDS[kind][0], body)


def log_row(line: LogLine) -> dict[str, object]:
    body = _readable_json(line.event, "A line of the log")
    return {"id": line.id, "encounter_id": line.event.encounter_id, "body": body}


def event_from(body: str) -> Event | None:
    try:
        return _read(TextEvent, body)
    except ValueError:
        return None


def unreadable_event(encounter_id: Id | None) -> Event:
    """One bad line must not keep the rest of the log from being read."""
    return TextEvent("This line of the log is damaged.", encounter_id=encounter_id, secret=True)


def _readable_json(value: Record | Event, what: str) -> str:
    name, (envelope, adapter) = type(value).__name__, _envelope()
    try:
        wrapped = adapter.dump_json(envelope(**{name: value}), include={name})
        # Read back at once: one value that cannot be read would shut the user out of the whole campaign.
        adapter.validate_json(wrapped)
    except ValueError as error:
        what = what.encode(errors="replace").decode()
        raise StorageError(f"{what} could not be saved: it holds a value that cannot be stored.") from error
    return wrapped.decode().removeprefix(f'{{"{name}":').removesuffix("}")


def _read(kind: type[T], body: str) -> T:
    value = getattr(_envelope()[1].validate_json(f'{{"{kind.__name__}":{body}}}'), kind.__name__)
    if not isinstance(value, kind):
        raise ValueError("The body is empty.")
    return value


@cache
def _envelope() -> tuple[type, TypeAdapter[Any]]:
    """A holder for any one stored value. One validator for all is built in half the time of one each."""
    kinds: list[type] = [TextEvent, *RECORD_KINDS]
    envelope = make_dataclass("Envelope", [(kind.__name__, kind | None, None) for kind in kinds])
    return envelope, TypeAdapter(envelope)
