"""Keeping an evening's play when its file is moved, deleted or replaced while it is open."""

from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from tdgs_desktop.locations import user_folder
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.events import LogLine
from tdgs_desktop.storage.campaign_file import CampaignFile
from tdgs_desktop.storage.errors import StorageError
from tdgs_desktop.storage.opening import open_to_read, open_to_write


def rescue(file: CampaignFile, campaign: Campaign, log: Sequence[LogLine], after: int) -> CampaignFile:
    """Writes and opens a new file that holds `campaign`. `log` is what it has logged since line `after`."""
    if not file.overwritten:
        return open_to_write(_copy(file, file.path))
    # The old bytes are gone, so the newest backup is brought up to date from what is in memory.
    file.backups.wait()
    if not (backups := file.backups.listed()):
        raise StorageError("It has no backup to start from.")
    with closing(open_to_read(backups[0].path)) as backup:
        target = _copy(backup, file.path)
    with ExitStack() as undo:
        kept = undo.enter_context(closing(open_to_write(target)))
        kept.catch_up(campaign, log, after)
        undo.pop_all()
    return kept


def _copy(source: CampaignFile, lost: Path) -> Path:
    """Copies it beside where the campaign was or, as that folder may be gone too, to the user's folder."""
    with suppress(StorageError):
        source.save_copy(target := _free_name(lost.parent, lost), overwrite=False)
        return target
    source.save_copy(target := _free_name(user_folder(), lost), overwrite=False)
    return target


def _free_name(folder: Path, lost: Path) -> Path:
    stem = f"{lost.stem[:60]} (kept {datetime.now():%Y-%m-%d}"
    names = (folder / f"{stem}{f', {number}' * (number > 1)}).tdgs" for number in count(1))
    return next(each for each in names if not each.exists())
