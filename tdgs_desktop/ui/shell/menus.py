"""The menu bar. What is slow to load is imported only when it is chosen."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.model.campaign import SETTINGS_ID
from tdgs_desktop.ui.files import actions as files
from tdgs_desktop.ui.preferences import preferences, recent_campaigns
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.shell.about import About
from tdgs_desktop.ui.shell.appearance import TEXT_SIZES, chosen_text_size, chosen_theme
from tdgs_desktop.ui.shell.find_box import FindBox
from tdgs_desktop.ui.shell.pages import PAGES
from tdgs_desktop.ui.shell.reference import RulesReference
from tdgs_desktop.ui.shell.shortcut_list import ShortcutList
from tdgs_desktop.ui.theme.styling import THEMES
from tdgs_desktop.ui.widgets.controls import add_action, literal
from tdgs_desktop.ui.widgets.keys import key_name
from tdgs_desktop.workspace.workspace import Workspace

if TYPE_CHECKING:
    from tdgs_desktop.ui.shell.controller import CampaignController


class Menus:
    def __init__(self, controller: "CampaignController") -> None:
        self._controller, self._window = controller, controller.window
        self._need_campaign: list[QAction] = []
        self._has_campaign: bool | None = None
        bar = self._window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))

    def update(self, workspace: Workspace | None) -> None:
        """Enables what needs an open campaign, and names the steps that Undo and Redo would take."""
        if self._has_campaign != (workspace is not None):
            self._has_campaign = workspace is not None
            for action in self._need_campaign:
                action.setEnabled(self._has_campaign)
        steps = (workspace.undo_label, workspace.redo_label) if workspace else (None, None)
        for action, verb, step in zip((self._undo, self._redo), ("Undo", "Redo"), steps, strict=True):
            action.setText(literal(f"{verb} {step or ''}"[:70].strip()))
            action.setEnabled(workspace is not None and (step is not None or verb == "Undo"))

    def _fill_file(self, menu: QMenu) -> None:
        controller = self._controller
        add_action(menu, "New Campaign…", controller.new_campaign, "Ctrl+Shift+N")
        add_action(menu, "Open…", controller.choose_campaign, "Ctrl+O")
        recent = menu.addMenu("Open Recent")
        recent.aboutToShow.connect(lambda: self._list_recent(recent))
        add_action(menu, "Open the Sample", controller.open_sample)
        add_action(menu, "Start the Sample Afresh", controller.restart_sample)
        self._add(menu, "Close Campaign", lambda _: controller.close_campaign())
        menu.addSeparator()
        self._add(menu, "Import…", files.choose_and_import, "Ctrl+I")
        self._add(menu, "Paste Abilities…", files.paste_abilities)
        self._add(menu, "Update the Starter Library…", files.update_starter)
        export = menu.addMenu("Export")
        self._need_campaign.append(export.menuAction())
        self._add(export, "The Party, for the Players…", files.export_party)
        self._add(export, "A Content Pack…", files.export_pack)
        self._add(export, "Abilities as Text…", files.export_abilities_text)
        for kind in files.TABLE_KINDS:
            self._add(export, f"{kind.capitalize()} as a Table…", partial(files.export_table, kind=kind))
        self._add(menu, "Print…", self._print, "Ctrl+P")
        menu.addSeparator()
        self._add(menu, "Save a Copy…", lambda _: controller.save_copy(), "Ctrl+Shift+S")
        self._add(menu, "Back Up Now", lambda _: controller.back_up(), "Ctrl+S")
        self._add(menu, "Restore a Backup…", lambda session: controller.choose_backup(session.workspace.path))
        self._add(menu, "Check the Campaign", _check)
        menu.addSeparator()
        add_action(menu, "Quit", self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit(self, menu: QMenu) -> None:
        self._undo = self._add(menu, "Undo", Session.undo, "Ctrl+Z")
        self._redo = self._add(menu, "Redo", Session.redo)
        self._redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self._undo.setWhatsThis("Undo")
        self._redo.setWhatsThis("Redo")
        menu.addSeparator()
        self._add_clipboard(menu)
        menu.addSeparator()
        self._add(menu, "Find Anything…", lambda session: FindBox(session).show(), "Ctrl+K")
        self._add(menu, "Campaign Settings", partial(_show, SETTINGS_ID), "Ctrl+,")

    def _print(self, session: Session) -> None:
        from tdgs_desktop.ui.printing.dialog import open_print_dialog

        pages = self._controller.pages
        open_print_dialog(session, kit_id=pages.page(pages.current).kit_id() if pages else None)

    def _add_clipboard(self, menu: QMenu) -> None:
        """Adds Cut, Copy and Paste. Their keys are only shown, as each editor answers them itself."""
        keys = QKeySequence.StandardKey
        for text, method, key in (
            ("Cut", "cut", keys.Cut),
            ("Copy", "copy", keys.Copy),
            ("Paste", "paste", keys.Paste),
        ):
            action = add_action(menu, f"{text}\t{key_name(key)}", partial(self._tell_editor, method))
            menu.aboutToShow.connect(partial(self._enable_for_editor, action, method))

    def _tell_editor(self, method: str) -> None:
        if handler := getattr(self._window.focusWidget(), method, None):
            handler()

    def _enable_for_editor(self, action: QAction, method: str) -> None:
        action.setEnabled(hasattr(self._window.focusWidget(), method))

    def _fill_view(self, menu: QMenu) -> None:
        for number, (key, (text, _)) in enumerate(PAGES.items(), 1):
            self._add(menu, text, partial(_show, key), f"Ctrl+{number}")
        menu.addSeparator()
        self._add(menu, "Player Screen", _open_player_screen, "Ctrl+Shift+P")
        menu.addSeparator()
        self._add_preference(
            menu.addMenu("Theme"), "theme", ((each, each) for each in THEMES), chosen_theme()
        )
        sizes = ((f"{size}%", size) for size in TEXT_SIZES)
        self._add_preference(menu.addMenu("Text Size"), "text_size", sizes, chosen_text_size())
        add_action(menu, "Full Screen", self._toggle_full_screen, "F11")

    def _fill_help(self, menu: QMenu) -> None:
        add_action(menu, "Rules Reference", self._show_rules, "F1")
        add_action(menu, "Keyboard Shortcuts", self._show_shortcuts, "Ctrl+/")
        menu.addSeparator()
        add_action(menu, "About TDGS Desktop", lambda: About(self._window).open()).setMenuRole(
            QAction.MenuRole.AboutRole
        )

    def _add(self, menu: QMenu, text: str, handler: Callable[[Session], object], keys: str = "") -> QAction:
        def run() -> None:
            if session := self._controller.session:
                session.saving.emit()
                handler(session)

        self._need_campaign.append(add_action(menu, text, run, keys))
        return self._need_campaign[-1]

    def _add_preference(
        self, menu: QMenu, key: str, options: Iterable[tuple[str, object]], chosen: object
    ) -> None:
        def choose(value: object) -> None:
            preferences().setValue(key, value)
            self._controller.restyle()

        group = QActionGroup(menu)
        for text, value in options:
            action = group.addAction(add_action(menu, text, partial(choose, value)))
            action.setCheckable(True)
            action.setChecked(value == chosen)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in recent_campaigns():
            add_action(menu, str(path), partial(self._controller.open_campaign, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _show_rules(self) -> None:
        shown = [each for each in self._window.findChildren(RulesReference) if each.isVisible()]
        reference = shown[0] if shown else RulesReference(self._window)
        reference.show()
        reference.activateWindow()

    def _show_shortcuts(self) -> None:
        pages = self._controller.pages
        titled = {text: pages.page(key) for key, (text, _) in PAGES.items()} if pages else {}
        ShortcutList(self._window, titled).show()


def _show(id: str, session: Session) -> None:
    session.show_requested.emit(id)


def _open_player_screen(session: Session) -> None:
    from tdgs_desktop.ui.player_screen.controller import ScreenController  # Kept out of start-up.

    screen = ScreenController.of(session)
    screen.send(screen.content)


def _check(session: Session) -> None:
    from tdgs_desktop.ui.shell.check_report import CheckReport

    CheckReport(session).check()
