"""The More menu: every action with its cost, and flying, Ready, Delay and Defer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QInputDialog, QMenu

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.availability import availability
from tdgs_desktop.rules.combat.actions.options import options
from tdgs_desktop.rules.combat.costs.paying import structure_of
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.improvising import improvising
from tdgs_desktop.rules.combat.turns.rounds import still_to_act
from tdgs_desktop.rules.commands.combat import Defer, Delay, Improvise, Ready
from tdgs_desktop.rules.core.time import POOLS_OF
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.views.turn_options import opportunity_options, options_to_ready
from tdgs_desktop.ui.common.command_menu import CommandMenu
from tdgs_desktop.ui.encounter.actions.aiming import Aiming
from tdgs_desktop.ui.encounter.common.fly_menu import add_fly_menu
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import Handler, add_action

MOST_TO_WAIT_FOR = 25


def fill_more(selection: EncounterSelection, aiming: Aiming, menu: CommandMenu) -> None:
    fight, actors = selection.fight, selection.actors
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
    if fight.encounter.running:
        _add_something_else(menu, fight, actor)
    add_fly_menu(menu, fight, actor)
    if actor.id in fight.encounter.active:
        _add_later(menu, fight, actor)
    for option in opportunity_options(fight, actor):
        attack = partial(aiming.begin, [actor], option, ActionKind.OPPORTUNITY)
        add_action(menu, f"Opportunity attack: {option.action.name}", attack)


def _add_something_else(menu: CommandMenu, fight: Fight, actor: Combatant) -> None:
    choices = menu.submenu("Something else")
    for pool in POOLS_OF[fight.encounter.structure]:
        price = improvising(fight, actor, pool)
        paid_with = f"paid with {price.cost.paid_from}" if price.cost.paid_from not in (None, pool) else ""
        ask = _asking(menu, f"Something else: {pool}", "What do they do?", partial(Improvise, actor.id, pool))
        add_action(choices, f"{pool}…\t{'(not now)' if price.problems else paid_with}".strip(), ask)


def _add_later(menu: CommandMenu, fight: Fight, actor: Combatant) -> None:
    structure = structure_of(fight)
    if structure.can_ready:
        choices = menu.submenu("Ready")
        for option in options_to_ready(fight, actor):
            ready = partial(Ready, actor.id, option.action.key)
            ask = _asking(menu, "Ready", "What triggers the readied action?", ready)
            add_action(choices, f"Ready {option.action.name}…", ask)
    if structure.can_delay:
        choices = menu.submenu("Delay")
        choices.add("Until the end of the round", Delay(actor.id))
        for other in still_to_act(fight)[:MOST_TO_WAIT_FOR]:
            choices.add(f"Until after {fight.name(other)}", Delay(actor.id, other.id))
    if structure.can_defer:
        menu.add("Defer until the opponents have gone", Defer(actor.id))


def _asking(menu: CommandMenu, title: str, question: str, command: Callable[[str], Command]) -> Handler:
    """A handler that asks for some words, and then performs the command that takes them."""
    session, near = menu.session, menu.near

    def ask() -> None:
        dialog = QInputDialog(near)
        dialog.setWindowTitle(title)
        dialog.setLabelText(question)
        dialog.textValueSelected.connect(lambda text: session.perform(command(text), near))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    return ask
