"""The Overview tab: the party, the encounters, the last journal entry and the log."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tdgs_desktop.rules.characters.rests import SHORT_REST_PERCENT
from tdgs_desktop.rules.commands.party import EndPartyScene, RestParty
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.ui.campaign.encounter_list import EncounterList
from tdgs_desktop.ui.campaign.latest_entry import LatestEntry
from tdgs_desktop.ui.campaign.log_card import LogCard
from tdgs_desktop.ui.campaign.party_view import PartyView
from tdgs_desktop.ui.campaign.starter_offer import StarterOffer
from tdgs_desktop.ui.common.challenges import AwardDialog, CheckDialog
from tdgs_desktop.ui.common.page_key import PageKey
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import button, label, tip
from tdgs_desktop.ui.widgets.layouts import Flow, column, empty_state, panel, splitter
from tdgs_desktop.workspace.notice import ChangeNotice


class OverviewTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._party, self._count = PartyView(session), label("", "caption")
        self._offer = StarterOffer(session)
        self._buttons = (
            button("Roll a check", self._check, "dice", "primary"),
            button("Award XP", self._award, "star"),
            self._command_button(EndPartyScene(), "clock"),
            self._command_button(RestParty(long=False), "heart"),
            self._command_button(RestParty(long=True), "rest"),
        )
        hints = (
            "All roll against one difficulty",
            "For a challenge, or as a bonus",
            "Scene abilities return, and effects end",
            f"Each regains {SHORT_REST_PERCENT}% of their HP",
            "Full HP, and every ability returns",
        )
        bar = Flow()
        for each, hint in zip(self._buttons, hints, strict=True):
            each.setToolTip(tip(hint))
            bar.addWidget(each)
        start = button(
            "Make a character", lambda: session.show_requested.emit(PageKey.CHARACTERS), "add", "primary"
        )
        advice = "Player characters appear here, to rest, roll checks and earn XP together."
        self._nobody = panel(column(empty_state("characters", "No party yet", advice, start)), "card")
        self._nobody.hide()
        left = column(bar, self._count, (self._party, 100), (self._nobody, 2), (EncounterList(session), 1))
        right = splitter("campaign_journal_and_log", {LatestEntry(session): 3000, LogCard(session): 2400})
        right.setOrientation(Qt.Orientation.Vertical)
        halves = splitter("campaign_overview", {panel(left): 6600, right: 3400}, gap=12)
        self.setLayout(column(self._offer, (halves, 1)))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Entity, Entry):
            self._offer.show_if_due()
            party = self.campaign.party
            self._party.show_party(party)
            here = sum(not each.absent for each in party)
            self._count.setText(f"THE PARTY  ·  {here} OF {len(party)} HERE TONIGHT")
            self._nobody.setVisible(not party)
            for widget in (self._party, self._count, *self._buttons):
                widget.setVisible(bool(party))

    def _check(self) -> None:
        CheckDialog(self.session).open()

    def _award(self) -> None:
        AwardDialog(self.session).open()

    def _command_button(self, command: Command, icon_name: str) -> QPushButton:
        made = button(command.undo_label(self.campaign), None, icon_name)
        made.clicked.connect(lambda: self.session.perform(command, made))
        return made
