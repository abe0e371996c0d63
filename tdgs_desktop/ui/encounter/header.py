"""Choosing, making and managing encounters, and how the table rolls its dice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from tdgs_desktop.rules.combat.setup import encounters
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.campaign import by_name
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.ui.common.saved_text import SavedLine
from tdgs_desktop.ui.encounter.finish_dialog import FinishDialog
from tdgs_desktop.ui.encounter.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import Choice, add_action, button, each_of, empty_menu, set_role, tool
from tdgs_desktop.ui.widgets.layouts import row
from tdgs_desktop.workspace.workspace import new_id


class EncounterHeader(QWidget):
    def __init__(self, stage: EncounterSelection) -> None:
        super().__init__()
        self._stage, self._menu = stage, QMenu(self)
        self._name = SavedLine(stage.session, "Encounter name", self._rename)
        set_role(self._name, "title")
        self._structure = Choice("Turn structure", each_of(Structure))
        self._structure.activated.connect(self._set_structure)
        self._list = button("Encounters", lambda: self._pop(self._list, self._fill_list), "list")
        self._table = button("Dice", lambda: self._pop(self._table, self._fill_table), "dice")
        self._options = tool(
            "more", "Encounter options", lambda: self._pop(self._options, self._fill_options)
        )
        self._end = button("End scene", self._finish, "campaign")
        self._new = tool("add", "New encounter", self.new_encounter)
        self._forecast = button("Forecast", self._show_forecast, "chart")
        parts = (self._structure, self._table, self._forecast, self._end, self._options)
        self.setLayout(row(self._list, self._new, (self._name, 1), *parts, gap=6))

    def refresh(self) -> None:
        if fight := self._stage.fight:
            encounter = fight.encounter
            self._name.show_text(encounter.name)
            self._structure.show_value(encounter.structure)
            self._structure.setEnabled(not encounter.running)
            self._end.setVisible(encounter.running or encounter.rehearsal)
            self._end.setText("End rehearsal" if encounter.rehearsal else "End scene")

    def new_encounter(self, *, on_grid: bool = True) -> None:
        id = new_id()
        self._stage.do(
            "New encounter",
            self._new,
            encounters.new_encounter,
            id,
            on_grid=on_grid,
            then=partial(self._open, id),
        )

    def _open(self, id: str | None) -> None:
        self._stage.session.saving.emit()
        self._stage.show_encounter(id)

    def _pop(self, under: QWidget, fill: Callable[[QMenu], None]) -> None:
        empty_menu(self._menu)
        fill(self._menu)
        self._menu.popup(under.mapToGlobal(under.rect().bottomLeft()))

    def _fill_list(self, menu: QMenu) -> None:
        for each in by_name(self._stage.session.campaign.encounters.values()):
            state = f"Round {each.round}" if each.running else each.phase
            add_action(
                menu,
                f"{each.name}\t{state}",
                partial(self._open, each.id),
                checked=each.id == self._stage.encounter_id,
            )
        menu.addSeparator()
        add_action(menu, "New encounter on a grid", self.new_encounter, icon_name="map")
        add_action(
            menu, "New encounter without a map", partial(self.new_encounter, on_grid=False), icon_name="add"
        )

    def _fill_table(self, menu: QMenu) -> None:
        settings, fight = self._stage.session.campaign.settings, self._stage.fight
        for text, field in (
            ("Players type in real dice", "players_type_dice"),
            ("The GM types in real dice", "gm_types_dice"),
        ):
            now = getattr(settings, field)
            change: dict[str, Any] = {field: not now}
            add_action(
                menu,
                text,
                partial(
                    self._stage.do,
                    "Dice setting",
                    self._table,
                    Draft.put,
                    replace(settings, **change),
                ),
                checked=now,
            )
        if fight:
            menu.addSeparator()
            brisk = fight.encounter.brisk
            toggle = partial(
                self._stage.do,
                "Turn setting",
                self._table,
                change_encounter,
                fight.encounter.id,
                brisk=not brisk,
            )
            add_action(menu, "End each turn once its main action is spent", toggle, checked=brisk)

    def _fill_options(self, menu: QMenu) -> None:
        if fight := self._stage.fight:
            id = fight.encounter.id
            add_action(
                menu,
                "Rehearse with copies of the party",
                partial(self._copy, "Rehearse", rehearsal=True),
                icon_name="play",
            )
            add_action(
                menu,
                "Duplicate the encounter",
                partial(self._copy, "Duplicate", rehearsal=False),
                icon_name="copy",
            )
            reset = partial(self._stage.do, "Reset", self._options, encounters.reset_encounter, id)
            add_action(menu, "Reset creatures, positions, doors and fog", reset, icon_name="undo").setEnabled(
                fight.encounter.phase is not Phase.PREPARING
            )
            menu.addSeparator()
            add_action(
                menu,
                "Delete the encounter",
                partial(self._delete, "Delete the encounter"),
                icon_name="delete",
            )

    def _copy(self, label: str, *, rehearsal: bool) -> None:
        id, source = new_id(), self._stage.encounter_id
        self._stage.do(
            label,
            self._options,
            encounters.duplicate_encounter,
            source,
            id,
            rehearsal=rehearsal,
            then=partial(self._open, id),
        )

    def _delete(self, label: str) -> None:
        self._stage.do(label, self._options, encounters.delete_encounter, self._stage.encounter_id)

    def _rename(self, name: str) -> None:
        if not self._stage.do(
            "Rename the encounter", self._name, encounters.rename_encounter, self._stage.encounter_id, name
        ):
            self.refresh()

    def _set_structure(self) -> None:
        self._stage.do(
            "Turn structure",
            self._structure,
            encounters.set_structure,
            self._stage.encounter_id,
            self._structure.value,
        )

    def _show_forecast(self) -> None:
        from tdgs_desktop.rules.forecast.scenario import scenario_of
        from tdgs_desktop.ui.encounter.forecast_dialog import ForecastDialog

        if fight := self._stage.fight:
            try:
                ForecastDialog(self, scenario_of(fight.campaign, fight.encounter.id)).open()
            except Refusal as refusal:
                self._stage.session.refuse(self._forecast, *refusal.reasons)

    def _finish(self) -> None:
        if (fight := self._stage.fight) and fight.encounter.rehearsal:
            self._delete("End the rehearsal")
        elif fight:
            FinishDialog(self._stage, fight, self).open()
