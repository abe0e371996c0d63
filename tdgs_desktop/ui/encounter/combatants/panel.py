"""The selected combatants' HP, conditions and stat block, with the GM's controls for them."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.zones import can_be_ticked, zones_of
from tdgs_desktop.rules.commands.battlefield import SetInside
from tdgs_desktop.rules.commands.combatants import EndConditions
from tdgs_desktop.rules.commands.health import DealDamage, EndConcentration, RestoreHp, SetHp
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import Surroundings
from tdgs_desktop.rules.sheet.defences import deflection, pools
from tdgs_desktop.rules.sheet.status import condition_text, status_of
from tdgs_desktop.rules.views.wording.stat_block import stat_block
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.common.condition_dialog import ConditionDialog
from tdgs_desktop.ui.encounter.combatants.menu import fill_combatant_menu
from tdgs_desktop.ui.encounter.combatants.stat_block_view import StatBlockView
from tdgs_desktop.ui.encounter.common.button_row import ButtonRow, ButtonSpec
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import Elided, button, label, tip, tool
from tdgs_desktop.ui.widgets.keys import ctrl_click
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.menus import show_once
from tdgs_desktop.ui.widgets.quick_field import QuickField

_HpCommand = type[DealDamage | RestoreHp | SetHp]


class CombatantPanel(QWidget):
    def __init__(self, selection: EncounterSelection) -> None:
        super().__init__()
        self._selection = selection
        self._name, self._hp = Elided("heading"), label("", "strong")
        self._facts, self._block = label("", "footnote", wrap=True), StatBlockView()
        self._shown_from: tuple[object, ...] = ()
        self.amount = QuickField("Amount", "7 fire")
        self.amount.setToolTip(
            tip("Hurt: 7, or 2d6 fire; armour applies (Enter)", "Heal: 10, or 20%", "Set: the HP to have")
        )
        self.amount.returnPressed.connect(lambda: self._typed(DealDamage))
        self._conditions = ButtonRow("chip")
        self._options = more = tool("more", "Combatant options")
        more.clicked.connect(lambda: self.show_menu(more.mapToGlobal(more.rect().bottomLeft())))
        verbs: dict[str, _HpCommand] = {"Hurt": DealDamage, "Heal": RestoreHp, "Set": SetHp}
        condition = tool("condition", "Add a condition", self.add_condition)
        condition.setToolTip(tip("Add a condition (C)"))
        harm = row(
            (self.amount, 1), *(button(x, partial(self._typed, verbs[x])) for x in verbs), condition, gap=4
        )
        self._controls = QWidget()
        self._controls.setLayout(column(harm, self._conditions, gap=3))
        heading = row((self._name, 1), self._hp, self._options, gap=4)
        self.setLayout(column(heading, self._facts, self._controls, (self._block, 100), None, gap=3))

    def show_menu(self, point: QPoint) -> None:
        menu = CommandMenu(self._selection.session, self._name)
        show_once(menu, point, partial(fill_combatant_menu, self._selection))

    def refresh(self) -> None:
        fight, chosen = self._selection.fight, self._selection.inspected
        for part in (self._controls, self._options):
            part.setVisible(bool(chosen))
        for single in (self._block, self._hp):
            single.setVisible(len(chosen) == 1)
        before, self._shown_from = self._shown_from, ()
        if not (fight and chosen):
            self._name.setText("Nobody selected")
            self._facts.setText(f"Click a name or a token. {ctrl_click()} picks several.")
            return
        if len(chosen) == 1:
            self._shown_from = (fight.entity(chosen[0]), chosen[0].side, fight.campaign.library)
            if self._shown_from != before:  # Most actions leave their actor as it was.
                self._show_one(fight, chosen[0])
        else:
            self._name.setText(f"{len(chosen)} combatants")
            self._facts.setText(
                ", ".join(fight.name(each) for each in chosen[:8]) + (" …" if len(chosen) > 8 else "")
            )
            self._facts.setToolTip("")
        self._conditions.show_buttons(
            [*self._condition_specs(fight, chosen), *self._zone_specs(fight, chosen)]
        )
        self._conditions.setVisible(bool(self._conditions.specs))

    def add_condition(self) -> None:
        if (fight := self._selection.fight) and self._selection.inspected:
            bearers = [each.entity_id for each in self._selection.inspected]
            sources = [fight.entity(each) for each in fight.combatants]
            ConditionDialog(self._selection.session, self, bearers, sources, fight.encounter.id).open()

    def _show_one(self, fight: Fight, combatant: Combatant) -> None:
        entity, sheet = fight.entity(combatant), fight.sheet(combatant)
        max_hp, defence = sheet.max_hp.total, sheet.effective(Stat.REF, None, defending=True)
        self._name.setText(entity.name)
        self._hp.setText(f"{entity.hp} / {max_hp} HP")
        self._block.show_card(stat_block(fight.campaign, entity, triggers_first=True))
        armour = deflection(sheet, entity)
        reflex = sheet.apparent(Stat.REF).total
        facts = status_of(fight.campaign, entity)[:1] if entity.down else []
        facts += [f"REF {reflex}" + f" ({defence.total} to hit)" * (defence.total != reflex)]
        facts += [f"MOV {sheet.apparent(Stat.MOV).total}"]
        facts += [f"deflects {armour.total}%"] if armour.total else []
        facts += [f"{pool.source} {pool.left}/{pool.size}" for pool in pools(sheet, entity)]
        facts += [f"in {stay.name}" for stay in (entity.surroundings or Surroundings()).zones]
        self._facts.setText(" · ".join(each.replace(" ", "\u00a0") for each in (combatant.side, *facts)))
        self._facts.setToolTip(
            tip(str(defence), str(armour), "  ".join(f"{x} {sheet.apparent(x).total}" for x in Stat))
        )

    def _condition_specs(self, fight: Fight, chosen: list[Combatant]) -> list[ButtonSpec]:
        """A chip that ends each concentration and condition. One chip serves all who have a condition."""
        id, commands = fight.encounter.id, list[tuple[str, Command]]()
        found: dict[str, list[tuple[Id, Id]]] = {}
        for entity in map(fight.entity, chosen):
            for each in entity.concentrations:
                end = EndConcentration((entity.id,), each.id, encounter_id=id)
                commands.append((f"Concentrating: {each.name}", end))
            for active in entity.conditions:
                name = fight.campaign.library[active.condition_id].name
                text = condition_text(fight.campaign, active) if len(chosen) == 1 else name
                found.setdefault(text, []).append((entity.id, active.id))
        commands += [(text, EndConditions(id, tuple(pairs))) for text, pairs in found.items()]
        perform = self._selection.session.perform
        return [
            ButtonSpec(f"{text} ×", partial(perform, x, self), tooltip=(f"End {text}",))
            for text, x in commands
        ]

    def _zone_specs(self, fight: Fight, chosen: list[Combatant]) -> Iterator[ButtonSpec]:
        """Off the map, a chip for each zone and aura, by which the GM says whether they are inside."""
        for zone in zones_of(fight) if any(each.id not in fight.places for each in chosen) else ():
            if ids := tuple(each.id for each in chosen if can_be_ticked(fight, zone, each)):
                inside = set(ids) <= set(fight.encounter.inside.get(zone.key, ()))
                command = SetInside(fight.encounter.id, zone.key, ids, not inside)
                press = partial(self._selection.session.perform, command, self)
                whose = (f"{fight.name(zone.maker)}’s {zone.name}",) if zone.maker else ()
                yield ButtonSpec(f"In {zone.name}" + "?" * (not inside), press, tooltip=whose, checked=inside)

    def _typed(self, kind: _HpCommand) -> None:
        ids = tuple(each.entity_id for each in self._selection.inspected)
        command = kind(ids, self.amount.text(), encounter_id=self._selection.encounter_id)
        self._selection.session.perform(command, self.amount, then=self._finished)

    def _finished(self) -> None:
        self.amount.clear()
        self.amount.clearFocus()
