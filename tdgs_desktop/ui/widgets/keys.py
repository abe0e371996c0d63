"""Keys as this system names them. Qt's Ctrl is a Mac's Command key."""

from PySide6.QtGui import QKeySequence

DELETE_KEYS = (QKeySequence("Del"), QKeySequence("Backspace"))  # A Mac's "delete" is Backspace.


def key_name(keys: str | QKeySequence.StandardKey) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def ctrl_click() -> str:
    return key_name("Ctrl+A").removesuffix("A") + "click"
