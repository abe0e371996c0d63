"""Connecting to a campaign file, and bringing its schema up to date."""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, event

APPLICATION_ID = 0x54444753  # "TDGS"
FORMAT_VERSION = 1  # Kept in the file's user_version, so that opening need not import Alembic.


def connect(path: Path) -> Connection:
    def open_file() -> sqlite3.Connection:
        # With the driver's own transactions, a schema change would survive a rollback.
        raw = sqlite3.connect(path, isolation_level=None)
        raw.execute("PRAGMA foreign_keys = ON")
        return raw

    engine = create_engine("sqlite://", creator=open_file, poolclass=NullPool)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine.connect()


def driver(connection: Connection) -> sqlite3.Connection:
    """For pragmas and backups, which must run outside a transaction."""
    raw = connection.connection.driver_connection
    assert isinstance(raw, sqlite3.Connection)
    return raw


def migrate(connection: Connection) -> None:
    """From any earlier format, or from nothing, in one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    # Alembic alters a table by dropping and remaking it, which foreign keys would forbid.
    driver(connection).execute("PRAGMA foreign_keys = OFF")
    try:
        with connection.begin():
            command.upgrade(config, "head")
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
    finally:
        driver(connection).execute("PRAGMA foreign_keys = ON")
