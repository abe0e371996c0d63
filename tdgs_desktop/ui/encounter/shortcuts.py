"""Single-key shortcuts for playing a round. A field that is being typed in keeps its keys."""

from collections.abc import Mapping

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tdgs_desktop.ui.widgets.controls import Handler


def bind(page: QWidget, keys: Mapping[str, tuple[str, Handler]]) -> list[QShortcut]:
    """Adds shortcuts that work while the page is shown, each described for the list of shortcuts."""
    made = []
    for sequences, (description, handler) in keys.items():
        shortcut = QShortcut(page)
        shortcut.setKeys([QKeySequence(each) for each in sequences.split()])
        shortcut.setWhatsThis(description)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(handler)
        made.append(shortcut)
    return made
