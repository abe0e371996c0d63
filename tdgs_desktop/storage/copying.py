"""Writing a whole campaign to a file, which appears complete or not at all."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from tdgs_desktop.storage.lock import beside

PARTIAL = "-part"


def write_copy(source: sqlite3.Connection, target: Path) -> None:
    """Copies a database by SQLite's backup API, as an open file's newest changes are not yet in it."""
    partial = beside(target, PARTIAL)
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
            # Set now, so that opening the copy need not change it.
            copy.execute("PRAGMA journal_mode = WAL")
        _flush(partial, os.O_RDWR)
        # The log of a file that was here before would be replayed into this one.
        for ending in ("-wal", "-shm", "-journal"):
            beside(target, ending).unlink(missing_ok=True)
        partial.replace(target.resolve())
    finally:
        for ending in ("", "-wal", "-shm", "-journal"):
            with suppress(OSError):
                beside(partial, ending).unlink()
    with suppress(OSError):  # Windows cannot flush a folder, and has no need to.
        _flush(partial.parent, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
