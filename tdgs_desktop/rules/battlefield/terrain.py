"""Where a combatant can stand, and the ground under it."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.grid.pathfinder import COSTS, Pathfinder
from tdgs_desktop.rules.model.battle_map import Terrain
from tdgs_desktop.rules.model.effects import Entrapment, Flight, Helpless, IgnoreTerrain
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entries import Condition, ConditionRole
from tdgs_desktop.rules.sheet.sheet import Sheet


def pathfinder_for(fight: Fight, combatant: Combatant) -> Pathfinder | None:
    if fight.board is None or combatant.square is None:
        return None
    sheet = fight.sheet(combatant)
    level = fight.level(combatant) if combatant.height else None
    return Pathfinder.on(fight.board, sheet.width, _ignored(sheet), level)


@cached
def _ignored(sheet: Sheet) -> frozenset[Terrain]:
    return frozenset(each.effect.terrain for each in sheet.effects(IgnoreTerrain))


def on_rough_ground(fight: Fight, combatant: Combatant) -> bool:
    pathfinder, square = pathfinder_for(fight, combatant), combatant.square
    return bool(
        pathfinder and square and any(terrain in COSTS for terrain in pathfinder.under(square).values())
    )


def why_not_fly(fight: Fight, combatant: Combatant) -> str:
    """What keeps it on the ground, or the empty string."""
    entity, sheet = fight.entity(combatant), fight.sheet(combatant)
    if not sheet.effects(Flight):
        return f"{entity.name} cannot fly."
    held = (fight.campaign.entry(Condition, each.condition_id) for each in entity.conditions)
    causes = ["dead"] * entity.dead + [each.name for each in held if each.role is ConditionRole.PRONE]
    causes += ["helpless"] * bool(sheet.effects(Helpless)) + [x.source for x in sheet.effects(Entrapment)]
    return f"{entity.name} is {causes[0]}, and cannot fly." if causes else ""


def may_share(fight: Fight, one: Combatant, other: Combatant) -> bool:
    """Whether two can stand on one square, which a Tiny creature can with anyone."""
    return one.id == other.id or Size.TINY in (fight.sheet(one).size, fight.sheet(other).size)


def is_free(fight: Fight, combatant: Combatant, square: Square) -> bool:
    """Whether it could stand there without being on top of anyone."""
    spot = Footprint(*square, fight.sheet(combatant).size.squares)
    others = (id for each in spot.squares for id in fight.standing_on(each))
    return all(may_share(fight, combatant, fight.combatant(id)) for id in others)
