"""Making and opening campaign files."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.storage import reading
from tdgs_desktop.storage.addresses import AS_IT_LIES
from tdgs_desktop.storage.backups import Backups, Occasion
from tdgs_desktop.storage.campaign_file import CampaignFile
from tdgs_desktop.storage.copying import remove_abandoned_copies, remove_journals
from tdgs_desktop.storage.errors import (
    FAILURES,
    Damaged,
    StorageError,
    Unwritable,
    cause,
    code_of,
)
from tdgs_desktop.storage.journals import left_by_crash, recovered
from tdgs_desktop.storage.lock import Lock
from tdgs_desktop.storage.migrating import create_tables, migrate
from tdgs_desktop.storage.rows.sessions import connect, engine_on, transaction


def create(path: Path, campaign: Campaign, pictures: Iterable[bytes] = ()) -> None:
    """Writes a new file, and never overwrites. It is built in memory, so a failure leaves nothing behind."""
    connection = connect(sqlite3.connect(":memory:", isolation_level=None))
    connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
    with closing(CampaignFile(path, connection)) as built:
        with transaction(engine_on(connection)) as session:
            create_tables(session)
        for picture in pictures:
            built.add_picture(picture)
        built.write((None, record) for record in campaign.records())
        built.save_copy(path, overwrite=False)


def open_to_write(path: Path) -> CampaignFile:
    reading.check_whole(path)
    if not os.access(path, os.W_OK):
        raise Unwritable(f"{path} cannot be written: the file is read-only.")
    remove_abandoned_copies(path.resolve().parent)
    with ExitStack() as undo:
        lock = undo.enter_context(Lock(path))
        try:
            warning = _guard_recovery(path)
            connection = undo.enter_context(closing(connect(path)))
            connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
            if _format_of(connection) < FORMAT_VERSION:
                Backups(path).make(connection, Occasion.MIGRATION, connection)
                upgrade(path, connection)
            # A write-ahead log would hold the newest changes apart from the file, where a copy, a new name
            # or a sync client leaves them behind. This comes last, as a refused file must stay as it was.
            if connection.execute("PRAGMA journal_mode = DELETE").fetchone() == ("delete",):
                connection.execute("BEGIN IMMEDIATE")
                remove_journals(path)  # SQLite leaves those in which it found nothing to apply.
                connection.execute("ROLLBACK")
            file = CampaignFile(path, connection, lock)
        except FAILURES as error:
            raise Unwritable(f"{path} cannot be written: {cause(error)}.") from error
        undo.pop_all()
    file.warning = warning
    return file


def open_to_read(path: Path, *, log: bool = True) -> CampaignFile:
    """Opens a copy in memory of all but the pictures. An older format is upgraded only there."""
    with ExitStack() as stack:
        copy, origin = stack.enter_context(reading.snapshot(path, log=log))
        if _format_of(connect(copy)) < FORMAT_VERSION:
            upgrade(path, copy)
        file = CampaignFile(path, copy, origin=origin)
        file.on_close.push(stack.pop_all())
    return file


def _guard_recovery(path: Path) -> str:
    """Keeps a crash's journal from harming a file that has replaced its own. Returns any warning."""
    if not (ending := left_by_crash(path)):
        return ""
    backups = Backups(path)
    with recovered(path) as address:
        belongs = not address.endswith(AS_IT_LIES)
    if belongs:
        # A close relative of its own file cannot be told from it, so the file is first kept as it lies.
        backups.set_aside("before a recovery", "")
        return (
            f"{path.name} was recovered after a crash. If another version was put in its place since then, "
            f"that is kept as it came in {backups.folder}, with “before a recovery” in its name."
        )
    backups.set_aside("of another version", ending)
    remove_journals(path)
    return (
        f"{path.name} has been replaced since it was last open here. Unfinished changes to the earlier "
        f"version were not applied to it, and are kept in {backups.folder}."
    )


def _format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def upgrade(path: Path, connection: sqlite3.Connection) -> None:
    try:
        migrate(path, connection)
    except (*FAILURES, ValueError, OverflowError) as error:
        if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
            raise Damaged(path) from error
        raise StorageError(
            f"{path} could not be upgraded to format {FORMAT_VERSION}: {cause(error)}. It was left as it is."
        ) from error
