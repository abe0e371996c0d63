"""Rolling on the library's tables, and bringing a result into the encounter."""

from functools import partial

from tdgs_desktop.rules.commands.combatants import ChangeCombatants, PlaceTableResult, StoreTableResult
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.entries import RollTable
from tdgs_desktop.ui.common.table_result import TableResult
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tdgs_desktop.ui.session import View
from tdgs_desktop.ui.widgets.controls import button, label, narrow_choice, tip
from tdgs_desktop.ui.widgets.layouts import column, panel, row, scrolling
from tdgs_desktop.workspace.notice import ChangeNotice


class TablesPanel(View):
    def __init__(self, selection: EncounterSelection) -> None:
        super().__init__(selection.session)
        self._selection = selection
        self._table, self._container = narrow_choice("Roll table"), narrow_choice("Container")
        self._roller = TableResult(self.session, self._table)
        self._none = label("The library has no roll tables yet. Type or paste one there.", "muted", wrap=True)
        self._place = button("Put it on the map", self._place_result, "map")
        self._place.setToolTip(
            tip("Beside the selected token, if there is one. Creatures carry what was rolled.")
        )
        self._store = button("Put it in", self._store_result, "bag")
        self._storing = panel(row(self._store, (self._container, 1), gap=4))
        body = column(self._none, self._roller, self._place, self._storing, None, gap=6, margin=4)
        self.setLayout(column(scrolling(body)))
        self._table.activated.connect(self.refresh_all)
        self._roller.changed.connect(self._show_buttons)
        selection.changed.connect(self.refresh_all)

    def refresh(self, notice: ChangeNotice) -> None:
        self._table.offer((each.name, each.id) for each in self.campaign.entries(RollTable))
        self._none.setVisible(self._table.value is None)
        self._roller.setVisible(self._table.value is not None)
        self._roller.offer(self._table.value, self._selection.encounter_id)
        containers = fight.encounter.containers if (fight := self._selection.fight) else ()
        names = [each.name for each in containers]
        numbered = [
            (each.name + f" {names[: n + 1].count(each.name)}" * (names.count(each.name) > 1), each.id)
            for n, each in enumerate(containers)
        ]
        grown = len(containers) + 1 > self._container.count()
        self._container.offer([*reversed(numbered), (self.campaign.stash.name, STASH_ID)])
        if grown:  # The one that has just been made is the one to fill.
            self._container.setCurrentIndex(0)
        self._show_buttons()

    def _show_buttons(self) -> None:
        result, fight = self._roller.result, self._selection.fight
        loot, on_map = bool(result and (result.items or result.coin)), bool(fight and fight.board)
        self._place.setVisible(bool(result and result.creatures) or (loot and on_map))
        self._place.setText("Put it on the map" if on_map else "Add to the encounter")
        self._place.setAccessibleName(self._place.text())
        self._storing.setVisible(loot)

    def _place_result(self) -> None:
        if (result := self._roller.result) and (fight := self._selection.fight):
            near = next((x.square for x in self._selection.selected if fight.board), self._selection.square)
            watching = ScreenController.of(self.session).is_live(fight.encounter.id)
            command = PlaceTableResult(fight.encounter.id, result, near, watching)
            self.session.perform(command, self._place, then=partial(self._placed, fight.encounter))

    def _placed(self, before: Encounter) -> None:
        members, combatants = self.campaign.encounters[before.id].members, self.campaign.combatants
        self._selection.point_at(None)
        if hidden := tuple(id for id in members if id not in before.members and combatants[id].hidden):
            command = ChangeCombatants(before.id, hidden, "hidden", False)
            reveal = ("Reveal", partial(self.session.perform, command, self._place))
            self.session.tell(self._place, "They have arrived hidden from the players.", offer=reveal)

    def _store_result(self) -> None:
        if (result := self._roller.result) and (id := self._selection.encounter_id):
            command, name = StoreTableResult(id, result, self._container.value), self._container.currentText()
            self.session.perform(
                command, self._store, then=lambda: self.session.tell(self._store, f"It is in {name}.")
            )
