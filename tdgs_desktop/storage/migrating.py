"""Bringing a file's schema up to date."""

import sqlite3
from collections.abc import Callable

from alembic import command
from alembic.config import Config

from tdgs_desktop.storage import schema
from tdgs_desktop.storage.writing import alchemy_on


def migrate(database: sqlite3.Connection, verify: Callable[[], object] = lambda: None) -> None:
    """From any earlier format, or from nothing, in one transaction. If `verify` raises, none is kept."""
    # Alembic alters a table by dropping and remaking it, which foreign keys would forbid.
    database.execute("PRAGMA foreign_keys = OFF")
    try:
        with alchemy_on(database) as connection, connection.begin():
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(schema.MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")
            database.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
            if database.execute("PRAGMA foreign_key_check").fetchall():
                raise sqlite3.IntegrityError("a record would point at one that is not there")
            verify()
    finally:
        database.execute("PRAGMA foreign_keys = ON")
