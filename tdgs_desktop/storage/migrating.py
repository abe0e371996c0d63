"""Making the tables of a new file, and moving an older file's contents into them."""

import sqlite3
from dataclasses import replace
from pathlib import Path

from sqlmodel import Session, SQLModel, col, select, update

from tdgs_desktop.file_format import FORMAT_VERSION, upgraded
from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side
from tdgs_desktop.storage.errors import Damaged
from tdgs_desktop.storage.reading import APPLICATION_ID
from tdgs_desktop.storage.rows.log import log_columns
from tdgs_desktop.storage.rows.mapping import KINDS, Tree, record_from, unreadable
from tdgs_desktop.storage.rows.records import read_campaign, write_changes
from tdgs_desktop.storage.rows.sessions import engine_on, parsed, transaction, upsert
from tdgs_desktop.storage.rows.tables import EntryRow, LogRow

# Each had a row for each record, with the whole record as JSON.
_FORMAT_1_TABLES = ("single", "library_entry", "map", "encounter", "entity", "combatant", "note")


def create_tables(session: Session) -> None:
    """Makes the tables that the file lacks, and marks it as a campaign of the present format."""
    connection = session.connection()
    SQLModel.metadata.create_all(connection)
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")


def migrate(path: Path, database: sqlite3.Connection) -> None:
    """Upgrades a format 1 file in one transaction. Its pictures stay where they are."""
    # A reference that was already broken must not keep the campaign from opening.
    database.execute("PRAGMA foreign_keys = OFF")
    try:
        with transaction(engine_on(database)) as session:
            records, log = _old_records(session, path), _old_log(session)
            for table in (*_FORMAT_1_TABLES, "log_entry", "alembic_version"):
                session.connection().exec_driver_sql(f"DROP TABLE IF EXISTS {table}")
            create_tables(session)
            write_changes(session, ((None, record) for record in records))
            upsert(session, LogRow, log)
            _add_missing_entries(session)
            if read_campaign(session, path) != Campaign().changed(records):
                raise ValueError("a record would not be kept as it was")
    finally:
        database.execute("PRAGMA foreign_keys = ON")


def _old_records(session: Session, path: Path) -> list[Record]:
    records, faults = [], []
    for table in _FORMAT_1_TABLES:
        for kind, name, body in session.connection().exec_driver_sql(f"SELECT kind, name, body FROM {table}"):
            try:
                records.append(record_from(kind, upgraded(kind, parsed(body), 1)))
            except ValueError as error:
                faults.append(unreadable(kind, name, error))
    if faults:
        raise Damaged(path, *faults)
    campaign = Campaign().changed(records)
    return [_settled(campaign, each) if isinstance(each, Combatant) else each for each in records]


def _settled(campaign: Campaign, old: Combatant) -> Combatant:
    """The fallen and the departed of a fight that was ended are set aside, as their XP has been given."""
    encounter, entity = campaign.encounters.get(old.encounter_id), campaign.entities.get(old.entity_id)
    if not (encounter and entity and encounter.phase is Phase.EXPLORING):
        return old
    return replace(old, waiting=old.id in encounter.departed or (entity.down and old.side is not Side.PARTY))


def _old_log(session: Session) -> list[Tree]:
    rows = []
    for id, encounter_id, body in session.connection().exec_driver_sql(
        "SELECT id, encounter_id, body FROM log_entry"
    ):
        tree = upgraded("event", parsed(body), 1)
        if not (
            isinstance(tree, dict)
            and isinstance(tree.get("round", 0), int)
            and tree.get("secret", False) in (True, False)
        ):
            tree = {"damaged": str(body)}  # It is kept, and still reported as damaged.
        rows.append(log_columns(id, "text", tree | {"encounter_id": encounter_id}))
    return rows


def _add_missing_entries(session: Session) -> None:
    """Gives each broken reference to the library a row to point at, so that its holder can still be saved."""
    for key in (key for table in SQLModel.metadata.tables.values() for key in table.foreign_keys):
        kind = KINDS.get(key.column.table.name)
        if kind and issubclass(kind.row, EntryRow):
            broken = select(key.parent).where(key.parent.is_not(None), key.parent.not_in(select(key.column)))
            for id in set(session.exec(broken)):
                write_changes(session, [(None, kind.record(id=id, name=""))])
                session.exec(update(kind.row).where(col(kind.row.id) == id).values(missing=True))
