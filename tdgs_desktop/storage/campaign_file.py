"""An open campaign file. Each write is one transaction, on disk before it returns."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, Table, column, func
from sqlalchemy.dialects.sqlite import Insert, insert
from sqlmodel import col, select

from tdgs_desktop.rules.campaign import Campaign, Change
from tdgs_desktop.rules.events import LogLine
from tdgs_desktop.rules.records import Id
from tdgs_desktop.storage import rows, schema
from tdgs_desktop.storage.backups import Backups, Occasion
from tdgs_desktop.storage.copying import write_copy
from tdgs_desktop.storage.errors import Damaged, StorageError, Unwritable, cause, code_of
from tdgs_desktop.storage.lock import Lock, identity
from tdgs_desktop.storage.schema import FAILURES
from tdgs_desktop.storage.tables import LogRow, PictureRow

_LOG, _PICTURES = rows.table_for(LogRow), rows.table_for(PictureRow)


class CampaignFile:
    """See `opening` for how to get one."""

    def __init__(
        self, path: Path, connection: Connection, lock: Lock | None = None, *, read_only: bool = False
    ) -> None:
        self.path, self.read_only, self.backups = path, read_only, Backups(path)
        self._connection, self._lock = connection, lock
        self._real = path.resolve()
        self._identity = identity(self._real)
        self._written = False

    def close(self) -> None:
        """Nothing can be undone after this, so it is the time to drop pictures that nothing points at."""
        self.backups.wait()
        if self._lock and self._written and not self._connection.closed:
            # Failing here loses nothing: the log stays, and is read on opening.
            with suppress(StorageError, *FAILURES):
                self._drop_unused_pictures()
                schema.driver(self._connection).execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._connection.close()
        if self._lock:
            self._lock.release()

    def load(self) -> Campaign:
        with self._transaction("read") as connection:
            return read_campaign(self.path, connection)

    def write(
        self, changes: Iterable[Change], logged: Sequence[LogLine] = (), unlogged: Sequence[LogLine] = ()
    ) -> None:
        put: dict[Table, list[dict[str, object]]] = {}
        with self._writing() as connection:
            for old, new in changes:
                if new is not None:
                    put.setdefault(rows.table_of(new), []).append(rows.to_row(new))
                elif old is not None:
                    table = rows.table_of(old)
                    connection.execute(table.delete().where(table.c.id == old.id))
            for table, values in put.items():
                connection.execute(_upsert(table), values)
            if unlogged:
                connection.execute(_LOG.delete().where(_LOG.c.id.in_([line.id for line in unlogged])))
            if logged:
                connection.execute(_upsert(_LOG), [rows.log_row(line) for line in logged])

    def last_log_id(self) -> int:
        with self._transaction("read") as connection:
            return int(connection.scalar(select(func.max(LogRow.id))) or 0)

    def log(self, encounter_id: Id | None, limit: int | None = None) -> list[LogLine]:
        """The last `limit` lines of one encounter, or of what happened outside any; oldest first."""
        query = select(LogRow.id, LogRow.body).where(LogRow.encounter_id == encounter_id)
        with self._transaction("read") as connection:
            found = connection.execute(query.order_by(col(LogRow.id).desc()).limit(limit)).all()
        return [
            LogLine(id, rows.event_from(body) or rows.unreadable_event(encounter_id))
            for id, body in reversed(found)
        ]

    def add_picture(self, data: bytes) -> Id:
        """The id is a hash of the bytes, so the same picture is kept once."""
        id = hashlib.sha256(data).hexdigest()
        with self._writing() as connection:
            connection.execute(insert(PictureRow).on_conflict_do_nothing(), {"id": id, "data": data})
        return id

    def picture(self, id: Id) -> bytes | None:
        with self._transaction("read") as connection:
            data: bytes | None = connection.scalar(select(PictureRow.data).where(PictureRow.id == id))
        return data

    def faults(self) -> list[str]:
        """The damage that takes too long to look for on every opening."""
        with self._transaction("read") as connection:
            verdicts = connection.exec_driver_sql("PRAGMA integrity_check(20)").scalars().all()
            found = [" ".join(each.split()) for each in verdicts if each != "ok"]
            for row in connection.exec_driver_sql("PRAGMA foreign_key_check"):
                if row.parent == _PICTURES.name:
                    table = next(each for each in rows.RECORD_TABLES if each.name == row.table)
                    name = connection.scalar(select(table.c.name).where(column("rowid") == row.rowid))
                    found.append(f"the picture of {name} is missing")
            for number, body in connection.execute(select(LogRow.id, LogRow.body)):
                if rows.event_from(body) is None:
                    found.append(f"line {number} of the log cannot be read")
            for id, data in connection.execute(select(PictureRow.id, PictureRow.data)):
                if not isinstance(data, bytes) or hashlib.sha256(data).hexdigest() != id:
                    found.append(f"the picture {id[:8]} is garbled")
        return found

    def back_up(self, occasion: Occasion) -> None:
        self.backups.make(schema.driver(self._connection), occasion)

    def save_copy(self, target: Path, *, overwrite: bool = True) -> None:
        if self._identity and identity(target) == self._identity and overwrite:
            raise StorageError("That is the campaign itself. Choose another name for the copy.")
        if not overwrite and os.path.lexists(target):
            raise StorageError(f"{target} already exists, and was left as it is.")
        with Lock(target):
            self.copy_to(target)

    def copy_to(self, target: Path) -> None:
        """For a caller who holds the target's lock."""
        try:
            write_copy(schema.driver(self._connection), target)
        except FAILURES as error:
            raise StorageError(f"{target} could not be written: {cause(error)}.") from error

    def _drop_unused_pictures(self) -> None:
        with self._writing() as connection:
            unused = set(connection.scalars(select(PictureRow.id)))
            for table in rows.RECORD_TABLES:
                for key in table.foreign_keys:
                    if key.references(_PICTURES):
                        unused -= set(connection.scalars(select(key.parent)))
            for id in unused:
                # A record may also name one deep in its body, where there is no key to say so.
                uses = (
                    select(each.c.id).where(func.instr(each.c.body, id) > 0) for each in rows.RECORD_TABLES
                )
                if not any(connection.scalar(use.limit(1)) for use in uses):
                    connection.execute(_PICTURES.delete().where(_PICTURES.c.id == id))
        if unused:
            schema.driver(self._connection).executescript("PRAGMA incremental_vacuum")

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        if self.read_only:
            raise Unwritable(f"{self.path.name} is open only to be read, so it could not be saved.")
        # SQLite would go on writing to a file that nobody can find again.
        if self._lock and identity(self._real) != self._identity:
            raise StorageError(f"{self.path.name} could not be saved: it has been moved or deleted.")
        with self._transaction("saved") as connection:
            yield connection
        self._written = True

    @contextmanager
    def _transaction(self, verb: str) -> Iterator[Connection]:
        try:
            with self._connection.begin():
                yield self._connection
        except FAILURES as error:
            # A commit that fails on a deferred key leaves SQLite's transaction open.
            schema.driver(self._connection).rollback()
            if verb == "read" and code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, 0):
                raise Damaged(self.path, "part of it is missing or garbled") from error
            raise StorageError(f"{self.path.name} could not be {verb}: {cause(error)}.") from error


def read_campaign(path: Path, connection: Connection) -> Campaign:
    records, faults = [], []
    for table in rows.RECORD_TABLES:
        for kind, name, body in connection.execute(select(table.c.kind, table.c.name, table.c.body)):
            try:
                records.append(rows.from_row(kind, body))
            except (KeyError, ValueError):
                faults.append(f"the {kind} “{name}” cannot be read")
    if faults:
        raise Damaged(path, *faults)
    return Campaign().changed(records)


@cache
def _upsert(table: Table) -> Insert:
    # Not INSERT OR REPLACE, which deletes the row first and so disturbs those that point at it.
    statement = insert(table)
    return statement.on_conflict_do_update([table.c.id], set_=dict(statement.excluded.items()))
