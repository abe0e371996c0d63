"""A look at what a campaign file holds, without loading it."""

import sqlite3
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

from sqlalchemy.dialects import sqlite
from sqlmodel import col, func, select, union_all

from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.model.encounter import Encounter, Phase
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.storage import reading
from tdgs_desktop.storage.addresses import connect_to
from tdgs_desktop.storage.copying import without_pictures
from tdgs_desktop.storage.errors import Damaged
from tdgs_desktop.storage.journals import recovered
from tdgs_desktop.storage.opening import upgrade
from tdgs_desktop.storage.pictures import missing_pictures
from tdgs_desktop.storage.rows.mapping import KINDS
from tdgs_desktop.storage.rows.sessions import connect
from tdgs_desktop.storage.rows.tables import EncounterRow, EntityRow, EntryRow, NoteRow, XpEntryRow, table_of


class CampaignSummary(Frozen):
    party: list[tuple[str, int, int]]  # Name, HP and XP.
    fights: list[tuple[str, int]]  # The name and round of each that is running.
    encounters: int
    notes: int
    entries: int
    missing_pictures: int  # Those that a backup has left behind in its folder.


def file_summary(path: Path) -> CampaignSummary:
    """Reads so little that it may miss damage, which opening or restoring the file will find."""
    with reading.explained(path), recovered(path) as address, ExitStack() as stack:
        database = stack.enter_context(closing(connect(connect_to(address))))
        older = reading.readable_format(path, database) < FORMAT_VERSION
        missing = missing_pictures(database)
        if older:
            database = stack.enter_context(closing(connect(without_pictures(address, log=False))))
            upgrade(path, database)
        try:
            return _summary(database, missing)
        except (AttributeError, TypeError, ValueError) as error:
            raise Damaged(path) from error


def _summary(database: sqlite3.Connection, missing: int) -> CampaignSummary:
    characters, encounters, [(notes,)], [(entries,)] = (database.execute(x).fetchall() for x in _queries())
    players = {x for x in {row[1] for row in characters} if Entity(id="", name="", type=x).is_player}
    party = [(name, int(hp), int(earned)) for name, kind, hp, earned in characters if kind in players]
    running = {phase for phase in Phase if Encounter(id="", name="", phase=phase).running}
    return CampaignSummary(
        party=sorted(party, key=lambda each: each[0].casefold()),
        fights=[(name, round) for name, phase, round in encounters if phase in running],
        encounters=len(encounters),
        notes=notes,
        entries=entries,
        missing_pictures=missing,
    )


@cache
def _queries() -> list[str]:
    """Compiled once. A session on each backup would compile them again, which costs more than reading."""
    xp = select(func.total(XpEntryRow.amount)).where(XpEntryRow.owner_id == EntityRow.id).scalar_subquery()
    tables = [table_of(each.row) for each in KINDS.values() if issubclass(each.row, EntryRow)]
    entries = union_all(*(select(table.c.id).where(~table.c.missing) for table in tables)).subquery()
    queries = (
        select(EntityRow.name, EntityRow.type, EntityRow.hp, xp).where(
            EntityRow.roster == Roster.CHARACTER, ~col(EntityRow.archived)
        ),
        select(EncounterRow.name, EncounterRow.phase, EncounterRow.round),
        select(func.count()).select_from(NoteRow),
        select(func.count()).select_from(entries),
    )
    return [str(x.compile(dialect=sqlite.dialect(), compile_kwargs={"literal_binds": True})) for x in queries]
