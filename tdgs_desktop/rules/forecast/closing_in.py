"""Where a creature with nothing in reach walks to."""

from itertools import pairwise

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.position import farthest
from tdgs_desktop.rules.battlefield.terrain import pathfinder_for
from tdgs_desktop.rules.combat.movement.routes import Route, is_free, route_to
from tdgs_desktop.rules.combat.turns.moving import allowance, paid_squares
from tdgs_desktop.rules.core.squares import Footprint, distance
from tdgs_desktop.rules.forecast.repertoire import repertoire
from tdgs_desktop.rules.model.encounter import Combatant

MOST_GOALS = 6  # Squares tried beside each enemy.
MOST_ENEMIES = 3


def approach(fight: Fight, actor: Combatant, enemies: list[Combatant]) -> Route | None:
    """Towards the nearest enemy, as far as it can go, or until it has a shot."""
    here, squares, sheet = fight.footprints.get(actor.id), allowance(fight, actor), fight.sheet(actor)
    if here is None or not squares:
        return None
    reach = max(
        (
            farthest(action.use, sheet.size) or 10_000
            for action in repertoire(sheet).attacks
            if action.is_weapon
        ),
        default=1,
    )
    places = sorted((fight.footprints[x.id] for x in enemies if x.id in fight.footprints), key=here.gap)
    for there in places[:MOST_ENEMIES]:
        gap = min(1, sheet.size.reach)
        ring = Footprint(
            there.x - here.size + 1 - gap, there.y - here.size + 1 - gap, there.size + here.size - 1 + 2 * gap
        )
        goals = sorted(
            ring.squares, key=lambda s: (distance(s, here[:2]), abs(s[0] - here.x) + abs(s[1] - here.y))
        )
        tried = 0
        for goal in goals:
            if (
                goal != here[:2]
                and is_free(fight, actor, goal)
                and fight.board
                and fight.board.sees(Footprint(*goal, here.size), there)
            ):
                if route := route_to(fight, actor, goal, squares):
                    # What is already paid for comes first, so that the action may be left for the attack.
                    return _cut(fight, actor, route, paid_squares(fight, actor) or squares, there, reach)
                if (tried := tried + 1) == MOST_GOALS:
                    break
    return None


def _cut(
    fight: Fight, actor: Combatant, route: Route, squares: int, there: Footprint, reach: int
) -> Route | None:
    pathfinder, start = pathfinder_for(fight, actor), actor.square
    if pathfinder is None or start is None:
        return None
    stops, cost = [], 0
    for count, (before, square) in enumerate(pairwise((start, *route.squares)), 1):
        stride = pathfinder.step(before, square)
        cost += stride.cost if stride else 1
        if cost > squares:
            break
        stops.append((count, cost))
        spot = Footprint(*square, pathfinder.size)
        if spot.gap(there) <= reach and pathfinder.board.sees(spot, there) and is_free(fight, actor, square):
            break
    for count, cost in reversed(stops):
        if is_free(fight, actor, route.squares[count - 1]):
            return Route(
                route.squares[:count], cost, provokes=tuple(x for x in route.provokes if x[1] < count)
            )
    return None
