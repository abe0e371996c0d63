"""One writer at a time.

The lock is SQLite's own, on an empty file beside the campaign. That works on every system, leaves the
campaign free to be read, and dies with the process, so a file left by a crash means nothing.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Self

from tdgs_desktop.storage.errors import OpenElsewhere, Unwritable, cause, code_of


def companion_file(path: Path, ending: str) -> Path:
    """A companion of the real file, which SQLite also finds by following links."""
    real = path.resolve()
    return real.with_name(real.name + ending)


def identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


class Lock:
    def __init__(self, campaign: Path) -> None:
        self._path = companion_file(campaign, "-lock")
        for _ in range(3):
            try:
                if held := self._take():
                    self._held: sqlite3.Connection | None = held
                    return
            except (OSError, sqlite3.Error) as error:
                if code_of(error) == sqlite3.SQLITE_BUSY:
                    break
                raise Unwritable(f"{campaign} cannot be written: {cause(error)}.") from error
        raise OpenElsewhere(campaign)

    def release(self) -> None:
        if self._held:
            # Removed while still held, so that nobody locks a file that is about to go. Windows forbids that.
            removed = self._remove()
            self._held.close()
            self._held = None
            if not removed:
                self._remove()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def _take(self) -> sqlite3.Connection | None:
        held = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
        before = identity(self._path)
        try:
            held.execute("PRAGMA journal_mode = OFF")
            held.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            held.close()
            if code_of(error) != sqlite3.SQLITE_NOTADB:
                raise
            self._path.unlink(missing_ok=True)
            return None
        if before and before == identity(self._path):
            return held
        held.close()
        return None

    def _remove(self) -> bool:
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            return True
        return False
