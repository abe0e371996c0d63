"""Reading a picture, which a backup may hold empty and keep in a folder that it shares with the others."""

import os
import re
import sqlite3
from hashlib import sha256
from pathlib import Path

SHARED = "pictures"  # The folder, beside the backups.
SMALLEST_SHARED = 256_000  # Bytes. A backup with only smaller ones needs nothing beside it.


def picture_in(database: sqlite3.Connection, id: str) -> bytes | None:
    """The bytes of a picture. They are empty if its shared file is gone."""
    rows = database.execute("SELECT data FROM picture WHERE id = ?", (id,)).fetchall()
    if rows == [(b"",)] and (shared := _shared_file(database, id)):
        return shared.read_bytes()
    return rows[0][0] if rows else None


def missing_pictures(database: sqlite3.Connection) -> int:
    """How many pictures are neither in the file nor beside it."""
    empty = database.execute("SELECT id FROM picture WHERE length(data) = 0").fetchall()
    return sum(_shared_file(database, id) is None for (id,) in empty)


def share_picture(database: sqlite3.Connection, folder: Path, id: str) -> bytes | None:
    """Puts a large picture among the shared ones, unless it is there. Returns what the backup must hold."""
    shared = folder / SHARED / str(id)
    size = database.execute("SELECT length(data) FROM picture WHERE id = ?", (id,)).fetchall()
    if _is_hash(id) and shared.exists() and size == [(shared.stat().st_size,)]:
        return b""
    data = picture_in(database, id)
    if not isinstance(data, bytes) or len(data) < SMALLEST_SHARED or sha256(data).hexdigest() != id:
        return data
    shared.parent.mkdir(exist_ok=True)
    with shared.open("wb") as file:  # If this is cut short, its size gives it away the next time.
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return b""


def _shared_file(database: sqlite3.Connection, id: str) -> Path | None:
    file = database.execute("PRAGMA database_list").fetchall()[0][2]
    shared = Path(file).parent / SHARED / str(id)
    return shared if file and _is_hash(id) and shared.is_file() else None


def _is_hash(id: str) -> bool:
    """An id comes from a file, so it is a file's name only if it can lead nowhere else."""
    return bool(re.fullmatch("[0-9a-f]{64}", str(id)))
