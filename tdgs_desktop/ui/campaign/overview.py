"""What a GM looks at between fights: the party, the encounters, the last journal entry and the log."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSplitter

from tdgs_desktop.rules.characters.rests import SHORT_REST_PERCENT
from tdgs_desktop.rules.engine.draft import Closure
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.rules.party import activities
from tdgs_desktop.ui.campaign.encounter_list import EncounterList
from tdgs_desktop.ui.campaign.latest_entry import LatestEntry
from tdgs_desktop.ui.campaign.log_card import LogCard
from tdgs_desktop.ui.campaign.party_view import PartyView
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import button, label, tip
from tdgs_desktop.ui.widgets.layouts import Flow, column, empty_state, panel
from tdgs_desktop.workspace.notice import ChangeNotice


class OverviewTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._party, self._count = PartyView(session), label("", "caption")
        percent = SHORT_REST_PERCENT
        self._buttons = (
            _hinted(
                button("Roll a check", self._check, "dice", "primary"), "All roll against one difficulty"
            ),
            _hinted(button("Award XP", self._award, "star"), "For a challenge, or as a bonus"),
            self._doing(
                "End scene", "clock", activities.end_scene, "Scene abilities return, and effects end"
            ),
            self._doing("Short rest", "heart", activities.short_rest, f"Each regains {percent}% of their HP"),
            self._doing("Long rest", "rest", activities.long_rest, "Full HP, and every ability returns"),
        )
        bar = Flow()
        for each in self._buttons:
            bar.addWidget(each)
        start = button(
            "Make a character", lambda: session.show_requested.emit("Characters"), "add", "primary"
        )
        advice = "Player characters gather here, to be rested, tested and rewarded all at once."
        self._nobody = panel(column(empty_state("characters", "No party yet", advice, start)), "card")
        self._nobody.hide()
        left = column(bar, self._count, (self._party, 100), (self._nobody, 2), (EncounterList(session), 1))
        right = QSplitter(Qt.Orientation.Vertical, handleWidth=10, childrenCollapsible=False)
        right.setObjectName("campaign_journal_and_log")
        right.addWidget(LatestEntry(session))
        right.addWidget(LogCard(session))
        right.setSizes([3000, 2400])
        whole = QSplitter(handleWidth=12, childrenCollapsible=False)
        whole.setObjectName("campaign_overview")
        whole.addWidget(panel(left))
        whole.addWidget(right)
        whole.setSizes([6600, 3400])
        self.setLayout(column(whole))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Entity, Entry):
            party = self.campaign.party
            self._party.show_party(party)
            here = sum(not each.absent for each in party)
            self._count.setText(f"THE PARTY  ·  {here} OF {len(party)} HERE TONIGHT")
            self._nobody.setVisible(not party)
            for widget in (self._party, self._count, *self._buttons):
                widget.setVisible(bool(party))

    def _check(self) -> None:
        from tdgs_desktop.ui.campaign.challenges import CheckDialog

        CheckDialog(self.session).open()

    def _award(self) -> None:
        from tdgs_desktop.ui.campaign.challenges import AwardDialog

        AwardDialog(self.session).open()

    def _doing(self, text: str, icon_name: str, action: Closure, hint: str) -> QPushButton:
        made = _hinted(button(text, None, icon_name), hint)
        made.clicked.connect(lambda: self.session.perform_closure(text, action, made))
        return made


def _hinted(made: QPushButton, hint: str) -> QPushButton:
    made.setToolTip(tip(hint))
    return made
