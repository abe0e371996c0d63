"""Looking at a file without changing it, or leaving anything beside it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.storage.errors import Damaged, NewerFormat, NotACampaign, StorageError, cause, code_of
from tdgs_desktop.storage.lock import beside

APPLICATION_ID = 0x54444753  # "TDGS"
_ID_IN_HEADER = slice(68, 72)
_DAMAGE_CODES = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, 0)


def checked_format(path: Path) -> int:
    """The format of a sound campaign that this release can read. Anything else raises."""
    with _opened_read_only(path) as source:
        return _examine(path, source)


def snapshot(path: Path) -> tuple[sqlite3.Connection, int]:
    """A checked copy in memory, and its format. A writer is never kept waiting, and cannot disturb it."""
    while True:
        before = _stamp(path)
        try:
            with _opened_read_only(path) as source:
                version = _examine(path, source)
                copy = sqlite3.connect(":memory:", isolation_level=None)
                source.backup(copy)
        except Damaged:
            if _stamp(path) == before:
                raise
        else:
            # A file that was at rest is read without locks, so see that no writer came meanwhile.
            if _stamp(path) == before or has_pending(path):
                return copy, version
            copy.close()


def has_pending(path: Path) -> bool:
    """Whether changes wait in the write-ahead log, as they do while it is open and after a crash."""
    return _stamp(beside(path, "-wal"))[1] > 0


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size


@contextmanager
def _opened_read_only(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        if not path.is_file():
            raise StorageError(f"There is no campaign at {path}.")
        if not os.access(path, os.R_OK):
            raise StorageError(f"{path} could not be read: permission denied.")
        with ExitStack() as stack:
            real, pending = path.resolve(), has_pending(path)
            if pending and not beside(path, "-shm").exists():
                # The log cannot be read without making an index beside it, so that is done elsewhere.
                folder = Path(stack.enter_context(TemporaryDirectory()))
                shutil.copyfile(beside(path, "-wal"), folder / "copy-wal")
                real = shutil.copyfile(real, folder / "copy")
            address = f"{real.as_uri()}?{'mode=ro' if pending else 'immutable=1'}"
            source = stack.enter_context(closing(sqlite3.connect(address, uri=True, isolation_level=None)))
            source.execute("BEGIN")
            yield source
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        if isinstance(error, OSError) or code_of(error) not in _DAMAGE_CODES:
            raise StorageError(f"{path} could not be read: {cause(error)}.") from error
        with path.open("rb") as file:
            ours = int.from_bytes(file.read(100)[_ID_IN_HEADER]) == APPLICATION_ID
        raise (Damaged(path, "part of it is missing or garbled") if ours else NotACampaign(path)) from error


def _examine(path: Path, source: sqlite3.Connection) -> int:
    if source.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise NotACampaign(path)
    version: int = source.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise NewerFormat(path, version, FORMAT_VERSION)
    if version < 1 or source.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged(path, "part of it is missing or garbled")
    return version
