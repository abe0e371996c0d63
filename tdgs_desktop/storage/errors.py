"""What can go wrong with a campaign file. Each message says why, in words for the user."""

import sqlite3
from pathlib import Path

FAILURES = (OSError, sqlite3.Error)  # What the disk and the driver raise.
DAMAGE_CODES = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, 0)


class StorageError(Exception):
    """The file could not be opened or written."""


class Damaged(StorageError):
    def __init__(self, path: Path, *faults: str) -> None:
        self.faults = faults or ("part of it is missing or garbled",)
        super().__init__(f"{path} is damaged ({self.faults[0]}). It was left as it is.")


class NotACampaign(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is not a campaign made by TDGS Desktop. It was left as it is.")


class NewerFormat(StorageError):
    def __init__(self, path: Path, found: int, known: int) -> None:
        super().__init__(
            f"{path} needs a newer TDGS Desktop: it has format {found}, and this one reads up to {known}. "
            "It was left as it is."
        )


class OpenElsewhere(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is open elsewhere, in another window or command. Close it there first.")


class Unwritable(StorageError):
    """The file cannot be written. It can still be opened to be read."""


class Unstorable(StorageError):
    def __init__(self, what: str) -> None:
        what = what.encode(errors="replace").decode()
        super().__init__(f"{what} could not be saved: it holds a value that cannot be stored.")


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "its folder is read-only or missing",
    sqlite3.SQLITE_IOERR: "the disk is full, or did not answer",
    sqlite3.SQLITE_BUSY: "another program is using it",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
}


def code_of(error: BaseException) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def cause(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
        return "a record would point at one that is not there"
    return _CAUSES.get(code_of(error), str(error))
