"""Putting tokens on the map by the GM's hand, at no cost."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.terrain import is_free
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.encounter import Combatant, Side

LARGEST_ROOM = 600


def place(draft: Draft, combatant_id: Id, square: Square | None) -> None:
    """Puts a token on a square; None takes it off the map."""
    place_all(draft, {combatant_id: square})


def place_all(draft: Draft, squares: Mapping[Id, Square | None]) -> None:
    """Puts tokens of one encounter on their squares."""
    if not squares:
        return
    fight = fight_of(draft, next(iter(squares)))
    for id, square in squares.items():
        size = fight.sheet(fight.combatant(id)).size.squares
        if square and not (fight.board and fight.board.fits(Footprint(*square, size))):
            raise Refusal("That is off the map.")
    draft.put(*(replace(fight.combatant(id), square=square) for id, square in squares.items()))


def place_near(draft: Draft, combatant_ids: Sequence[Id], square: Square | None = None) -> None:
    """Puts each token on the free square nearest to this one, or else to where its side gathers."""
    for id in combatant_ids:
        fight = fight_of(draft, id)
        if square and not (fight.board and fight.board.contains(square)):
            raise Refusal("That is off the map.")
        change_combatant(draft, id, square=free_square(fight, fight.combatant(id), square))


def move_to_fit(draft: Draft, encounter_id: Id, combatant_ids: Sequence[Id]) -> None:
    """Moves any of these that is past the map's edge, or on top of another, to the nearest free square."""
    fight = Fight(draft.campaign, encounter_id)
    for id in reversed(combatant_ids):  # Of two on one square, the later arrival gives way.
        combatant, board = fight.combatant(id), fight.board
        if board and (spot := fight.footprint(combatant)):
            crowded = id in fight.footprints and not is_free(fight, combatant, (spot.x, spot.y))
            if crowded or not board.fits(spot):
                x, y = min(spot.x, board.width - 1), min(spot.y, board.height - 1)
                # One who has grown keeps a foot on its old square, if it can.
                around = Footprint(x - spot.size + 1, y - spot.size + 1, spot.size).squares[::-1]
                fitting = (each for each in around if board.fits(Footprint(*each, spot.size)))
                near = next((each for each in fitting if is_free(fight, combatant, each)), (x, y))
                change_combatant(draft, id, square=free_square(fight, combatant, near))
                fight = Fight(draft.campaign, encounter_id)


def free_square(fight: Fight, combatant: Combatant, near: Square | None = None) -> Square | None:
    """The free square nearest `near`; or else, for the party to the west and for others to the east."""
    board = fight.board
    if board is None:
        return None
    size = fight.sheet(combatant).size.squares
    home = near or (board.width * (1 if combatant.side is Side.PARTY else 3) // 4, board.height // 2)
    squares = _outwards(board, home, 1 if near else 3)
    if near and (board.map.walls or board.blocking):
        squares = chain(filter(_room(board, near).__contains__, squares), _outwards(board, near, 1))
    elif board.map.walls or board.blocking:
        # Among walls, a newcomer belongs in the room that the others are in, while it has space.
        placed = (place for id, place in fight.footprints.items() if id != combatant.id)
        first = next(placed, Footprint(board.width // 2, board.height // 2))
        room = _room(board, (first.x, first.y))
        squares = chain(
            sorted(room, key=lambda s: (3 * abs(s[0] - home[0]) + abs(s[1] - home[1]), s)), squares
        )
    for square in squares:
        spot = Footprint(*square, size)
        taken = (id != combatant.id for each in spot.squares for id in fight.standing_on(each))
        if board.fits(spot) and not any(taken) and board.roomy(spot):
            return square
    return None


@lru_cache(maxsize=2)
def _room(board: Board, start: Square) -> frozenset[Square]:
    """The nearest squares that can be walked to from `start`."""
    found, queue = {start}, deque([start])
    while queue and len(found) < LARGEST_ROOM:
        x, y = square = queue.popleft()
        for other in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if other not in found and board.contains(other) and board.passable(square, other):
                found.add(other)
                queue.append(other)
    return frozenset(found)


def _outwards(board: Board, home: Square, narrowness: int) -> Iterator[Square]:
    """Every square, nearest first; a step east or west counts `narrowness` times, so that ranks form."""
    for far in range(narrowness * board.width + board.height):
        for east in sorted(range(-(far // narrowness), far // narrowness + 1), key=abs):
            south = far - abs(east) * narrowness
            yield from dict.fromkeys(((home[0] + east, home[1] + south), (home[0] + east, home[1] - south)))
