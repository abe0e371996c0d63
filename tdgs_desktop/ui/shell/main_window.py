"""The one main window. It holds one open campaign, or the welcome page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from tdgs_desktop.locations import user_folder
from tdgs_desktop.ui.common import layout_memory
from tdgs_desktop.ui.files.actions import import_files
from tdgs_desktop.ui.preferences import CAMPAIGNS, remember_campaign
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.shell.appearance import apply_appearance, chosen_theme
from tdgs_desktop.ui.shell.banner import Banner
from tdgs_desktop.ui.shell.menus import Menus
from tdgs_desktop.ui.shell.pages import PAGES, Pages
from tdgs_desktop.ui.widgets.bubble import Bubble
from tdgs_desktop.ui.widgets.controls import Handler
from tdgs_desktop.ui.widgets.file_dialogs import ask_open, ask_save
from tdgs_desktop.workspace import Damaged, NotACampaign, OpenElsewhere, StorageError, Unwritable
from tdgs_desktop.workspace.notice import EVERYTHING
from tdgs_desktop.workspace.recovery import backups_of, restore
from tdgs_desktop.workspace.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.session: Session | None = None
        self.pages: Pages | None = None
        self._banner: Banner | None = None
        self._menus = Menus(self)
        layout_memory.restore_window(self)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._name_things()

    def new_campaign(self) -> None:
        if path := ask_save(self, "New campaign", "My campaign.tdgs", CAMPAIGNS):
            self._open(path, lambda: _create(path))

    def choose_campaign(self) -> None:
        if path := ask_open(self, "Open a campaign", CAMPAIGNS):
            self.open_campaign(path)

    def open_campaign(self, path: Path) -> None:
        workspace = self.session.workspace if self.session else None
        if not (workspace and not workspace.read_only and path.resolve() == workspace.path.resolve()):
            self._open(path, lambda: Workspace.open(path))

    def open_sample(self) -> None:
        """The user's own copy, made the first time."""
        if (path := _sample_path()).exists():
            self.open_campaign(path)
        else:
            self._open(path, lambda: _create(path, demo=True))

    def restart_sample(self) -> None:
        """A new sample is restored over the played one, which is thereby kept with the backups."""
        if not _sample_path().exists():
            self.open_sample()
            return
        with TemporaryDirectory() as folder:
            fresh = Path(folder) / _sample_path().name
            try:
                _create(fresh, demo=True).close()
            except StorageError as error:
                self._complain(str(error))
            else:
                self._restore(_sample_path(), fresh)

    def close_campaign(self) -> None:
        if self._release():
            self._welcome()

    def save_copy(self) -> None:
        if not (session := self.session):
            return
        self.hand_over_text()
        if path := ask_save(self, "Save a copy", f"{session.workspace.path.stem} copy.tdgs", CAMPAIGNS):
            try:
                session.workspace.save_copy(path)
            except StorageError as error:
                session.refuse(None, str(error))
            else:
                session.tell(
                    None, f"Saved {path}", offer=("Go on in the copy", partial(self.open_campaign, path))
                )

    def choose_backup(self, campaign: Path) -> None:
        from tdgs_desktop.ui.shell.restore_dialog import RestoreDialog

        self.hand_over_text()
        dialog = RestoreDialog(self, campaign)
        dialog.chosen.connect(partial(self._restore, campaign))
        dialog.open()

    def restyle(self) -> None:
        apply_appearance()
        if self.session:
            self.session.changed.emit(EVERYTHING)

    def hand_over_text(self) -> None:
        """Save whatever is still only in an editor."""
        if self.session:
            if focused := self.focusWidget():  # A number box or a cell reports its value on losing the focus.
                focused.clearFocus()
                focused.setFocus()
            self.session.saving.emit()

    def showEvent(self, event: QShowEvent) -> None:
        if self.centralWidget() is None:
            self._welcome()
        super().showEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._release())
        if event.isAccepted():
            layout_memory.remember_window(self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _files_in(event.mimeData()):
            event.acceptProposedAction()
            # Later, as the program that they were dragged from waits until this returns.
            QTimer.singleShot(0, self, partial(self._take_files, paths))

    def _take_files(self, paths: list[Path]) -> None:
        campaigns = [each for each in paths if each.suffix.lower() == ".tdgs"]
        if campaigns and len(paths) > 1:
            self._complain("Drop one campaign by itself to open it, or other files to import them.")
        elif campaigns:
            self.open_campaign(campaigns[0])
        elif self.session:
            import_files(self.session, paths)
        else:
            self._complain("Start or open a campaign first, and then drop files on it to import them.")

    def _open(self, path: Path, opener: Callable[[], Workspace], read_only: str = "") -> None:
        try:
            workspace = opener()
        except StorageError as error:
            self._could_not_open(path, error)
            return
        if not self._release():
            workspace.close()
            return
        self.session = session = Session(workspace, self)
        session.changed.connect(self._name_things)
        self._banner = Banner(session, self.save_copy, read_only)
        self.pages = Pages(session, self._banner)
        self.setCentralWidget(self.pages)
        self._name_things()
        remember_campaign(path)
        page = layout_memory.last_page(path)
        self.pages.show_page(page if page in PAGES else PAGES[0]).setFocus()

    def _could_not_open(self, path: Path, error: StorageError) -> None:
        look = partial(self._open, path, lambda: Workspace.open(path, read_only=True), str(error))
        if isinstance(error, Unwritable) and path.exists():
            look()
        elif isinstance(error, OpenElsewhere) and path.exists():
            self._complain(str(error), ("Open it to read only", look))
        elif isinstance(error, Damaged | NotACampaign) and backups_of(path):
            self._complain(str(error), ("Restore a backup…", partial(self.choose_backup, path)))
        else:
            self._complain(str(error))

    def _restore(self, campaign: Path, backup: Path) -> None:
        if not self._release():
            return
        try:
            restore(campaign, backup)
        except StorageError as error:
            self._welcome()
            self.open_campaign(campaign)
            self._complain(f"Nothing was restored. {error}")
            return
        self._welcome()
        self.open_campaign(campaign)
        if self.session:
            self.session.tell(None, "Restored. What was there before is kept with the backups.")

    def _complain(self, text: str, offer: tuple[str, Handler] | None = None) -> None:
        if self.isVisible():
            self._hush()
            Bubble(self, [text], offer=offer)
        else:  # It has nowhere to go until the window is laid out.
            QTimer.singleShot(0, self, lambda: Bubble(self, [text], offer=offer))

    def _hush(self) -> None:
        for bubble in self.findChildren(Bubble):
            bubble.dismiss()

    def _release(self) -> bool:
        """False if text in an editor could not be saved. The banner offers it; a second try goes on."""
        if self.session and self.pages and self._banner:
            failures = self._banner.failures
            self.hand_over_text()
            if self._banner.failures > failures:
                return False
            layout_memory.remember_splitters(self.pages)
            for child in self.findChildren(QWidget):
                if child.isWindow() and child.isVisible() and not isinstance(child, QMenu):
                    child.close()
            self.pages.hide()
            self.session.workspace.close()
            self.session.deleteLater()
        self._hush()
        self.session = self.pages = self._banner = None
        return True

    def _welcome(self) -> None:
        from tdgs_desktop.ui.shell.welcome import Welcome

        self.setCentralWidget(
            Welcome(self.new_campaign, self.choose_campaign, self.open_sample, self.open_campaign)
        )
        self._name_things()

    def _follow_system(self) -> None:
        if chosen_theme() == "System":
            self.restyle()

    def _name_things(self) -> None:
        workspace = self.session.workspace if self.session else None
        name = (
            f"{workspace.campaign.settings.name}{' (read only)' * workspace.read_only} – "
            if workspace
            else ""
        )
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}TDGS Desktop")
        self._menus.follow(workspace)


def _sample_path() -> Path:
    return user_folder() / "Sample campaign.tdgs"


def _create(path: Path, *, demo: bool = False) -> Workspace:
    from tdgs_desktop.workspace.creating import create_campaign  # It brings in most of the rules.

    return create_campaign(path, demo=demo)


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
