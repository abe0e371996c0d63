class StorageError(Exception):
    """The file could not be opened or written. The message says why, in words for the user."""
