"""Dated copies of a campaign, kept in the user's folder and thinned as they age."""

import hashlib
import os
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import partial
from pathlib import Path
from threading import Thread

from tdgs_desktop.locations import user_folder
from tdgs_desktop.progress import report
from tdgs_desktop.storage.addresses import AS_IT_LIES, READ_ONLY, address_of, connect_to
from tdgs_desktop.storage.copying import PARTIAL, put_in_place, without_pictures, write_partial
from tdgs_desktop.storage.errors import DAMAGE_CODES, FAILURES, StorageError, cause, code_of
from tdgs_desktop.storage.lock import companion_file
from tdgs_desktop.storage.pictures import SHARED, share_picture

_STAMP = "%Y-%m-%d %H.%M.%S.%f"
NEWEST_KEPT = 8
# The last backup of each of so many days, weeks, months and years. Only those that have one count, so a
# long break from play thins nothing.
_PERIODS = (("%Y-%j", 7), ("%G-%V", 4), ("%Y-%m", 12), ("%Y", 100))
SAFEGUARDS_KEPT = 10  # Of each other occasion, so that no kind pushes out another.


class Occasion(StrEnum):
    """Why a backup was made. These words are in file names."""

    OPENING = "on opening"
    PLAY = "during play"
    ASKED = "on request"
    MIGRATION = "before an upgrade"
    RESTORE = "before a restore"


_ROUTINE = (Occasion.OPENING, Occasion.PLAY)


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    occasion: Occasion
    path: Path


def thinned(backups: Iterable[Backup]) -> set[Backup]:
    """The backups to keep."""
    newest_first = sorted(backups, reverse=True)
    routine = [each for each in newest_first if each.occasion in _ROUTINE]
    kept = set(routine[:NEWEST_KEPT])
    for occasion in set(Occasion) - set(_ROUTINE):
        kept.update([each for each in newest_first if each.occasion is occasion][:SAFEGUARDS_KEPT])
    for pattern, count in _PERIODS:
        last_of: dict[str, Backup] = {}
        for each in routine:
            last_of.setdefault(each.made.strftime(pattern), each)
        kept.update(list(last_of.values())[:count])
    return kept


class Backups:
    """One campaign's backups. They are found by its path, as a damaged file can tell nothing more."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign.resolve()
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

    def make(self, source: sqlite3.Connection, occasion: Occasion, pictures: sqlite3.Connection) -> Path:
        """Back up `source`. The pictures that it holds empty come from `pictures`; large ones are shared."""
        self.wait()
        return self._make(source, occasion, pictures)

    def start(self, occasion: Occasion) -> None:
        """Back up the campaign as it is at this moment. Its pictures are copied while play goes on."""
        if self._thread and self._thread.is_alive():
            return
        try:
            self._remove(self.folder.glob(f"*{PARTIAL}*"))
            # The backup of an opening bears the time of its file, which tells when another is needless.
            changed = self._campaign.stat().st_mtime_ns if occasion is Occasion.OPENING else None
            if changed in [each.path.stat().st_mtime_ns for each in self.listed()[:1]]:
                return
            address = address_of(self._campaign, READ_ONLY)
            arguments = (without_pictures(address, in_memory=False), occasion, connect_to(address), changed)
        except FAILURES as error:
            self.problem = self._failure(error)
            return
        self._thread = Thread(target=self._in_background, args=arguments, name="backup")
        self._thread.start()

    def wait(self) -> None:
        while self._thread and self._thread.is_alive():
            report("Finishing an earlier backup")
            self._thread.join(0.05)

    def set_aside(self, why: str, *endings: str) -> None:
        """Keep the bytes of files that cannot be used, for whatever may yet be had from them."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            name = f"{datetime.now():{_STAMP}} - {why}.tdgs"
            for ending in endings:
                if companion_file(self._campaign, ending).exists():
                    shutil.copyfile(companion_file(self._campaign, ending), self.folder / (name + ending))
        except OSError as error:
            raise StorageError(self._failure(error)) from error

    def _in_background(
        self,
        source: sqlite3.Connection,
        occasion: Occasion,
        pictures: sqlite3.Connection,
        changed: int | None,
    ) -> None:
        with closing(source), closing(pictures):
            try:
                made = self._make(source, occasion, pictures)
                if changed:
                    with suppress(OSError):
                        os.utime(made, ns=(changed, changed))
                self.problem = ""
            except StorageError as error:
                self.problem = str(error)

    def _make(self, source: sqlite3.Connection, occasion: Occasion, pictures: sqlite3.Connection) -> Path:
        try:
            folder = self.folder
            folder.mkdir(parents=True, exist_ok=True)
            target = folder / f"{datetime.now():{_STAMP}} - {occasion}.tdgs"
            # A restore replaces the campaign, whose own picture may be the last sound one.
            verify = occasion is Occasion.RESTORE
            write_partial(source, target, partial(share_picture, pictures, folder, verify=verify))
            put_in_place(target)
        except FAILURES as error:
            raise StorageError(self._failure(error)) from error
        if occasion is not Occasion.RESTORE:  # The one being restored may be the next to go.
            with suppress(*FAILURES):
                self._thin(target)
        return target

    def _thin(self, newest: Path) -> None:
        listed = self.listed()
        self._remove({each.path for each in set(listed) - thinned(listed)} - {newest})
        if unused := {each.name: each for each in (self.folder / SHARED).glob("*")}:
            for path in self.folder.glob("*.tdgs"):  # Also those that the user has renamed, to keep them.
                for id in _picture_ids(path):
                    unused.pop(id, None)
            self._remove(unused.values())

    def _remove(self, paths: Iterable[Path]) -> None:
        for path in list(paths):
            with suppress(OSError):  # One that another program holds goes the next time.
                path.unlink()

    def _failure(self, error: BaseException) -> str:
        return f"No backup of {self._campaign.name} could be made: {cause(error)}."


def _picture_ids(backup: Path) -> list[str]:
    try:
        with closing(connect_to(address_of(backup.resolve(), AS_IT_LIES))) as database:
            return [id for (id,) in database.execute("SELECT id FROM picture")]
    except sqlite3.Error as error:
        if code_of(error) not in DAMAGE_CODES:
            raise
        return []
