"""Dated copies of a campaign, kept in the user's folder and thinned as they age."""

import hashlib
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from threading import Thread

from tdgs_desktop.locations import user_folder
from tdgs_desktop.storage.copying import PARTIAL, write_copy
from tdgs_desktop.storage.errors import FAILURES, StorageError, cause
from tdgs_desktop.storage.lock import beside
from tdgs_desktop.storage.reading import has_pending

_STAMP = "%Y-%m-%d %H.%M.%S.%f"
NEWEST_KEPT = 8
# The last backup of each of so many days, weeks, months and years. Only those that have one count, so a
# long break from play thins nothing.
_PERIODS = (("%Y-%j", 7), ("%G-%V", 4), ("%Y-%m", 12), ("%Y", 100))
SAFEGUARDS_KEPT = 10


class Occasion(StrEnum):
    """Why a backup was made. These words are in file names."""

    OPENING = "on opening"
    PLAY = "during play"
    ASKED = "on request"
    MIGRATION = "before an upgrade"
    RESTORE = "before a restore"


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    occasion: Occasion
    path: Path


def thinned(backups: Iterable[Backup]) -> set[Backup]:
    """The backups to keep."""
    newest_first = sorted(backups, reverse=True)
    routine = [each for each in newest_first if each.occasion in (Occasion.OPENING, Occasion.PLAY)]
    kept = {*routine[:NEWEST_KEPT], *[each for each in newest_first if each not in routine][:SAFEGUARDS_KEPT]}
    for pattern, count in _PERIODS:
        last_of: dict[str, Backup] = {}
        for each in routine:
            last_of.setdefault(each.made.strftime(pattern), each)
        kept.update(list(last_of.values())[:count])
    return kept


class Backups:
    """One campaign's backups. They are found by its path, as a damaged file can tell nothing more."""

    def __init__(self, campaign: Path, now: Callable[[], datetime] = datetime.now) -> None:
        self._campaign, self._now = campaign.resolve(), now
        self._thread: Thread | None = None
        self.problem = ""  # Why the last one made in the background failed.

    @property
    def folder(self) -> Path:
        key = hashlib.sha256(os.fsencode(self._campaign)).hexdigest()[:10]
        return user_folder() / "backups" / f"{self._campaign.stem[:60]} {key}"

    def listed(self) -> list[Backup]:
        """The backups on the disk, newest first."""
        found = []
        for path in self.folder.glob("*.tdgs"):
            stamp, _, occasion = path.stem.partition(" - ")
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(stamp, _STAMP), Occasion(occasion), path))
        return sorted(found, reverse=True)

    def make(self, source: sqlite3.Connection, occasion: Occasion) -> None:
        self.wait()
        self._make(source, occasion)

    def start(self, occasion: Occasion) -> None:
        """Back up the campaign as it is at this moment, in the background, while play goes on."""
        if self._thread and self._thread.is_alive():
            return
        try:
            changed = None if has_pending(self._campaign) else self._campaign.stat().st_mtime_ns
            source = sqlite3.connect(self._campaign, isolation_level=None, check_same_thread=False)
            source.execute("BEGIN")
            source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except FAILURES as error:
            self.problem = self._failure(error)
            return
        self._thread = Thread(target=self._in_background, args=(source, occasion, changed), name="backup")
        self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def set_aside(self) -> None:
        """Keep the bytes of a file that cannot be read, for whatever may yet be had from them."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            name = f"{self._now().strftime(_STAMP)} - damaged.tdgs"
            for ending in ("", "-wal"):
                if beside(self._campaign, ending).exists():
                    shutil.copyfile(beside(self._campaign, ending), self.folder / (name + ending))
        except OSError as error:
            raise StorageError(self._failure(error)) from error

    def _in_background(self, source: sqlite3.Connection, occasion: Occasion, changed: int | None) -> None:
        with closing(source):
            try:
                # A backup bears the time of the file that it copies, which tells when another is needless.
                if changed not in [each.path.stat().st_mtime_ns for each in self.listed()[:1]]:
                    made = self._make(source, occasion)
                    if changed:
                        os.utime(made, ns=(changed, changed))
                self.problem = ""
            except StorageError as error:
                self.problem = str(error)
            except OSError as error:
                self.problem = self._failure(error)

    def _make(self, source: sqlite3.Connection, occasion: Occasion) -> Path:
        try:
            folder = self.folder
            folder.mkdir(parents=True, exist_ok=True)
            target = folder / f"{self._now().strftime(_STAMP)} - {occasion}.tdgs"
            write_copy(source, target)
            listed = self.listed()
            spare = {each.path for each in set(listed) - thinned(listed)} - {target}
            for path in (*spare, *folder.glob(f"*{PARTIAL}*")):
                path.unlink(missing_ok=True)
        except FAILURES as error:
            raise StorageError(self._failure(error)) from error
        return target

    def _failure(self, error: BaseException) -> str:
        return f"No backup of {self._campaign.name} could be made: {cause(error)}."
