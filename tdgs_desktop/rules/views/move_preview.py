"""What dragging a token would do: who pays, which way it goes, and what it meets on the way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.terrain import pathfinder_for
from tdgs_desktop.rules.combat.costs.dicemob import TIERS
from tdgs_desktop.rules.combat.movement.routes import Route, reachable, route_to, step_to
from tdgs_desktop.rules.combat.turns.moving import (
    allowance,
    is_step,
    paid_squares,
    price_of_move,
    traded_for_move,
)
from tdgs_desktop.rules.combat.turns.party_walk import walks
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Direction, Footprint, Square, squares_text
from tdgs_desktop.rules.model.battle_map import Ground
from tdgs_desktop.rules.model.encounter import Combatant

SEARCH_MARGIN = 15  # Squares beyond what it can move. No route is looked for past that.


class MovePreview(NamedTuple):
    route: Route | None  # None: there is no way there, or it is much too far.
    budget: int
    is_step: bool

    @property
    def affordable(self) -> bool:
        return self.route is not None and (self.is_step or self.route.cost <= self.budget)


def paying_mover(fight: Fight, ids: Sequence[Id]) -> Combatant | None:
    """The one whose turn it is, if it is moved alone. Any other tokens are placed at no cost."""
    return fight.combatant(ids[0]) if len(ids) == 1 and ids[0] in fight.encounter.active else None


def explorers(fight: Fight, near: Square) -> tuple[Id, ...]:
    """Those of the party who can walk while it explores, the nearest to a square first."""
    able = (x.id for x in fight.combatants if walks(fight, [x.id]) and not fight.entity(x).down)
    return tuple(sorted(able, key=lambda id: fight.places[id].gap(Footprint(*near))))


def preview_move(fight: Fight, mover: Combatant, square: Square) -> MovePreview:
    """The route that the `Move` command would walk."""
    budget = allowance(fight, mover)
    if is_step(fight, mover, square):
        return MovePreview(step_to(fight, mover, square), budget, True)
    return MovePreview(route_to(fight, mover, square, budget, budget + SEARCH_MARGIN), budget, False)


def spending_text(fight: Fight, mover: Combatant, cost: int) -> str:
    """`spends the Action`, or nothing if a move this far is already paid for."""
    pool = price_of_move(fight, mover, cost).paid_from
    return f"spends the {pool}{' action' * (pool in TIERS)}" if pool else ""


def trade_warning(fight: Fight, mover: Combatant, cost: int) -> str:
    """The warning for a move that would be paid with an action meant for something else, or nothing."""
    if not traded_for_move(fight, mover, cost):
        return ""
    left, spends = squares_text(paid_squares(fight, mover)), spending_text(fight, mover, cost)
    return f"That costs {cost}, and {fight.name(mover)} has {left} left, so it {spends}."


def squares_in_reach(fight: Fight, mover: Combatant) -> frozenset[Square]:
    """Every square that it could cover after a Step or a Move."""
    here = fight.places[mover.id]
    beside = ((here.x + each.step[0], here.y + each.step[1]) for each in Direction)
    steps = (square for square in beside if is_step(fight, mover, square))
    stops = ((here.x, here.y), *steps, *reachable(fight, mover, allowance(fight, mover)))
    return frozenset(square for stop in stops for square in Footprint(*stop, here.size).squares)


def hazards_on(fight: Fight, mover: Combatant, route: Route) -> Iterator[tuple[Square, int, list[Ground]]]:
    """Each harmful step: its square, how far the mover falls (0 if not), and the ground that hurts."""
    pathfinder = pathfinder_for(fight, mover)
    for before, square in zip((mover.square, *route.squares), route.squares, strict=False):
        if pathfinder and before and square in route.hazards:
            drop, under = (
                pathfinder.drop(before, square),
                map(pathfinder.board.ground, pathfinder.under(square)),
            )
            yield square, drop if drop > 1 else 0, [ground for ground in under if ground.damage]
