"""The main window. Nothing here imports the rules or the database, so it is on screen before they load."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QLabel, QMainWindow

from tdgs_desktop.ui.common.layout_memory import remember_window, restore_window

if TYPE_CHECKING:
    from tdgs_desktop.ui.session import Session
    from tdgs_desktop.ui.shell.controller import CampaignController
    from tdgs_desktop.ui.shell.pages import Pages


class MainWindow(QMainWindow):
    """An empty frame at its remembered size, until `controller` is first used and fills it."""

    painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("TDGS Desktop")
        self.setAcceptDrops(True)
        self.setCentralWidget(QLabel("Loading…", alignment=Qt.AlignmentFlag.AlignCenter))
        restore_window(self)

    @cached_property
    def controller(self) -> "CampaignController":
        from tdgs_desktop.ui.shell.controller import CampaignController

        return CampaignController(self)

    @property
    def session(self) -> "Session | None":
        return self.controller.session

    @property
    def pages(self) -> "Pages | None":
        return self.controller.pages

    def open_campaign(self, path: Path) -> None:
        self.controller.open_file(path)

    def open_sample(self) -> None:
        self.controller.open_sample()

    def close_campaign(self) -> None:
        self.controller.close_campaign()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.controller.release())
        if event.isAccepted():
            remember_window(self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _files_in(event.mimeData()):
            event.acceptProposedAction()
            # Later, as the program that they were dragged from waits until this returns.
            QTimer.singleShot(0, self, lambda: self.controller.open_dropped(paths))


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
