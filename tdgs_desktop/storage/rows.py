"""Records to rows and back. Table models do not validate, so the JSON is validated here."""

from dataclasses import make_dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Table
from sqlmodel import SQLModel

from tdgs_desktop.rules.campaign import Note, Settings, Stash
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.combat.encounter import Combatant, Encounter
from tdgs_desktop.rules.events import Event, LogLine
from tdgs_desktop.rules.grid.battle_map import BattleMap
from tdgs_desktop.rules.library.entries import Ability, CharacterClass, Condition, Item, Race
from tdgs_desktop.rules.records import Id, Record
from tdgs_desktop.storage import tables
from tdgs_desktop.storage.errors import StorageError

T = TypeVar("T")
# The names on the left are in every saved file: never change one.
_KINDS: dict[str, tuple[type[Record], type[SQLModel]]] = {
    "settings": (Settings, tables.SingleRow),
    "stash": (Stash, tables.SingleRow),
    "ability": (Ability, tables.EntryRow),
    "item": (Item, tables.EntryRow),
    "race": (Race, tables.EntryRow),
    "class": (CharacterClass, tables.EntryRow),
    "condition": (Condition, tables.EntryRow),
    "map": (BattleMap, tables.MapRow),
    "encounter": (Encounter, tables.EncounterRow),
    "entity": (Entity, tables.EntityRow),
    "combatant": (Combatant, tables.CombatantRow),
    "note": (Note, tables.NoteRow),
}
_NAMES = {kind: name for name, (kind, _) in _KINDS.items()}


def table_for(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


RECORD_TABLES = tuple(dict.fromkeys(table_for(model) for _, model in _KINDS.values()))


def table_of(record: Record) -> Table:
    return table_for(_KINDS[_NAMES[type(record)]][1])


def to_row(record: Record) -> dict[str, Any]:
    """Defaults are written out too, so that a later change of default cannot change what was stored."""
    own = {"kind": _NAMES[type(record)], "body": _readable_json(record, f"“{record.name}”")}
    return {name: own.get(name) or getattr(record, name) for name in table_of(record).columns.keys()}  # noqa: SIM118


def from_row(kind: str, body: str) -> Record:
    return _read(_KINDS[kind][0], body)


def log_row(line: LogLine) -> dict[str, object]:
    body = _readable_json(line.event, "A line of the log")
    return {"id": line.id, "encounter_id": line.event.encounter_id, "body": body}


def event_from(body: str) -> Event | None:
    try:
        return _read(Event, body)
    except ValueError:
        return None


def unreadable_event(encounter_id: Id | None) -> Event:
    """One bad line must not keep the rest of the log from being read."""
    return Event("This line of the log is damaged.", encounter_id=encounter_id, secret=True)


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
    kinds: list[type] = [Event, *_NAMES]
    envelope = make_dataclass("Envelope", [(kind.__name__, kind | None, None) for kind in kinds])
    return envelope, TypeAdapter(envelope)
