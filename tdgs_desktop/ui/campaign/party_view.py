"""The party as a grid of cards."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.commands.health import EndCondition
from tdgs_desktop.rules.commands.party import SetAbsent
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.status import condition_name
from tdgs_desktop.ui.campaign.card_grid import GUTTER, CardGrid
from tdgs_desktop.ui.campaign.member_card import MemberCard
from tdgs_desktop.ui.campaign.member_summary import MemberSummary
from tdgs_desktop.ui.common.condition_dialog import ConditionDialog
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action
from tdgs_desktop.ui.widgets.menus import pop_up
from tdgs_desktop.ui.widgets.rows import Index, Row


class PartyView(CardGrid):
    def __init__(self, session: Session) -> None:
        super().__init__("Party")
        self.setAccessibleDescription("Enter opens a sheet. Space marks someone absent or here.")
        self._session, self._card = session, MemberCard(session, self)
        self.setItemDelegate(self._card)
        self.activated.connect(lambda index: session.show_requested.emit(self._member(index).id))

    def show_party(self, party: Sequence[Entity]) -> None:
        members = (MemberSummary.of(self._session.campaign, each) for each in party)
        self.set_rows(Row(each.id, (each.accessible_text,), each.tooltip, value=each) for each in members)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._card.min_size.width(), self._card.min_size.height() // 2)

    def fit(self) -> None:
        """Lays out the cards, and makes the view no taller than they need."""
        count = max(1, len(self.table.rows))
        fitting = max(1, (self.width() - GUTTER) // self._card.min_size.width())
        lines = -(-count // fitting)
        self._card.compact = lines > 2
        self.setMaximumHeight(lines * self._card.min_size.height())
        self.lay_out(max(min(2, fitting), -(-count // lines)), self._card.min_size.height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton and (index := self._switch_at(event)):
            self._toggle(self._member(index))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._switch_at(event):
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._toggle(self._member(self.currentIndex()))
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (index := self.currentIndex()).isValid():
            pop_up(self, self.mapFromGlobal(event.globalPos()), partial(self._fill_menu, self._member(index)))

    def _fill_menu(self, member: MemberSummary, menu: QMenu) -> None:
        session = self._session
        add_action(menu, "Open the sheet", lambda: session.show_requested.emit(member.id), icon_name="person")
        add_action(menu, "Mark as here" if member.absent else "Mark as absent", lambda: self._toggle(member))
        menu.addSeparator()
        add_action(menu, "Add a condition…", lambda: self._add_condition(member.id), icon_name="add")
        for active in session.campaign.entities[member.id].conditions:
            end = partial(session.perform, EndCondition((member.id,), active.id), self)
            add_action(menu, f"End {condition_name(session.campaign, active)}", end, icon_name="condition")

    def _switch_at(self, event: QMouseEvent) -> Index | None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        return (
            index if index.isValid() and self._card.switch(self.visualRect(index)).contains(point) else None
        )

    def _member(self, index: Index) -> MemberSummary:
        member: MemberSummary = self.table.rows[index.row()].value
        return member

    def _add_condition(self, entity_id: str) -> None:
        ConditionDialog(self._session, self, [entity_id]).open()

    def _toggle(self, member: MemberSummary) -> None:
        self._session.perform(SetAbsent(member.id, not member.absent), self)
