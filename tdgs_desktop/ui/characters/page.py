"""The list of characters beside the sheet of the chosen one, or a builder in their place."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QStackedWidget

from tdgs_desktop.rules.commands import characters
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.ui.characters.delegates import RosterDelegate
from tdgs_desktop.ui.characters.parts import keep_a_row_picked, on_delete
from tdgs_desktop.ui.characters.sheet.sheet_view import SheetView
from tdgs_desktop.ui.characters.unearned_mark import UnearnedMark
from tdgs_desktop.ui.characters.welcome import AddOption, welcome_panel
from tdgs_desktop.ui.files.actions import choose_and_import, export_character
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import add_action, button, search_box, tool
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, empty_state, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu, with_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.notice import ChangeNotice
from tdgs_desktop.workspace.workspace import new_id

if TYPE_CHECKING:
    from tdgs_desktop.ui.characters.builder.frame import BuilderFrame


class CharactersPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._builders: dict[bool, BuilderFrame] = {}
        guided, paper = partial(self.open_builder, False), partial(self.open_builder, True)
        at_random, import_file = self._add_random, partial(choose_and_import, session)
        self._add_options = (
            AddOption("New character", "person", "Say what you want to be, and adjust the rest.", guided),
            AddOption("Copy from paper", "note", "One page for a character that already exists.", paper),
            AddOption("Random character", "dice", "Random stats, class and gear, in one click.", at_random),
            AddOption("Import a file", "import", "A character that a player has sent you.", import_file),
        )
        self._list, self._sheet = RowView("Characters"), SheetView(session)
        RosterDelegate(self._list, session)
        self._search, self._archived = search_box("Find a character"), QCheckBox("Show archived")
        self._search.textChanged.connect(lambda: self._fill())
        self._archived.toggled.connect(lambda: self._fill())
        self._list.picked.connect(lambda: self._sheet.show_entity(self._list.key))
        with_context_menu(self._list, self._character_menu)
        on_delete(self._list, "Delete the chosen character", lambda: self._delete(self._list.key or ""))
        self._more = tool("more", "More for this character")
        ways = tool("arrow-down", "Other ways to add one")
        with_menu(self._more, self._character_menu)
        with_menu(ways, self._add_options_menu)
        self._sheet.tools.insertWidget(0, UnearnedMark(session))
        self._sheet.tools.addWidget(self._more)
        self._dice = tool("dice", "Random character", self._add_random)
        adding = row((button("New character", guided, "add", "primary"), 1), ways, gap=2)
        self._side = card(
            "Characters", self._search, (self._list, 1), self._archived, adding, tools=(self._dice,)
        )
        self._no_match = empty_state("search", "No one to show", "Clear the search, or tick Show archived.")
        self._sheets = panel(row(self._side, (self._sheet, 1), (self._no_match, 1), gap=MARGIN))
        self._welcome = welcome_panel(self._add_options)
        self._stack = QStackedWidget()
        for each in (self._sheets, self._welcome):
            self._stack.addWidget(each)
        self.setLayout(row(self._stack, margin=MARGIN))

    def show_record(self, id: str) -> None:
        """Shows a character's sheet. This closes an open builder, whose plan is kept."""
        self._stack.setCurrentWidget(self._sheets)
        if (entity := self.campaign.entities.get(id)) and entity.archived:
            self._archived.setChecked(True)
        self._search.clear()
        self._fill()
        if self._list.table.position(id) is not None:
            self._list.pick(id)

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Entity, Entry):
            self._fill(keep=self._list.key)  # Or a rename could put another sheet under the next click.
            self._list.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Sizes the list by the text size, as far as the sheet can spare the room."""
        super().resizeEvent(event)
        self._side.setFixedWidth(round(min(12.6 * self.fontMetrics().height(), 0.22 * self.width())))

    def _fill(self, keep: Id | None = None) -> None:
        """Lists the characters who match the search, and also `keep`."""
        everyone, wanted = self.campaign.roster(Roster.CHARACTER), self._search.text().strip().casefold()
        self._list.set_rows(
            Row(each.id, (each.name,), (each.name,), value=each)
            for each in sorted(everyone, key=lambda each: (each.archived, not each.is_player))
            if self._archived.isChecked() or not each.archived
            if each.id == keep or wanted in each.name.casefold() or wanted in each.player.casefold()
        )
        keep_a_row_picked(self._list)
        self._archived.setVisible(any(each.archived for each in everyone))
        self._sheet.setVisible(self._list.key is not None)
        self._no_match.setVisible(self._list.key is None)
        if self._stack.currentWidget() in (self._sheets, self._welcome):
            self._stack.setCurrentWidget(self._sheets if everyone else self._welcome)

    def open_builder(self, from_paper: bool) -> None:
        if from_paper not in self._builders:
            # Imported here, so that the program starts without them.
            from tdgs_desktop.ui.characters.builder.guided import GuidedBuilder
            from tdgs_desktop.ui.characters.builder.paper import PaperBuilder

            kind = PaperBuilder if from_paper else GuidedBuilder
            self._builders[from_paper] = builder = kind(self.session)
            builder.closed.connect(self.show_record)
            self._stack.addWidget(builder)
        self._stack.setCurrentWidget(self._builders[from_paper])
        self._builders[from_paper].setFocus()

    def _add_random(self, npc: bool = False) -> None:
        seed = self.session.workspace.generator.getrandbits(64)
        command = characters.CreateRandomCharacter(new_id(), seed, npc)
        self.session.perform(command, self._dice, then=partial(self.show_record, command.entity_id))

    def _add_options_menu(self, menu: QMenu) -> None:
        for option in self._add_options[1:]:
            add_action(menu, option.title, option.handler, icon_name=option.icon)
            if option.handler == self._add_random:
                add_action(menu, "Random NPC", partial(self._add_random, True), icon_name=option.icon)

    def _character_menu(self, menu: QMenu) -> None:
        self.session.saving.emit()
        entity = self.campaign.entities[self._list.key or ""]
        add_action(menu, "Duplicate", partial(self._duplicate, entity.id), icon_name="copy")
        add_action(menu, "Export…", partial(export_character, self.session, entity.id), icon_name="export")
        menu.addSeparator()
        command = characters.SetEntityField(entity.id, "archived", not entity.archived)
        archive = partial(self.session.perform, command)
        add_action(menu, "Unarchive" if entity.archived else "Archive", archive, icon_name="folder")
        add_action(menu, "Delete", partial(self._delete, entity.id), icon_name="delete")

    def _duplicate(self, id: Id) -> None:
        command = characters.DuplicateCharacter(id, new_id())
        self.session.perform(command, self._more, then=partial(self.show_record, command.copy_id))

    def _delete(self, id: Id) -> None:
        self.session.saving.emit()
        before = self.campaign
        if self.session.perform(characters.DeleteCharacter(id), self._more):
            offer = ("Undo", partial(self._undo_if_latest, self.campaign))
            self.session.tell(self._more, f"{before.entities[id].name} is deleted.", offer=offer)

    def _undo_if_latest(self, after: Campaign) -> None:
        if self.campaign is after:
            self.session.undo()
