"""Names the group that some combatants join a fight with, and says whether it is a wave."""

from collections.abc import Sequence

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QFormLayout, QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import group_names
from tdgs_desktop.rules.commands.combatants import SetGroup
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.encounter import Combatant, Wave
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, button, label, line_edit
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import MARGIN, column, row
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.picker import completer_of


class GroupDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, fight: Fight, chosen: Sequence[Combatant]) -> None:
        super().__init__(parent, "Group")
        self._session, self._id, self._ids = session, fight.encounter.id, tuple(each.id for each in chosen)
        names, now = group_names(fight), chosen[0].group_name
        self._waves = fight.encounter.waves
        self._name = line_edit("Group name", "Guards")
        self._name.setText(now)
        self._name.selectAll()
        self._name.setCompleter(completer_of(QStringListModel(names, self), self._name))
        fights = [(f"As a wave, in a fight with {shortened(x, 30)}", x) for x in names if x != now]
        self._joins = Choice(
            "Joins", [("When met, harmed or called", None), *fights, ("As a wave, in any fight", "")]
        )
        self._round = Number("In round", 1, 99, Wave.round)
        self._form = QFormLayout()
        for field in (self._name, self._joins, self._round):
            self._form.addRow(field.accessibleName(), field)
        self._save = button("Save", self._apply, role="primary")
        self._save.setDefault(True)
        advice = label(
            "A group waits outside the order until it joins a fight. One with no name is in every fight.",
            "muted",
            wrap=True,
        )
        self.setLayout(
            column(
                advice, self._form, None, row(None, button("Cancel", self.reject), self._save), margin=MARGIN
            )
        )
        self._joins.currentIndexChanged.connect(self._show_round)
        self._name.textChanged.connect(self._show_wave)
        self._show_wave()
        self._show_round()

    def _show_wave(self) -> None:
        if wave := self._waves.get(self._name.text().strip()):
            self._joins.show_value(wave.with_group)
            self._round.show_value(wave.round)
            self._show_round()

    def _show_round(self) -> None:
        self._form.setRowVisible(self._round, self._joins.value is not None)

    def _apply(self) -> None:
        self._round.interpretText()
        wave = None if self._joins.value is None else Wave(self._round.value(), self._joins.value)
        self._session.perform(
            SetGroup(self._id, self._ids, self._name.text(), wave), self._save, then=self.accept
        )
