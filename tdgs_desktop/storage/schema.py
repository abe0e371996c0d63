"""What marks a file as a campaign, and how to connect to one."""

import sqlite3
from pathlib import Path

APPLICATION_ID = 0x54444753  # "TDGS"
FORMAT_VERSION = 1  # Kept in the file's user_version, so that opening need not import Alembic.
MIGRATIONS = Path(__file__).parent / "migrations"


def connect(source: Path | sqlite3.Connection) -> sqlite3.Connection:
    # With the driver's own transactions, a schema change would survive a rollback.
    database = sqlite3.connect(source, isolation_level=None) if isinstance(source, Path) else source
    database.execute("PRAGMA foreign_keys = ON")
    database.execute("PRAGMA trusted_schema = OFF")
    return database
