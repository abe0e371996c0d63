"""Looking at a file without changing it, or leaving anything beside it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.progress import report
from tdgs_desktop.storage.addresses import AS_IT_LIES, connect_to
from tdgs_desktop.storage.copying import without_pictures
from tdgs_desktop.storage.errors import (
    DAMAGE_CODES,
    Damaged,
    NewerFormat,
    NotACampaign,
    StorageError,
    cause,
    code_of,
)
from tdgs_desktop.storage.journals import header_of, recovered

APPLICATION_ID = 0x54444753  # "TDGS"
_ID_IN_HEADER = slice(68, 72)


def check_whole(path: Path) -> None:
    """Raises unless this is a sound campaign that this release can read."""
    with explained(path), recovered(path) as address:
        _examine(path, address, pictures=True)


@contextmanager
def snapshot(path: Path, *, log: bool = True) -> Iterator[tuple[sqlite3.Connection, str]]:
    """A checked copy in memory that lacks the pictures' bytes, and the address at which those can be read."""
    while True:
        with ExitStack() as stack:
            with explained(path):
                before = path.stat().st_mtime_ns
                address = stack.enter_context(recovered(path))
            try:
                with explained(path):
                    _examine(path, address, pictures=False)
                    copy = stack.enter_context(closing(without_pictures(address, log=log)))
            except Damaged:
                if not _disturbed(path, address, before):
                    raise
            else:
                if not _disturbed(path, address, before):
                    yield copy, address
                    return


def _disturbed(path: Path, address: str, before: int) -> bool:
    """Whether a writer came while the file was being read without locks."""
    with explained(path):
        return address.endswith(AS_IT_LIES) and path.stat().st_mtime_ns != before


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure to read into its message."""
    try:
        if not path.is_file():
            raise StorageError(f"There is no campaign at {path}.")
        if not os.access(path, os.R_OK):
            raise StorageError(f"{path} could not be read: permission denied.")
        yield
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        if isinstance(error, OSError) or code_of(error) not in DAMAGE_CODES:
            raise StorageError(f"{path} could not be read: {cause(error)}.") from error
        ours = int.from_bytes(header_of(path)[_ID_IN_HEADER]) == APPLICATION_ID
        raise (Damaged(path) if ours else NotACampaign(path)) from error


def readable_format(path: Path, database: sqlite3.Connection) -> int:
    """The file's format. Raises unless it is a campaign that this release can read."""
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise NotACampaign(path)
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise NewerFormat(path, version, FORMAT_VERSION)
    if version < 1:
        raise Damaged(path)
    return version


def _examine(path: Path, address: str, *, pictures: bool) -> None:
    report("Checking the file")
    with closing(connect_to(address)) as source:
        readable_format(path, source)
        tables = "SELECT quote(name) FROM sqlite_master WHERE type = 'table' AND name != 'picture'"
        parts = ["1"] if pictures else [name for (name,) in source.execute(tables)]
        if any(source.execute(f"PRAGMA quick_check({x})").fetchone() != ("ok",) for x in parts):
            raise Damaged(path)
