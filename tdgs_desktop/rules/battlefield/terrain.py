"""Where a combatant can stand, and the ground under it."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.grid.pathfinder import COSTS, Pathfinder
from tdgs_desktop.rules.model.effects import IgnoreTerrain
from tdgs_desktop.rules.model.encounter import Combatant


def pathfinder_for(fight: Fight, combatant: Combatant) -> Pathfinder | None:
    if fight.board is None or combatant.square is None:
        return None
    sheet = fight.sheet(combatant)
    ignored = frozenset(each.effect.terrain for each in sheet.effects(IgnoreTerrain))
    return Pathfinder.on(fight.board, sheet.size.squares, ignored)


def on_rough_ground(fight: Fight, combatant: Combatant) -> bool:
    pathfinder, square = pathfinder_for(fight, combatant), combatant.square
    return bool(
        pathfinder and square and any(terrain in COSTS for terrain in pathfinder.under(square).values())
    )


def may_share(fight: Fight, one: Combatant, other: Combatant) -> bool:
    """Whether two can stand on one square, which a Tiny creature can with anyone."""
    return one.id == other.id or Size.TINY in (fight.sheet(one).size, fight.sheet(other).size)


def is_free(fight: Fight, combatant: Combatant, square: Square) -> bool:
    """Whether it could stand there without being on top of anyone."""
    spot = Footprint(*square, fight.sheet(combatant).size.squares)
    others = (id for each in spot.squares for id in fight.standing_on(each))
    return all(may_share(fight, combatant, fight.combatant(id)) for id in others)
