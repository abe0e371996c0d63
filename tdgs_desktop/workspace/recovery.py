"""Going back to a backup."""

from pathlib import Path

from tdgs_desktop.storage.backups import Backup, Backups
from tdgs_desktop.storage.opening import restore

__all__ = ["Backup", "backup_folder", "backups_of", "restore"]


def backups_of(campaign: Path) -> list[Backup]:
    """A campaign's backups, newest first."""
    return Backups(campaign).listed()


def backup_folder(campaign: Path) -> Path:
    return Backups(campaign).folder
