"""Rooms: finding one from its walls, and revealing or covering it."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square, between, runs_of, squares_in
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.grid.board import Board, with_doors_shut
from tdgs_desktop.rules.maps.fog import reveal
from tdgs_desktop.rules.maps.things import T, put_thing, thing_of, unused_thing_name
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.things import Room


def thing_at(encounter: Encounter, square: Square, kind: type[T]) -> T | None:
    """The container, trap or room on a square. Of several, the smallest kind, and then the newest."""
    x, y = square
    found = (
        *(each for each in encounter.rooms if any(y == row and a <= x <= b for row, a, b in each.area)),
        *(each for each in encounter.traps if square in each.squares),
        *(each for each in encounter.containers if square == each.square),
    )
    return next((each for each in reversed(found) if isinstance(each, kind)), None)


def enclosed(board: Board, start: Square) -> set[Square]:
    """The squares that can be walked to from this one with every door shut."""
    shut, found, waiting = _all_shut(board), {start}, [start]
    while waiting:
        x, y = square = waiting.pop()
        for other in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if other not in found and shut.passable(square, other):
                found.add(other)
                waiting.append(other)
    return found


def add_room(draft: Draft, encounter_id: Id, id: Id, corner: Square, opposite: Square | None = None) -> None:
    """Adds the room around a square. With two corners it is that box instead, for a place without walls."""
    fight = Fight(draft.campaign, encounter_id)
    board = fight.board
    if not (board and board.contains(corner)) or (corner in board.blocking and not opposite):
        raise Refusal("There is no floor there. Click inside a room.")
    area = filter(board.contains, between(corner, opposite)) if opposite else enclosed(board, corner)
    name = unused_thing_name(fight.encounter, "Room")
    put_thing(draft, encounter_id, Room(id=id, name=name, area=runs_of(area)))


def is_revealed(encounter: Encounter, room: Room) -> bool:
    return not encounter.fog or squares_in(room.area) <= squares_in(encounter.revealed)


def reveal_room(draft: Draft, encounter_id: Id, id: Id, shown: bool) -> None:
    """Lifts the fog from a room, or covers it. Covering one on a map without fog covers only that one."""
    fight = Fight(draft.campaign, encounter_id)
    room = thing_of(fight.encounter, Room, id)
    if fight.board and not fight.encounter.fog:
        reveal(draft, encounter_id, between((0, 0), (fight.board.width, fight.board.height)))
    reveal(draft, encounter_id, squares_in(room.area), shown)


@cached
def _all_shut(board: Board) -> Board:
    return with_doors_shut(board.map)
