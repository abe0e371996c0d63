"""What the program remembers about this user. None of it belongs to a campaign."""

import os
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QSettings

from tdgs_desktop.locations import user_folder

MOST_RECENT = 10
CAMPAIGNS = "TDGS campaigns (*.tdgs)"  # For file dialogs.


def preferences() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_campaigns() -> list[Path]:
    """The recent campaigns that exist. One on an unplugged drive is left out, but still remembered."""
    return [path for path in _remembered() if os.path.isfile(path)]  # noqa: PTH113 (Path.is_file can raise)


def remember_campaign(path: Path) -> None:
    _store(dict.fromkeys([path.resolve(), *_remembered()]))


def forget_campaign(path: Path) -> None:
    _store(each for each in _remembered() if each != path)


def _remembered() -> list[Path]:
    stored = preferences().value("recent", [], list)
    return [Path(str(each)) for each in stored] if isinstance(stored, list) else []


def _store(paths: Iterable[Path]) -> None:
    preferences().setValue("recent", [str(each) for each in paths][:MOST_RECENT])
