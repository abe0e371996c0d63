"""Copying a campaign: to memory without its pictures, or to a file that appears complete or not at all."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from tdgs_desktop.progress import report, tracked
from tdgs_desktop.retrying import patiently
from tdgs_desktop.storage.addresses import connect_to
from tdgs_desktop.storage.errors import StorageError
from tdgs_desktop.storage.journals import JOURNALS
from tdgs_desktop.storage.lock import Lock, companion_file

PARTIAL = "-part"
_PAGES_A_STEP = 2000


def without_pictures(address: str, *, log: bool = True, in_memory: bool = True) -> sqlite3.Connection:
    """A temporary copy of one moment, in which each picture is empty. A writer waits only for this."""
    with ExitStack() as undo:
        copy = undo.enter_context(closing(connect_to(":memory:" if in_memory else "")))
        copy.executescript("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA trusted_schema = OFF")
        copy.execute("ATTACH ? AS file", (address,))
        copy.execute("BEGIN")
        for mark in ("application_id", "user_version"):
            copy.execute(f"PRAGMA main.{mark} = {copy.execute(f'PRAGMA file.{mark}').fetchone()[0]}")
        schema = "SELECT type, quote(name), sql FROM file.sqlite_master WHERE name NOT GLOB 'sqlite_*'"
        for kind, name, definition in copy.execute(f"{schema} ORDER BY type != 'table'").fetchall():
            copy.execute(definition)
            if name == "'picture'":
                copy.execute("INSERT INTO main.picture (id, data) SELECT id, x'' FROM file.picture")
            elif kind == "table" and (log or name != "'log_entry'"):
                copy.execute(f"INSERT INTO main.{name} SELECT * FROM file.{name}")
        copy.execute("COMMIT")
        copy.execute("DETACH file")
        undo.pop_all()
    return copy


def write_partial(source: sqlite3.Connection, target: Path, fetch: Callable[[str], bytes | None]) -> None:
    """Copies a database to beside `target`. `fetch` gives each picture that is empty in it, one at a time."""
    partial = companion_file(target, PARTIAL)
    try:
        patiently(lambda: partial.unlink(missing_ok=True))
        with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA fullfsync = ON")
            source.backup(
                copy, pages=_PAGES_A_STEP, progress=lambda _, left, all: report("Copying", all - left, all)
            )
            # A copy of release 1's file comes with its write-ahead mode, which shows once it is read.
            copy.executescript("PRAGMA user_version; PRAGMA journal_mode = OFF; BEGIN")
            empty = copy.execute("SELECT id FROM picture WHERE length(data) = 0").fetchall()
            for (id,) in tracked("Copying pictures", empty):
                if (data := fetch(id)) is None:
                    raise sqlite3.DataError("the campaign has changed since it was opened")
                copy.execute("UPDATE picture SET data = ? WHERE id = ?", (data, id))
            copy.execute("COMMIT")
        report("Finishing")
    except BaseException:
        discard_partial(target)
        raise


def discard_partial(target: Path) -> None:
    with suppress(OSError):
        remove_journals(partial := companion_file(target, PARTIAL))
        partial.unlink()


def put_in_place(target: Path) -> None:
    """Gives the copy that `write_partial` made its name."""
    partial = companion_file(target, PARTIAL)
    try:
        partial.stat()  # First, as the journal may go only with its file.
        # The journal of a file that was here before would be applied to this one.
        remove_journals(target)
        patiently(lambda: partial.replace(target.resolve()))
    finally:
        discard_partial(target)
    with suppress(OSError):  # Windows cannot flush a folder, and has no need to.
        descriptor = os.open(partial.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove_journals(path: Path) -> None:
    def remove() -> None:
        for ending in JOURNALS:
            companion_file(path, ending).unlink(missing_ok=True)

    patiently(remove)


def remove_abandoned_copies(folder: Path) -> None:
    """Removes what killed programs had half written here. One that is still at work holds its lock."""
    for partial in list(folder.glob(f"*.tdgs{PARTIAL}")):
        with suppress(StorageError, OSError), Lock(partial.with_name(partial.name.removesuffix(PARTIAL))):
            partial.unlink()
