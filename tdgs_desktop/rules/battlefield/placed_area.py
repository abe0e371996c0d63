"""An area laid on the map: its squares, and who is in it (Document 16)."""

from dataclasses import dataclass
from functools import cached_property

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.squares import Direction, Footprint, Square
from tdgs_desktop.rules.grid.areas import Area, Shape, parse_area
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.encounter import Combatant

ONE_SQUARE = Area(Shape.CIRCLE, 0)


@dataclass(frozen=True)
class PlacedArea:
    area: Area
    origin: Footprint  # More than one square only for a circle around a big creature.
    direction: Direction | None = None

    @staticmethod
    def at(notation: str, square: Square, direction: Direction | None = None) -> "PlacedArea":
        """The area that a notation gives at a square; with no notation, that one square."""
        return PlacedArea(parse_area(notation) if notation else ONE_SQUARE, Footprint(*square), direction)

    @cached_property
    def squares(self) -> frozenset[Square]:
        return frozenset().union(*(self.area.around(each, self.direction) for each in self.origin.squares))

    def reached(self, board: Board) -> frozenset[Square]:
        """Its squares that are on the map and not behind a wall."""
        start = self.origin.centre
        return frozenset(
            (x, y)
            for x, y in self.squares
            if board.contains((x, y)) and board.clear(start, (x + 0.5, y + 0.5))
        )

    def inside(self, fight: Fight, *, dead_too: bool = False) -> list[tuple[Combatant, Cover]]:
        """Everyone with any square in it, nearest first, each with its cover from the origin."""
        board = fight.board
        if board is None:
            return []
        lowest, highest = self.area.levels(board.elevation(self.origin))
        ids = {id for square in self.squares & fight.occupants.keys() for id in fight.occupants[square]}
        found = []
        for id in ids:
            combatant, place = fight.combatant(id), fight.places[id]
            feet = board.elevation(place)
            if (dead_too or not fight.entity(combatant).dead) and lowest - place.size < feet <= highest:
                order = (self.origin.gap(place), place.y, place.x, fight.name(combatant))
                found.append((order, combatant, board.cover(self.origin, board.body(place))))
        return [(combatant, cover) for _, combatant, cover in sorted(found, key=lambda each: each[0])]
