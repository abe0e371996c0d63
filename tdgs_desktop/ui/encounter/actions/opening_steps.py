"""The bar between fights: the groups that would fight, the four opening steps, and exploring."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import groups_of, groups_to_ask_about
from tdgs_desktop.rules.combat.costs.paying import structure_of
from tdgs_desktop.rules.commands.combat import Advance
from tdgs_desktop.rules.commands.combatants import AddParty, ChangeCombatants, PickGroup, SetOrder
from tdgs_desktop.rules.commands.encounters import Explore
from tdgs_desktop.rules.commands.party import RestParty
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import listed, shortened
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side
from tdgs_desktop.rules.views.turn_options import party_is_missing
from tdgs_desktop.ui.common.challenges import CheckDialog
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.encounter.common.button_row import ButtonRow, ButtonSpec
from tdgs_desktop.ui.encounter.common.group_verdicts import GroupVerdicts
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action, label
from tdgs_desktop.ui.widgets.layouts import column
from tdgs_desktop.ui.widgets.menus import show_once

MOST_LISTED = 20


class OpeningSteps(QWidget):
    forecast_wanted = Signal()
    reflowed = Signal()  # A verdict has changed the words on a button, and perhaps how the buttons wrap.

    def __init__(self, selection: EncounterSelection) -> None:
        super().__init__()
        self._selection = selection
        self._advice, self.buttons = label("", "muted", wrap=True), ButtonRow("opening")
        self._steps: list[ButtonSpec] = []
        self._verdicts = GroupVerdicts(selection.session, self)
        self._verdicts.changed.connect(self._show_verdicts)
        self.setLayout(column(self._advice, self.buttons, None, gap=4))

    def refresh(self) -> None:
        if not (fight := self._selection.fight):
            return
        encounter, id = fight.encounter, fight.encounter.id
        add_party = ButtonSpec(
            "Add the party", partial(self._add_party, id), "All who are present", "characters"
        )
        specs = [add_party] if party_is_missing(fight) else []
        if not fight.combatants:
            self._advice.setText(
                "Who is here? Type a creature in the Add box on the right, such as “goblin x4”."
            )
        else:
            self._advice.setText(_advice(fight))
            surprised = sum(each.surprised for each in fight.fighting)
            note = f"{surprised} surprised" if surprised else "Surprise, order"
            specs.append(ButtonSpec("Opening steps", self._show_steps, note, "list"))
            specs += self._exploring_specs(fight)
        self._steps = specs
        self._verdicts.follow(None if encounter.running else fight)
        self._show_buttons()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._verdicts.follow(None)

    def _show_verdicts(self) -> None:
        before = [each.note for each in self.buttons.specs]
        self._show_buttons()
        if before != [each.note for each in self.buttons.specs]:
            self.reflowed.emit()

    def _show_buttons(self) -> None:
        if not (fight := self._selection.fight):
            return
        groups, verdicts = groups_of(fight), self._verdicts
        specs = {name: self._group_spec(fight, name, members) for name, members in groups.items()}
        for name in verdicts.names():
            spec = specs.get(name) or ButtonSpec(
                "In no group" if groups else "The foes", self.forecast_wanted.emit
            )
            specs[name] = replace(
                spec, note=verdicts.text(name), tooltip=(*verdicts.details(name), *spec.tooltip)
            )
        self.buttons.show_buttons([*self._steps, *specs.values(), *self._act_specs(fight)])

    def _exploring_specs(self, fight: Fight) -> list[ButtonSpec]:
        if fight.encounter.phase is Phase.PREPARING:
            explore = partial(self._selection.session.perform, Explore(fight.encounter.id), self)
            return [ButtonSpec("Explore", explore, "Without a fight", "map")]
        return [ButtonSpec("Party", self._show_party_menu, "Check, rest", "characters")]

    def _act_specs(self, fight: Fight) -> list[ButtonSpec]:
        """Act comes and goes with the selection, so it is last, where it moves no other button."""
        alive = [x for x in self._selection.selected if not fight.entity(x).dead]
        if fight.encounter.phase is Phase.PREPARING or not alive:
            return []
        act = partial(self._selection.act_out_of_turn, [alive[0].id])
        return [ButtonSpec("Act", act, shortened(fight.name(alive[0]), 9), "sword")]

    def _group_spec(self, fight: Fight, name: str, members: list[Combatant]) -> ButtonSpec:
        ticked, wave = not members[0].waiting, fight.encounter.waves.get(name)
        press = partial(
            self._selection.session.perform, PickGroup(fight.encounter.id, name, not ticked), self
        )
        text = f"{'✓ ' * ticked}{name}" + (f" (round {wave.round})" if wave and not ticked else "")
        return ButtonSpec(text, press, tooltip=tuple(map(fight.name, members[:MOST_LISTED])), checked=ticked)

    def _show_party_menu(self) -> None:
        menu = CommandMenu(self._selection.session, self)
        show_once(menu, self.buttons.mapToGlobal(QPoint()), _fill_party_menu)

    def _add_party(self, encounter_id: Id) -> None:
        selection = self._selection
        selection.session.perform(AddParty(encounter_id, selection.square), self)
        selection.point_at(None)

    def _show_steps(self) -> None:
        if fight := self._selection.fight:
            menu = CommandMenu(self._selection.session, self)
            show_once(menu, self.buttons.mapToGlobal(QPoint()), partial(self._fill_steps, fight))

    def _fill_steps(self, fight: Fight, menu: CommandMenu) -> None:
        encounter, fighting = fight.encounter, fight.fighting
        placed = sum(each.id in fight.places for each in fighting)
        where = f"{placed} of {len(fighting)} placed" if fight.board else "no map"
        ordered = "roll again" if encounter.order and not encounter.round else "set it now"
        _fill_surprise_menu(fight, menu.submenu("1. Surprise"))
        add_action(menu, f"2. Positions: {where}", partial(self._explain_positions, fight))
        menu.add(f"3. Order: {ordered}", SetOrder(encounter.id, reroll=True))
        menu.add("4. First round: begin", Advance(encounter.id))

    def _explain_positions(self, fight: Fight) -> None:
        on_map = "Drag the tokens into place, or drag names from the order onto the map."
        off_map = "Without a map, you say the range, flanking and cover as each action is aimed."
        self._selection.session.tell(self.buttons, on_map if fight.board else off_map)


def _ask_check(session: Session) -> None:
    CheckDialog(session).open()


def _advice(fight: Fight) -> str:
    ticked = [name for name, members in groups_of(fight).items() if not members[0].waiting]
    exploring = fight.encounter.phase is Phase.EXPLORING
    if exploring and (
        met := groups_to_ask_about(fight) + [x for x in ticked if x not in fight.encounter.picked]
    ):
        return f"In sight: {listed(met)}. Begin a fight?"
    if exploring:
        on_map = "Drag to walk. Right-click the map to Search. "
        return on_map * bool(fight.board) + "Select someone to Act."
    return (
        "Tick the groups that fight first."
        if groups_of(fight)
        else f"{fight.encounter.structure}: {structure_of(fight).summary}"
    )


def _fill_party_menu(menu: CommandMenu) -> None:
    add_action(menu, "Roll a check…", partial(_ask_check, menu.session), icon_name="dice")
    menu.add("Short rest", RestParty(long=False), "heart")
    menu.add("Long rest", RestParty(long=True), "rest")


def _fill_surprise_menu(fight: Fight, menu: CommandMenu) -> None:
    sides = [(f"All of the {side}", [x for x in fight.fighting if x.side is side]) for side in Side]
    singles = [(fight.name(each), [each]) for each in fight.fighting[:MOST_LISTED]]
    for choices in (sides, singles):
        for name, members in choices:
            if members:
                on, ids = all(each.surprised for each in members), tuple(each.id for each in members)
                menu.add(name, ChangeCombatants(fight.encounter.id, ids, "surprised", not on), checked=on)
        menu.addSeparator()
