"""The action bar: what the acting combatant has left, and what each action would cost."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import groups_to_ask_about
from tdgs_desktop.rules.characters.cooldowns import action_uses
from tdgs_desktop.rules.combat.actions.availability import availability
from tdgs_desktop.rules.combat.actions.options import ActionOption, option_for, urgent_options
from tdgs_desktop.rules.combat.actions.reactions import ReactionOffer, offers
from tdgs_desktop.rules.combat.costs.paying import pools_left, whole_pools
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.commands.combat import Answer, TakeOpportunityAttacks
from tdgs_desktop.rules.commands.combatants import PickGroup
from tdgs_desktop.rules.commands.using import AnswerPrompt
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.encounter import Combatant, Phase
from tdgs_desktop.rules.sheet.actions import UNARMED, Action
from tdgs_desktop.rules.sheet.status import prompt_text
from tdgs_desktop.rules.views.action_odds import answer_odds, concentration_warning
from tdgs_desktop.rules.views.turn_options import foes_are_down, instant_options, main_options
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.encounter.actions.aiming import Aiming
from tdgs_desktop.ui.encounter.actions.more_menu import fill_more
from tdgs_desktop.ui.encounter.actions.suggesting import Suggesting
from tdgs_desktop.ui.encounter.common.button_row import ButtonRow, ButtonSpec
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import Elided, button, label, tip
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.menus import show_once

ACTION_KEYS = "123456789"
ANSWER_KEYS = "QWSDFG"  # Not digits, or a d20 typed a moment too soon would take up an offer.
MOST_URGENT = 4
MOST_OFFERS = 12


class ActionBar(QWidget):
    def __init__(self, selection: EncounterSelection, aiming: Aiming) -> None:
        super().__init__()
        self._selection, self._aiming = selection, aiming
        self._who, self._left = Elided("heading"), label("", "muted", wrap=True)
        self._who.setObjectName("actor")
        self._left.setAccessibleName("Left this turn")
        self.buttons = ButtonRow("action")
        self.more = button("More", self._show_more, "more", "quiet")
        self._back = button("Back to the turn", lambda: selection.act_out_of_turn(()), "back", "quiet")
        self.suggesting = Suggesting(selection, self)
        self.suggesting.changed.connect(self.refresh)
        head = row(self._who, (self._left, 1), self._back, self.suggesting.button, self.more, gap=10)
        self.setLayout(column(head, self.buttons, None, gap=2))

    def refresh(self) -> None:
        if not (fight := self._selection.fight):
            return
        actors, encounter = self._selection.actors, fight.encounter
        self.suggesting.refresh()
        suggested = self.suggesting.shown.text if self.suggesting.shown else ""
        self._back.setVisible(self._selection.out_of_turn)
        self._back.setText("Back to the turn" if encounter.running else "Done")
        self.more.setVisible(bool(actors) and not encounter.pending)
        if encounter.pending:
            specs = self._offer_specs(fight)
            self._show(_waiting_text(fight), "Who answers?" * bool(specs), specs)
        elif actors:
            who = fight.name(actors[0]) + (f" and {len(actors) - 1} more" if len(actors) > 1 else "")
            self._show(who, suggested or left_text(fight, actors[0]), self._action_specs(fight, actors))
        elif encounter.phase is Phase.INSTANT:
            specs = [self._spec(fight, [each], option, named=True) for each, option in instant_options(fight)]
            self._show("Instants", suggested or "Declare any; the fastest resolves first.", specs)
        else:
            self._show("Nobody can act", "End the scene, or go on to the next round.", [])

    def _show(self, who: str, left: str, specs: list[ButtonSpec]) -> None:
        fight = self._selection.fight
        for each in fight.combatants if fight else ():
            if fight and each.readied and (option := option_for(fight, each, each.readied.action_key)):
                note = f"Readied: {each.readied.trigger}"[:40]
                specs.append(self._spec(fight, [each], option, named=True, note=note))
        specs += (*self._prompt_specs(fight), *self._group_specs(fight)) if fight else ()
        if fight and not fight.encounter.pending and foes_are_down(fight):
            left = "Every foe in the fight is down. End scene gives XP and loot."
        self._who.setText(who)
        self._left.setText(left)
        self._left.setToolTip(tip(left))
        hotkeys = ANSWER_KEYS if fight and fight.encounter.pending else ACTION_KEYS
        self.buttons.show_buttons([replace(spec, hotkey=hotkeys[n : n + 1]) for n, spec in enumerate(specs)])

    def _group_specs(self, fight: Fight) -> Iterator[ButtonSpec]:
        """Asks about each waiting group that has come into sight, until the GM has answered once."""
        for name in groups_to_ask_about(fight) if fight.encounter.running else ():
            for text, fights in ((f"{name} join", True), (f"{name} wait", False)):
                press = partial(
                    self._selection.session.perform, PickGroup(fight.encounter.id, name, fights), self
                )
                yield ButtonSpec(text, press, "In sight", "eye", checked=fights)

    def _prompt_specs(self, fight: Fight) -> Iterator[ButtonSpec]:
        """A button for each trigger that asks first. One that is not pressed lapses with the turn."""
        for entity in map(fight.entity, fight.combatants):
            for each in entity.prompts:
                press = partial(self._selection.session.perform, AnswerPrompt(entity.id, each.key), self)
                text = prompt_text(fight.campaign, each)
                name, note = f"{entity.name}: {each.name}", shortened(text, 40)
                yield ButtonSpec(name, press, note, "star", (text,), checked=True)

    def _action_specs(self, fight: Fight, actors: list[Combatant]) -> list[ButtonSpec]:
        actor, own = actors[0], main_options(fight, actors[0])
        if len(own) > 3 and sum(x.action.use.action is BaseAction.MELEE for x in own) > 1:
            own = [x for x in own if x.action.key != UNARMED.key]  # It is still under More.
        recent = [each for key in actor.recent if (each := option_for(fight, actor, key))]
        # A group member's escape from a condition is easily forgotten, so all are shown. They come after
        # the weapons, so that the weapons keep their number keys.
        active = fight.encounter.active
        members = [fight.combatant(id) for id in active] if actor.id in active else [actor]
        urgent = [
            self._spec(fight, [each], option, named=len(members) > 1)
            for each in members
            for option in urgent_options(fight, each)
        ][:MOST_URGENT]
        shown = (*own[: len(ACTION_KEYS) - len(recent) - len(urgent)], *recent)
        return [*(self._spec(fight, actors, option) for option in shown), *urgent]

    def _spec(
        self, fight: Fight, actors: list[Combatant], option: ActionOption, named: bool = False, note: str = ""
    ) -> ButtonSpec:
        action, price = option.action, availability(fight, actors[0], option)
        note = note or str(price.cost)
        if uses := action_uses(fight.entity(actors[0]), action):
            note += f" · {uses[0]}/{uses[1]}"
        elif action.item and action.item.consumable:
            carried = fight.entity(actors[0]).possessions
            note += f" · ×{sum(each.quantity for each in carried if each.item_id == action.item.id)}"
        if warning := concentration_warning(fight, actors[0].id, option, None):
            note += " · ends concentration"
        name = f"{fight.name(actors[0])}: {action.name}" if named else action.name
        press = partial(self._aiming.begin, actors, option)
        tooltip = (action.name, action.text, warning, *price.problems)
        return ButtonSpec(name, press, note, icon_for(action), tooltip, bool(price.problems))

    def _offer_specs(self, fight: Fight) -> list[ButtonSpec]:
        found = offers(fight)
        specs = [self._offer(fight, each) for each in found[:MOST_OFFERS]]
        if len({each.declaration.actor_id for each in found if each.kind is ActionKind.OPPORTUNITY}) > 1:
            press = partial(self._selection.session.perform, TakeOpportunityAttacks(fight.encounter.id), self)
            specs.insert(0, ButtonSpec("All of them", press, "Every opportunity attack", "encounter"))
        return specs

    def _offer(self, fight: Fight, offer: ReactionOffer) -> ButtonSpec:
        actor_id, note = offer.declaration.actor_id, str(offer.cost)
        if len(fight.encounter.pending[-1].declarations) > 1:
            note += f", against {fight.name(fight.combatant(offer.against))}"
        note = " · ".join(filter(None, (note, answer_odds(fight, offer))))
        answer = Answer(fight.encounter.id, actor_id, offer.declaration.action_key, offer.against)
        press = partial(self._selection.session.perform, answer, self)
        icon = "sword" if offer.kind is ActionKind.OPPORTUNITY else "shield"
        return ButtonSpec(f"{fight.name(fight.combatant(actor_id))}: {offer.name}", press, note, icon)

    def _show_more(self) -> None:
        menu = CommandMenu(self._selection.session, self.more)
        show_once(menu, self.more.mapToGlobal(QPoint()), partial(fill_more, self._selection, self._aiming))


def left_text(fight: Fight, combatant: Combatant) -> str:
    """What is left of the turn, such as `● Action   ○ Step`, where a full dot is unspent."""
    if not fight.encounter.running:
        return "Outside a fight, nothing has a cost."
    whole, parts = whole_pools(fight, combatant), []
    for pool, left in pools_left(fight, combatant).items():
        if pool is Pool.MOVEMENT:
            parts.append(f"{left + combatant.squares_left} squares")
        else:
            parts.append(f"{'●' * left + '○' * (whole[pool] - left) or '×'} {pool}")
    if combatant.squares_left and Pool.MOVEMENT not in whole:
        parts.append(f"{combatant.squares_left} squares of this move")
    return "   ".join(parts)


def icon_for(action: Action) -> str:
    if action.is_spell:
        return "spell"
    if action.use.scatter:
        return "bomb"
    by_action = {BaseAction.MELEE: "sword", BaseAction.RANGED: "bow"}
    return by_action.get(action.use.action or BaseAction.RESIST) or ("bag" if action.item else "skill")


def _waiting_text(fight: Fight) -> str:
    top = fight.encounter.pending[-1]
    if top.mover_id:
        return f"{fight.name(fight.combatant(top.mover_id))} moves away"
    count, first = len(top.declarations), fight.combatant(top.declarations[0].actor_id)
    who = fight.name(first) if count == 1 else f"{count} attackers"
    return f"{who}: {top.label}"
