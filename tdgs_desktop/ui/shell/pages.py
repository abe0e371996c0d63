"""The page bar and the pages of an open campaign. A page is built when it is first shown."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QStackedWidget, QToolButton, QWidget

from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.ui.common.layout_memory import remember_page, restore_splitters
from tdgs_desktop.ui.common.page_key import PageKey, page_with_key
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.shell.dice_strip import DiceStrip
from tdgs_desktop.ui.theme.icons import set_icon
from tdgs_desktop.ui.widgets.controls import tip, tool
from tdgs_desktop.ui.widgets.keys import key_name
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.workspace.notice import ChangeNotice

# The label and the icon of each page's button.
PAGES = {
    PageKey.CAMPAIGN: ("Campaign", "campaign"),
    PageKey.CHARACTERS: ("Characters", "characters"),
    PageKey.LIBRARY: ("Library", "library"),
    PageKey.ENCOUNTER: ("Encounter", "encounter"),
}


def _page_class(key: PageKey) -> type[Page]:
    """Imports a page's class. A launch thereby loads only the page that it shows."""
    match key:
        case PageKey.CAMPAIGN:
            from tdgs_desktop.ui.campaign.page import CampaignPage

            return CampaignPage
        case PageKey.CHARACTERS:
            from tdgs_desktop.ui.characters.page import CharactersPage

            return CharactersPage
        case PageKey.LIBRARY:
            from tdgs_desktop.ui.library.page import LibraryPage

            return LibraryPage
        case PageKey.ENCOUNTER:
            from tdgs_desktop.ui.encounter.page import EncounterPage

            return EncounterPage


class Pages(QWidget):
    def __init__(self, session: Session, banner: QWidget) -> None:
        super().__init__()
        self._session = session
        self._built: dict[PageKey, Page] = {}
        self._stack, self._group = QStackedWidget(), QButtonGroup(self)
        self._buttons = {key: self._button(key, number) for number, key in enumerate(PAGES, 1)}
        self._undo, self._redo = tool("undo", "Undo", session.undo), tool("redo", "Redo", session.redo)
        set_icon(self._undo, "undo", "on_bar")
        set_icon(self._redo, "redo", "on_bar")
        self._bar = bar = panel(
            column(*self._buttons.values(), None, row(self._undo, self._redo, gap=0), gap=4, margin=6)
        )
        bar.setObjectName("page_bar")
        page = panel(column(banner, (self._stack, 1), gap=0))
        self._strip = DiceStrip(session, page)
        self.setLayout(row(bar, (page, 1), gap=0))
        session.show_requested.connect(self.show_record)
        session.changed.connect(self._update_undo_buttons)
        self._update_undo_buttons(ChangeNotice())

    @property
    def current(self) -> PageKey:
        return next(key for key, each in self._buttons.items() if each.isChecked())

    def page(self, key: PageKey) -> Page:
        if key not in self._built:
            self._built[key] = _page_class(key)(self._session)
            self._built[key].wants_window.connect(self._bar.setHidden)
            self._strip.covers.connect(self._built[key].keep_clear)
            self._stack.addWidget(self._built[key])
            self._size_to_current()
        return self._built[key]

    def show_page(self, key: PageKey) -> Page:
        self._session.saving.emit()
        self._buttons[key].setChecked(True)
        page = self.page(key)
        self._stack.setCurrentWidget(page)
        self._size_to_current()
        restore_splitters(page)
        remember_page(self._session.workspace.path, key)  # Now, so that a crash comes back to it too.
        return page

    def show_record(self, id: str) -> None:
        """Shows the record with this id on its page. A `PageKey` shows that page."""
        campaign = self._session.campaign
        record, key = campaign.find(id), page_with_key(id)
        if isinstance(record, Entity) and record.encounter_id:
            record = campaign.encounters[record.encounter_id]
        elif isinstance(record, BattleMap):
            record = next((each for each in campaign.encounters.values() if each.map_id == id), None)
            key = PageKey.ENCOUNTER
        if record:
            self.show_page(_page_of(record)).show_record(record.id)
        elif key:
            self.show_page(key)

    def _size_to_current(self) -> None:
        """Sizes the stack to the page that is shown. Qt would size it to the largest page."""
        for page in self._built.values():
            shown = page is self._stack.currentWidget()
            policy = QSizePolicy.Policy.Preferred if shown else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)

    def _button(self, key: PageKey, number: int) -> QToolButton:
        text, icon_name = PAGES[key]
        made = tool(icon_name, text, lambda: self.show_page(key))
        set_icon(made, icon_name, "on_bar")
        made.setText(text)
        made.setToolTip(tip(f"{text} ({key_name(f'Ctrl+{number}')})"))
        made.setCheckable(True)
        made.setIconSize(QSize(24, 24))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._group.addButton(made)
        return made

    def _update_undo_buttons(self, _: ChangeNotice) -> None:
        workspace = self._session.workspace
        for made, verb, step in (
            (self._undo, "Undo", workspace.undo_label),
            (self._redo, "Redo", workspace.redo_label),
        ):
            made.setEnabled(step is not None)
            made.setToolTip(tip(f"{verb} {step or ''}"))


def _page_of(record: Record) -> PageKey:
    if isinstance(record, Entity) and record.roster is not Roster.BESTIARY:
        return PageKey.CHARACTERS
    if isinstance(record, Entity | Entry):
        return PageKey.LIBRARY
    return PageKey.ENCOUNTER if isinstance(record, Encounter) else PageKey.CAMPAIGN
