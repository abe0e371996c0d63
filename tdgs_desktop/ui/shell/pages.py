"""The page bar and the pages of an open campaign. A page is built when it is first shown."""

from importlib import import_module

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QStackedWidget, QToolButton, QWidget

from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.ui.common.layout_memory import remember_page, restore_splitters
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.shell.dice_strip import DiceStrip
from tdgs_desktop.ui.theme.icons import set_icon
from tdgs_desktop.ui.widgets.controls import tip, tool
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.workspace.notice import ChangeNotice

# Each is the class `<Title>Page` in `ui/<title>/page.py`, with the icon `<title>`.
PAGES = ("Campaign", "Characters", "Library", "Encounter")


class Pages(QWidget):
    def __init__(self, session: Session, banner: QWidget) -> None:
        super().__init__()
        self._session = session
        self._built: dict[str, Page] = {}
        self._stack, self._group = QStackedWidget(), QButtonGroup(self)
        self._buttons = {title: self._button(title, number) for number, title in enumerate(PAGES, 1)}
        self._undo, self._redo = tool("undo", "Undo", session.undo), tool("redo", "Redo", session.redo)
        set_icon(self._undo, "undo", "on_bar")
        set_icon(self._redo, "redo", "on_bar")
        bar = panel(
            column(*self._buttons.values(), None, row(self._undo, self._redo, gap=0), gap=4, margin=6)
        )
        bar.setObjectName("page_bar")
        page = panel(column(banner, (self._stack, 1), gap=0))
        DiceStrip(session, page)
        self.setLayout(row(bar, (page, 1), gap=0))
        session.show_requested.connect(self.show_record)
        session.changed.connect(self._name_steps)
        self._name_steps(ChangeNotice())

    @property
    def current(self) -> str:
        return next(title for title, each in self._buttons.items() if each.isChecked())

    def page(self, title: str) -> Page:
        if title not in self._built:
            module = import_module(f"tdgs_desktop.ui.{title.lower()}.page")
            self._built[title] = getattr(module, f"{title}Page")(self._session)
            self._stack.addWidget(self._built[title])
            self._size_to_current()
        return self._built[title]

    def show_page(self, title: str) -> Page:
        self._session.saving.emit()
        self._buttons[title].setChecked(True)
        page = self.page(title)
        self._stack.setCurrentWidget(page)
        self._size_to_current()
        restore_splitters(page)
        remember_page(self._session.workspace.path, title)  # Now, so that a crash comes back to it too.
        return page

    def show_record(self, id: str) -> None:
        """Or a page, given its title."""
        campaign = self._session.campaign
        record = campaign.find(id)
        if isinstance(record, Entity) and record.encounter_id:
            record = campaign.encounters[record.encounter_id]
        elif isinstance(record, BattleMap):
            record = next((each for each in campaign.encounters.values() if each.map_id == id), None)
            id = "Encounter"
        if record is None:
            if id in PAGES:
                self.show_page(id)
            return
        if isinstance(record, Entity):
            title = "Library" if record.roster is Roster.BESTIARY else "Characters"
        elif isinstance(record, Entry):
            title = "Library"
        elif isinstance(record, Encounter):
            title = "Encounter"
        else:
            title = "Campaign"
        self.show_page(title).show_record(record.id)

    def _size_to_current(self) -> None:
        """A stack would otherwise hold the window as large as its largest page, shown or not."""
        for page in self._built.values():
            shown = page is self._stack.currentWidget()
            policy = QSizePolicy.Policy.Preferred if shown else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)

    def _button(self, title: str, number: int) -> QToolButton:
        made = tool(title.lower(), title, lambda: self.show_page(title))
        set_icon(made, title.lower(), "on_bar")
        made.setText(title)
        made.setToolTip(tip(f"{title} (Ctrl+{number})"))
        made.setCheckable(True)
        made.setIconSize(QSize(24, 24))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._group.addButton(made)
        return made

    def _name_steps(self, _: ChangeNotice) -> None:
        workspace = self._session.workspace
        for made, verb, step in (
            (self._undo, "Undo", workspace.undo_label),
            (self._redo, "Redo", workspace.redo_label),
        ):
            made.setEnabled(step is not None)
            made.setToolTip(tip(f"{verb} {step or ''}"))
