"""The four steps that open every encounter, and what there is to do once it has ended."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.costs.paying import structure_of
from tdgs_desktop.rules.commands.combat import Advance
from tdgs_desktop.rules.commands.combatants import AddParty, ChangeCombatants, SetOrder
from tdgs_desktop.rules.commands.encounters import ResetEncounter
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.encounter import Phase, Side
from tdgs_desktop.rules.views.turn_options import party_is_missing
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.encounter.common.button_row import ButtonRow, ButtonSpec
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import label
from tdgs_desktop.ui.widgets.layouts import column
from tdgs_desktop.ui.widgets.menus import show_once

MOST_LISTED = 20


class OpeningSteps(QWidget):
    def __init__(self, selection: EncounterSelection) -> None:
        super().__init__()
        self._selection = selection
        self._advice, self.buttons = label("", "muted", wrap=True), ButtonRow("opening")
        self.setLayout(column(self._advice, self.buttons, None, gap=6))

    def refresh(self) -> None:
        if not (fight := self._selection.fight):
            return
        encounter, id = fight.encounter, fight.encounter.id

        def spec(name: str, note: str, icon: str, command: Command) -> ButtonSpec:
            return ButtonSpec(name, partial(self._selection.session.perform, command, self), note, icon)

        add_party = spec("Add the party", "All who are present", "characters", AddParty(id))
        specs = [add_party] if party_is_missing(fight) else []
        if encounter.phase is Phase.ENDED:
            self._advice.setText("This scene has ended. HP and spent daily abilities stay on the sheets.")
            specs = [spec("Reset", "Creatures, positions, doors and fog", "undo", ResetEncounter(id))]
        elif not fight.combatants:
            self._advice.setText(
                "Who is here? Type a creature in the Add box on the left, such as “goblin x4”."
            )
        else:
            self._advice.setText(f"{encounter.structure}: {structure_of(fight).summary}")
            surprised = sum(each.surprised for each in fight.combatants)
            placed = f"{len(fight.footprints)} of {len(fight.combatants)} placed" if fight.board else "No map"
            ordered = "Set; roll again" if encounter.order else "Set it now"
            specs += [
                ButtonSpec(
                    "1. Surprise", self._choose_surprised, f"{surprised or 'Nobody'} surprised", "eye"
                ),
                ButtonSpec("2. Positions", partial(self._explain_positions, fight), placed, "move"),
                spec("3. Order", ordered, "dice", SetOrder(id, reroll=True)),
                spec("4. First round", "Begin", "play", Advance(id)),
            ]
        self.buttons.show_buttons(specs)

    def _choose_surprised(self) -> None:
        if fight := self._selection.fight:
            menu = CommandMenu(self._selection.session, self)
            show_once(menu, self.buttons.mapToGlobal(QPoint()), partial(_fill_surprise_menu, fight))

    def _explain_positions(self, fight: Fight) -> None:
        on_map = "Drag the tokens into place, or drag names from the order onto the map."
        off_map = "Without a map, you say the range, flanking and cover as each action is aimed."
        self._selection.session.tell(self.buttons, on_map if fight.board else off_map)


def _fill_surprise_menu(fight: Fight, menu: CommandMenu) -> None:
    sides = [(f"All of the {side}", [x for x in fight.combatants if x.side is side]) for side in Side]
    singles = [(fight.name(each), [each]) for each in fight.combatants[:MOST_LISTED]]
    for choices in (sides, singles):
        for name, members in choices:
            if members:
                on, ids = all(each.surprised for each in members), tuple(each.id for each in members)
                menu.add(name, ChangeCombatants(fight.encounter.id, ids, "surprised", not on), checked=on)
        menu.addSeparator()
