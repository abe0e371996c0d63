"""Starts the window."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from tdgs_desktop.ui.preferences import preferences, recent_campaigns
from tdgs_desktop.ui.shell.main_window import MainWindow
from tdgs_desktop.ui.theme.styling import apply_theme


def run_window(campaign: Path | None, *, demo: bool) -> int:
    app = QApplication(["tdgs-desktop"])
    app.setApplicationName("TDGS Desktop")
    apply_theme(app, str(preferences().value("theme", "System")))
    window = MainWindow()
    window.show()
    if demo:
        window.open_sample()
    elif path := campaign or next(iter(recent_campaigns()), None):
        window.open_campaign(path)
    return app.exec()
