"""The box that is always there for whoever turns up."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt, QTimer
from PySide6.QtGui import QFocusEvent

from tdgs_desktop.rules.combat.setup.combatants import add_typed, joinable
from tdgs_desktop.rules.combat.setup.rulings import set_flags
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.ui.encounter.selection import EncounterSelection
from tdgs_desktop.ui.player_screen.projector import Projector
from tdgs_desktop.ui.widgets.completer import completer_of
from tdgs_desktop.ui.widgets.controls import tip
from tdgs_desktop.ui.widgets.quick_field import QuickField


class AddBox(QuickField):
    def __init__(self, stage: EncounterSelection) -> None:
        super().__init__("Add combatants", "Add: goblin x4, Thug 12 …")
        self._stage, self._names = stage, QStringListModel(self)
        self.setToolTip(
            tip(
                "goblin x4: numbered copies",
                "party, or a name: characters",
                "Thug 12: made up now, with 12 in every stat",
            )
        )
        self.setCompleter(completer_of(self._names, self))
        self.returnPressed.connect(self._add)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            self._names.setStringList(
                ["Party", *(each.name for each in joinable(self._stage.session.campaign))]
            )
        super().focusInEvent(event)

    def _add(self) -> None:
        stage, text, unseen = self._stage, self.text().strip(), list[Id]()
        encounter_id = stage.encounter_id or ""
        watched = Projector.of(stage.session).state(encounter_id) == "live"

        def add(draft: Draft) -> None:
            """While the players watch, foes arrive hidden, so that they can be placed first."""
            ids = add_typed(draft, encounter_id, text)
            unseen[:] = [id for id in ids if watched and draft.campaign.combatants[id].side is not Side.PARTY]
            for id in unseen:
                change_combatant(draft, id, hidden=True)

        stage.do(f"Add {text}", self, add, then=lambda: self._added(unseen))

    def _added(self, unseen: list[Id]) -> None:
        self.clear()
        QTimer.singleShot(0, self, self.clear)  # The completer writes its choice back after Return.
        if unseen:
            reveal = partial(self._stage.do, "Reveal", self, set_flags, unseen, "revealed", hidden=False)
            self._stage.session.tell(
                self, "They have arrived hidden from the players.", offer=("Reveal", reveal)
            )
