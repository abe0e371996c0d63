"""Going back to a backup."""

from pathlib import Path

from tdgs_desktop.storage.backups import Backup, Backups
from tdgs_desktop.storage.copying import discard_partial as abandon_restore
from tdgs_desktop.storage.restoring import finish_restore, prepare_restore
from tdgs_desktop.storage.summary import CampaignSummary, file_summary

__all__ = [
    "Backup", "CampaignSummary", "abandon_restore", "backup_folder", "backups_of", "file_summary",
    "finish_restore", "prepare_restore",
]  # fmt: skip


def backups_of(campaign: Path) -> list[Backup]:
    """A campaign's backups, newest first."""
    return Backups(campaign).listed()


def backup_folder(campaign: Path) -> Path:
    return Backups(campaign).folder
