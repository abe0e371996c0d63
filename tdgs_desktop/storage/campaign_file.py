"""An open campaign file. Each write is one transaction, on disk before it returns."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign, Change
from tdgs_desktop.rules.model.events import LogLine
from tdgs_desktop.storage import rows
from tdgs_desktop.storage.backups import Backups, Occasion
from tdgs_desktop.storage.copying import write_copy
from tdgs_desktop.storage.errors import FAILURES, Damaged, StorageError, Unwritable, cause, code_of
from tdgs_desktop.storage.lock import Lock, identity

if TYPE_CHECKING:
    from tdgs_desktop.storage.writing import Writer


def writer_class() -> type["Writer"]:
    """Slow the first time, as it loads SQLModel."""
    from tdgs_desktop.storage.writing import Writer

    return Writer


class CampaignFile:
    """See `opening` for how to get one."""

    def __init__(
        self, path: Path, database: sqlite3.Connection, lock: Lock | None = None, *, read_only: bool = False
    ) -> None:
        self.path, self.read_only, self.backups = path, read_only, Backups(path)
        self._database, self._lock = database, lock
        self._real = path.resolve()
        self._identity = identity(self._real)
        self._writer: Writer | None = None
        self._written = False

    def close(self) -> None:
        """Nothing can be undone after this, so it is the time to drop pictures that nothing points at."""
        self.backups.wait()
        if self._lock and self._written:
            # Failing here loses nothing: the log stays, and is read on opening.
            with suppress(StorageError, *FAILURES):
                with self._writing() as writer:
                    writer.drop_unused_pictures()
                self._database.executescript("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)")
        if self._writer:
            self._writer.close()
        self._writer, self._written = None, False
        self._database.close()
        if self._lock:
            self._lock.release()

    def load(self) -> Campaign:
        with self._reading() as database:
            return read_campaign(self.path, database)

    def write(
        self, changes: Iterable[Change], logged: Sequence[LogLine] = (), unlogged: Sequence[LogLine] = ()
    ) -> None:
        with self._writing() as writer:
            writer.write(changes, logged, unlogged)

    def last_log_id(self) -> int:
        with self._reading() as database:
            return int(database.execute("SELECT max(id) FROM log_entry").fetchone()[0] or 0)

    def log(self, encounter_id: Id | None, limit: int | None = None) -> list[LogLine]:
        """The last `limit` lines of one encounter, or of what happened outside any; oldest first."""
        query = "SELECT id, body FROM log_entry WHERE encounter_id IS ? ORDER BY id DESC LIMIT ?"
        with self._reading() as database:
            found = database.execute(query, (encounter_id, -1 if limit is None else limit)).fetchall()
        return [
            LogLine(id, rows.event_from(body) or rows.unreadable_event(encounter_id))
            for id, body in reversed(found)
        ]

    def add_picture(self, data: bytes) -> Id:
        """The id is a hash of the bytes, so the same picture is kept once."""
        id = hashlib.sha256(data).hexdigest()
        with self._writing() as writer:
            writer.add_picture(id, data)
        return id

    def picture(self, id: Id) -> bytes | None:
        with self._reading() as database:
            found = database.execute("SELECT data FROM picture WHERE id = ?", (id,)).fetchone()
        return found[0] if found else None

    def faults(self) -> list[str]:
        """The damage that takes too long to look for on every opening."""
        with self._reading() as database:
            verdicts = database.execute("PRAGMA integrity_check(20)")
            found = [" ".join(each.split()) for (each,) in verdicts if each != "ok"]
            for table, rowid, parent, _ in database.execute("PRAGMA foreign_key_check"):
                if parent == "picture" and table in rows.RECORD_TABLES:
                    (name,) = database.execute(
                        f"SELECT name FROM {table} WHERE rowid = ?", (rowid,)
                    ).fetchone()
                    found.append(f"the picture of {name} is missing")
            for number, body in database.execute("SELECT id, body FROM log_entry"):
                if rows.event_from(body) is None:
                    found.append(f"line {number} of the log cannot be read")
            for id, data in database.execute("SELECT id, data FROM picture"):
                if not isinstance(data, bytes) or hashlib.sha256(data).hexdigest() != id:
                    found.append(f"the picture {id[:8]} is garbled")
        return found

    def back_up(self, occasion: Occasion) -> None:
        self.backups.make(self._database, occasion)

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
            write_copy(self._database, target)
        except FAILURES as error:
            raise StorageError(f"{target} could not be written: {cause(error)}.") from error

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._database
        except FAILURES as error:
            if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, 0):
                raise Damaged(self.path, "part of it is missing or garbled") from error
            raise StorageError(f"{self.path.name} could not be read: {cause(error)}.") from error

    @contextmanager
    def _writing(self) -> Iterator["Writer"]:
        if self.read_only:
            raise Unwritable(f"{self.path.name} is open only to be read, so it could not be saved.")
        # SQLite would go on writing to a file that nobody can find again.
        if self._lock and identity(self._real) != self._identity:
            raise StorageError(f"{self.path.name} could not be saved: it has been moved or deleted.")
        try:
            self._writer = self._writer or writer_class()(self._database)
            yield self._writer
        except FAILURES as error:
            # A commit that fails on a deferred key leaves SQLite's transaction open.
            with suppress(*FAILURES):
                self._database.rollback()
            raise StorageError(f"{self.path.name} could not be saved: {cause(error)}.") from error
        self._written = True


def read_campaign(path: Path, database: sqlite3.Connection) -> Campaign:
    records, faults = [], []
    for table in rows.RECORD_TABLES:
        for kind, name, body in database.execute(f"SELECT kind, name, body FROM {table}"):
            try:
                records.append(rows.from_row(kind, body))
            except (KeyError, ValueError):
                faults.append(f"the {kind} “{name}” cannot be read")
    if faults:
        raise Damaged(path, *faults)
    return Campaign().changed(records)
