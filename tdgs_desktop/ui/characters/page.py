"""The list of characters beside the sheet of the chosen one, or a builder in their place."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QStackedWidget

from tdgs_desktop.rules.characters.editing import delete_entity, duplicate_entity
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.ui.characters.parts import keep_a_row_picked, on_delete
from tdgs_desktop.ui.characters.roster import RosterRows
from tdgs_desktop.ui.characters.sheet.sheet_view import SheetView
from tdgs_desktop.ui.characters.welcome import Way, welcome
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
        self._ways = (
            Way("New character", "person", "Seven short steps. No need to have read the rules.", self._build),
            Way(
                "Copy from paper",
                "note",
                "One page for a character that already exists.",
                partial(self._build, True),
            ),
            Way("Random character", "dice", "Rolled, trained and armed in one click.", self._roll),
            Way(
                "Import a file",
                "import",
                "A character that a player has sent you.",
                partial(choose_and_import, session),
            ),
        )
        self._list, self._sheet = RowView("Characters"), SheetView(session)
        RosterRows(self._list, session)
        self._search, self._archived = search_box("Find a character"), QCheckBox("Show archived")
        self._search.textChanged.connect(self._fill)
        self._archived.toggled.connect(self._fill)
        self._list.picked.connect(lambda: self._sheet.show_entity(self._list.key))
        with_context_menu(self._list, self._character_menu)
        on_delete(self._list, "Delete the chosen character", self._delete)
        self._more, ways = (
            tool("more", "More for this character"),
            tool("arrow-down", "Other ways to add one"),
        )
        with_menu(self._more, self._character_menu)
        with_menu(ways, self._ways_menu)
        self._sheet.tools.addWidget(self._more)
        self._dice = tool("dice", "Random character", self._roll)
        adding = row((button("New character", self._build, "add", "primary"), 1), ways, gap=2)
        self._side = card(
            "Characters", self._search, (self._list, 1), self._archived, adding, tools=(self._dice,)
        )
        self._none = empty_state("search", "No one to show", "Clear the search, or tick Show archived.")
        self._sheets, self._welcome = (
            panel(row(self._side, (self._sheet, 1), (self._none, 1), gap=MARGIN)),
            welcome(self._ways),
        )
        self._stack = QStackedWidget()
        for each in (self._sheets, self._welcome):
            self._stack.addWidget(each)
        self.setLayout(row(self._stack, margin=MARGIN))

    def show_record(self, id: str) -> None:
        """Also leaves a builder, whose plan is kept."""
        self._stack.setCurrentWidget(self._sheets)
        if (entity := self.campaign.entities.get(id)) and entity.archived:
            self._archived.setChecked(True)
        self._search.clear()
        self._fill()
        if self._list.table.position(id) is not None:
            self._list.pick(id)

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Entity, Entry):
            self._fill()
            self._list.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The list follows the text size, as far as the sheet can spare the room."""
        super().resizeEvent(event)
        self._side.setFixedWidth(round(min(12.6 * self.fontMetrics().height(), 0.22 * self.width())))

    def _fill(self) -> None:
        everyone, wanted = self.campaign.roster(Roster.CHARACTER), self._search.text().strip().casefold()
        self._list.set_rows(
            Row(each.id, (each.name,), (each.name,), value=each)
            for each in sorted(everyone, key=lambda each: (each.archived, not each.is_player))
            if self._archived.isChecked() or not each.archived
            if wanted in each.name.casefold() or wanted in each.player.casefold()
        )
        keep_a_row_picked(self._list)
        self._archived.setVisible(any(each.archived for each in everyone))
        self._sheet.setVisible(self._list.key is not None)
        self._none.setVisible(self._list.key is None)
        if self._stack.currentWidget() in (self._sheets, self._welcome):
            self._stack.setCurrentWidget(self._sheets if everyone else self._welcome)

    def _build(self, from_paper: bool = False) -> None:
        if from_paper not in self._builders:
            # Imported here, so that the program starts without them.
            from tdgs_desktop.ui.characters.builder.guided import GuidedBuilder
            from tdgs_desktop.ui.characters.builder.paper import PaperBuilder

            self._builders[from_paper] = builder = (PaperBuilder if from_paper else GuidedBuilder)(
                self.session
            )
            builder.closed.connect(self.show_record)
            self._stack.addWidget(builder)
        self._stack.setCurrentWidget(self._builders[from_paper])
        self._builders[from_paper].setFocus()

    def _roll(self, npc: bool = False) -> None:
        from tdgs_desktop.rules.creation.creating import create_character
        from tdgs_desktop.rules.creation.random_plan import random_plan

        id, generator = new_id(), self.session.workspace.generator

        def create(draft: Draft) -> None:
            create_character(draft, random_plan(draft.campaign, generator, npc=npc), id)

        self.session.perform_closure(
            "Random character", create, self._dice, then=partial(self.show_record, id)
        )

    def _ways_menu(self, menu: QMenu) -> None:
        for way in self._ways[1:]:
            add_action(menu, way.title, way.handler, icon_name=way.icon)
            if way.handler == self._roll:
                add_action(menu, "Random NPC", partial(self._roll, True), icon_name=way.icon)

    def _character_menu(self, menu: QMenu) -> None:
        self.session.saving.emit()
        entity = self.campaign.entities[self._list.key or ""]
        add_action(menu, "Duplicate", partial(self._duplicate, entity), icon_name="copy")
        add_action(menu, "Export…", partial(export_character, self.session, entity.id), icon_name="export")
        menu.addSeparator()
        add_action(
            menu,
            "Bring Back" if entity.archived else "Archive",
            partial(self._archive, entity),
            icon_name="folder",
        )
        add_action(menu, "Delete", self._delete, icon_name="delete")

    def _duplicate(self, entity: Entity) -> None:
        id, step = new_id(), f"Duplicate {entity.name}"
        self.session.perform_closure(
            step,
            lambda draft: duplicate_entity(draft, entity.id, id),
            self._more,
            then=partial(self.show_record, id),
        )

    def _archive(self, entity: Entity) -> None:
        step = f"{'Bring back' if entity.archived else 'Archive'} {entity.name}"
        self.session.perform_closure(
            step, lambda draft: draft.change_entity(entity.id, archived=not entity.archived)
        )

    def _delete(self) -> None:
        self.session.saving.emit()
        if entity := self.campaign.entities.get(self._list.key or ""):
            step = f"Delete {entity.name}"
            if self.session.perform_closure(step, lambda draft: delete_entity(draft, entity.id), self._more):
                self.session.tell(
                    self._more, f"{entity.name} is deleted.", offer=("Undo", partial(self._undo, step))
                )

    def _undo(self, step: str) -> None:
        if self.session.workspace.undo_label == step:
            self.session.undo()
