"""The list of abilities beside the editor of the chosen one."""

from dataclasses import replace

from tdgs_desktop.rules.campaign import unused_name
from tdgs_desktop.rules.library.editing import delete_entry, save_entry
from tdgs_desktop.rules.library.entries import Ability, Entry
from tdgs_desktop.ui.library.ability_editor import AbilityEditor
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import button, label, tool
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, column, row
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.notice import Notice
from tdgs_desktop.workspace.workspace import new_id


class LibraryPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = RowView("Library entries", ("Name", "Type", "Tier"))
        self._editor = AbilityEditor(session)
        self._list.picked.connect(lambda: self._editor.show_ability(self._list.key))
        self._delete = tool("delete", "Delete", self._delete_chosen)
        head = row(
            label("Library", "title"), None, button("New skill", self._add, "add", "primary"), self._delete
        )
        body = row((card("", self._list), 2), (self._editor, 3), gap=MARGIN)
        self.setLayout(column(head, (body, 1), margin=MARGIN))

    def show_record(self, id: str) -> None:
        self._list.pick(id)

    def refresh(self, notice: Notice) -> None:
        if notice.touches(Entry):
            self._list.set_rows(
                Row(each.id, (each.name, each.type, str(each.tier or "")), icon=each.type.lower())
                for each in self.campaign.entries(Ability)
            )
            if self._list.key is None and self._list.table.rows:
                self._list.pick(self._list.table.rows[0].key)

    def _add(self) -> None:
        skill = Ability(id=new_id(), name="New skill")
        skill = replace(skill, name=unused_name(skill.name, self.campaign.entries(Ability)))
        if self.session.perform("New skill", lambda draft: save_entry(draft, skill)):
            self._list.pick(skill.id)

    def _delete_chosen(self) -> None:
        if id := self._list.key:
            self.session.perform("Delete ability", lambda draft: delete_entry(draft, id), self._delete)
