"""Putting a backup in a campaign's place. The slow half changes nothing, so the campaign can stay open."""

from contextlib import closing, nullcontext
from pathlib import Path

from tdgs_desktop.storage import reading
from tdgs_desktop.storage.addresses import connect_to
from tdgs_desktop.storage.backups import Backups, Occasion
from tdgs_desktop.storage.copying import put_in_place
from tdgs_desktop.storage.errors import FAILURES, Damaged, NotACampaign, StorageError, cause
from tdgs_desktop.storage.journals import JOURNALS
from tdgs_desktop.storage.lock import Lock
from tdgs_desktop.storage.opening import open_to_read


def prepare_restore(path: Path, backup: Path, *, open_here: bool = False) -> None:
    """Checks the backup, backs up what is at `path`, and writes the backup out beside that."""
    reading.check_whole(backup)
    with closing(open_to_read(backup)) as wanted:
        wanted.load()
        with nullcontext() if open_here else Lock(path):
            if path.exists():
                _keep_present_state(path)
            wanted.copy_beside(path)


def finish_restore(path: Path) -> None:
    """Puts what was prepared in the place of the campaign, which must be closed by now."""
    with Lock(path):
        try:
            put_in_place(path)
        except FAILURES as error:
            raise StorageError(f"{path} could not be written: {cause(error)}.") from error


def _keep_present_state(path: Path) -> None:
    try:
        reading.check_whole(path)
        with reading.snapshot(path) as (present, origin), closing(connect_to(origin)) as pictures:
            Backups(path).make(present, Occasion.RESTORE, pictures)
    except (Damaged, NotACampaign):
        Backups(path).set_aside("damaged", "", *JOURNALS)
