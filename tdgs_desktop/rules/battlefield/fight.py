"""One encounter seen together with its combatants, their entities and its map."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tdgs_desktop.rules.core.lazy import lazy
from tdgs_desktop.rules.core.records import Id, Ref
from tdgs_desktop.rules.core.squares import Footprint, Square, footprint_at
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_by_id

MOST_BOARDS = 5
MOST_LASTING = 4096
T = TypeVar("T")
P = ParamSpec("P")


def lasting(compute: Callable[Concatenate["Fight", P], T]) -> Callable[Concatenate["Fight", P], T]:
    """Keeps a function's results with the lineup, by its other (positional) arguments.

    So they outlive turns, costs and wounds. It returns ids, never records, and it reads no field of
    `BOOKKEEPING` or `TALLIES` without `Fight.reads_bookkeeping`.
    """

    def lookup(fight: "Fight", /, *arguments: P.args, **_: P.kwargs) -> T:
        key = (compute, fight.id, arguments)
        result: T = fight.lineup.get(key, lookup)
        if result is lookup:
            fight.keep(key, result := compute(fight, *arguments, **_))
        return result

    return wraps(compute)(lookup)


def placeless(compute: Callable[Concatenate["Fight", P], T]) -> Callable[Concatenate["Fight", P], T]:
    """As `lasting`, for what reads no bookkeeping and nobody's square, and so outlives moves too."""

    def lookup(fight: "Fight", /, *arguments: P.args, **_: P.kwargs) -> T:
        memo, key = fight.campaign.roll_call, (compute, fight.id, arguments)
        try:
            result: T = memo[key]
        except KeyError:
            result = memo[key] = compute(fight, *arguments, **_)
        return result

    return wraps(compute)(lookup)


class Fight:
    """An encounter at one moment, with its combatants and map. Take a new one after the draft changes."""

    def __init__(self, campaign: Campaign, encounter_id: Id) -> None:
        self.campaign, self.id, self.lineup = campaign, encounter_id, campaign.lineup
        self.encounter = campaign.encounters.get(encounter_id) or campaign.encounters.need(encounter_id)
        self.memo: dict[object, Any] = {}  # For what other modules derive from this reading.

    def keep(self, key: object, value: object) -> None:
        """Keeps a value with the lineup, on the terms of `lasting`."""
        if len(self.lineup) >= MOST_LASTING:
            self.lineup.clear()
        self.lineup[key] = value

    def reads_bookkeeping(self) -> None:
        """Says that what is being worked out rests on the moment, so that it is kept for this one only."""
        if self.lineup is self.campaign.lineup:
            self.lineup = dict(self.lineup)

    @lazy
    def combatants(self) -> list[Combatant]:
        return list(map(self.campaign.combatants.__getitem__, self.encounter.members))

    @lazy
    def fighting(self) -> list[Combatant]:
        """Those who are in the present fight, or between fights would be in the next."""
        return [each for each in self.combatants if not each.waiting]

    @lazy
    @placeless
    def fallen(self) -> dict[Id, bool]:
        """The combatants who are down, each with whether it is dead."""
        entities = self.campaign.entities
        return {x.id: entity.dead for x in self.combatants if (entity := entities[x.entity_id]).down}

    @lazy
    @placeless
    def board(self) -> Board | None:
        """Its map, with the doors as they stand and the ground that zones have changed.

        It is shared until one changes, so that its answers are too.
        """
        maps, map_id, doors = self.campaign.maps, self.encounter.map_id, self.encounter.toggled_doors
        if map_id is None:
            return None
        boards: dict[object, Board] = maps.memo.setdefault(Board, {})
        zones = (each for each in self.encounter.zones if each.rules.terrain or each.rules.light)
        laid = tuple((each.squares, each.rules.terrain, each.rules.light) for each in zones)

        def board(doors: tuple[int, ...], laid: tuple[Any, ...], plain: Board | None) -> Board:
            key = (map_id, doors, laid)
            kept = boards.pop(key, None)
            found = boards[key] = kept or Board(maps[map_id], doors, laid, plain)
            if len(boards) > MOST_BOARDS:
                del boards[next(iter(boards))]  # The one that was used longest ago.
            return found

        plain = board((), (), None)
        return board(doors, laid, plain) if doors or laid else plain

    @lazy
    @lasting
    def places(self) -> dict[Id, Footprint]:
        """The footprint of everyone on the map, the dead too."""
        if self.encounter.map_id is None:
            return {}
        return {x.id: footprint_at(x.square, self.sheet(x).width) for x in self.combatants if x.square}

    @lazy
    @lasting
    def footprints(self) -> dict[Id, Footprint]:
        """The footprint of everyone alive on the map."""
        fallen = self.fallen
        return {id: place for id, place in self.places.items() if not fallen.get(id)}

    @lazy
    @lasting
    def occupants(self) -> dict[Square, list[Id]]:
        """Who is on each square, the dead too."""
        found: dict[Square, list[Id]] = {}
        for id, place in self.places.items():
            for square in place.squares if place.size > 1 else ((place.x, place.y),):
                found.setdefault(square, []).append(id)
        return found

    def standing_on(self, square: Square) -> list[Id]:
        return [id for id in self.occupants.get(square, ()) if id in self.footprints]

    def combatant(self, id: Id) -> Combatant:
        return self.campaign.combatants.get(id) or self.campaign.combatants.need(id)

    @lazy
    def by_entity(self) -> dict[Id, Combatant]:
        return {each.entity_id: each for each in self.combatants}

    def combatant_of(self, entity_id: Id | None) -> Combatant | None:
        return self.campaign.combatants.get(self._ids_by_entity.get(entity_id, ""))

    @lazy
    @placeless
    def _ids_by_entity(self) -> dict[Id | None, Id]:
        return {each.entity_id: each.id for each in self.combatants}

    def entity(self, combatant: Combatant) -> Entity:
        return self.campaign.entities[combatant.entity_id]

    def sheet(self, combatant: Combatant) -> Sheet:
        return self.campaign.sheets.get(combatant.entity_id) or sheet_by_id(
            self.campaign, combatant.entity_id
        )

    def name(self, combatant: Combatant) -> str:
        return self.campaign.entities[combatant.entity_id].name

    def ref(self, combatant: Combatant) -> Ref:
        return self.entity(combatant).ref

    def footprint(self, combatant: Combatant) -> Footprint | None:
        if combatant.square is None or self.encounter.map_id is None:
            return None
        return footprint_at(combatant.square, self.sheet(combatant).width)

    def flyer_over(self, square: Square) -> Combatant | None:
        return next((each for each in self._airborne if self.places[each.id].covers(square)), None)

    @lazy
    def _airborne(self) -> list[Combatant]:
        return [each for each in self.combatants if each.height and each.id in self.places]

    def level(self, combatant: Combatant) -> int:
        """How high its feet are: the ground, and its height above that."""
        place = self.footprint(combatant)
        return combatant.height + (self.board.elevation(place) if self.board and place else 0)

    def rise(self, one: Combatant, other: Combatant) -> int:
        """The upright distance from edge to edge, which counts only when one of them is in the air."""
        if not (one.height or other.height):
            return 0
        low, high = sorted((one, other), key=self.level)
        return max(0, self.level(high) - self.level(low) - self.sheet(low).size.squares + 1)

    def distance(self, one: Combatant, other: Combatant) -> int | None:
        """The largest of the three differences, from edge to edge; None unless both are on the map."""
        here, there = self.footprint(one), self.footprint(other)
        return max(here.gap(there), self.rise(one, other)) if here and there else None
