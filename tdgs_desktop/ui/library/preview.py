"""Beside the editor: the card as it is being written, and who uses the entry."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.library.editing import LibraryRecord, everyone_using
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Entry, RollTable
from tdgs_desktop.rules.views.handouts import entry_handout
from tdgs_desktop.rules.views.wording import card_of, icon_of
from tdgs_desktop.rules.views.wording.stat_block import stat_block
from tdgs_desktop.ui.common.card_view import CardView
from tdgs_desktop.ui.common.table_result import TableResult
from tdgs_desktop.ui.player_screen.show_button import ShowButton
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action, label
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, column, row, scrolling
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView

MOST_ROWS = 8


class EntryPreview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._listed_for: tuple[str, Campaign] | None = None
        self._card = CardView()
        self._users = RowView("Used by", ("", ""))
        self._users.activated.connect(self._go)
        with_context_menu(self._users, lambda menu: add_action(menu, "Go to it", self._go, icon_name="next"))
        self._unused = label("Nothing uses it yet.", "muted")
        scroll = scrolling(column(self._card, card("Used by", self._users, self._unused), None, gap=MARGIN))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._show, self._roller = ShowButton(session), TableResult(session)
        self.setLayout(column((scroll, 1), self._roller, row(None, self._show)))

    def show_record(self, record: LibraryRecord, valid: bool) -> None:
        campaign = self._session.campaign
        if isinstance(record, Entity):  # One that points at nothing has no sheet, so the saved one stands in.
            self._card.show_card(stat_block(campaign, record if valid else campaign.entities[record.id]))
        else:
            self._card.show_card(card_of(campaign, record))
        self._roller.offer(record.id if isinstance(record, RollTable) else None)
        self._roller.setVisible(isinstance(record, RollTable))
        self._show.offer(entry_handout(campaign, record) if valid else None)
        if not self._listed_for or self._listed_for[0] != record.id or self._listed_for[1] is not campaign:
            self._listed_for = record.id, campaign
            rows = [_row(user) for user in everyone_using(campaign, record)]
            self._users.set_rows(rows)
            self._users.setFixedHeight(max(0, self._users.sizeHintForRow(0)) * min(len(rows), MOST_ROWS) + 2)
            self._users.setVisible(bool(rows))
            self._unused.setVisible(not rows)

    def _go(self) -> None:
        if self._users.key:
            self._session.show_requested.emit(self._users.key)


def _row(user: Record) -> Row:
    noun = user.noun if isinstance(user, Entry) else user.roster if isinstance(user, Entity) else ""
    cells = (user.name, "Encounter" if isinstance(user, Encounter) else noun.capitalize())
    return Row(user.id, cells, (user.name, "Double-click to go to it."), icon_of(user))
