"""The squares that can be seen from a place."""

from functools import lru_cache

from tdgs_desktop.rules.core.squares import Direction, Footprint, Square, distance
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import centre

SIGHT = 30  # Squares.


MOST_VIEWS = 32


_STEPS = [direction.step for direction in Direction]


@lru_cache(maxsize=MOST_VIEWS)
def view_from(board: Board, viewer: Footprint) -> frozenset[Square]:
    """The squares in sight, with the faces of whatever blocks it."""
    # Only squares beside one already seen are tried, so a small room costs little on a large map.
    home, eye, waiting = (viewer.x, viewer.y), viewer.centre, viewer.squares
    seen, tried = set(waiting), set(waiting)
    while waiting:
        x, y = waiting.pop()
        for east, south in _STEPS:
            square = (x + east, y + south)
            if square in tried or not board.contains(square) or distance(home, square) > SIGHT:
                continue
            if square in board.blocking or square in board.obscuring:
                # Its near edge shows, unless a wall stands between.
                if board.clear(centre((x, y)), (x + 0.5 + east * 0.49, y + 0.5 + south * 0.49)):
                    seen.add(square)
                continue
            tried.add(square)
            if board.in_sight(eye, centre(square)):
                seen.add(square)
                waiting.append(square)
    return frozenset(seen)
