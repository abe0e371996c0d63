"""Asking for a file or a folder. The folder last used is offered again."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tdgs_desktop.ui.preferences import preferences

_EXTENSION = re.compile(r"\.[A-Za-z]{2,4}")  # `St. Anne` and `Part 1.2` have none.


def ask_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(_folder()), kinds)[0])


def ask_open_many(parent: QWidget, title: str, kinds: str) -> list[Path]:
    names = QFileDialog.getOpenFileNames(parent, title, str(_folder()), kinds)[0]
    return [path for name in names if (path := _chosen(name))]


def ask_folder(parent: QWidget, title: str) -> Path | None:
    if name := QFileDialog.getExistingDirectory(parent, title, str(_folder())):
        preferences().setValue("folder", name)
    return Path(name) if name else None


def ask_save(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """Asks where to save, suggesting `name`. Its extension is added to a name typed without one."""
    suggestion = _folder() / re.sub(r'[\\/:*?"<>|]', "-", name)
    path = _chosen(QFileDialog.getSaveFileName(parent, title, str(suggestion), kinds)[0])
    if path is None or _EXTENSION.fullmatch(path.suffix):
        return path
    whole = path.with_name(path.name + suggestion.suffix)
    return path if whole.exists() else whole  # Nobody was asked about replacing that one.


def _folder() -> Path:
    return Path(str(preferences().value("folder", str(Path.home()))))


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    preferences().setValue("folder", str(Path(name).parent))
    return Path(name)
