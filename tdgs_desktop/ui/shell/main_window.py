"""The one main window. It holds one open campaign, or the welcome page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from tdgs_desktop.ui.preferences import recent_campaigns, remember_campaign
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.shell.pages import PAGES, Pages
from tdgs_desktop.ui.widgets.bubble import Bubble
from tdgs_desktop.ui.widgets.controls import add_action, button, literal
from tdgs_desktop.ui.widgets.file_dialogs import ask_open, ask_save
from tdgs_desktop.ui.widgets.layouts import empty_state
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.creating import create_campaign, open_sample, sample_path
from tdgs_desktop.workspace.notice import Notice
from tdgs_desktop.workspace.workspace import Workspace

CAMPAIGNS = "TDGS campaigns (*.tdgs)"


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session: Session | None = None
        self.pages: Pages | None = None
        self.resize(1366, 740)
        self._add_menus()
        self.close_campaign()

    def new_campaign(self) -> None:
        if path := ask_save(self, "New campaign", "My campaign.tdgs", CAMPAIGNS):
            self._open(lambda: create_campaign(path))

    def choose_campaign(self) -> None:
        if path := ask_open(self, "Open a campaign", CAMPAIGNS):
            self.open_campaign(path)

    def open_campaign(self, path: Path) -> None:
        if not (self.session and path.resolve() == self.session.workspace.path.resolve()):
            self._open(lambda: Workspace.open(path))

    def open_sample(self) -> None:
        if not (self.session and self.session.workspace.path.resolve() == sample_path().resolve()):
            self._open(open_sample)

    def close_campaign(self) -> None:
        self._release()
        buttons = (
            button("New campaign", self.new_campaign, "add", "primary"),
            button("Open", self.choose_campaign, "folder"),
            button("Try the sample", self.open_sample, "dice"),
        )
        self.setCentralWidget(empty_state("dice", "TDGS Desktop", "Start a campaign, or open one.", *buttons))
        self._name_things(Notice())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._release()
        super().closeEvent(event)

    def _open(self, opener: Callable[[], Workspace]) -> None:
        try:
            workspace = opener()
        except StorageError as error:
            Bubble(self, [str(error)])
            return
        self._release()
        remember_campaign(workspace.path)
        self.session = session = Session(workspace, self)
        session.changed.connect(self._name_things)
        session.storage_failed.connect(lambda message: session.refuse(None, message))
        self.pages = Pages(session)
        self.pages.show_page(PAGES[0])
        self.setCentralWidget(self.pages)
        self._name_things(Notice())

    def _release(self) -> None:
        if self.session and self.pages:
            self.session.saving.emit()
            self.pages.hide()
            self.session.workspace.close()
            self.session.deleteLater()
        self.session = self.pages = None

    def _add_menus(self) -> None:
        file, edit, view = (self.menuBar().addMenu(title) for title in ("&File", "&Edit", "&View"))
        add_action(file, "New Campaign…", self.new_campaign, "Ctrl+Shift+N")
        add_action(file, "Open…", self.choose_campaign, "Ctrl+O")
        recent = file.addMenu("Open Recent")
        recent.aboutToShow.connect(lambda: self._list_recent(recent))
        add_action(file, "Open the Sample", self.open_sample)
        add_action(file, "Close Campaign", self.close_campaign)
        file.addSeparator()
        add_action(file, "Quit", self.close, "Ctrl+Q")
        self._undo = add_action(edit, "Undo", lambda: self.session.undo() if self.session else None, "Ctrl+Z")
        self._redo = add_action(
            edit, "Redo", lambda: self.session.redo() if self.session else None, "Ctrl+Shift+Z"
        )
        for number, title in enumerate(PAGES, 1):
            add_action(view, title, partial(self._show_page, title), f"Ctrl+{number}")

    def _show_page(self, title: str) -> None:
        if self.pages:
            self.pages.show_page(title)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in recent_campaigns():
            add_action(menu, str(path), partial(self.open_campaign, path))

    def _name_things(self, _: Notice) -> None:
        workspace = self.session.workspace if self.session else None
        self.setWindowTitle(
            f"{workspace.campaign.settings.name} – TDGS Desktop" if workspace else "TDGS Desktop"
        )
        self._undo.setText(literal(f"Undo {(workspace and workspace.undo_label) or ''}".strip()))
        self._redo.setText(literal(f"Redo {(workspace and workspace.redo_label) or ''}".strip()))
