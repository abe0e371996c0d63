"""Where a creature with nothing in reach walks to."""

from collections.abc import Container
from itertools import pairwise

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.terrain import pathfinder_for
from tdgs_desktop.rules.combat.movement.routes import crowd
from tdgs_desktop.rules.combat.turns.moving import allowance, paid_squares
from tdgs_desktop.rules.core.squares import Footprint, Square, distance
from tdgs_desktop.rules.grid.pathfinder import Pathfinder
from tdgs_desktop.rules.model.encounter import Combatant

MOST_ENEMIES = 3


def close_in(fight: Fight, actor: Combatant, enemies: list[Combatant], reach: int) -> Square | None:
    """The square to walk to: towards the nearest enemy, as far as it can go or until it is in `reach`."""
    here, pathfinder = fight.footprints.get(actor.id), pathfinder_for(fight, actor)
    if not (here and pathfinder and (squares := allowance(fight, actor))):
        return None
    # What is already paid for comes first, so that the action may be left for the attack.
    squares, start = paid_squares(fight, actor) or squares, (here.x, here.y)
    barred, taken = crowd(fight, actor.id)
    places = sorted((fight.footprints[x.id] for x in enemies if x.id in fight.footprints), key=here.gap)
    ways = (way_into_reach(pathfinder, start, x, reach, barred, taken, None) for x in places[:MOST_ENEMIES])
    stop = None
    for before, square in pairwise((start, *next(filter(None, ways), ()))):
        step = pathfinder.step(before, square)
        if step is None or (squares := squares - step.cost) < 0:
            break
        stop = stop if square in taken else square
    return stop


def way_into_reach(
    pathfinder: Pathfinder, start: Square, there: Footprint, reach: int,
    barred: Container[Square], taken: Container[Square], budget: int | None,
) -> tuple[Square, ...]:  # fmt: skip
    """The squares up to the first that has `there` in reach and in sight; none if there is no way."""
    board, goal, before = pathfinder.board, there.nearest(start), {}
    if budget is not None:  # The search counts all the way to its goal.
        budget += min(reach, distance(start, goal))
    for square, _, previous in pathfinder.search(start, barred, goal=goal, budget=budget):
        before[square] = previous
        spot = Footprint(*square, pathfinder.size)
        free = square != start and square not in taken
        if (
            free
            and min(1, reach) <= spot.gap(there) <= reach
            and board.sees(board.body(spot), board.body(there))
        ):
            way = [square]
            while before[way[-1]] != start:
                way.append(before[way[-1]])
            return tuple(reversed(way))
    return ()
