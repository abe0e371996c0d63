"""The Add box, where the GM types who joins the encounter."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt, QTimer
from PySide6.QtGui import QFocusEvent

from tdgs_desktop.rules.combat.setup.combatants import joinable
from tdgs_desktop.rules.commands.combatants import AddCombatants, ChangeCombatants
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tdgs_desktop.ui.widgets.controls import tip
from tdgs_desktop.ui.widgets.picker import completer_of
from tdgs_desktop.ui.widgets.quick_field import QuickField

_EXAMPLES = (
    "goblin x4: numbered copies",
    "party, or a name: characters",
    "Thug 12: new, with 12 in every stat",
    "Click the map first to say where they land",
)


class AddBox(QuickField):
    def __init__(self, selection: EncounterSelection) -> None:
        super().__init__("Add combatants", "Add: goblin x4, Thug 12 …")
        self._selection, self._names = selection, QStringListModel(self)
        self.setToolTip(tip(*_EXAMPLES))
        self.setCompleter(completer_of(self._names, self))
        self.returnPressed.connect(self._add)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            known = joinable(self._selection.session.campaign)
            self._names.setStringList(["Party", *(each.name for each in known)])
        super().focusInEvent(event)

    def _add(self) -> None:
        session, fight = self._selection.session, self._selection.fight
        if fight:
            watching = ScreenController.of(session).is_live(fight.encounter.id)
            command = AddCombatants(fight.encounter.id, self.text().strip(), watching, self._selection.square)
            session.perform(command, self, then=partial(self._added, fight.encounter))

    def _added(self, before: Encounter) -> None:
        self.clear()
        QTimer.singleShot(0, self, self.clear)  # The completer writes its choice back after Return.
        session = self._selection.session
        members = session.campaign.encounters[before.id].members
        newcomers = [id for id in members if id not in before.members]
        self._selection.select(newcomers)
        if hidden := tuple(id for id in newcomers if session.campaign.combatants[id].hidden):
            reveal = partial(session.perform, ChangeCombatants(before.id, hidden, "hidden", False), self)
            session.tell(self, "They have arrived hidden from the players.", offer=("Reveal", reveal))
