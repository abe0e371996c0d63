"""Writing rows, through the SQLModel tables. Each method is one transaction.

SQLModel takes longer to load than the rest of a launch, so only a change or a migration imports this.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cache

from sqlalchemy import Connection, StaticPool, Table, create_engine, event, func
from sqlalchemy.dialects.sqlite import Insert, insert
from sqlmodel import SQLModel, select

from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.model.campaign import Change
from tdgs_desktop.rules.model.events import LogLine
from tdgs_desktop.storage import rows
from tdgs_desktop.storage.tables import PictureRow

_TABLES = SQLModel.metadata.tables
_LOG, _PICTURES = _TABLES["log_entry"], _TABLES["picture"]


def alchemy_on(database: sqlite3.Connection) -> Connection:
    """It raises the driver's own errors, and closing it leaves `database` open."""
    engine = create_engine("sqlite://", creator=lambda: database, poolclass=StaticPool)
    event.listen(engine, "begin", lambda _: database.execute("BEGIN"))
    event.listen(engine, "handle_error", lambda failure: failure.original_exception)
    return engine.connect()


class Writer:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._connection = alchemy_on(database)

    def close(self) -> None:
        self._connection.close()

    def write(
        self, changes: Iterable[Change], logged: Sequence[LogLine], unlogged: Sequence[LogLine]
    ) -> None:
        connection = self._connection
        put: dict[Table, list[dict[str, object]]] = {}
        with connection.begin():
            for old, new in changes:
                if new is not None:
                    table = _TABLES[rows.table_of(new)]
                    put.setdefault(table, []).append(_columns(table, new))
                elif old is not None:
                    table = _TABLES[rows.table_of(old)]
                    connection.execute(table.delete().where(table.c.id == old.id))
            for table, values in put.items():
                connection.execute(_upsert(table), values)
            if unlogged:
                connection.execute(_LOG.delete().where(_LOG.c.id.in_([line.id for line in unlogged])))
            if logged:
                connection.execute(_upsert(_LOG), [rows.log_row(line) for line in logged])

    def add_picture(self, id: Id, data: bytes) -> None:
        with self._connection.begin():
            self._connection.execute(insert(PictureRow).on_conflict_do_nothing(), {"id": id, "data": data})

    def drop_unused_pictures(self) -> None:
        connection, tables = self._connection, [_TABLES[name] for name in rows.RECORD_TABLES]
        with connection.begin():
            unused = set(connection.scalars(select(PictureRow.id)))
            for key in (key for table in tables for key in table.foreign_keys if key.references(_PICTURES)):
                unused -= set(connection.scalars(select(key.parent)))
            for id in unused:
                # A record may also name one deep in its body, where there is no key to say so.
                uses = (select(each.c.id).where(func.instr(each.c.body, id) > 0) for each in tables)
                if not any(connection.scalar(use.limit(1)) for use in uses):
                    connection.execute(_PICTURES.delete().where(_PICTURES.c.id == id))


def _columns(table: Table, record: Record) -> dict[str, object]:
    """Those beyond the ones that every record has are fields of the same name."""
    row = rows.to_row(record)
    return row | {column.name: getattr(record, column.name) for column in table.c if column.name not in row}


@cache
def _upsert(table: Table) -> Insert:
    # Not INSERT OR REPLACE, which deletes the row first and so disturbs those that point at it.
    statement = insert(table)
    return statement.on_conflict_do_update([table.c.id], set_=dict(statement.excluded.items()))
