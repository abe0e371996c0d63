"""The Play tab: defences, attacks and powers, and the stat for every action."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.characters.cooldowns import action_uses
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.core.sums import Sum, signed
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.actions import (
    Action,
    acting_stat,
    actions_in_play,
    actions_of,
    hit_bonus,
    payload_of,
)
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.sheet_odds import usual_attack
from tdgs_desktop.rules.views.wording import icon_of
from tdgs_desktop.rules.views.wording.explaining import explanation
from tdgs_desktop.ui.characters.parts import uses_text
from tdgs_desktop.ui.characters.sheet.check_panel import ActionKey, CheckPanel
from tdgs_desktop.ui.characters.sheet.defence_panel import DefencePanel
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.roll_list import RollList
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action
from tdgs_desktop.ui.widgets.layouts import card, column, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView


class PlayTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        rolls = RollList(session)
        self._check = CheckPanel(session, rolls)
        self._actions = RowView("Attacks and powers", ("Name", "Stat", "Hit", "Damage", "Uses"))
        self._checks = RowView("Actions", ("Action", "Stat"))
        for view, other in ((self._actions, self._checks), (self._checks, self._actions)):
            view.picked.connect(partial(self._picked, view, other))
            view.activated.connect(self._check.setFocus)
            with_context_menu(view, self._fill_menu)
        left = column(card("", DefencePanel(session)), (card("Attacks and powers", self._actions), 1))
        middle = column((card("Actions", self._checks), 3), (rolls, 2))
        self.setLayout(row((left, 43), (middle, 28), (card("", self._check), 29)))

    def offer_check(self, stat: Stat) -> None:
        self._checks.pick(stat)
        self._check.setFocus()

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        actions, picked_action = actions_of(sheet), self._actions.key
        self._actions.set_rows(
            _action_row(self.campaign, entity, sheet, action) for action in actions.values() if not action.own
        )
        rows = [_check_row(sheet, each) for each in actions_in_play(self.campaign.settings)]
        rows += (_own_check_row(entity, sheet, each) for each in actions.values() if each.own)
        rows += (
            Row(x, (f"{x.full_name} check", f"{x} {sheet.apparent(x).total}"), value=x) for x in POWER_STATS
        )
        self._checks.set_rows(rows)
        if self._checks.key is None and picked_action not in actions:
            self._actions.pick(usual_attack(sheet).key)

    def _picked(self, view: RowView, other: RowView) -> None:
        if view.current:
            other.pick(None)
            self._check.show_subject(view.current.value)

    def _fill_menu(self, menu: QMenu) -> None:
        add_action(menu, "Roll" if self._check.rolled else "Use", self._check.act, icon_name="dice")


def _check_row(sheet: Sheet, base_action: BaseAction) -> Row:
    stat, bonus = sheet.for_action(base_action), Sum("", sheet.roll_bonuses(base_action)).total
    special = bool(bonus) or stat.total != sheet.apparent(base_action.pairing.yours).total
    text = f"{stat.label} {stat.total}" + (f" {signed(bonus)}" if bonus else "")
    return Row(base_action, (base_action, text), (base_action, str(stat)), strong=special, value=base_action)


def _own_check_row(entity: Entity, sheet: Sheet, action: Action) -> Row:
    """One of the campaign's own base actions."""
    stat, bonus = acting_stat(sheet, action), hit_bonus(sheet, action).total
    special = bool(bonus) or bool(action.use.yours and stat.total != sheet.apparent(action.use.yours).total)
    text = f"{stat.label} {stat.total}" + (f" {signed(bonus)}" if bonus else "") if action.use.rolled else ""
    tooltip = (action.name, uses_text(entity, action.held) if action.held else "", action.text)
    return Row(action.key, (action.name, text), tooltip, strong=special, value=ActionKey(action.key))


def _action_row(campaign: Campaign, entity: Entity, sheet: Sheet, action: Action) -> Row:
    stat, payload, uses = acting_stat(sheet, action), payload_of(sheet, action, entity.id), ""
    if action.held:
        uses = uses_text(entity, action.held)
    elif charges := action_uses(entity, action):
        uses = f"{charges[0]}/{charges[1]}"
    elif action.item and action.item.consumable:
        uses = f"×{sum(each.quantity for each in entity.possessions if each.item_id == action.item.id)}"
    to_hit = (f"{stat.label} {stat.total}", signed(hit_bonus(sheet, action).total))
    rolled = to_hit if action.use.rolled else ("", "")
    entry = action.ability or action.item
    about = explanation(campaign, action.name, sheet) or [action.text]
    # Where all of an action's own damage is conditional, its stat and bonuses never land alone.
    cases = [payload.unconditional, payload] if any(not x.only_when for x in action.parts) else [payload]
    damage = dict.fromkeys(" + ".join(map(str, each.damage.values())) for each in cases)
    return Row(
        action.key,
        (action.name, *rolled, " or ".join(damage), uses),
        (action.name, " or ".join(dict.fromkeys(each.damage_text for each in cases)), *about),
        icon=icon_of(entry) if entry else "person",
        value=ActionKey(action.key),
    )
