"""What can be seen, or lit, from a place: its exact outline, and the squares whose middles lie in that."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import (
    STEPS,
    Footprint,
    Square,
    distance,
    runs_of,
    with_neighbours,
)
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.masks import (
    ROW,
    Mask,
    box_mask,
    grown,
    holds,
    mask_around,
    mask_of,
    squares_in_mask,
)
from tdgs_desktop.rules.grid.outlines import Outline, Rings, outline_from
from tdgs_desktop.rules.grid.segments import Point, Segment, centre, touched
from tdgs_desktop.rules.model.battle_map import WallKind

SIGHT = 30  # Squares.
MOST_VIEWS = 256  # Kept for one board.
TILE = 8  # Squares. Segments are kept by tile, so that those far off cost nothing.
_ON_EDGE = 1e-6
_Tiles = dict[Square, list[Segment]]


class FieldOfView(NamedTuple):
    eye: Point
    reach: float
    outline: Outline
    squares: Mask
    faces: Mask  # The blocking and obscuring squares that bound it, whose near side shows.


def view_from(board: Board, viewer: Footprint) -> FieldOfView:
    """What is in a clear line from a creature, up to `SIGHT` squares from its edge."""
    body = board.body(viewer)
    return view_at(board, body.centre, SIGHT + (body.size - 1) / 2)


def view_at(board: Board, point: Point, radius: float) -> FieldOfView:
    known: dict[object, FieldOfView] = board.memo.setdefault(FieldOfView, {})
    if (point, radius) not in known:
        if len(known) >= MOST_VIEWS:
            del known[next(iter(known))]
        known[point, radius] = _view(board, board.off_walls(point), radius)
    return known[point, radius]


def within(point: Point, radius: float) -> Mask:
    """The squares up to so many from a point. A diagonal counts as one."""
    x, y = point
    return box_mask(
        ceil(x - radius - 0.99), ceil(y - radius - 0.99), floor(x + radius - 0.01), floor(y + radius - 0.01)
    )


def _view(board: Board, eye: Point, radius: float) -> FieldOfView:
    home, opaque = (floor(eye[0]), floor(eye[1])), _opaque(board)
    tiles = _barriers(board)
    if holds(opaque, home):  # In smoke, one sees only the next square.
        radius, tiles = min(radius, 1), tiles[:-1]
    outline = outline_from(eye, radius + 0.49, _rings(tiles, eye, radius + 0.5))
    squares, doubtful = _inside(outline, board.width, board.height)
    for square in doubtful:
        spot = board.off_walls(centre(square))
        if spot != centre(square) and holds(squares, square) and not board.clear(eye, spot):
            squares ^= mask_around(Footprint(*square))
    faces = mask_of(x for x in squares_in_mask(grown(squares) & opaque) if _shows_a_face(board, squares, x))
    # Smoke hides nobody who stands right beside the viewer.
    beside = (x for x in with_neighbours(home) if x in board.obscuring)
    squares |= mask_of(x for x in beside if board.clear(eye, centre(x)))
    return FieldOfView(eye, radius + 0.49, outline, squares, faces & within(eye, radius))


def _shows_a_face(board: Board, seen: Mask, square: Square) -> bool:
    beside = ((square[0] + east, square[1] + south) for east, south in STEPS)
    return any(holds(seen, each) and not board.walled_off(each, square) for each in beside)


def _inside(outline: Outline, width: int, height: int) -> tuple[Mask, list[Square]]:
    """The squares whose middles are in an outline or on it, and those that are on it."""
    crossings: defaultdict[int, list[float]] = defaultdict(list)
    level: list[tuple[int, float, float]] = []
    # Shifted by half a square, so that the middles are at whole numbers.
    for one, other in pairwise((y - 0.5, x - 0.5) for x, y in (*outline, outline[0])):
        (y1, x1), (y2, x2) = (one, other) if one < other else (other, one)
        if y1 == y2:
            level += [(int(y1), x1, x2)] * (y1 == int(y1) and 0 <= y1 < height)
            continue
        slope = (x2 - x1) / (y2 - y1)
        for y in range(max(0, ceil(y1)), min(height, ceil(y2))):
            crossings[y].append(x1 + slope * (y - y1))
    doubtful = [(x, y) for y, x1, x2 in level for x in range(ceil(x1), floor(x2) + 1)]
    spans = [*level]
    for y, xs in crossings.items():
        xs.sort()
        spans += ((y, xs[at], xs[at + 1]) for at in range(0, len(xs), 2))
        doubtful += ((round(x), y) for x in xs if (x + _ON_EDGE) % 1 < 2 * _ON_EDGE)
    rows: defaultdict[int, int] = defaultdict(int)
    for y, west, east in spans:
        first, last = max(0, ceil(west - _ON_EDGE)), min(width - 1, floor(east + _ON_EDGE))
        if first <= last:
            rows[y] |= (2 << last) - (1 << first)
    return sum(row << y * ROW for y, row in rows.items()), doubtful


def _rings(layers: tuple[_Tiles, ...], eye: Point, reach: float) -> Rings:
    home = floor(eye[0] / TILE), floor(eye[1] / TILE)
    xs, ys = (range(floor((at - reach) / TILE), floor((at + reach) / TILE) + 1) for at in eye)
    rings: defaultdict[int, set[Segment]] = defaultdict(set)
    for tile in ((x, y) for x in xs for y in ys):
        for tiles in layers:
            if tile in tiles:
                rings[max(0, distance(home, tile) - 1)].update(tiles[tile])
    return tuple((ring * TILE, frozenset(rings[ring])) for ring in sorted(rings))


@cached
def _opaque(board: Board) -> Mask:
    return mask_of(board.blocking | board.obscuring) & board.mask


@cached
def _barriers(board: Board) -> tuple[_Tiles, ...]:
    """What stops sight: walls, shut doors, and last the edges of the ground that does."""
    walls = board.map.walls
    shut = (x for x in walls if x.kind is WallKind.DOOR and x.id not in board.open_doors)
    return (
        _by_tile(tuple((x.start, x.end) for x in walls if x.kind is WallKind.WALL)),
        _by_tile(tuple((x.start, x.end) for x in shut)),
        _edges(_opaque(board)),
    )


@lru_cache(maxsize=8)
def _by_tile(segments: tuple[Segment, ...]) -> _Tiles:
    tiles: _Tiles = {}
    for segment in segments:
        (x1, y1), (x2, y2) = segment
        for tile in touched(((x1 / TILE, y1 / TILE), (x2 / TILE, y2 / TILE))):
            tiles.setdefault(tile, []).append(segment)
    return tiles


@lru_cache(maxsize=4)
def _edges(mask: Mask) -> _Tiles:
    edges: list[Segment] = []
    for side, above, beside in ((0, mask << ROW, mask << 1), (1, mask >> ROW, mask >> 1)):
        across, down = (
            runs_of(squares_in_mask(mask & ~above)),
            runs_of((y, x) for x, y in squares_in_mask(mask & ~beside)),
        )
        edges += (((first, y + side), (last + 1, y + side)) for y, first, last in across)
        edges += (((x + side, first), (x + side, last + 1)) for x, first, last in down)
    return _by_tile(tuple(edges))
