"""Making, opening, copying and restoring campaign files."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.storage import reading
from tdgs_desktop.storage.backups import Backups, Occasion
from tdgs_desktop.storage.campaign_file import CampaignFile
from tdgs_desktop.storage.errors import (
    FAILURES,
    Damaged,
    NotACampaign,
    StorageError,
    Unwritable,
    cause,
    code_of,
)
from tdgs_desktop.storage.lock import Lock
from tdgs_desktop.storage.migrating import create_tables, migrate
from tdgs_desktop.storage.sessions import connect, engine_on, transaction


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
    reading.checked_format(path)
    if not os.access(path, os.W_OK):
        raise Unwritable(f"{path} cannot be written: the file is read-only.")
    with ExitStack() as undo:
        lock = undo.enter_context(Lock(path))
        try:
            connection = undo.enter_context(closing(connect(path)))
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            # Without this, the log of a large import would keep its size until the campaign closed.
            connection.execute("PRAGMA journal_size_limit = 8000000")
            version = connection.execute("PRAGMA user_version").fetchone()[0]
        except FAILURES as error:
            raise Unwritable(f"{path} cannot be written: {cause(error)}.") from error
        if version < FORMAT_VERSION:
            Backups(path).make(connection, Occasion.MIGRATION)
            _upgrade(path, connection)
        undo.pop_all()
    return CampaignFile(path, connection, lock)


def open_to_read(path: Path) -> CampaignFile:
    """Opens a copy in memory. An older format is upgraded only there."""
    copy, version = reading.snapshot(path)
    with ExitStack() as undo:
        connection = undo.enter_context(closing(connect(copy)))
        if version < FORMAT_VERSION:
            _upgrade(path, connection)
        undo.pop_all()
    return CampaignFile(path, connection, read_only=True)


def restore(path: Path, backup: Path) -> None:
    """Put a backup in the place of a campaign that is not open, after backing up what is there."""
    with closing(open_to_read(backup)) as wanted:
        wanted.load()
        with Lock(path):
            if path.exists():
                _keep_present_state(path)
            wanted.copy_to(path)


def _keep_present_state(path: Path) -> None:
    try:
        present, _ = reading.snapshot(path)
    except (Damaged, NotACampaign):
        Backups(path).set_aside()
    else:
        with closing(present):
            Backups(path).make(present, Occasion.RESTORE)


def _upgrade(path: Path, connection: sqlite3.Connection) -> None:
    try:
        migrate(path, connection)
    except (*FAILURES, ValueError, OverflowError) as error:
        if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
            raise Damaged(path, "part of it is missing or garbled") from error
        raise StorageError(
            f"{path} could not be upgraded to format {FORMAT_VERSION}: {cause(error)}. It was left as it is."
        ) from error
