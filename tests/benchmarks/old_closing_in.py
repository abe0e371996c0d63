"""Where release 1's tactics walk with nothing in reach."""

from itertools import pairwise

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import sees
from tdgs_desktop.rules.battlefield.terrain import is_free, pathfinder_for
from tdgs_desktop.rules.combat.movement.routes import Route, route_to
from tdgs_desktop.rules.combat.turns.moving import allowance, paid_squares
from tdgs_desktop.rules.core.squares import Footprint, Square, distance
from tdgs_desktop.rules.model.encounter import Combatant

MOST_GOALS = 6  # Squares tried beside each enemy.
MOST_ENEMIES = 3


def close_in(fight: Fight, actor: Combatant, enemies: list[Combatant], reach: int) -> Square | None:
    """The square to walk to: towards the nearest enemy, as far as it can go or until it is in `reach`."""
    here, squares, sheet = fight.footprints.get(actor.id), allowance(fight, actor), fight.sheet(actor)
    if here is None or not squares:
        return None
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
                and sees(fight, actor, there, Footprint(*goal, here.size))
            ):
                if route := route_to(fight, actor, goal, squares):
                    # What is already paid for comes first, so that the action may be left for the attack.
                    return _cut(fight, actor, route, paid_squares(fight, actor) or squares, there, reach)
                if (tried := tried + 1) == MOST_GOALS:
                    break
    return None


def _cut(
    fight: Fight, actor: Combatant, route: Route, squares: int, there: Footprint, reach: int
) -> Square | None:
    pathfinder, start = pathfinder_for(fight, actor), actor.square
    if pathfinder is None or start is None:
        return None
    stops, cost = [], 0
    for before, square in pairwise((start, *route.squares)):
        step = pathfinder.step(before, square)
        cost += step.cost if step else 1
        if cost > squares:
            break
        stops.append(square)
        spot = Footprint(*square, pathfinder.size)
        if spot.gap(there) <= reach and sees(fight, actor, there, spot) and is_free(fight, actor, square):
            break
    return next((square for square in reversed(stops) if is_free(fight, actor, square)), None)
