"""The party as a grid of cards."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.characters.conditions import end_condition
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.party.activities import set_absent
from tdgs_desktop.rules.sheet.status import condition_name
from tdgs_desktop.ui.campaign.card_grid import GUTTER, CardGrid
from tdgs_desktop.ui.campaign.glance import Glance
from tdgs_desktop.ui.campaign.member_card import MemberCard
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action
from tdgs_desktop.ui.widgets.rows import Index, Row


class PartyView(CardGrid):
    def __init__(self, session: Session) -> None:
        super().__init__("Party")
        self.setAccessibleDescription("Enter opens a sheet. Space marks someone absent or here.")
        self._session, self._card = session, MemberCard(self, session.workspace.picture)
        self.setItemDelegate(self._card)
        self.activated.connect(self._open)

    def show_party(self, party: Sequence[Entity]) -> None:
        glances = (Glance.at(self._session.campaign, each) for each in party)
        self.set_rows(Row(each.id, (each.spoken,), each.working, value=each) for each in glances)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._card.least.width(), self._card.least.height() // 2)

    def fit(self) -> None:
        """It is no taller than its cards need."""
        count = max(1, len(self.table.rows))
        fitting = max(1, (self.width() - GUTTER) // self._card.least.width())
        lines = -(-count // fitting)
        self._card.compact = lines > 2
        self.setMaximumHeight(lines * self._card.least.height())
        self.lay_out(max(min(2, fitting), -(-count // lines)), self._card.least.height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton and (index := self._switch_at(event)):
            self._toggle(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._switch_at(event):
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not (index := self.currentIndex()).isValid():
            return
        campaign, menu = self._session.campaign, QMenu(self)
        entity = campaign.entities[self.table.rows[index.row()].key]
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_action(menu, "Open the sheet", lambda: self._open(index), icon_name="person")
        add_action(menu, "Mark as here" if entity.absent else "Mark as absent", lambda: self._toggle(index))
        menu.addSeparator()
        add_action(menu, "Add a condition…", lambda: self._add_condition(entity.id), icon_name="add")
        for active in entity.conditions:
            text = f"End {condition_name(campaign, active)}"
            action = partial(end_condition, entity_id=entity.id, active_id=active.id)
            add_action(
                menu, text, partial(self._session.perform_closure, text, action, self), icon_name="condition"
            )
        menu.popup(event.globalPos())

    def _switch_at(self, event: QMouseEvent) -> Index | None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        return (
            index if index.isValid() and self._card.switch(self.visualRect(index)).contains(point) else None
        )

    def _open(self, index: Index) -> None:
        self._session.show_requested.emit(self.table.rows[index.row()].key)

    def _add_condition(self, entity_id: str) -> None:
        from tdgs_desktop.ui.common.condition_dialog import ConditionDialog

        fight = fighting_in(self._session.campaign, entity_id)
        ConditionDialog(self._session, self, [entity_id], encounter_id=fight.id if fight else None).open()

    def _toggle(self, index: Index) -> None:
        member: Glance = self.table.rows[index.row()].value
        step = f"Mark {member.name} as {'here' if member.absent else 'absent'}"
        self._session.perform_closure(
            step, lambda draft: set_absent(draft, member.id, not member.absent), self
        )
