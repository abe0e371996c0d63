"""Puts a condition on one or several entities, for as long as the GM says."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QWidget

from tdgs_desktop.rules.commands.health import AddCondition
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.model.effects import OngoingDamage, Regeneration
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Condition, Stacking
from tdgs_desktop.rules.sheet.looks import ConditionIcon
from tdgs_desktop.rules.views.wording import summary_of
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, button, each_of, label, search_box
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, column, row
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.rows import Row, RowView


class ConditionDialog(Dialog):
    """Asks for a condition and its duration. A few letters and Enter give it the usual one."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        bearers: Sequence[Id],
        sources: Sequence[Entity] = (),
        encounter_id: Id | None = None,
    ) -> None:
        super().__init__(parent, "Add a condition")
        self._session, self._bearers, self._encounter_id = session, tuple(bearers), encounter_id
        self._search, self._list = search_box("Find a condition"), RowView("Conditions")
        self._about, self._lasts = label("", "muted", wrap=True), Choice("Lasts", each_of(Lasts))
        self._rounds, self._stacks = Number("Rounds", 1, 999, 1), Number("Stacks", 1, 99, 1)
        self._strength, self._strength_label = Number("Each round", 0, 9999), label()
        self._source = Choice(
            "Caused by", [("Nobody", None), *((each.name[:40], each.id) for each in sources)]
        )
        self._form = QFormLayout()
        for field in (self._lasts, self._rounds, self._stacks, self._source):
            self._form.addRow(field.accessibleName(), field)
        self._form.insertRow(3, self._strength_label, self._strength)
        self._form.setRowVisible(self._source, bool(sources))
        self._add = button("Add", self._apply, "add", "primary")
        self._add.setDefault(True)
        right = column(self._about, self._form, None, row(None, button("Cancel", self.reject), self._add))
        self.setLayout(row((card("", self._search, self._list), 1), (right, 1), gap=MARGIN, margin=MARGIN))
        self.resize(560, 420)
        self._search.textChanged.connect(self._fill)
        self._list.picked.connect(self._show_usual)
        self._list.doubleClicked.connect(self._apply)
        self._lasts.currentIndexChanged.connect(
            lambda: self._form.setRowVisible(self._rounds, self._lasts.value is Lasts.ROUNDS)
        )
        self._fill()

    def _fill(self) -> None:
        wanted = self._search.text().strip().casefold()
        found = [each for each in self._session.campaign.entries(Condition) if wanted in each.name.casefold()]
        found.sort(key=lambda each: (not each.name.casefold().startswith(wanted), each.buff))
        self._list.set_rows(
            Row(x.id, (x.name,), value=x, picture=ConditionIcon(x.name, x.emblem, x.buff)) for x in found
        )
        self._list.pick(found[0].id if found else None)
        self._add.setEnabled(bool(found))

    def _show_usual(self) -> None:
        if self._list.current is None:
            return
        condition: Condition = self._list.current.value
        amounts = [x.amount for x in condition.effects if isinstance(x, OngoingDamage)]
        self._strength_label.setText("Damage a round" if amounts else "% healed a round")
        amounts += [x.percent for x in condition.effects if isinstance(x, Regeneration)]
        self._about.setText(summary_of(self._session.campaign, condition))
        self._lasts.show_value(condition.duration.lasts)
        self._rounds.setValue(condition.duration.rounds)
        self._strength.setValue(amounts[0] if amounts else 0)
        self._form.setRowVisible(self._rounds, condition.duration.lasts is Lasts.ROUNDS)
        self._form.setRowVisible(self._stacks, condition.stacking is Stacking.YES)
        self._form.setRowVisible(self._strength, bool(amounts))

    def _apply(self) -> None:
        if self._list.current is None:
            return
        condition: Condition = self._list.current.value
        for field in (self._rounds, self._stacks, self._strength):
            field.interpretText()
        duration, stacks = Duration(self._lasts.value, self._rounds.value()), self._stacks.value()
        strength = self._strength.value() if self._form.isRowVisible(self._strength) else None
        command = AddCondition(
            self._bearers,
            condition.id,
            duration,
            stacks,
            strength,
            self._source.value,
            encounter_id=self._encounter_id,
        )
        self._session.perform(command, self._add, then=self.accept)
