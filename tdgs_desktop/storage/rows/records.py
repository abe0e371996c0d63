"""Reads and writes a campaign's records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from sqlmodel import Session, delete, select

from tdgs_desktop.progress import tracked
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign, Change
from tdgs_desktop.storage.errors import Damaged
from tdgs_desktop.storage.rows.mapping import (
    KIND_OF,
    KINDS,
    Tree,
    from_columns,
    record_from,
    record_tree,
    to_columns,
    unreadable,
)
from tdgs_desktop.storage.rows.sessions import upsert
from tdgs_desktop.storage.rows.tables import BaseRow, ChildRow, EntryRow, table_of


def read_campaign(session: Session, path: Path) -> Campaign:
    """Reads all the records. Raises `Damaged`, with every record that cannot be read."""
    records, faults = [], []
    for kind, (_, row) in tracked("Reading the campaign", KINDS.items()):
        lists = {name: _lists_by_owner(session, child) for name, child in row.children.items()}
        for values in _rows(session, row):
            if values.get("missing"):
                continue
            try:
                tree = from_columns(row, values) | {name: x[values["id"]] for name, x in lists.items()}
                records.append(record_from(kind, tree))
            except (TypeError, ValueError) as error:
                faults.append(unreadable(kind, values["name"], error))
    if faults:
        raise Damaged(path, *faults)
    return Campaign().changed(records)


def write_changes(session: Session, changes: Iterable[Change]) -> None:
    """Writes each changed record's own row, and those of its child rows that differ."""
    rows: dict[type[BaseRow], list[Tree]] = defaultdict(list)
    for old, new in tracked("Saving", list(changes)):
        if old is not None and type(old) is not type(new):
            table = table_of(KINDS[KIND_OF[type(old)]].row)
            session.exec(delete(table).where(table.c.id == old.id))
            old = None
        if new is None:
            continue
        row, tree = KINDS[KIND_OF[type(new)]].row, record_tree(new)
        rows[row].append(to_columns(row, tree) | ({"missing": False} if issubclass(row, EntryRow) else {}))
        for name, child in row.children.items():
            before, after = getattr(old, name, ()), getattr(new, name)
            for position, member in enumerate(after):
                if position >= len(before) or member != before[position]:
                    key = {"owner_id": new.id, "position": position}
                    rows[child].append(key | to_columns(child, tree[name][position]))
            if len(after) < len(before):
                table = table_of(child)
                session.exec(delete(table).where(table.c.owner_id == new.id, table.c.position >= len(after)))
    for target, values in rows.items():
        upsert(session, target, values)


def _rows(session: Session, row: type[BaseRow], *order: str) -> Iterator[Tree]:
    # Asking for the table's own columns takes half the time of making an object for each row.
    table = table_of(row)
    names, query = table.c.keys(), select(*table.c).order_by(*order)
    return (dict(zip(names, values, strict=True)) for values in session.exec(query).all())


def _lists_by_owner(session: Session, child: type[ChildRow]) -> dict[Id, list[Tree]]:
    lists = defaultdict(list)
    for values in _rows(session, child, "owner_id", "position"):
        lists[values["owner_id"]].append(from_columns(child, values))
    return lists
