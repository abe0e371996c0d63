"""The addresses by which SQLite opens a file in a chosen way."""

import sqlite3
from contextlib import closing
from pathlib import Path

READ_ONLY = "mode=ro"
AS_IT_LIES = "immutable=1"  # It takes no lock, makes no file, and passes over any journal.


def address_of(real: Path, way: str) -> str:
    """The URI of an absolute path. SQLite refuses a host, so a share's server goes in the path."""
    rest = real.as_uri().removeprefix("file://")
    return f"file://{rest if rest.startswith('/') else f'//{rest}'}?{way}"


def connect_to(address: str) -> sqlite3.Connection:
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)


def ask(address: str, query: str) -> object:
    """The first value of one query's answer."""
    with closing(connect_to(address)) as database:
        return database.execute(query).fetchone()[0]
