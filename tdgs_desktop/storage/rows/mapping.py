"""Converts records to JSON trees, and those to rows, and back. All validation of records is here."""

from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json
from typing_extensions import TypedDict

from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Note, Settings, Stash
from tdgs_desktop.rules.model.encounter import Combatant, Encounter
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, Item, Race, RollTable
from tdgs_desktop.storage.errors import Unstorable
from tdgs_desktop.storage.rows import tables
from tdgs_desktop.storage.rows.tables import BaseRow, RecordRow

Tree = dict[str, Any]


class RecordKind(NamedTuple):
    record: type[Record]
    row: type[RecordRow]


# By the name of the table, which is also the word for the kind in `file_format`.
KINDS = {
    str(row.__tablename__): RecordKind(record, row)
    for record, row in (
        (Settings, tables.SettingsRow),
        (Stash, tables.StashRow),
        (Ability, tables.AbilityRow),
        (Item, tables.ItemRow),
        (Race, tables.RaceRow),
        (CharacterClass, tables.ClassRow),
        (Condition, tables.ConditionRow),
        (RollTable, tables.RollTableRow),
        (BattleMap, tables.MapRow),
        (Encounter, tables.EncounterRow),
        (Entity, tables.EntityRow),
        (Combatant, tables.CombatantRow),
        (Note, tables.NoteRow),
    )
}
KIND_OF = {kind.record: name for name, kind in KINDS.items()}
_BOOKKEEPING = ("owner_id", "position", "missing")  # Columns that hold no field.


def checked_tree(adapter: TypeAdapter[Any], value: object, what: str) -> Tree:
    """The value as JSON. Defaults are included, so that a later default cannot change what is stored."""
    try:
        text = adapter.dump_json(value)
        # Read back at once: one value that cannot be read would shut the user out of the whole campaign.
        adapter.validate_json(text)
    except ValueError as error:
        raise Unstorable(what) from error
    tree: Tree = from_json(text)
    return tree


def record_tree(record: Record) -> Tree:
    kind = KIND_OF[type(record)]
    tree: Tree = checked_tree(_adapter(), {kind: record}, f"“{record.name}”")[kind]
    return tree


def record_from(kind: str, tree: Tree) -> Record:
    """Validates a tree. An unknown key, at any depth, raises `ValueError` as a bad value does."""
    record: Record = _adapter().validate_python({kind: tree}, extra="forbid")[kind]
    return record


def unreadable(kind: str, name: str, error: Exception) -> str:
    """Says which record `record_from` refused, and which field if that is known."""
    path = error.errors()[0]["loc"][1:] if isinstance(error, ValidationError) else ()
    return f"the {kind} “{name}” cannot be read" + (f" at {'.'.join(map(str, path))}" if path else "")


def to_columns(row: type[BaseRow], tree: Tree) -> Tree:
    """The values of one row. The lists that have tables of their own are left out."""
    rest = {name: value for name, value in tree.items() if name not in row.children}
    for name in row.flattened:
        rest |= rest.pop(name) or {}
    values = {name: rest.pop(name, None) for name in field_columns(row)}
    if row.remainder:
        values[row.remainder] = rest
    elif rest:
        raise TypeError(f"{row.__name__} has no column for {', '.join(rest)}")
    return values


def from_columns(row: type[BaseRow], values: Tree) -> Tree:
    """The reverse of `to_columns`."""
    tree = {name: values[name] for name in field_columns(row)}
    for name, members in row.flattened.items():
        parts = {member: tree.pop(member) for member in members}
        tree[name] = None if parts[members[0]] is None else parts
    if row.remainder:
        return dict(**tree.pop(row.remainder), **tree)  # Unlike `|`, this refuses a field stored twice.
    return {name: value for name, value in tree.items() if value is not None} if row.sparse else tree


@cache
def field_columns(row: type[BaseRow]) -> tuple[str, ...]:
    return tuple(name for name in row.model_fields if name not in _BOOKKEEPING)


@cache
def _adapter() -> TypeAdapter[Any]:
    """The validator of `{kind: record}`. One for all kinds is built in half the time of one for each."""
    kinds = {name: kind.record for name, kind in KINDS.items()}
    return TypeAdapter(TypedDict("AnyRecord", kinds, total=False))  # type: ignore[operator]
