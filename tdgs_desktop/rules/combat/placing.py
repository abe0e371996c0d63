"""Putting tokens on the map by the GM's hand, at no cost."""

from tdgs_desktop.rules.combat.encounter import Combatant, Side
from tdgs_desktop.rules.combat.fight import Fight, change_combatant, fight_of
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.grid.squares import Footprint, Square
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal


def place(draft: Draft, combatant_id: Id, square: Square) -> None:
    fight = fight_of(draft, combatant_id)
    size = fight.sheet(fight.combatant(combatant_id)).size.squares
    if fight.board is None or not fight.board.fits(Footprint(*square, size)):
        raise Refusal("That is off the map.")
    change_combatant(draft, combatant_id, square=square)


def free_square(fight: Fight, combatant: Combatant) -> Square | None:
    """Where a newcomer stands: the party to the west, all others to the east."""
    board = fight.board
    if board is None:
        return None
    size = fight.sheet(combatant).size.squares
    home = (board.width // 4 if combatant.side is Side.PARTY else board.width * 3 // 4, board.height // 2)
    squares = ((x, y) for x in range(board.width) for y in range(board.height))
    for square in sorted(squares, key=lambda s: 3 * abs(s[0] - home[0]) + abs(s[1] - home[1])):
        spot = Footprint(*square, size)
        if board.fits(spot) and all(spot.gap(other) > 0 for other in fight.footprints.values()):
            return square
    return None
