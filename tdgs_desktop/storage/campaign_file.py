"""An open campaign file. Each write is one transaction, on disk before it returns."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, Table, func
from sqlalchemy.dialects.sqlite import Insert, insert
from sqlalchemy.exc import DBAPIError
from sqlmodel import col, select

from tdgs_desktop.rules.campaign import Campaign, Change
from tdgs_desktop.rules.events import Event, LogLine
from tdgs_desktop.rules.records import Id
from tdgs_desktop.storage import rows, schema
from tdgs_desktop.storage.errors import StorageError
from tdgs_desktop.storage.tables import LogRow, PictureRow

_LOG = rows.table_for(LogRow)


class CampaignFile:
    def __init__(self, path: Path, connection: Connection) -> None:
        self.path, self._connection = path, connection
        schema.driver(connection).execute("PRAGMA journal_mode = WAL")
        schema.driver(connection).execute("PRAGMA synchronous = FULL")

    @classmethod
    def create(cls, path: Path) -> "CampaignFile":
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise StorageError(f"{path} already exists, and was left as it is.") from None
        except OSError as error:
            raise StorageError(f"{path} cannot be made: {error.strerror}.") from error
        connection = schema.connect(path)
        schema.migrate(connection)
        return cls(path, connection)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        if not path.is_file():
            raise StorageError(f"There is no campaign at {path}.")
        connection = schema.connect(path)
        try:
            pragmas = "SELECT * FROM pragma_application_id, pragma_user_version"
            application, version = schema.driver(connection).execute(pragmas).fetchone()
        except sqlite3.DatabaseError:
            application = version = 0
        if application != schema.APPLICATION_ID or version > schema.FORMAT_VERSION:
            connection.close()
            ours = application == schema.APPLICATION_ID
            raise StorageError(f"{path} {'needs a newer TDGS Desktop' if ours else 'is not a campaign'}.")
        return cls(path, connection)

    def close(self) -> None:
        self._connection.close()

    def load(self) -> Campaign:
        with self._transaction("read") as connection:
            stored = [
                row
                for table in rows.RECORD_TABLES
                for row in connection.execute(select(table.c.kind, table.c.body))
            ]
        return Campaign().changed(rows.from_row(kind, body) for kind, body in stored)

    def write(
        self, changes: Iterable[Change], logged: Sequence[LogLine] = (), unlogged: Sequence[LogLine] = ()
    ) -> None:
        with self._transaction("saved") as connection:
            for old, new in changes:
                if new is not None:
                    connection.execute(_upsert(rows.table_of(new)), rows.to_row(new))
                elif old is not None:
                    table = rows.table_of(old)
                    connection.execute(table.delete().where(table.c.id == old.id))
            if unlogged:
                connection.execute(_LOG.delete().where(_LOG.c.id.in_([line.id for line in unlogged])))
            if logged:
                connection.execute(_upsert(_LOG), [_log_row(line) for line in logged])

    def last_log_id(self) -> int:
        with self._transaction("read") as connection:
            return int(connection.scalar(select(func.max(LogRow.id))) or 0)

    def log(self, encounter_id: Id | None, limit: int | None = None) -> list[LogLine]:
        """The last `limit` lines of one encounter, or of what happened outside any; oldest first."""
        query = select(LogRow.id, LogRow.body).where(LogRow.encounter_id == encounter_id)
        with self._transaction("read") as connection:
            found = connection.execute(query.order_by(col(LogRow.id).desc()).limit(limit)).all()
        return [LogLine(id, rows.adapter(Event).validate_json(body)) for id, body in reversed(found)]

    def add_picture(self, data: bytes) -> Id:
        """The id is a hash of the bytes, so the same picture is kept once."""
        id = hashlib.sha256(data).hexdigest()
        with self._transaction("saved") as connection:
            connection.execute(insert(PictureRow).on_conflict_do_nothing(), {"id": id, "data": data})
        return id

    def picture(self, id: Id) -> bytes | None:
        with self._transaction("read") as connection:
            data: bytes | None = connection.scalar(select(PictureRow.data).where(PictureRow.id == id))
        return data

    @contextmanager
    def _transaction(self, verb: str) -> Iterator[Connection]:
        try:
            with self._connection.begin():
                yield self._connection
        except DBAPIError as error:
            # A commit that fails on a deferred key leaves SQLite's transaction open.
            schema.driver(self._connection).rollback()
            raise StorageError(f"{self.path.name} could not be {verb}: {error.orig}.") from error


@cache
def _upsert(table: Table) -> Insert:
    # Not INSERT OR REPLACE, which deletes the row first and so disturbs those that point at it.
    statement = insert(table)
    return statement.on_conflict_do_update([table.c.id], set_=dict(statement.excluded.items()))


def _log_row(line: LogLine) -> dict[str, object]:
    body = rows.adapter(Event).dump_json(line.event).decode()
    return {"id": line.id, "encounter_id": line.event.encounter_id, "body": body}
