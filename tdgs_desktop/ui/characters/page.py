"""The list of characters beside the sheet of the chosen one."""

from tdgs_desktop.rules.campaign import unused_name
from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.characters.entity import Entity, Roster
from tdgs_desktop.ui.characters.sheet_view import SheetView
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import button
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, empty_state, row
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.notice import Notice
from tdgs_desktop.workspace.workspace import new_id


class CharactersPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list, self._sheet = RowView("Characters"), SheetView(session)
        self._empty = empty_state(
            "characters", "No characters yet", "Choose New character to make the first."
        )
        self._list.picked.connect(lambda: self._sheet.show_entity(self._list.key))
        side = card("Characters", self._list, button("New character", self._add, "add", "primary"))
        side.setFixedWidth(210)
        self.setLayout(row(side, (self._sheet, 1), (self._empty, 1), gap=MARGIN, margin=MARGIN))

    def show_record(self, id: str) -> None:
        self._list.pick(id)

    def refresh(self, notice: Notice) -> None:
        if notice.touches(Entity):
            characters = self.campaign.roster(Roster.CHARACTER)
            self._list.set_rows(Row(each.id, (each.name,), icon="person") for each in characters)
            if characters and self._list.key is None:
                self._list.pick(characters[0].id)
            self._sheet.setVisible(bool(characters))
            self._empty.setVisible(not characters)

    def _add(self) -> None:
        entity = Entity(
            id=new_id(), name=unused_name("New character", self.campaign.roster(Roster.CHARACTER))
        )
        if self.session.perform("New character", lambda draft: add_entity(draft, entity)):
            self._list.pick(entity.id)
