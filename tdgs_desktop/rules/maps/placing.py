"""Putting tokens on the map by the GM's hand, at no cost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import dist

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.terrain import is_free
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.gathering import main_room, room_at, squares_to_fill
from tdgs_desktop.rules.model.encounter import Combatant, Side


def place_all(draft: Draft, squares: Mapping[Id, Square | None]) -> None:
    """Puts tokens of one encounter on their squares. None takes one off the map."""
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
        found = free_square(fight, fight.combatant(id), square, exactly=len(combatant_ids) == 1)
        change_combatant(draft, id, square=found)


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
                corners = Footprint(x - spot.size + 1, y - spot.size + 1, spot.size).squares[::-1]
                fitting = (each for each in corners if board.fits(Footprint(*each, spot.size)))
                near = next((each for each in fitting if is_free(fight, combatant, each)), (x, y))
                change_combatant(draft, id, square=free_square(fight, combatant, near))
                fight = Fight(draft.campaign, encounter_id)


def free_square(
    fight: Fight, combatant: Combatant, near: Square | None = None, *, exactly: bool = True
) -> Square | None:
    """The free square nearest `near`, or else one where its side gathers.

    With `exactly`, `near` itself is taken even if it is rock, a hazard or cut by a wall.
    """
    board = fight.board
    if board is None:
        return None
    size = fight.sheet(combatant).size.squares
    squares: Iterator[Square]
    if near:
        squares = chain([near] * exactly, squares_to_fill(board, near))
    elif board.bare and not board.map.has_rock:
        quarters = 1 if combatant.side is Side.PARTY else 3
        squares = _ranks(board, (board.width * quarters // 4, board.height // 2))
    else:
        squares = squares_to_fill(board, _gathering_place(fight, board, combatant))
    things = {each.square for each in fight.encounter.containers}
    things.update(*(each.squares for each in fight.encounter.traps))
    for square in _putting_last(squares, things - {near} if exactly else things):
        spot = Footprint(*square, size)
        taken = (id != combatant.id for each in spot.squares for id in fight.standing_on(each))
        if board.fits(spot) and not any(taken) and board.roomy(spot):
            return square
    return None


def _putting_last(squares: Iterator[Square], last: set[Square]) -> Iterator[Square]:
    return chain((each for each in squares if each not in last), sorted(last))


def _gathering_place(fight: Fight, board: Board, combatant: Combatant) -> Square:
    """Beside those of its side. The first of a side stands across the room from whoever is there already."""
    placed = [each for each in fight.combatants if each.id in fight.footprints and each.id != combatant.id]
    friends = [each for each in placed if each.side is combatant.side]
    copies = [each for each in friends if combatant.group and each.group == combatant.group]
    for each in copies or (friends if combatant.side is Side.PARTY else friends[::-1]):
        if each.square:
            return each.square
    room = room_at(board, next((each.square for each in placed if each.square), None) or main_room(board))
    xs, ys = (sorted(each) for each in zip(*room, strict=True))
    home = xs[len(xs) * (1 if combatant.side is Side.PARTY else 5) // 6], ys[len(ys) // 2]
    return min(room, key=lambda square: dist(square, home))


def _ranks(board: Board, home: Square) -> Iterator[Square]:
    """Every square, nearest first; a step east or west counts three times, so that ranks form."""
    for far in range(3 * board.width + board.height):
        for east in sorted(range(-(far // 3), far // 3 + 1), key=abs):
            south = far - abs(east) * 3
            yield from dict.fromkeys(((home[0] + east, home[1] + south), (home[0] + east, home[1] - south)))
