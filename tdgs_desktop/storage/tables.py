"""The tables. Columns carry identity, ownership and listing; `body` is the whole record as JSON."""

from typing import Any

from sqlalchemy import Column, ForeignKey, String
from sqlmodel import Field, SQLModel


def _points_at(table: str, *, nullable: bool = True) -> Any:
    # Deferred, so that the rows of one change can be written in any order.
    key = ForeignKey(f"{table}.id", deferrable=True, initially="DEFERRED")
    return Field(default=None, sa_column=Column(String, key, nullable=nullable, index=True))


class RecordRow(SQLModel):
    id: str = Field(primary_key=True)
    kind: str
    name: str
    body: str


class SingleRow(RecordRow, table=True):
    __tablename__ = "single"


class EntryRow(RecordRow, table=True):
    __tablename__ = "library_entry"


class MapRow(RecordRow, table=True):
    __tablename__ = "map"
    picture_id: str | None = _points_at("picture")


class EncounterRow(RecordRow, table=True):
    __tablename__ = "encounter"
    map_id: str | None = _points_at("map")


class EntityRow(RecordRow, table=True):
    __tablename__ = "entity"
    roster: str
    race_id: str | None = _points_at("library_entry")
    encounter_id: str | None = _points_at("encounter")
    portrait_id: str | None = _points_at("picture")


class CombatantRow(RecordRow, table=True):
    __tablename__ = "combatant"
    encounter_id: str = _points_at("encounter", nullable=False)
    entity_id: str = _points_at("entity", nullable=False)


class NoteRow(RecordRow, table=True):
    __tablename__ = "note"


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"
    id: str = Field(primary_key=True)
    data: bytes


class LogRow(SQLModel, table=True):
    __tablename__ = "log_entry"
    id: int = Field(primary_key=True)
    # No foreign key: the log outlives a deleted encounter, so that undoing the deletion brings it back.
    encounter_id: str | None = Field(default=None, index=True)
    body: str
