"""Records to rows and back. Table models do not validate, so the JSON is validated here."""

from functools import cache
from typing import Any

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

# The names on the left are in every saved file: never change one.
_KINDS: dict[str, tuple[type, type[SQLModel]]] = {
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


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def table_of(record: Record) -> Table:
    return table_for(_KINDS[_NAMES[type(record)]][1])


def to_row(record: Record) -> dict[str, Any]:
    """Defaults are written out too, so that a later change of default cannot change what was stored."""
    kind: type = type(record)
    own = {"kind": _NAMES[kind], "body": _readable_json(kind, record, f"“{record.name}”")}
    return {name: own.get(name) or getattr(record, name) for name in table_of(record).columns.keys()}  # noqa: SIM118


def from_row(kind: str, body: str) -> Record:
    record: Record = adapter(_KINDS[kind][0]).validate_json(body)
    return record


def log_row(line: LogLine) -> dict[str, object]:
    body = _readable_json(Event, line.event, "A line of the log")
    return {"id": line.id, "encounter_id": line.event.encounter_id, "body": body}


def event_from(body: str) -> Event | None:
    try:
        event: Event = adapter(Event).validate_json(body)
    except ValueError:
        return None
    return event


def unreadable_event(encounter_id: Id | None) -> Event:
    """One bad line must not keep the rest of the log from being read."""
    return Event("This line of the log is damaged.", encounter_id=encounter_id, secret=True)


def _readable_json(kind: type, value: object, what: str) -> str:
    # Read back at once: a single value that cannot be read would shut the user out of the whole campaign.
    try:
        body = adapter(kind).dump_json(value)
        adapter(kind).validate_json(body)
    except ValueError as error:
        what = what.encode(errors="replace").decode()
        raise StorageError(f"{what} could not be saved: it holds a value that cannot be stored.") from error
    return body.decode()
