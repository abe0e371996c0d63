"""An open campaign: perform, undo, redo and change notices."""

from tdgs_desktop.storage.errors import StorageError

__all__ = ["StorageError"]
