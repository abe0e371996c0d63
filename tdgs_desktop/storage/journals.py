"""What a crash leaves beside a campaign: the journal of half a change, or release 1's write-ahead log.

SQLite applies either to whatever file has the name, though that may have been replaced since.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tdgs_desktop.storage.addresses import AS_IT_LIES, READ_ONLY, address_of, ask
from tdgs_desktop.storage.errors import DAMAGE_CODES, code_of
from tdgs_desktop.storage.lock import companion_file

JOURNALS = ("-wal", "-shm", "-journal")
# Places in a database's header.
_WRITE_VERSION, _CHANGE_COUNT = slice(18, 19), slice(24, 28)
_FIRST_PAGE_IN_JOURNAL = b"\0\0\0\1SQLite format 3\0"


def header_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def left_by_crash(path: Path) -> str | None:
    """The ending of the journal that opening this file to write would apply."""
    if (log := companion_file(path, "-wal")).exists() and log.stat().st_size:
        return "-wal"
    if companion_file(path, "-journal").exists():
        try:  # Only SQLite can tell whether its writer is still at work.
            ask(address_of(path.resolve(), READ_ONLY), "PRAGMA user_version")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            return "-journal"
    return None


@contextmanager
def recovered(path: Path) -> Iterator[str]:
    """An address at which to read the file as a writer would find it. Nothing is changed or left beside it.

    It ends in `AS_IT_LIES` if a journal is passed over as another file's.
    """
    real, ending = path.resolve(), left_by_crash(path)
    bare = address_of(real, AS_IT_LIES)
    if not ending:
        yield bare if _uses_log(real) else address_of(real, READ_ONLY)
    elif not (_uses_log(real) if ending == "-wal" else _journal_fits(real)):
        yield bare
    else:
        with TemporaryDirectory() as folder:
            if ending == "-wal" and companion_file(real, "-shm").exists():
                applied = address_of(real, READ_ONLY)  # Release 1 may have it open still.
            else:
                shutil.copyfile(companion_file(real, ending), Path(folder, f"copy{ending}"))
                applied = address_of(shutil.copyfile(real, Path(folder, "copy")), "mode=rw")
            yield bare if not _is_sound(applied) and _is_sound(bare) else applied


def _uses_log(path: Path) -> bool:
    return header_of(path)[_WRITE_VERSION] == b"\2"


def _journal_fits(path: Path) -> bool:
    """Whether the file has had as many changes as the journal says, with or without the one cut short."""
    _, found, rest = companion_file(path, "-journal").read_bytes().partition(_FIRST_PAGE_IN_JOURNAL)
    before = int.from_bytes((found[4:] + rest[:100])[_CHANGE_COUNT])
    return not found or int.from_bytes(header_of(path)[_CHANGE_COUNT]) - before in (0, 1)


def _is_sound(address: str) -> bool:
    try:
        return ask(address, "PRAGMA integrity_check(1)") == "ok"
    except sqlite3.Error as error:
        if code_of(error) not in DAMAGE_CODES:
            raise
        return False
