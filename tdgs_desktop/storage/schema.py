"""Connecting to a campaign file, and bringing its schema up to date."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

APPLICATION_ID = 0x54444753  # "TDGS"
FORMAT_VERSION = 1  # Kept in the file's user_version, so that opening need not import Alembic.
MIGRATIONS = Path(__file__).parent / "migrations"
FAILURES = (OSError, sqlite3.Error, DBAPIError)


def connect(source: Path | sqlite3.Connection) -> Connection:
    # With the driver's own transactions, a schema change would survive a rollback.
    raw = sqlite3.connect(source, isolation_level=None) if isinstance(source, Path) else source
    raw.execute("PRAGMA foreign_keys = ON")
    raw.execute("PRAGMA trusted_schema = OFF")
    engine = create_engine("sqlite://", creator=lambda: raw, poolclass=NullPool)
    event.listen(engine, "begin", lambda _: raw.execute("BEGIN"))
    return engine.connect()


def driver(connection: Connection) -> sqlite3.Connection:
    """For pragmas and backups, which must run outside a transaction."""
    raw = connection.connection.driver_connection
    assert isinstance(raw, sqlite3.Connection)
    return raw


def migrate(connection: Connection, verify: Callable[[], object] = lambda: None) -> None:
    """From any earlier format, or from nothing, in one transaction. If `verify` raises, none is kept."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    # Alembic alters a table by dropping and remaking it, which foreign keys would forbid.
    driver(connection).execute("PRAGMA foreign_keys = OFF")
    try:
        with connection.begin():
            command.upgrade(config, "head")
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise sqlite3.IntegrityError("a record would point at one that is not there")
            verify()
    finally:
        driver(connection).execute("PRAGMA foreign_keys = ON")
