"""The ground under a combatant."""

from tdgs_desktop.rules.battlefield.fight import Fight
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
