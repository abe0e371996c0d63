"""Every action that the action bar has no room for, with its cost; and the ways to act later."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.availability import availability
from tdgs_desktop.rules.combat.actions.options import ActionOption, options, own_options
from tdgs_desktop.rules.combat.costs.paying import offered, structure_of
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting_later import defer, delay, ready
from tdgs_desktop.rules.combat.turns.rounds import still_to_act
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.ui.encounter.aiming import Aiming
from tdgs_desktop.ui.encounter.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import add_action, empty_menu

MOST_TO_WAIT_FOR = 25


def fill_more(menu: QMenu, stage: EncounterSelection, aiming: Aiming, near: QWidget) -> None:
    empty_menu(menu)
    fight, actors = stage.fight, stage.actors
    if not (fight and actors):
        return
    actor, groups = actors[0], dict[str, QMenu]()
    for option in options(fight, actor):
        title = option.group or "Weapons and abilities"
        if title not in groups:
            groups[title] = menu.addMenu(title)
        price = availability(fight, actor, option)
        cost = f"{price.cost}{' (not now)' if price.problems else ''}"
        add_action(groups[title], f"{option.action.name}\t{cost}", partial(aiming.begin, actors, option))
    menu.addSeparator()
    if actor.id in fight.encounter.active:
        _add_later(menu, stage, fight, actor, near)
    elif offered(fight, ActionKind.OPPORTUNITY):
        for option in own_options(fight, actor):
            if option.action.is_weapon and option.action.use.action is BaseAction.MELEE:
                target_roll = partial(aiming.begin, [actor], option, ActionKind.OPPORTUNITY)
                add_action(menu, f"Opportunity attack: {option.action.name}", target_roll)


def _add_later(menu: QMenu, stage: EncounterSelection, fight: Fight, actor: Combatant, near: QWidget) -> None:
    structure = structure_of(fight)
    if structure.can_ready:
        choices = menu.addMenu("Ready")
        for option in options(fight, actor):
            if option.kind in (ActionKind.HARM, ActionKind.OTHER) and (
                not option.group or option.kind is ActionKind.HARM
            ):
                add_action(
                    choices, f"Ready {option.action.name}…", partial(_ask_trigger, stage, actor, option, near)
                )
    if structure.can_delay:
        choices = menu.addMenu("Delay")
        add_action(choices, "Until the end of the round", partial(stage.do, "Delay", near, delay, actor.id))
        for other in still_to_act(fight)[:MOST_TO_WAIT_FOR]:
            add_action(
                choices,
                f"Until after {fight.name(other)}",
                partial(stage.do, "Delay", near, delay, actor.id, other.id),
            )
    if structure.can_defer:
        add_action(
            menu, "Defer until the opponents have gone", partial(stage.do, "Defer", near, defer, actor.id)
        )


def _ask_trigger(stage: EncounterSelection, actor: Combatant, option: ActionOption, near: QWidget) -> None:
    dialog = QInputDialog(near)
    dialog.setWindowTitle("Ready")
    dialog.setLabelText("What sets it off?")
    dialog.textValueSelected.connect(
        lambda text: stage.do("Ready", near, ready, actor.id, option.action.key, text)
    )
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
