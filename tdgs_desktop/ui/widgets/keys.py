"""Keys: which one an event presses, and what this system calls it. Qt's Ctrl is a Mac's Command key."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence

DELETE_KEYS = (QKeySequence("Del"), QKeySequence("Backspace"))  # A Mac's "delete" is Backspace.


def key_name(keys: str | QKeySequence.StandardKey) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def ctrl_click() -> str:
    return key_name("Ctrl+A").removesuffix("A") + "click"


def pressed_key(event: QEvent) -> int | None:
    """The key that an event presses, or None for any other event."""
    return event.key() if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress else None
