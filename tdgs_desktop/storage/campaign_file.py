"""An open campaign file. Each write is one transaction, in the file itself before it returns."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock

from sqlmodel import Session, SQLModel, col, delete, func, or_, select

from tdgs_desktop.progress import tracked
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign, Change
from tdgs_desktop.rules.model.events import LogLine
from tdgs_desktop.storage.addresses import READ_ONLY, address_of, connect_to
from tdgs_desktop.storage.backups import Backups, Occasion
from tdgs_desktop.storage.checking import slow_checks, unknown_columns
from tdgs_desktop.storage.copying import (
    put_in_place,
    remove_abandoned_copies,
    without_pictures,
    write_partial,
)
from tdgs_desktop.storage.errors import (
    DAMAGE_CODES,
    FAILURES,
    Damaged,
    StorageError,
    Unwritable,
    cause,
    code_of,
)
from tdgs_desktop.storage.lock import Lock, identity
from tdgs_desktop.storage.pictures import copy_picture, picture_in, shared_picture
from tdgs_desktop.storage.rows.log import read_log, read_recent_log, write_log
from tdgs_desktop.storage.rows.records import read_campaign, write_changes
from tdgs_desktop.storage.rows.sessions import engine_on, transaction, upsert
from tdgs_desktop.storage.rows.tables import LogRow, PictureRow


class CampaignFile:
    """An open campaign file, as `opening` returns it.

    One that is only read is a copy in memory, whose pictures are still in the file at the address `origin`.
    Any thread may use it, and they take turns.
    """

    def __init__(
        self, path: Path, database: sqlite3.Connection, lock: Lock | None = None, *, origin: str = ""
    ) -> None:
        self.path, self.read_only, self.backups = path, bool(origin), Backups(path)
        self.warning = ""  # What the user should know about how it came to be open.
        self.written = False
        self.expected: Callable[[], Campaign] = self.load  # What its owner knows it to hold.
        self.on_close = ExitStack()
        self._database, self._lock, self._origin = database, lock, origin
        self._real, self._turn = path.resolve(), RLock()
        self._identity, self._version = identity(self._real), self._data_version()
        self._modified = self._modified_now()
        self._engine = engine_on(database)
        self._asked_backup: Path | None = None  # Until the next change.

    @property
    def displaced(self) -> bool:
        """Whether its name no longer leads to what was written here."""
        return bool(self._lock) and (identity(self._real) != self._identity or self.overwritten)

    @property
    def overwritten(self) -> bool:
        """Whether another program has written into this very file."""
        with self._turn:
            return self._differs()

    def _differs(self) -> bool:
        try:
            if self._data_version() != self._version:
                return True
            if (modified := self._modified_now()) != self._modified:
                # SQLite misses a version that has had just as many changes, and a new date alone is harmless.
                self._database.execute("PRAGMA shrink_memory")
                if self.load() != self.expected():
                    return True
                self._modified = modified
        except StorageError as error:
            return isinstance(error, Damaged)
        except sqlite3.Error as error:
            return code_of(error) in DAMAGE_CODES
        return False

    def close(self) -> None:
        """Closes the file, and drops the pictures that nothing points at, as no undo can need them now."""
        self.backups.wait()
        if self._lock and self.written:
            # Failing here loses nothing: they go another time.
            with suppress(StorageError, *FAILURES):
                with self._writing() as session:
                    _drop_unused_pictures(session)
                with self._turn:
                    self._database.executescript("PRAGMA incremental_vacuum")
        self.written = False
        with self._turn:
            self._database.close()
        self.on_close.close()
        if self._lock:
            self._lock.release()
            self._lock = None

    def load(self) -> Campaign:
        with self._reading() as session:
            if faults := list(unknown_columns(session)):
                raise Damaged(self.path, *faults)
            return read_campaign(session, self.path)

    def write(
        self,
        changes: Iterable[Change],
        logged: Sequence[LogLine] = (),
        unlogged: Sequence[LogLine] = (),
        pictures: Collection[bytes] = (),
    ) -> None:
        with self._writing() as session:
            for data in tracked("Saving pictures", pictures):
                _write_picture(session, data)
            write_changes(session, changes)
            write_log(session, logged, unlogged)

    def catch_up(self, campaign: Campaign, log: Sequence[LogLine], after: int) -> None:
        """Makes an older copy hold `campaign`, with `log` in the place of every line after `after`."""
        changes = list(self.load().differences(campaign))
        # A picture that the copy lacks must not cost all the rest.
        self._database.execute("PRAGMA foreign_keys = OFF")
        try:
            with self._writing() as session:
                session.exec(delete(LogRow).where(col(LogRow.id) > after))
                write_changes(session, changes)
                write_log(session, log, ())
                for table, rowid, parent, _ in self._database.execute("PRAGMA foreign_key_check").fetchall():
                    if parent != "picture":  # With the keys off, nothing went with a deleted owner.
                        self._database.execute(f'DELETE FROM "{table}" WHERE rowid = ?', (rowid,))
        finally:
            self._database.execute("PRAGMA foreign_keys = ON")

    def last_log_id(self) -> int:
        with self._reading() as session:
            return session.exec(select(func.max(LogRow.id))).one() or 0

    def log(
        self,
        encounter_id: Id | None,
        limit: int | None = None,
        before: int | None = None,
        *,
        secrets: bool = True,
    ) -> list[LogLine]:
        """The last `limit` lines before an id, of one encounter or outside any; oldest first."""
        with self._reading() as session:
            return read_log(session, encounter_id, limit, before, secrets=secrets)

    def recent_log(self, encounter_id: Id | None, limit: int, before: int | None) -> list[LogLine]:
        with self._reading() as session:
            return read_recent_log(session, encounter_id, limit, before)

    def add_picture(self, data: bytes) -> Id:
        """Stores a picture and returns its id, a hash of the bytes, so that the same one is kept once."""
        with self._writing() as session:
            return _write_picture(session, data)

    def picture(self, id: Id) -> bytes | None:
        with self._explaining(), self._original() as original:
            return picture_in(original, id) or None

    def copy_picture(self, id: Id, target: Path) -> None:
        with self._explaining(), self._original() as original:
            copy_picture(original, id, target)

    def faults(self) -> list[str]:
        """The damage that takes too long to look for on every opening."""
        with self._reading() as session, self._original() as original:
            return list(slow_checks(session, original))

    def back_up(self) -> None:
        """Makes the backup that the user asks for, unless nothing has changed since the last such."""
        if self.displaced:
            raise StorageError(f"{self.path.name} was not backed up: it has been replaced, moved or deleted.")
        if self._asked_backup and self._asked_backup.exists():
            return
        address = self._origin or address_of(self._real, READ_ONLY)
        # On connections of its own, so that the window's reading need not wait its turn.
        with self._explaining(), closing(connect_to(address)) as original, ExitStack() as stack:
            records = self._database
            if not self._origin:
                records = stack.enter_context(closing(without_pictures(address)))
            self._asked_backup = self.backups.make(records, Occasion.ASKED, original)

    def save_copy(self, target: Path, *, overwrite: bool = True) -> None:
        if self._identity and identity(target) == self._identity and overwrite:
            raise StorageError("That is the campaign itself. Choose another name for the copy.")
        if not overwrite and os.path.lexists(target):
            raise StorageError(f"{target} already exists, and was left as it is.")
        remove_abandoned_copies(target.parent)
        with Lock(target):
            self.copy_beside(target)
            with _explaining_write(target):
                put_in_place(target)

    def copy_beside(self, target: Path) -> None:
        """Writes a copy that has yet to be put in place. The caller must hold the target's lock.

        A picture that this file lacks is looked for among the target's backups.
        """

        def fetch(id: str) -> bytes | None:
            data = picture_in(original, id)
            return shared_picture(Backups(target).folder, id) if data == b"" else data

        with _explaining_write(target), self._original() as original:
            write_partial(self._database, target, fetch)

    def _data_version(self) -> int:
        return int(self._database.execute("PRAGMA data_version").fetchone()[0])

    def _modified_now(self) -> int:
        try:
            return self._real.stat().st_mtime_ns
        except OSError:
            return 0

    @contextmanager
    def _original(self) -> Iterator[sqlite3.Connection]:
        """The file itself. A reader does not hold it open, as Windows would not let it be replaced."""
        with (
            self._turn,
            closing(connect_to(self._origin)) if self._origin else nullcontext(self._database) as file,
        ):
            yield file

    @contextmanager
    def _reading(self) -> Iterator[Session]:
        with self._turn, self._explaining(), transaction(self._engine) as session:
            yield session

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, 0):
                raise Damaged(self.path) from error
            raise StorageError(f"{self.path.name} could not be read: {cause(error)}.") from error

    @contextmanager
    def _writing(self) -> Iterator[Session]:
        if self.read_only:
            raise Unwritable(f"{self.path.name} is open only to be read, so it could not be saved.")
        if self.displaced:
            raise StorageError(
                f"{self.path.name} could not be saved: it has been replaced, moved or deleted."
            )
        try:
            with self._turn, transaction(self._engine) as session:
                yield session
        except (*FAILURES, OverflowError) as error:
            raise StorageError(f"{self.path.name} could not be saved: {cause(error)}.") from error
        self.written, self._asked_backup, self._modified = True, None, self._modified_now()


@contextmanager
def _explaining_write(target: Path) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise StorageError(f"{target} could not be written: {cause(error)}.") from error


def _write_picture(session: Session, data: bytes) -> Id:
    id = hashlib.sha256(data).hexdigest()
    upsert(session, PictureRow, [{"id": id, "data": data}])
    return id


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
