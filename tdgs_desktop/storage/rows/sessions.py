"""Connecting to a campaign file, and SQLModel sessions on that connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from pydantic_core import from_json, to_json
from sqlalchemy import Dialect, Engine, StaticPool, event, make_url
from sqlalchemy.dialects.sqlite import Insert, insert
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlmodel import Session, create_engine

from tdgs_desktop.storage.errors import FAILURES
from tdgs_desktop.storage.rows.tables import BaseRow, table_of

_COMPILED: dict[Any, Any] = {}


def connect(source: Path | sqlite3.Connection) -> sqlite3.Connection:
    # With the driver's own transactions, a schema change would survive a rollback.
    database = source
    if isinstance(database, Path):  # `CampaignFile` lets one thread at a time use it.
        database = sqlite3.connect(database, isolation_level=None, check_same_thread=False)
    database.execute("PRAGMA foreign_keys = ON")
    database.execute("PRAGMA trusted_schema = OFF")
    return database


def engine_on(database: sqlite3.Connection) -> Engine:
    """An engine that uses this one connection, never closes it, and raises the driver's own errors."""
    pool, options = StaticPool(lambda: cast(DBAPIConnection, database)), {"compiled_cache": _COMPILED}
    engine = Engine(pool, _dialect(), make_url("sqlite://"), execution_options=options)
    event.listen(engine, "begin", lambda _: database.execute("BEGIN"))
    return engine


@cache
def _dialect() -> Dialect:
    """One for every file, so that a statement is compiled only once."""
    engine = create_engine(
        "sqlite://", json_serializer=lambda x: to_json(x).decode(), json_deserializer=parsed
    )
    event.listen(engine, "handle_error", lambda failure: failure.original_exception)
    return engine.dialect


@contextmanager
def transaction(engine: Engine) -> Iterator[Session]:
    """A session that commits at the end, or rolls back if anything raises."""
    try:
        with Session(engine) as session, session.begin():
            yield session
    except FAILURES:
        # A commit that fails on a deferred key leaves SQLite's transaction open.
        with suppress(*FAILURES):
            engine.raw_connection().rollback()
        raise


def upsert(session: Session, row: type[BaseRow], values: list[dict[str, Any]]) -> None:
    """Adds these rows, or updates those that have the same keys."""
    if values:
        session.exec(_upsert_statement(row), params=values)


def parsed(text: str) -> Any:
    """The JSON in a column. Broken JSON stays text, so that validation can say which record is damaged."""
    try:
        return from_json(text)
    except (TypeError, ValueError):
        return text


@cache
def _upsert_statement(row: type[BaseRow]) -> Insert:
    # Not INSERT OR REPLACE, which deletes the row first, and its child rows with it.
    table = table_of(row)
    statement = insert(table)
    others = {name: value for name, value in statement.excluded.items() if name not in table.primary_key.c}
    return statement.on_conflict_do_update(table.primary_key, set_=others)
