"""The Encounter page's top row: choosing and managing encounters, and the dice settings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from tdgs_desktop.rules.combat.setup.finishing import can_end
from tdgs_desktop.rules.commands.encounters import (
    DeleteEncounter,
    DuplicateEncounter,
    NewEncounter,
    RenameEncounter,
    ResetEncounter,
    SetAutoEndTurn,
    SetTurnStructure,
)
from tdgs_desktop.rules.commands.settings import SETTING_LABELS, ChangeSetting
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.model.campaign import by_name
from tdgs_desktop.rules.model.encounter import Encounter, Phase
from tdgs_desktop.rules.views.labels import stage_text
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.encounter.dialogs.finish_dialog import FinishDialog
from tdgs_desktop.ui.widgets.controls import (
    Choice,
    add_action,
    button,
    each_of,
    line_edit,
    set_role,
    tip,
    tool,
)
from tdgs_desktop.ui.widgets.layouts import row
from tdgs_desktop.ui.widgets.menus import show_once
from tdgs_desktop.workspace.workspace import new_id

LEAST_WORDY = 88  # The width that the buttons' words need, in heights of a letter.


class EncounterHeader(QFrame):
    brief = Signal(bool)  # Whether it is so narrow that its buttons are only icons.

    def __init__(self, selection: EncounterSelection, map_bar: QLayout) -> None:
        super().__init__()
        self.setObjectName("encounter_header")
        self._brief = False
        self._selection, self._session, self._open = selection, selection.session, selection.show_encounter
        self.form = form = Binding(selection.session, self, Encounter)
        name = line_edit("Encounter name")
        form.bind(name, lambda x: x.name, lambda x, new: RenameEncounter(x.id, new))
        set_role(name, "title")
        self._structure = Choice("Turn structure", each_of(Structure))
        form.bind(self._structure, lambda x: x.structure, lambda x, new: SetTurnStructure(x.id, new))
        self._list, self._dice = button("Encounters", icon_name="list"), button("Dice", icon_name="dice")
        self._options = tool("more", "Encounter options")
        self._list.clicked.connect(lambda: self._pop_up(self._list, self._fill_list))
        self._dice.clicked.connect(lambda: self._pop_up(self._dice, self._fill_dice))
        self._options.clicked.connect(lambda: self._pop_up(self._options, self._fill_options))
        self._end = button("End scene", self._finish, "clock")
        self._new = tool("add", "New encounter", self.new_encounter)
        self._forecast = button("Forecast", self.show_forecast, "chart")
        parts = (self._structure, self._dice, self._forecast, self._end, self._options)
        line = row(self._list, self._new, (name, 1), map_bar, *parts, gap=5)
        line.setContentsMargins(8, 3, 4, 3)
        self.setLayout(line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (brief := self.width() < LEAST_WORDY * self.font().pixelSize()) != self._brief:
            self._brief = brief
            for each in (self._list, self._dice, self._forecast):
                each.setText("" if brief else each.accessibleName())
                each.setToolTip(tip(each.accessibleName() * brief))
            self.brief.emit(brief)

    def show_encounter(self, encounter: Encounter) -> None:
        self._structure.setVisible(not encounter.running)
        self._forecast.setVisible(bool(encounter.members) and not encounter.running)
        self._end.setVisible(encounter.rehearsal or can_end(self._session.fight(encounter.id)))
        self._end.setText("End rehearsal" if encounter.rehearsal else "End scene")

    def new_encounter(self, *, on_grid: bool = True) -> None:
        self._create(NewEncounter(new_id(), on_grid))

    def _create(self, command: NewEncounter | DuplicateEncounter) -> None:
        self._session.perform(command, self._new, then=partial(self._open, command.new_id))

    def _pop_up(self, opener: QWidget, fill: Callable[[CommandMenu, Encounter], None]) -> None:
        self._session.saving.emit()
        if fight := self._selection.fight:
            below = opener.mapToGlobal(opener.rect().bottomLeft())
            show_once(CommandMenu(self._session, opener), below, lambda menu: fill(menu, fight.encounter))

    def _fill_list(self, menu: CommandMenu, shown: Encounter) -> None:
        for each in by_name(self._session.campaign.encounters.values()):
            text = f"{each.name}\t{stage_text(each)}"
            add_action(menu, text, partial(self._open, each.id), checked=each.id == shown.id)
        menu.addSeparator()
        add_action(menu, "New encounter on a grid", self.new_encounter, icon_name="map")
        without_map = partial(self.new_encounter, on_grid=False)
        add_action(menu, "New encounter without a map", without_map, icon_name="add")

    def _fill_dice(self, menu: CommandMenu, encounter: Encounter) -> None:
        for setting in ("players_type_dice", "gm_types_dice"):
            on = getattr(self._session.campaign.settings, setting)
            menu.add(SETTING_LABELS[setting], ChangeSetting(setting, not on), checked=on)
        menu.addSeparator()
        toggle = SetAutoEndTurn(encounter.id, not encounter.auto_end_turn)
        menu.add("End each turn once its main action is spent", toggle, checked=encounter.auto_end_turn)

    def _fill_options(self, menu: CommandMenu, encounter: Encounter) -> None:
        if encounter.running:
            add_action(menu, "Forecast…", self.show_forecast, icon_name="chart")
        rehearse = partial(self._create, DuplicateEncounter(encounter.id, new_id(), rehearsal=True))
        add_action(menu, "Rehearse with copies of the party", rehearse, icon_name="play")
        duplicate = partial(self._create, DuplicateEncounter(encounter.id, new_id()))
        add_action(menu, "Duplicate the encounter", duplicate, icon_name="copy")
        add_action(menu, "Print the paper kit…", partial(self._print_kit, encounter.id), icon_name="print")
        reset = menu.add("Reset creatures, positions, doors and fog", ResetEncounter(encounter.id), "undo")
        reset.setEnabled(encounter.phase is not Phase.PREPARING)
        menu.addSeparator()
        menu.add("Delete the encounter", DeleteEncounter(encounter.id), "delete")

    def _print_kit(self, encounter_id: Id) -> None:
        from tdgs_desktop.ui.printing.dialog import open_print_dialog  # Kept out of start-up.

        open_print_dialog(self._session, kit_id=encounter_id)

    def show_forecast(self) -> None:
        """Opens the forecast. Its imports are here to keep it out of start-up."""
        from tdgs_desktop.ui.encounter.dialogs.forecast_dialog import ForecastDialog

        if fight := self._selection.fight:
            with self._session.showing_refusal(
                self._forecast if self._forecast.isVisible() else self._options
            ):
                ForecastDialog(self, self._session, fight.encounter.id).open()

    def _finish(self) -> None:
        if (fight := self._selection.fight) and fight.encounter.rehearsal:
            self._session.perform(DeleteEncounter(fight.encounter.id), self._end)
        elif fight:
            FinishDialog(self._session, fight, self).open()
