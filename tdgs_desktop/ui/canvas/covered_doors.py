"""Finds the doors that tokens stand over, so that they can be drawn on top."""

from collections.abc import Iterator

from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import touched
from tdgs_desktop.rules.model.battle_map import Wall, WallKind
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.views.encounter_view import EncounterView


def doors_under_tokens(view: EncounterView, *, for_players: bool) -> Iterator[tuple[Id, list[Wall]]]:
    """Each token that covers doors, with them. These go over the fog, so players get only what they see."""
    board = view.board
    if board is None or not (by_square := _doors_by_square(board)):
        return
    for token in view.tokens:
        if (place := token.place) is None or (for_players and token.side is not Side.PARTY):
            continue
        doors = list(dict.fromkeys(door for square in place.squares for door in by_square.get(square, ())))
        if for_players:
            middles = (((x.start[0] + x.end[0]) / 2, (x.start[1] + x.end[1]) / 2) for x in doors)
            doors = [x for x, middle in zip(doors, middles, strict=True) if board.clear(place.centre, middle)]
        if doors:
            yield token.id, doors


@cached
def _doors_by_square(board: Board) -> dict[Square, list[Wall]]:
    found: dict[Square, list[Wall]] = {}
    for door in (wall for wall in board.map.walls if wall.kind is WallKind.DOOR):
        for square in touched((door.start, door.end)):
            found.setdefault(square, []).append(door)
    return found
