"""An open campaign file. Each write is one transaction, on disk before it returns."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlmodel import Session, SQLModel, col, delete, func, or_, select

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign, Change
from tdgs_desktop.rules.model.events import LogLine
from tdgs_desktop.storage.backups import Backups, Occasion
from tdgs_desktop.storage.checking import slow_checks, unknown_columns
from tdgs_desktop.storage.copying import write_copy
from tdgs_desktop.storage.errors import FAILURES, Damaged, StorageError, Unwritable, cause, code_of
from tdgs_desktop.storage.lock import Lock, identity
from tdgs_desktop.storage.log import read_log, write_log
from tdgs_desktop.storage.records import read_campaign, write_changes
from tdgs_desktop.storage.sessions import engine_on, transaction
from tdgs_desktop.storage.tables import LogRow, PictureRow


class CampaignFile:
    """An open campaign file, as `opening` returns it."""

    def __init__(
        self, path: Path, database: sqlite3.Connection, lock: Lock | None = None, *, read_only: bool = False
    ) -> None:
        self.path, self.read_only, self.backups = path, read_only, Backups(path)
        self._database, self._lock = database, lock
        self._real = path.resolve()
        self._identity = identity(self._real)
        self._engine = engine_on(database)
        self._written = False

    def close(self) -> None:
        """Closes the file, and drops the pictures that nothing points at, as no undo can need them now."""
        self.backups.wait()
        if self._lock and self._written:
            # Failing here loses nothing: the log stays, and is read on opening.
            with suppress(StorageError, *FAILURES):
                with self._writing() as session:
                    _drop_unused_pictures(session)
                self._database.executescript("PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)")
        self._written = False
        self._database.close()
        if self._lock:
            self._lock.release()

    def load(self) -> Campaign:
        with self._reading() as session:
            if faults := list(unknown_columns(session)):
                raise Damaged(self.path, *faults)
            return read_campaign(session, self.path)

    def write(
        self, changes: Iterable[Change], logged: Sequence[LogLine] = (), unlogged: Sequence[LogLine] = ()
    ) -> None:
        with self._writing() as session:
            write_changes(session, changes)
            write_log(session, logged, unlogged)

    def last_log_id(self) -> int:
        with self._reading() as session:
            return session.exec(select(func.max(LogRow.id))).one() or 0

    def log(
        self, encounter_id: Id | None, limit: int | None = None, before: int | None = None
    ) -> list[LogLine]:
        """The last `limit` lines before an id, of one encounter or outside any; oldest first."""
        with self._reading() as session:
            return read_log(session, encounter_id, limit, before)

    def add_picture(self, data: bytes) -> Id:
        """Stores a picture and returns its id, a hash of the bytes, so that the same one is kept once."""
        id = hashlib.sha256(data).hexdigest()
        with self._writing() as session:
            session.merge(PictureRow(id=id, data=data))
        return id

    def picture(self, id: Id) -> bytes | None:
        with self._reading() as session:
            return session.exec(select(PictureRow.data).where(PictureRow.id == id)).first()

    def faults(self) -> list[str]:
        """The damage that takes too long to look for on every opening."""
        with self._reading() as session:
            return list(slow_checks(session))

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
        """Writes a copy. The caller must hold the target's lock."""
        try:
            write_copy(self._database, target)
        except FAILURES as error:
            raise StorageError(f"{target} could not be written: {cause(error)}.") from error

    @contextmanager
    def _reading(self) -> Iterator[Session]:
        try:
            with transaction(self._engine) as session:
                yield session
        except FAILURES as error:
            if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, 0):
                raise Damaged(self.path, "part of it is missing or garbled") from error
            raise StorageError(f"{self.path.name} could not be read: {cause(error)}.") from error

    @contextmanager
    def _writing(self) -> Iterator[Session]:
        if self.read_only:
            raise Unwritable(f"{self.path.name} is open only to be read, so it could not be saved.")
        # SQLite would go on writing to a file that nobody can find again.
        if self._lock and identity(self._real) != self._identity:
            raise StorageError(f"{self.path.name} could not be saved: it has been moved or deleted.")
        try:
            with transaction(self._engine) as session:
                yield session
        except (*FAILURES, OverflowError) as error:
            raise StorageError(f"{self.path.name} could not be saved: {cause(error)}.") from error
        self._written = True


def _drop_unused_pictures(session: Session) -> None:
    tables = [x for name, x in SQLModel.metadata.tables.items() if name not in ("picture", "log_entry")]
    unused = set(session.exec(select(PictureRow.id)))
    for key in (key for table in tables for key in table.foreign_keys if key.column.table.name == "picture"):
        unused -= set(session.exec(select(key.parent)))
    for id in unused:
        # A document or a text may also name one, where there is no key to say so.
        mentions = (select(1).where(or_(*(func.instr(x, id) > 0 for x in table.c))) for table in tables)
        if not any(session.exec(each.limit(1)).first() for each in mentions):
            session.exec(delete(PictureRow).where(col(PictureRow.id) == id))
