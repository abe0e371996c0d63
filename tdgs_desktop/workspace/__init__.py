"""An open campaign: perform, undo, redo and change notices."""

from tdgs_desktop.storage.errors import Damaged, NotACampaign, OpenElsewhere, StorageError, Unwritable

__all__ = ["Damaged", "NotACampaign", "OpenElsewhere", "StorageError", "Unwritable"]
