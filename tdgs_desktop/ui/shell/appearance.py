"""The user's theme and text size."""

from PySide6.QtWidgets import QApplication

from tdgs_desktop.ui.preferences import preferences
from tdgs_desktop.ui.theme.styling import THEMES, apply_theme

TEXT_SIZES = (90, 100, 115, 130, 150)


def chosen_theme() -> str:
    stored = preferences().value("theme")
    return str(stored) if stored in THEMES else THEMES[0]


def chosen_text_size() -> int:
    stored = str(preferences().value("text_size"))
    return next((size for size in TEXT_SIZES if str(size) == stored), 100)


def apply_appearance() -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    apply_theme(app, chosen_theme(), chosen_text_size())
