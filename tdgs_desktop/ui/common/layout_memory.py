"""Remembers the window's place, each campaign's page and encounter, and every named splitter."""

import hashlib
import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtWidgets import QSplitter, QWidget

from tdgs_desktop import __version__
from tdgs_desktop.ui.preferences import preferences

_TITLE_BAR = 32  # Its real height is not known until the window is shown.
_MOVED = "moved_by_user"


def restore_window(window: QWidget) -> None:
    stored = preferences().value("layout/window")
    if not (isinstance(stored, QByteArray) and window.restoreGeometry(stored)):
        room = window.screen().availableSize() - QSize(0, _TITLE_BAR)
        window.resize(QSize(1366, 740).boundedTo(room))


def remember_window(window: QWidget) -> None:
    preferences().setValue("layout/window", window.saveGeometry())


def last_page(campaign: Path) -> str:
    return str(preferences().value(_page_key(campaign), ""))


def remember_page(campaign: Path, key: str) -> None:
    preferences().setValue(_page_key(campaign), key)


def last_encounter(campaign: Path) -> str:
    return str(preferences().value(f"encounters/{_hashed(campaign)}", ""))


def remember_encounter(campaign: Path, id: str) -> None:
    preferences().setValue(f"encounters/{_hashed(campaign)}", id)


def declined_starter_update(campaign: Path) -> bool:
    return preferences().contains(f"declined_starter_{__version__}/{_hashed(campaign)}")


def decline_starter_update(campaign: Path) -> None:
    preferences().setValue(f"declined_starter_{__version__}/{_hashed(campaign)}", True)


def restore_splitters(within: QWidget) -> None:
    """Gives each named splitter its remembered sizes, the first time that it is seen."""
    for splitter in _named_splitters(within):
        if splitter.property(_MOVED) is None:
            splitter.setProperty(_MOVED, False)
            splitter.splitterMoved.connect(lambda *_, moved=splitter: moved.setProperty(_MOVED, True))
            stored = preferences().value(f"layout/{splitter.objectName()}")
            if isinstance(stored, QByteArray):
                splitter.restoreState(stored)


def remember_splitters(within: QWidget) -> None:
    """Stores the sizes of the splitters that the user has moved. The rest keep their proportions."""
    for splitter in _named_splitters(within):
        if splitter.property(_MOVED):
            preferences().setValue(f"layout/{splitter.objectName()}", splitter.saveState())


def _named_splitters(within: QWidget) -> list[QSplitter]:
    return [each for each in within.findChildren(QSplitter) if each.objectName()]


def _page_key(campaign: Path) -> str:
    return f"pages/{_hashed(campaign)}"


def _hashed(campaign: Path) -> str:
    return hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:12]
