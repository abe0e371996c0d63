"""A look at what a campaign file holds, without loading it."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from sqlmodel import Session, col, func, select

from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.model.encounter import Encounter, Phase
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.storage import reading
from tdgs_desktop.storage.addresses import connect_to
from tdgs_desktop.storage.copying import without_pictures
from tdgs_desktop.storage.errors import Damaged
from tdgs_desktop.storage.journals import recovered
from tdgs_desktop.storage.mapping import KINDS
from tdgs_desktop.storage.opening import upgrade
from tdgs_desktop.storage.pictures import missing_pictures
from tdgs_desktop.storage.sessions import connect, engine_on, transaction
from tdgs_desktop.storage.tables import EncounterRow, EntityRow, EntryRow, NoteRow, XpEntryRow


@dataclass(frozen=True)
class CampaignSummary:
    party: list[tuple[str, int, int]]  # Name, HP and XP.
    fights: list[tuple[str, int]]  # The name and round of each that is running.
    encounters: int
    notes: int
    entries: int
    missing_pictures: int  # Those that a backup has left behind in its folder.


def summary_of(path: Path) -> CampaignSummary:
    """Reads so little that it may miss damage, which opening or restoring the file will find."""
    with reading.explained(path), recovered(path) as address, ExitStack() as stack:
        database = stack.enter_context(closing(connect(connect_to(address))))
        older = reading.readable_format(path, database) < FORMAT_VERSION
        missing = missing_pictures(database)
        if older:
            upgrade(path, database := stack.enter_context(closing(connect(without_pictures(address)))))
        try:
            with transaction(engine_on(database)) as session:
                return _summary(session, missing)
        except (AttributeError, ValueError) as error:
            raise Damaged(path, "part of it is missing or garbled") from error


def _summary(session: Session, missing: int) -> CampaignSummary:
    xp = select(func.total(XpEntryRow.amount)).where(XpEntryRow.owner_id == EntityRow.id).scalar_subquery()
    characters = select(EntityRow.name, EntityRow.type, EntityRow.hp, xp).where(
        EntityRow.roster == Roster.CHARACTER, ~col(EntityRow.archived)
    )
    rows = session.exec(characters).all()
    players = {x for x in {row[1] for row in rows} if Entity(id="", name="", type=x).is_player}
    party = [(name, int(hp), int(earned)) for name, kind, hp, earned in rows if kind in players]
    encounters = session.exec(select(EncounterRow.name, EncounterRow.phase, EncounterRow.round)).all()
    running = {phase for phase in Phase if Encounter(id="", name="", phase=phase).running}
    entries = [each.row for each in KINDS.values() if issubclass(each.row, EntryRow)]
    return CampaignSummary(
        party=sorted(party, key=lambda each: each[0].casefold()),
        fights=[(name, round) for name, phase, round in encounters if phase in running],
        encounters=len(encounters),
        notes=session.exec(select(func.count()).select_from(NoteRow)).one(),
        entries=sum(session.exec(select(func.count()).where(~col(x.missing))).one() for x in entries),
        missing_pictures=missing,
    )
