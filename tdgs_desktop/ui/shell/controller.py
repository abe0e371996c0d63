"""Opens, closes and restores campaigns in the main window."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from tdgs_desktop.locations import user_folder
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.ui.common import layout_memory
from tdgs_desktop.ui.common.page_key import PageKey, page_with_key
from tdgs_desktop.ui.common.progress_dialog import ProgressDialog
from tdgs_desktop.ui.files.actions import import_files, title_of
from tdgs_desktop.ui.files.players_copy import players_copy_path, read_for_player
from tdgs_desktop.ui.preferences import CAMPAIGNS, recent_campaigns, remember_campaign
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.shell.appearance import apply_appearance, chosen_theme
from tdgs_desktop.ui.shell.banner import Banner
from tdgs_desktop.ui.shell.menus import Menus
from tdgs_desktop.ui.shell.pages import Pages
from tdgs_desktop.ui.shell.restore_dialog import RestoreDialog
from tdgs_desktop.ui.shell.welcome import Welcome
from tdgs_desktop.ui.widgets.bubble import Bubble
from tdgs_desktop.ui.widgets.controls import Handler
from tdgs_desktop.ui.widgets.file_dialogs import ask_open, ask_save
from tdgs_desktop.workspace import Damaged, NotACampaign, OpenElsewhere, StorageError, Unwritable
from tdgs_desktop.workspace.notice import EVERYTHING
from tdgs_desktop.workspace.recovery import (
    abandon_restore,
    backups_of,
    file_summary,
    finish_restore,
    prepare_restore,
)
from tdgs_desktop.workspace.workspace import Workspace

if TYPE_CHECKING:
    from tdgs_desktop.exchange.bundle import Bundle

_OPENABLE = f"Campaigns, packs and characters (*.tdgs *.json *.pdf);;{CAMPAIGNS}"


class CampaignController(QObject):
    """Gives the main window its menus, and either the pages of one open campaign or the welcome page."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.session: Session | None = None
        self.pages: Pages | None = None
        self._banner: Banner | None = None
        self._menus = Menus(self)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._update_title_and_menus()

    def new_campaign(self) -> None:
        if path := ask_save(self.window, "New campaign", "My campaign.tdgs", CAMPAIGNS):
            self._open(path, lambda: _create(path))

    def choose_campaign(self) -> None:
        if path := ask_open(self.window, "Open", _OPENABLE):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """Opens a campaign, or takes in a pack or a character."""
        if path.suffix.lower() in (".json", ".pdf") and path.resolve() not in recent_campaigns():
            self.open_dropped([path])
        else:
            self.open_campaign(path)

    def make_character(self, with_pack: bool) -> None:
        if not with_pack:
            if self._open_players_copy(players_copy_path()):
                self._show_characters(build=True)
        elif path := ask_open(self.window, "The GM’s pack", "Content packs (*.json);;All files (*)"):
            self._open_as_player([path], build=True)

    def _open_as_player(self, paths: list[Path], *, build: bool = False) -> None:
        """Takes packs and characters into a campaign that the player need not name or find."""
        from tdgs_desktop.ui.files.import_dialog import ImportDialog  # It loads all the importers.

        def take(bundle: "Bundle") -> None:
            if self._open_players_copy(players_copy_path(bundle)) and self.session:
                dialog = ImportDialog(self.session, title_of(paths), lambda _: bundle)
                dialog.import_at_once(partial(self._show_characters, build=build, bundle=bundle))

        ProgressDialog(self.window, f"Reading {title_of(paths)}", None).run(
            partial(read_for_player, paths), take, lambda error: self._show_error(str(error))
        )

    def _open_players_copy(self, path: Path) -> bool:
        self._open(path, lambda: Workspace.open(path) if path.exists() else _create(path, players_copy=True))
        if self.pages:
            self.pages.show_page(PageKey.CHARACTERS)
        return self.pages is not None

    def _show_characters(self, *, build: bool, bundle: "Bundle | None" = None) -> None:
        """Shows a character that came in `bundle`, or else the builder if there is call for it."""
        from tdgs_desktop.ui.characters.page import CharactersPage

        page = self.pages.page(PageKey.CHARACTERS) if self.pages else None
        if isinstance(page, CharactersPage):
            here = page.campaign.roster(Roster.CHARACTER)
            if came := [x for each in (bundle.entities if bundle else ()) if (x := named(here, each.name))]:
                page.show_record(came[0].id)
            elif build or not here:
                page.open_builder(from_paper=False)

    def open_campaign(self, path: Path) -> None:
        workspace = self.session.workspace if self.session else None
        if not (workspace and not workspace.read_only and path.resolve() == workspace.path.resolve()):
            self._open(path, lambda: Workspace.open(path))

    def open_sample(self) -> None:
        """Opens the user's own copy of the sample, which is made the first time."""
        if (path := _sample_path()).exists():
            self.open_campaign(path)
        else:
            self._open(path, lambda: _create(path, demo=True))

    def restart_sample(self) -> None:
        """Restores a new sample over the played one, so that the played one is kept with the backups."""
        if not _sample_path().exists():
            self.open_sample()
            return
        self._restore(_sample_path(), None)

    def close_campaign(self) -> None:
        if self.release():
            self.show_welcome()

    def save_copy(self) -> None:
        if not (session := self.session):
            return
        self.save_pending_text()
        if path := ask_save(
            self.window, "Save a copy", f"{session.workspace.path.stem} copy.tdgs", CAMPAIGNS
        ):
            offer = ("Go on in the copy", partial(self.open_campaign, path))
            ProgressDialog(self.window, "Saving a copy", session.workspace).run(
                lambda: session.workspace.save_copy(path),
                lambda _: session.tell(None, f"Saved {path}", offer=offer),
                lambda error: session.refuse(None, str(error)),
            )

    def back_up(self) -> None:
        if session := self.session:
            self.save_pending_text()
            news = "Backed up. There is no need to save: every change is saved as you make it."
            ProgressDialog(self.window, "Backing up", session.workspace).run(
                session.workspace.back_up,
                lambda _: session.tell(None, news),
                lambda error: session.refuse(None, str(error)),
            )

    def choose_backup(self, campaign: Path) -> None:
        self.save_pending_text()
        dialog = RestoreDialog(self.window, campaign)
        dialog.chosen.connect(partial(self._restore, campaign))
        dialog.open()

    def restyle(self) -> None:
        apply_appearance()
        if self.session:
            self.session.changed.emit(EVERYTHING)

    def save_pending_text(self) -> None:
        """Saves whatever is still only in an editor."""
        if self.session:
            if (
                focused := self.window.focusWidget()
            ):  # A number box or a cell reports its value on losing the focus.
                focused.clearFocus()
                focused.setFocus()
            self.session.saving.emit()

    def open_dropped(self, paths: list[Path]) -> None:
        """Opens a campaign file, or imports any other files."""
        campaigns = [each for each in paths if each.suffix.lower() == ".tdgs"]
        if campaigns and len(paths) > 1:
            self._show_error("Drop one campaign by itself to open it, or other files to import them.")
        elif campaigns:
            self.open_campaign(campaigns[0])
        elif self.session:
            import_files(self.session, paths)
        else:
            self._open_as_player(paths)

    def _open(self, path: Path, opener: Callable[[], Workspace], read_only: str = "") -> None:
        try:
            workspace = opener()
        except StorageError as error:
            self._could_not_open(path, error)
            return
        if not self.release():
            workspace.close()
            return
        self.session = session = Session(workspace, self.window)
        session.changed.connect(self._update_title_and_menus)
        self._banner = Banner(session, self.save_copy, read_only)
        self.pages = Pages(session, self._banner)
        self.window.setCentralWidget(self.pages)
        self._update_title_and_menus()
        remember_campaign(path)
        self.pages.show_page(page_with_key(layout_memory.last_page(path)) or PageKey.CAMPAIGN).setFocus()

    def _could_not_open(self, path: Path, error: StorageError) -> None:
        open_read_only = partial(self._open, path, lambda: Workspace.open(path, read_only=True), str(error))
        if isinstance(error, Unwritable) and path.exists():
            open_read_only()
        elif isinstance(error, OpenElsewhere) and path.exists():
            self._show_error(str(error), ("Open it to read only", open_read_only))
        elif (isinstance(error, Damaged | NotACampaign) or not os.path.lexists(path)) and backups_of(path):
            self._show_error(str(error), ("Restore a backup…", partial(self.choose_backup, path)))
        else:
            self._show_error(str(error))

    def _restore(self, campaign: Path, backup: Path | None) -> None:
        """Restores a backup, or with none a new sample. What is open stays so until all is prepared."""
        self.save_pending_text()
        workspace = self.session.workspace if self.session else None
        same = workspace if workspace and workspace.path.resolve() == campaign.resolve() else None

        def prepare() -> None:
            with TemporaryDirectory() as folder:
                source = backup or Path(folder) / campaign.name
                if not backup:
                    _create(source, demo=True).close()
                if same:
                    same.prepare_restore(source)
                else:
                    prepare_restore(campaign, source)

        dialog = ProgressDialog(self.window, "Restoring", workspace)
        dialog.run(
            prepare,
            lambda _: abandon_restore(campaign) if dialog.cancelled else self._finish_restore(campaign),
            lambda error: self._show_error(f"Nothing was restored. {error}"),
        )

    def _finish_restore(self, campaign: Path) -> None:
        if not self.release():
            abandon_restore(campaign)
            return
        self.window.setCentralWidget(QWidget())
        self._update_title_and_menus()
        restored, lacking = False, 0

        def finish() -> Workspace:
            nonlocal restored, lacking
            finish_restore(campaign)
            restored = True
            lacking = file_summary(campaign).missing_pictures
            return Workspace.open(campaign)

        def opened(workspace: Workspace) -> None:
            self._open(campaign, lambda: workspace)
            if self.session:
                lost = f"It lacks {counted(lacking, 'picture')}. File › Check the Campaign says which."
                news = "Restored. What was there before is kept with the backups."
                self.session.tell(None, news, *[lost] * bool(lacking))

        def failed(error: Exception) -> None:
            self.open_campaign(campaign)  # If it was this that failed, it says why.
            if not restored:
                self._show_error(f"Nothing was restored. {error}")

        ProgressDialog(self.window, "Restoring", None, cancel=False).run(finish, opened, failed)

    def _show_error(self, text: str, offer: tuple[str, Handler] | None = None) -> None:
        if not self.session:
            self.show_welcome()  # First, or it would be laid over the message.
        self._dismiss_messages()
        Bubble(self.window, [text], offer=offer)

    def _dismiss_messages(self) -> None:
        for bubble in self.window.findChildren(Bubble):
            bubble.dismiss()

    def release(self) -> bool:
        """Closes the open campaign, if any, and returns whether it did.

        It stops once if text in an editor could not be saved, so that the banner can offer that text, and
        once if the play had to be kept in another file, so that the banner can say where.
        """
        ProgressDialog.end_all(self.window)
        if self.session and self.pages and self._banner:
            failures, rescued = self._banner.failures, self._banner.rescue()
            self.save_pending_text()
            if rescued or self._banner.failures > failures:
                return False
            self._banner.poll.stop()
            layout_memory.remember_splitters(self.pages)
            for child in self.window.findChildren(QWidget):
                if child.isWindow() and child.isVisible() and not isinstance(child, QMenu):
                    child.close()
            self.pages.hide()
            self.session.closing.emit()
            self.session.workspace.close()
            self.session.deleteLater()
        self._dismiss_messages()
        self.session = self.pages = self._banner = None
        return True

    def show_welcome(self) -> None:
        if not isinstance(self.window.centralWidget(), Welcome):
            self.window.setCentralWidget(
                Welcome(
                    self.new_campaign,
                    self.choose_campaign,
                    self.open_sample,
                    self.make_character,
                    self.open_campaign,
                )
            )
        self._update_title_and_menus()

    def _follow_system(self) -> None:
        if chosen_theme() == "System":
            self.restyle()

    def _update_title_and_menus(self) -> None:
        workspace = self.session.workspace if self.session else None
        suffix = " (read only) – " if workspace and workspace.read_only else " – "
        name = workspace.campaign.settings.name + suffix if workspace else ""
        self.window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}TDGS Desktop")
        self._menus.update(workspace)


def _sample_path() -> Path:
    return user_folder() / "Sample campaign.tdgs"


def _create(path: Path, *, demo: bool = False, players_copy: bool = False) -> Workspace:
    from tdgs_desktop.workspace.creating import create_campaign  # It loads all the importers.

    return create_campaign(path, demo=demo, players_copy=players_copy)
