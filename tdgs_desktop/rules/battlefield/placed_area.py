"""An area laid on the map: its squares, and who is in it (Document 16)."""

from functools import cached_property

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.squares import Direction, Footprint, Square
from tdgs_desktop.rules.grid.areas import Area, Shape, parse_area
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.encounter import Combatant

ONE_SQUARE = Area(Shape.CIRCLE, 0)


class PlacedArea(Frozen):
    area: Area
    origin: Footprint  # More than one square only for a circle around a big creature.
    direction: Direction | None = None
    height: int = 0  # Of its origin, above the ground.
    at_range: bool = False  # Then a cone or line starts on its origin, and not beside it.

    @staticmethod
    def at(
        notation: str, square: Square, direction: Direction | None = None, fight: Fight | None = None
    ) -> "PlacedArea":
        """An area aimed at a square, or at whoever flies there in `fight`. No notation is one square."""
        area, flyer = (
            parse_area(notation) if notation else ONE_SQUARE,
            fight.flyer_over(square) if fight else None,
        )
        return PlacedArea(area, Footprint(*square), direction, flyer.height if flyer else 0, at_range=True)

    @cached_property
    def squares(self) -> frozenset[Square]:
        direction = self.direction or self.area.direction or Direction.N
        east, south = direction.step if self.at_range and self.area.projected else (0, 0)
        starts = ((x - east, y - south) for x, y in self.origin.squares)
        return frozenset().union(*(self.area.around(each, direction) for each in starts))

    def levels(self, board: Board) -> tuple[int, int]:
        """The lowest and highest that it reaches."""
        return self.area.levels(board.elevation(self.origin) + self.height)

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
        lowest, highest = self.levels(board)
        ids = {id for square in self.squares & fight.occupants.keys() for id in fight.occupants[square]}
        found = []
        for id in ids:
            combatant, place = fight.combatant(id), fight.places[id]
            feet = fight.level(combatant)
            if (dead_too or not fight.entity(combatant).dead) and lowest - place.size < feet <= highest:
                order = (self.origin.gap(place), place.y, place.x, fight.name(combatant))
                found.append((order, combatant, board.cover(self.origin, board.body(place))))
        return [(combatant, cover) for _, combatant, cover in sorted(found, key=lambda each: each[0])]
