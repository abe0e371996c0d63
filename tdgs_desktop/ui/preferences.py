"""What the program remembers about this user. None of it belongs to a campaign."""

from pathlib import Path

from PySide6.QtCore import QSettings

from tdgs_desktop.locations import user_folder

MOST_RECENT = 10


def preferences() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_campaigns() -> list[Path]:
    stored = preferences().value("recent", [], list)
    return [Path(each) for each in stored if Path(each).is_file()] if isinstance(stored, list) else []


def remember_campaign(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_campaigns()])
    preferences().setValue("recent", [str(each) for each in paths][:MOST_RECENT])
