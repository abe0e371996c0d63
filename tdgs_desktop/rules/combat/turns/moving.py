"""Moving on one's own turn: the Step, the Move, and the opportunity attacks that a Move invites."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.reactions import opportunity_weapons
from tdgs_desktop.rules.combat.costs.paying import Cost, cost_of, offered, pay, pools_left
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.movement.routes import Route, can_step, route_to
from tdgs_desktop.rules.combat.turns.acting import require_nothing_pending
from tdgs_desktop.rules.combat.turns.action_stack import push
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of
from tdgs_desktop.rules.model.effects import Forbid, Forbidden, Hindrance
from tdgs_desktop.rules.model.encounter import Combatant, PendingAction
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import Moved, SimpleEvent


def paid_squares(fight: Fight, combatant: Combatant) -> int:
    """What it can move with no further action."""
    return combatant.squares_left + pools_left(fight, combatant).get(Pool.MOVEMENT, 0)


def allowance(fight: Fight, combatant: Combatant) -> int:
    """The most that one gesture can move it at a price. Out of turn that is 0, and the GM moves it freely."""
    if combatant.id not in fight.encounter.active:
        return 0
    squares = 0
    if not restrictions(fight, combatant, ActionKind.MOVE):
        squares = paid_squares(fight, combatant)
        squares += 0 if cost_of(fight, combatant, ActionKind.MOVE).problems else _speed(fight, combatant)
    return max(squares, int(has_step(fight, combatant)))


def price_of_move(fight: Fight, combatant: Combatant, cost: int) -> Cost:
    """What it must pay to move this far, beyond the squares that it already has."""
    return cost_of(
        fight, combatant, ActionKind.MOVE if cost > paid_squares(fight, combatant) else ActionKind.FREE
    )


def traded_for_move(fight: Fight, combatant: Combatant, cost: int) -> Pool | None:
    """The pool that a move this far would take although it is not the one meant for moving."""
    price = price_of_move(fight, combatant, cost)
    has_movement = Pool.MOVEMENT in pools_left(fight, combatant)
    return price.paid_from if has_movement or price.paid_from is not price.price else None


def is_step(fight: Fight, combatant: Combatant, square: Square) -> bool:
    return not combatant.squares_left and has_step(fight, combatant) and can_step(fight, combatant, square)


def opportunists(fight: Fight, combatant: Combatant, route: Route) -> list[Combatant]:
    """Who could strike at it on the way."""
    if (
        not route.provokes
        or not offered(fight, ActionKind.OPPORTUNITY)
        or is_step(fight, combatant, route.squares[-1])
    ):
        return []
    if combatant.disengaged or fight.sheet(combatant).ignores(Hindrance.OPPORTUNITY):
        return []
    enemies = (fight.combatant(id) for id, _ in route.provokes)
    return [each for each in enemies if opportunity_weapons(fight, each, combatant)]


def move(draft: Draft, combatant_id: Id, square: Square) -> None:
    """Moves a combatant by the best route. One square is a Step if one is left."""
    fight = fight_of(draft, combatant_id)
    require_nothing_pending(fight)
    combatant = fight.combatant(combatant_id)
    if square == combatant.square:
        return
    draft.refuse_unless_overridden(*_feared(fight, combatant, square))
    if is_step(fight, combatant, square):
        pay(draft, fight, combatant, cost_of(fight, combatant, ActionKind.STEP))
        draft.log(SimpleEvent(EventKind.STEPPED, fight.ref(combatant)))
        push(draft, combatant.encounter_id, PendingAction("Move", mover_id=combatant_id, squares=(square,)))
        return
    route = route_to(fight, combatant, square, allowance(fight, combatant))
    if route is None:
        raise Refusal(f"{fight.name(combatant)} has no way to that square.")
    pay_for(draft, fight, combatant, route.cost)
    draft.log(Moved(fight.ref(combatant), route.squares, route.cost))
    push(draft, combatant.encounter_id, *_stretches(fight, combatant, route))


def pay_for(draft: Draft, fight: Fight, combatant: Combatant, cost: int) -> None:
    paid, speed = paid_squares(fight, combatant), _speed(fight, combatant)
    charge = price_of_move(fight, combatant, cost)
    bought = speed if cost > paid else 0
    reasons = [*restrictions(fight, combatant, ActionKind.MOVE).values(), *charge.problems]
    if cost > paid + bought and not reasons:
        reasons.append(f"That way costs {cost}, and {fight.name(combatant)} can move {paid + bought}.")
    draft.refuse_unless_overridden(*reasons)
    pay(draft, fight, combatant, charge)
    from_pool = min(cost, paid - combatant.squares_left)
    now = draft.campaign.combatants[combatant.id]
    used = now.used | {Pool.MOVEMENT: now.used.get(Pool.MOVEMENT, 0) + from_pool} if from_pool else now.used
    left = max(0, combatant.squares_left + bought + from_pool - cost)
    change_combatant(draft, combatant.id, used=used, squares_left=left)


def _stretches(fight: Fight, combatant: Combatant, route: Route) -> list[PendingAction]:
    """The route, cut before each step that leaves an enemy's reach."""
    able = {each.id for each in opportunists(fight, combatant, route)}
    provokes = [(id, index) for id, index in route.provokes if id in able]
    cuts = sorted({0, *(index for _, index in provokes)})
    return [
        PendingAction(
            "Move",
            mover_id=combatant.id,
            overruled=tuple(restrictions(fight, combatant, ActionKind.MOVE)),
            squares=tuple(route.squares[start:end]),
            threats=tuple(id for id, index in provokes if index == start),
        )
        for start, end in zip(cuts, [*cuts[1:], len(route.squares)], strict=True)
    ]


def _feared(fight: Fight, combatant: Combatant, square: Square) -> list[str]:
    here, reasons = fight.footprint(combatant), []
    for each in fight.sheet(combatant).effects(Forbid):
        if here and each.condition and each.effect.what is Forbidden.NEARING_SOURCE:
            source = next((x for x in fight.combatants if x.entity_id == each.condition.source_id), None)
            there = fight.footprints.get(source.id) if source else None
            if source and there and Footprint(*square, here.size).gap(there) < here.gap(there):
                reasons.append(
                    f"{fight.name(combatant)} is {each.source}, and will not go nearer {fight.name(source)}."
                )
    return reasons


def has_step(fight: Fight, combatant: Combatant) -> bool:
    if not (fight.encounter.running and offered(fight, ActionKind.STEP)):
        return False
    return not (
        cost_of(fight, combatant, ActionKind.STEP).problems or restrictions(fight, combatant, ActionKind.STEP)
    )


def _speed(fight: Fight, combatant: Combatant) -> int:
    return fight.sheet(combatant).apparent(Stat.MOV).total
