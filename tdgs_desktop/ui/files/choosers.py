"""Asking for several files, or for a folder, starting from the folder last used."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tdgs_desktop.ui.preferences import preferences


def ask_open_many(parent: QWidget, title: str, kinds: str) -> list[Path]:
    paths = [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, _last_folder(), kinds)[0]]
    if paths:
        preferences().setValue("folder", str(paths[0].parent))
    return paths


def ask_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _last_folder())
    if name:
        preferences().setValue("folder", name)
    return Path(name) if name else None


def _last_folder() -> str:
    return str(preferences().value("folder", str(Path.home())))
