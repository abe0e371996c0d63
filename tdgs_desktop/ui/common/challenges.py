"""The dialogs that roll a check for several of the party, or award them XP."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.characters.checks import own_checks
from tdgs_desktop.rules.characters.experience import difficulty_name, personal_difficulty
from tdgs_desktop.rules.commands.party import AwardBonusXp, AwardChallengeXp, RollPartyCheck
from tdgs_desktop.rules.core.base_actions import DIFFICULTIES
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import exact_percent, percent
from tdgs_desktop.rules.core.stats import MAX_STAT, POWER_STATS
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.party import activities
from tdgs_desktop.rules.party.activities import Challenge
from tdgs_desktop.rules.sheet.actions import actions_in_play
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, button, check_box, each_of, line_edit
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import captioned, column, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.rows import Index, Row, RowView
from tdgs_desktop.ui.widgets.ticks import TickModel


class _TickedMembers(TickModel):
    """The party, with a tick for each who takes part."""

    @property
    def ids(self) -> tuple[Id, ...]:
        return tuple(each.key for each in self.rows if each.key in self.ticked)

    def flags(self, index: Index) -> Qt.ItemFlag:
        tickable = index.isValid() and not index.column()
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable if tickable else super().flags(index)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != Qt.ItemDataRole.CheckStateRole or not index.isValid():
            return False
        if Qt.CheckState(value) is not self.data(index, role):
            self.toggle(index)
        return True


class _ChallengeForm(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        actions = sorted(actions_in_play(session.campaign.settings))
        stats = [(f"{stat.full_name} ({stat})", stat) for stat in POWER_STATS]
        own = [(each.name, each) for each in own_checks(session.campaign)]
        self._what = Choice("Action or stat", [*stats, *own, *each_of(actions)])
        self._grade = Choice("Grade of difficulty", DIFFICULTIES.items())
        self._grade.setPlaceholderText("Other")
        self._difficulty = Number("Difficulty", 0, MAX_STAT, DIFFICULTIES["Moderate"])
        self._modifier = Number("Modifier", -99, 99)
        self._grade.show_value(self._difficulty.value())
        self._grade.activated.connect(lambda: self._difficulty.setValue(self._grade.value))
        self._difficulty.valueChanged.connect(self._grade.show_value)
        self._what.activated.connect(lambda: self.changed.emit())
        for number in (self._difficulty, self._modifier):
            number.setKeyboardTracking(True)
            number.valueChanged.connect(lambda: self.changed.emit())
        difficulty = captioned("DIFFICULTY", row(self._grade, self._difficulty, gap=4))
        self.setLayout(
            row(
                (captioned("ACTION OR STAT", self._what), 1),
                difficulty,
                captioned("MODIFIER", self._modifier),
            )
        )
        self.setFocusProxy(self._what)

    def challenge(self, name: str) -> Challenge:
        return Challenge(self._what.value, self._difficulty.value(), self._modifier.value(), name)


class _PartyDialog(Dialog):
    def __init__(self, session: Session, title: str, headers: Sequence[str], ticked: set[Id]) -> None:
        super().__init__(session.window, title)
        self._session, self._form = session, _ChallengeForm(session)
        self._name = line_edit("What for", "The rope bridge")
        self._table = _TickedMembers(headers)
        self._table.set_ticked(ticked)
        self._members = RowView("Who takes part", headers, model=self._table)
        self._members.header().setMinimumSectionSize(4 * self.fontMetrics().height())
        self._form.changed.connect(self._fill)
        # It has done its work once the change is made, or the strip asks for real dice.
        session.changed.connect(self.accept)
        session.dice_due.connect(self.accept)
        self.resize(40 * self.fontMetrics().height(), 24 * self.fontMetrics().height())

    @property
    def _challenge(self) -> Challenge:
        return self._form.challenge(self._name.text())

    def _fill(self) -> None:
        self._table.set_rows(self._row(each) for each in self._session.campaign.party if not each.dead)

    def _row(self, entity: Entity) -> Row:
        raise NotImplementedError


class CheckDialog(_PartyDialog):
    def __init__(self, session: Session) -> None:
        able = {each.id for each in activities.members_present(session.campaign) if not each.down}
        super().__init__(session, "Roll a check", ("Who", "Stat", "Needs", "Chance", "Worth"), able)
        self._with_xp = check_box("Award XP for it")
        self._confirm = button("Roll", self._roll, "dice", "primary")
        body = (
            self._form,
            captioned("WHAT FOR (OPTIONAL)", self._name),
            (panel(column(self._members, margin=6), "card"), 1),
        )
        self.lay_out(*body, left=(self._with_xp,), main=self._confirm, leave="Cancel")
        self._fill()

    def _row(self, entity: Entity) -> Row:
        campaign = self._session.campaign
        check, xp = self._challenge.check(campaign, entity), self._challenge.xp(campaign, entity)
        stat = f"{check.yours.label} {check.yours.total}"
        cells = (_name_of(entity), stat, f"{check.needed}+", percent(check.chance), f"{xp} XP")
        return Row(entity.id, cells, (exact_percent(check.chance), *check.working))

    def _roll(self) -> None:
        command = RollPartyCheck(self._table.ids, self._challenge, self._with_xp.isChecked())
        self._session.perform(command, self._confirm)


class AwardDialog(_PartyDialog):
    def __init__(self, session: Session) -> None:
        here = {each.id for each in activities.members_present(session.campaign)}
        super().__init__(session, "Award XP", ("Who", "Difficulty for them", "Gains", "Will have"), here)
        kinds = (
            ("A challenge overcome", True),
            ("A challenge failed, but survived", False),
            ("A bonus", None),
        )
        self._overcome, self._bonus = Choice("Kind of award", kinds), Number("XP for each", 1, 99_999, 10)
        self._overcome.show_value(True)
        self._bonus.setKeyboardTracking(True)
        self._bonus_form = panel(row(captioned("XP FOR EACH", self._bonus), None))
        self._confirm = button("Award", self._award, "star", "primary")
        self._overcome.activated.connect(self._fill)
        self._bonus.valueChanged.connect(self._fill)
        head = row(captioned("KIND", self._overcome), (captioned("WHAT FOR (OPTIONAL)", self._name), 1))
        table = panel(column(self._members, margin=6), "card")
        self.lay_out(head, self._form, self._bonus_form, (table, 1), main=self._confirm, leave="Cancel")
        self._fill()

    def _fill(self) -> None:
        self._form.setVisible(self._overcome.value is not None)
        self._bonus_form.setVisible(self._overcome.value is None)
        super()._fill()

    def _row(self, entity: Entity) -> Row:
        campaign, overcome = self._session.campaign, self._overcome.value
        check, xp, grade = self._challenge.check(campaign, entity), self._bonus.value(), "A bonus"
        if overcome is not None:
            difficulty = personal_difficulty(check.advantage)
            grade = f"{difficulty_name(difficulty)} ({difficulty})"
            xp = self._challenge.xp(campaign, entity, overcome=overcome)
        cells = (_name_of(entity), grade, f"+{xp} XP", f"{entity.xp + xp:,} XP")
        return Row(entity.id, cells, () if overcome is None else check.working)

    def _award(self) -> None:
        if (overcome := self._overcome.value) is None:
            self._session.perform(
                AwardBonusXp(self._table.ids, self._bonus.value(), self._name.text()), self._confirm
            )
        else:
            self._session.perform(AwardChallengeXp(self._table.ids, self._challenge, overcome), self._confirm)


def _name_of(entity: Entity) -> str:
    return entity.name + (" (absent)" if entity.absent else " (knocked out)" if entity.down else "")
