"""Rising and sinking, which on one's own turn is a move like any other."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.terrain import why_not_fly
from tdgs_desktop.rules.combat.costs.paying import cost_of, pay
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.movement.flight import set_height
from tdgs_desktop.rules.combat.movement.routes import route_to_height
from tdgs_desktop.rules.combat.turns.acting import require_nothing_pending
from tdgs_desktop.rules.combat.turns.action_stack import push
from tdgs_desktop.rules.combat.turns.moving import has_step, opportunists, pay_for
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import fight_of
from tdgs_desktop.rules.grid.areas import MAX_EXTENT
from tdgs_desktop.rules.model.encounter import Combatant, PendingAction


def flies_by_step(fight: Fight, flyer: Combatant, cost: int) -> bool:
    """Whether a change of height that costs so many squares is paid with a Step."""
    return cost == 1 and not flyer.squares_left and has_step(fight, flyer)


def fly(draft: Draft, combatant_id: Id, height: int) -> None:
    """Takes a flyer to a height. One square up is a Step if one is left. Out of turn the GM places it."""
    whole_number("The height", height, 0, MAX_EXTENT)
    fight = fight_of(draft, combatant_id)
    require_nothing_pending(fight)
    flyer = fight.combatant(combatant_id)
    if height == flyer.height:
        return
    if reason := why_not_fly(fight, flyer):
        raise Refusal(reason)
    route = route_to_height(fight, flyer, height)
    if combatant_id not in fight.encounter.active:
        set_height(draft, combatant_id, height)
    elif flies_by_step(fight, flyer, route.cost):
        pay(draft, fight, flyer, cost_of(fight, flyer, ActionKind.STEP))
        set_height(draft, combatant_id, height)
    else:
        pay_for(draft, fight, flyer, route.cost)
        move = PendingAction(
            "Fly",
            mover_id=combatant_id,
            height=height,
            threats=tuple(each.id for each in opportunists(fight, flyer, route)),
            overruled=tuple(restrictions(fight, flyer, ActionKind.MOVE)),
        )
        push(draft, flyer.encounter_id, move)
