"""Reading a picture, which a backup may hold empty and keep in a folder that it shares with the others."""

import os
import re
import shutil
import sqlite3
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from tdgs_desktop.retrying import patiently

SHARED = "pictures"  # The folder, beside the backups.
SMALLEST_SHARED = 256_000  # Bytes. A backup with only smaller ones needs nothing beside it.
_PIECE = 2**21


def picture_in(database: sqlite3.Connection, id: str) -> bytes | None:
    """The bytes of a picture. They are empty if its shared file is gone or garbled."""
    rows = database.execute("SELECT data FROM picture WHERE id = ?", (id,)).fetchall()
    if rows == [(b"",)] and (shared := _shared_file(database, id)):
        return shared_picture(shared.parent.parent, id)
    return rows[0][0] if rows else None


def shared_picture(folder: Path, id: str) -> bytes:
    """A picture that the backups in this folder share. It is empty if its file is gone or garbled."""
    shared = folder / SHARED / str(id)
    data = shared.read_bytes() if _is_hash(id) and shared.is_file() else b""
    return data if sha256(data).hexdigest() == id else b""


def copy_picture(database: sqlite3.Connection, id: str, target: Path) -> None:
    """Writes a picture to a file, and never holds all of it. One that is missing gives no file."""
    rows = database.execute("SELECT rowid, length(data) FROM picture WHERE id = ?", (id,)).fetchall()
    for rowid, size in rows:
        if size:
            with target.open("wb") as file:
                for start in range(0, size, _PIECE):
                    # Closed before each write, or a slow disk would hold up the campaign's saves.
                    with database.blobopen("picture", "data", rowid, readonly=True) as blob:
                        blob.seek(start)
                        piece = blob.read(_PIECE)
                    file.write(piece)
        elif shared := _shared_file(database, id):
            shutil.copyfile(shared, target)


def missing_pictures(database: sqlite3.Connection) -> int:
    """How many pictures are neither in the file nor beside it."""
    empty = database.execute("SELECT id FROM picture WHERE length(data) = 0").fetchall()
    return sum(_shared_file(database, id) is None for (id,) in empty)


def share_picture(database: sqlite3.Connection, folder: Path, id: str, *, verify: bool) -> bytes | None:
    """Puts a large picture among the shared ones, unless it is there. Returns what the backup must hold.

    With `verify`, one that is there is read through, and replaced if it is garbled.
    """
    shared = folder / SHARED / str(id)
    [(size,)] = database.execute("SELECT max(length(data)) FROM picture WHERE id = ?", (id,)).fetchall()
    if not _is_hash(id) or size is None or 0 < size < SMALLEST_SHARED:
        return picture_in(database, id)
    if shared.exists() and size == shared.stat().st_size and (not verify or shared_picture(folder, id)):
        return b""
    shared.parent.mkdir(exist_ok=True)
    draft = shared.with_suffix(".new")  # One that a kill leaves goes with the unused pictures.
    try:
        copy_picture(database, id, draft)
        with draft.open("a+b") as file:
            file.seek(0)
            if file_digest(file, "sha256").hexdigest() != id:
                return picture_in(database, id)
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(shared))
    finally:
        with suppress(OSError):
            draft.unlink()
    return b""


def _shared_file(database: sqlite3.Connection, id: str) -> Path | None:
    file = database.execute("PRAGMA database_list").fetchall()[0][2]
    shared = Path(file).parent / SHARED / str(id)
    return shared if file and _is_hash(id) and shared.is_file() else None


def _is_hash(id: str) -> bool:
    """An id comes from a file, so it is a file's name only if it can lead nowhere else."""
    return bool(re.fullmatch("[0-9a-f]{64}", str(id)))
