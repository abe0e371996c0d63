"""Format 1: the first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "picture",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "log_entry",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("encounter_id", sa.String, index=True),
        sa.Column("body", sa.String, nullable=False),
    )
    _records("single")
    _records("library_entry")
    _records("note")
    _records("map", _key("picture_id", "picture"))
    _records("encounter", _key("map_id", "map"))
    _records(
        "entity",
        sa.Column("roster", sa.String, nullable=False),
        _key("race_id", "library_entry"),
        _key("encounter_id", "encounter"),
        _key("portrait_id", "picture"),
    )
    _records("combatant", _key("encounter_id", "encounter", False), _key("entity_id", "entity", False))


def _records(table: str, *columns: sa.Column[Any]) -> None:
    text = (sa.Column(name, sa.String, nullable=False) for name in ("kind", "name", "body"))
    op.create_table(table, sa.Column("id", sa.String, primary_key=True), *text, *columns)


def _key(name: str, table: str, nullable: bool = True) -> sa.Column[Any]:
    key = sa.ForeignKey(f"{table}.id", deferrable=True, initially="DEFERRED")
    return sa.Column(name, sa.String, key, nullable=nullable, index=True)
