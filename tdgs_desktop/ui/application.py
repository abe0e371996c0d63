"""Starts the window."""

import signal
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.ui.preferences import recent_campaigns
from tdgs_desktop.ui.shell.appearance import apply_appearance
from tdgs_desktop.ui.shell.errors import ErrorReporter
from tdgs_desktop.ui.shell.main_window import MainWindow


class Application(QApplication):
    file_opened = Signal(Path)  # macOS sends a double-clicked file this way, not as an argument.

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def run_window(campaign: Path | None, *, demo: bool, launched: Callable[[], None]) -> int:
    app = Application(["tdgs-desktop"])
    app.setApplicationName("TDGS Desktop")
    app.setDesktopFileName("tdgs-desktop")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
    apply_appearance()
    window = MainWindow()
    app.file_opened.connect(window.open_campaign)
    app.commitDataRequest.connect(window.hand_over_text)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    with ErrorReporter(window) as reporter:
        try:
            if demo:
                window.open_sample()
            elif path := campaign or next(iter(recent_campaigns()), None):
                window.open_campaign(path)
        except Exception as error:  # The last campaign must not keep the program from ever starting.
            reporter.report(error)
        window.show()
        QTimer.singleShot(0, launched)
        return app.exec()
