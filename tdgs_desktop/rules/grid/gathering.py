"""Where creatures that arrive together stand: around one square, on floor, and on its side of the walls."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice, takewhile
from math import dist, floor, hypot

from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import STEPS, Square, with_neighbours
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.enclosures import enclosures, floored
from tdgs_desktop.rules.grid.segments import Point, centre, distance_to, meets
from tdgs_desktop.rules.model.battle_map import Terrain, WallKind

# What a step costs beyond its length. A room fills before the next does, and rock is the last resort.
DOOR, WALL, ROCK = 1e3, 1e5, 1e7
LARGEST_ROOM = 600  # Squares.
ELBOW_ROOM = 0.25  # With a wall nearer than this to its middle, a token would seem to stand in the wall.


def squares_to_fill(board: Board, start: Square) -> Iterator[Square]:
    """Every square, in the order in which a crowd at `start` would fill them. Unfit ones come last."""
    unfit = []
    for _, square in _spreading(board, start):
        if _is_fit(board, square):
            yield square
        else:
            unfit.append(square)
    yield from unfit


def room_at(board: Board, start: Square, most: int = LARGEST_ROOM) -> list[Square]:
    """The nearest squares that are reached from `start` through no wall or door."""
    inside = takewhile(lambda each: each[0] < DOOR, _spreading(board, start))
    return [square for _, square in islice(inside, most)]


def main_room(board: Board) -> Square:
    """The middle of the largest room, or of the map if its walls close in nothing larger than a pillar."""
    rooms = ([x for x in sorted(each) if _is_floor(board, x)] for each in enclosures(board.map))
    room = max(rooms, key=len, default=[])
    if len(room) < 9:
        return board.width // 2, board.height // 2
    middle = [sum(each) / len(room) for each in zip(*room, strict=True)]
    return min(room, key=lambda square: dist(square, middle))


def square_pointed_at(board: Board, point: Point) -> Square:
    """The square at a point; or if a wall cuts the point off from its middle, the nearest on this side."""
    x, y = floor(point[0]), floor(point[1])
    near = sorted(with_neighbours((x, y)), key=lambda square: dist(centre(square), point))
    return next((each for each in near if board.contains(each) and board.clear(point, centre(each))), (x, y))


def _spreading(board: Board, start: Square) -> Iterator[tuple[float, Square]]:
    """Each square with the cost of getting there, cheapest first. Rock gives way to the nearest floor."""
    if not _is_floor(board, start):
        squares = ((x, y) for y in range(board.height) for x in range(board.width))
        floors = (square for square in squares if _is_floor(board, square))
        start = min(floors, key=lambda square: dist(square, start), default=start)
    waiting, done = [(0.0, start)], set[Square]()
    while waiting:
        cost, square = heappop(waiting)
        if square in done:
            continue
        done.add(square)
        yield cost, square
        (x, y), near = square, board.walls_near(square)
        doors = [(wall.start, wall.end) for wall in near if wall.kind is WallKind.DOOR]
        walls = [(wall.start, wall.end) for wall in near if wall.kind is not WallKind.DOOR]
        for east, south in STEPS:
            other = (x + east, y + south)
            if other not in done and board.contains(other):
                line = centre(square), centre(other)
                step = hypot(east, south)
                step += DOOR * meets(*line, doors, grazing=True) + WALL * meets(*line, walls, grazing=True)
                step += ROCK * (not all(_is_floor(board, at) for at in (other, (x, other[1]), (other[0], y))))
                heappush(waiting, (cost + step, other))


def _is_floor(board: Board, square: Square) -> bool:
    return square not in board.blocking and (not board.map.has_rock or square in _floored(board))


@cached
def _floored(board: Board) -> frozenset[Square]:
    return floored(board.map.floors)


def _is_fit(board: Board, square: Square) -> bool:
    walls = ((wall.start, wall.end) for wall in board.walls_near(square))
    safe = _is_floor(board, square) and board.ground(square).terrain is not Terrain.HAZARDOUS
    return safe and all(distance_to(centre(square), wall) >= ELBOW_ROOM for wall in walls)
