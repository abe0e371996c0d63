"""Starts the window."""

import gc
import signal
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


def run_window(campaign: Path | None, *, demo: bool) -> int:
    """Shows the window's frame, then loads the rest of the program and opens a campaign."""
    app = Application(["tdgs-desktop"])
    app.setApplicationName("TDGS Desktop")
    app.setDesktopFileName("tdgs-desktop")
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
    apply_appearance()
    window = MainWindow()
    app.file_opened.connect(window.open_campaign)
    app.commitDataRequest.connect(lambda: window.controller.save_pending_text())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    app.startTimer(500)  # Python handles a signal only while it runs, and an idle window runs none.

    def after_first_paint() -> None:
        window.painted.disconnect(after_first_paint)
        QTimer.singleShot(0, window, lambda: load(window, campaign, demo=demo))

    window.painted.connect(after_first_paint)
    with ErrorReporter(window):
        window.show()
        return app.exec()


def load(window: MainWindow, campaign: Path | None, *, demo: bool) -> None:
    """Opens the sample, `campaign` or the last campaign. The welcome page is shown if none opens."""
    try:
        if demo:
            window.open_sample()
        elif not window.session and (path := campaign or next(iter(recent_campaigns()), None)):
            window.open_campaign(path)
    finally:
        gc.freeze()  # The collector, which is off during the launch, need never look at what that made.
        gc.enable()
        if not window.session:
            window.controller.show_welcome()
