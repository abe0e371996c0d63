"""Who may act now, and which actions are open to them."""

from collections.abc import Collection

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.options import ActionOption, options, own_options
from tdgs_desktop.rules.combat.attacks.bombs import bombs_beside
from tdgs_desktop.rules.combat.costs.paying import INSTANTS, main_action_spent, offered, structure_of
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.rounds import instant_users
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Phase, Side
from tdgs_desktop.rules.model.markers import Bomb
from tdgs_desktop.rules.sheet.actions import actions_timed
from tdgs_desktop.rules.sheet.inability import unable_to_act


def advance_label(encounter: Encounter) -> str:
    """What the `Advance` command would do now."""
    if encounter.pending:
        return "No answer"
    if encounter.phase is Phase.INSTANT:
        return "Resolve Instants" if encounter.instants else "No Instants"
    return "End turn" if encounter.active else "Go on" if encounter.running else "Begin"


def actors_of_turn(fight: Fight, selected: Collection[Id]) -> list[Combatant]:
    """Those whose turn it is. Of a group: the selected ones, or else those who have yet to act."""
    active = [fight.combatant(id) for id in fight.encounter.active]
    standing = [each for each in active if not fight.entity(each).down]
    chosen = [each for each in standing if each.id in selected]
    return chosen or [each for each in standing if not main_action_spent(fight, each)] or standing or active


def main_options(fight: Fight, actor: Combatant) -> list[ActionOption]:
    """Its own weapons and abilities, less those that have a moment of their own."""
    instants_over = structure_of(fight).instant_phase and fight.encounter.phase is Phase.ACTION
    excluded = (ActionKind.INTERRUPT, *(INSTANTS if instants_over else ()))
    return [option for option in own_options(fight, actor) if not (option.group or option.kind in excluded)]


def instant_options(fight: Fight) -> list[tuple[Combatant, ActionOption]]:
    return [
        (each, ActionOption(action, ActionKind.INSTANT))
        for each in instant_users(fight)
        for action in actions_timed(fight.sheet(each), Timing.INSTANT)
    ]


def options_to_ready(fight: Fight, actor: Combatant) -> list[ActionOption]:
    """Anything harmful, and the combatant's own abilities that take an action."""
    found = options(fight, actor)
    return [x for x in found if x.kind is ActionKind.HARM or (x.kind is ActionKind.OTHER and not x.group)]


def opportunity_options(fight: Fight, actor: Combatant) -> list[ActionOption]:
    """The weapons with which the GM may grant an opportunity attack out of turn."""
    if actor.id in fight.encounter.active or not offered(fight, ActionKind.OPPORTUNITY):
        return []
    own = own_options(fight, actor)
    return [x for x in own if x.action.is_weapon and x.action.use.action is BaseAction.MELEE]


def possible_throwers(fight: Fight, bomb: Bomb) -> list[Combatant]:
    """Those who could throw a live bomb on, with whoever's turn it is first."""
    able = (
        x
        for x in fight.combatants
        if bomb in bombs_beside(fight, x) and not unable_to_act(fight.sheet(x), fight.entity(x))
    )
    return sorted(able, key=lambda each: each.id not in fight.encounter.active)


def party_is_missing(fight: Fight) -> bool:
    """Whether a player character who is at the table has yet to join. A rehearsal has its own copies."""
    here = {each.entity_id for each in fight.combatants}
    return not fight.encounter.rehearsal and any(not (x.absent or x.id in here) for x in fight.campaign.party)


def foes_are_down(fight: Fight) -> bool:
    """Whether the fight has foes, and every one of them has fallen."""
    foes = [each for each in fight.fighting if each.side.hostile_to(Side.PARTY)]
    return fight.encounter.running and bool(foes) and all(fight.entity(each).down for each in foes)


def listed_order(fight: Fight) -> list[Id]:
    """Everyone, for the GM's list: the order, then those who wait, and last the fallen of earlier fights."""
    order = fight.encounter.order if fight.encounter.running or not fight.encounter.round else ()
    known = set(order)
    rest = (each for each in fight.combatants if each.id not in known)
    return [*order, *(x.id for x in sorted(rest, key=lambda x: x.waiting and (1 + fight.entity(x).down)))]
