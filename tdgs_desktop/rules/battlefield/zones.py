"""The zones and auras of a fight: their squares, and who is inside."""

from functools import lru_cache

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.placed_area import PlacedArea
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.grid.areas import Area, Shape
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.encounter import Combatant, PlacedZone, Side
from tdgs_desktop.rules.model.parts import Aura, Catches, LeaveZone
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.model.requirements import Subject
from tdgs_desktop.rules.sheet.actions import effect_payload
from tdgs_desktop.rules.sheet.holdings import ActiveEffect
from tdgs_desktop.rules.sheet.requirements import asks_about


class Zone(Frozen):
    """A zone or an aura as it now lies."""

    key: str
    payload: Payload  # What it does to those who enter.
    rules: Aura | LeaveZone
    maker: Combatant | None
    squares: frozenset[Square]  # Empty off the map.
    inside: tuple[Combatant, ...]  # Only those whom it affects.

    @property
    def name(self) -> str:
        return self.payload.name


@cached
def zones_of(fight: Fight) -> list[Zone]:
    """The zones that have been left, and then the auras of those who are up."""
    zones = [_placed(fight, each) for each in fight.encounter.zones]
    for bearer in fight.fighting:
        auras = fight.sheet(bearer).effects(Aura)
        if auras and not fight.entity(bearer).down:
            zones += filter(None, (_aura(fight, bearer, each, number) for number, each in enumerate(auras)))
    return zones


@cached
def zones_by_occupant(fight: Fight) -> dict[Id, dict[str, Zone]]:
    """The zones that each combatant is in, by name. Two of one ability do not stack: the stronger counts."""
    found: dict[Id, dict[str, Zone]] = {}
    for zone in sorted(zones_of(fight), key=lambda zone: zone.payload.level):
        for each in zone.inside:
            found.setdefault(each.id, {})[zone.name] = zone
    return found


def can_be_ticked(fight: Fight, zone: Zone, combatant: Combatant) -> bool:
    """Whether it is for the GM to say if this one is inside: it is off the map, and could be affected."""
    bearer = isinstance(zone.rules, Aura) and zone.maker is combatant
    caught = zone.maker is None or is_caught(zone.rules.catches, zone.maker.side, combatant.side)
    return caught and not bearer and combatant.id not in fight.places


def is_caught(catches: Catches, mine: Side, theirs: Side) -> bool:
    if catches is Catches.ENEMIES:
        return theirs.hostile_to(mine)
    return (
        theirs is mine
        if catches is Catches.ALLIES
        else theirs is not mine or catches is not Catches.NOT_ALLIES
    )


def _placed(fight: Fight, zone: PlacedZone) -> Zone:
    squares, (lowest, highest) = frozenset(zone.squares), zone.levels
    there = {
        id
        for id, place in fight.footprints.items()
        if not squares.isdisjoint(place.squares)
        and lowest - place.size < fight.level(fight.combatant(id)) <= highest
    }
    inside = (x for x in _living(fight, zone.id, there) if is_caught(zone.rules.catches, zone.side, x.side))
    return Zone(
        zone.id, zone.payload, zone.rules, fight.by_entity.get(zone.payload.source_id), squares, tuple(inside)
    )


def _aura(fight: Fight, bearer: Combatant, each: ActiveEffect[Aura], number: int) -> Zone | None:
    aura, board, here = each.effect, fight.board, fight.footprint(bearer)
    unmet = Situation(fight, bearer.entity_id).unmet(aura.only_when, each.source_id)
    if not all(asks_about(group, Subject.TARGET) for group in unmet):
        return None
    key = f"{bearer.id}/{each.key}/{number}"
    squares = _around(board, here, aura.radius) if board and here else frozenset()
    there = {
        id
        for id, place in fight.footprints.items()
        if not squares.isdisjoint(place.squares) and fight.rise(bearer, fight.combatant(id)) <= aura.radius
    }
    inside = (
        x
        for x in _living(fight, key, there | {bearer.id})
        if is_caught(aura.catches, bearer.side, x.side)
        and (x.id != bearer.id or aura.catches is Catches.ALLIES)
        and not Situation(fight, bearer.entity_id, x.entity_id).unmet(aura.only_when, each.source_id)
    )
    return Zone(
        key,
        effect_payload(fight.sheet(bearer), bearer.entity_id, each),
        aura,
        bearer,
        squares,
        tuple(inside),
    )


@lru_cache(maxsize=64)
def _around(board: Board, here: Footprint, radius: int) -> frozenset[Square]:
    return PlacedArea(Area(Shape.CIRCLE, radius), here).reached(board)


def _living(fight: Fight, key: str, on_the_map: set[Id]) -> list[Combatant]:
    """Those who stand in a zone, and those off the map whom the GM has ticked."""
    ticked = (id for id in fight.encounter.inside.get(key, ()) if id not in fight.places)
    ids = on_the_map.union(ticked)
    return [each for each in fight.combatants if each.id in ids and not fight.entity(each).dead]
