"""What is needed at the table: defences, attacks, and the stat for every action."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.characters.deeds import Deed, acting_stat, blow_of, deeds_of, hit_bonus
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.characters.sheet import Sheet
from tdgs_desktop.rules.library.wording import icon_of
from tdgs_desktop.rules.party.settings import actions_in_play
from tdgs_desktop.rules.stats import POWER_STATS, Stat
from tdgs_desktop.rules.sums import signed
from tdgs_desktop.ui.characters.check_panel import CheckPanel, DeedKey
from tdgs_desktop.ui.characters.defence_panel import DefencePanel
from tdgs_desktop.ui.characters.entity_view import EntityView
from tdgs_desktop.ui.characters.parts import uses_text
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action
from tdgs_desktop.ui.widgets.layouts import card, column, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView


class PlayTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._defences, self._check = DefencePanel(session), CheckPanel(session)
        self._deeds = RowView("Attacks and powers", ("Name", "Stat", "Hit", "Damage", "Uses"))
        self._actions = RowView("Actions", ("Action", "Stat"))
        for view, other in ((self._deeds, self._actions), (self._actions, self._deeds)):
            view.picked.connect(partial(self._picked, view, other))
            view.activated.connect(self._check.setFocus)
            with_context_menu(view, self._fill_menu)
        left = column(card("", self._defences), (card("Attacks and powers", self._deeds), 1))
        self.setLayout(row((left, 46), (card("Actions", self._actions), 24), (card("", self._check), 30)))

    def show_entity(self, id: str | None) -> None:
        for view in (self._defences, self._check):
            view.show_entity(id)
        super().show_entity(id)

    def offer_check(self, stat: Stat) -> None:
        self._actions.pick(stat)
        self._check.setFocus()

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        actions, deeds = actions_in_play(self.campaign.settings), deeds_of(sheet)
        on_a_deed = self._deeds.key
        self._deeds.set_rows(_deed_row(entity, sheet, deed) for deed in deeds.values())
        self._actions.set_rows(
            [
                *(_action_row(sheet, action) for action in actions),
                *(
                    Row(x, (f"{x.full_name} check", f"{x} {sheet.apparent(x).total}"), value=x)
                    for x in POWER_STATS
                ),
            ]
        )
        if self._actions.key is None and on_a_deed not in deeds:
            self._deeds.pick(next(iter(deeds)))

    def _picked(self, view: RowView, other: RowView) -> None:
        if view.current:
            other.pick(None)
            self._check.show_subject(view.current.value)

    def _fill_menu(self, menu: QMenu) -> None:
        add_action(menu, self._check.verb, self._check.act, icon_name="dice")


def _action_row(sheet: Sheet, action: BaseAction) -> Row:
    stat, bonus = sheet.for_action(action), sum(line.value for line in sheet.roll_bonuses(action))
    special = bool(bonus) or stat.total != sheet.apparent(action.pairing.yours).total
    text = f"{stat.label} {stat.total}" + (f" {signed(bonus)}" if bonus else "")
    return Row(action, (action, text), (action, str(stat)), strong=special, value=action)


def _deed_row(entity: Entity, sheet: Sheet, deed: Deed) -> Row:
    stat, blow, uses = acting_stat(sheet, deed), blow_of(sheet, deed, entity.id), ""
    if deed.held:
        uses = uses_text(entity, deed.held)
    elif deed.item and deed.item.consumable:
        uses = f"×{sum(each.quantity for each, item in sheet.gear if item is deed.item)}"
    rolled = (
        (f"{stat.label} {stat.total}", signed(hit_bonus(sheet, deed).total)) if deed.use.rolled else ("", "")
    )
    entry = deed.ability or deed.item
    return Row(
        deed.key,
        (deed.name, *rolled, " + ".join(map(str, blow.damage.values())), uses),
        (deed.name, blow.damage_text, deed.text),
        icon=icon_of(entry) if entry else "person",
        value=DeedKey(deed.key),
    )
