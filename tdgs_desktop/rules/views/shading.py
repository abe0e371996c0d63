"""The shapes of a map's fog and light, which follow its walls where the rules keep to whole squares."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.lighting import Glow, Senses, lighting, painted
from tdgs_desktop.rules.battlefield.perception import party_sight, party_viewers, squares_the_party_sees
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import STEPS, Footprint, Square, with_neighbours
from tdgs_desktop.rules.grid.board import Board, with_doors_shut
from tdgs_desktop.rules.grid.masks import (
    ROW,
    Mask,
    grown,
    mask_of,
    mask_of_runs,
    rows_of,
    squares_in_mask,
)
from tdgs_desktop.rules.grid.outlines import Outline, outline_from
from tdgs_desktop.rules.grid.segments import Point, Segment, centre, touched
from tdgs_desktop.rules.grid.sight import view_from
from tdgs_desktop.rules.model.battle_map import BattleMap, Light, WallKind

OWN, BEYOND = 0.51, 1.0  # How far from its middle a remembered square shows, with and without open sides.


class SightShape(NamedTuple):
    """An outline, and those of its sides that lie along a wall, whose near face shows."""

    outline: Outline
    faces: tuple[Segment, ...]


class Eye(NamedTuple):
    shape: SightShape
    place: Footprint
    senses: Senses


class Fog(NamedTuple):
    """What has been seen, as whole `squares` and as `shapes` beside walls, and what is in sight now."""

    squares: Mask
    shapes: tuple[SightShape, ...]
    follows: bool  # If not, the squares are exactly the GM's choice.
    open: Mask  # Where sight may show.
    faces: Mask  # Rock and smoke whose near side is in sight.


class Shading(NamedTuple):
    fog: Fog | None
    eyes: tuple[Eye, ...] | None  # None: the party is not on the map, and all that is known is in sight.
    levels: tuple[tuple[Light, Mask], ...]  # Before any light shines.
    glows: tuple[Glow, ...]


def shading_of(fight: Fight) -> Shading | None:
    """A fight's fog and light. None if the whole map is known and bright."""
    board = fight.board
    if board is None or (board.all_bright and not fight.encounter.fog):
        return None
    viewers = party_viewers(fight)
    eyes = tuple(Eye(_sight(board, place), place, senses) for place, senses in viewers if senses)
    fog = _fog(fight, board) if fight.encounter.fog else None
    levels = tuple((level, mask) for level, mask in painted(board).items() if mask)
    return Shading(fog, eyes if viewers else None, levels, lighting(fight, board).glows)


def players_shading(fight: Fight, whole: Shading) -> Shading:
    """The shading less the light under fog, and the lights that fall on nothing which the players see."""
    if whole.fog is None:
        return whole
    seen = mask_of_runs(fight.encounter.revealed) & (-1 if whole.eyes is None else party_sight(fight))
    levels = tuple((level, mask & whole.fog.open) for level, mask in whole.levels if mask & whole.fog.open)
    return whole._replace(levels=levels, glows=tuple(each for each in whole.glows if each.squares & seen))


def _fog(fight: Fight, board: Board) -> Fog:
    whole = board.mask
    revealed, seen = mask_of_runs(fight.encounter.revealed) & whole, squares_the_party_sees(fight)
    faces = seen & ~party_sight(fight) & revealed
    if not fight.encounter.party_sight:
        return Fog(revealed, (), False, revealed, faces)
    memory = fight.campaign.maps.memo.setdefault(_Memory, {})
    if board.map.id not in memory:
        memory[board.map.id] = _Memory(board.map)
    squares, shapes = memory[board.map.id].traced(revealed, whole & ~revealed, party_sight(fight))
    # Sight takes in parts of the next squares too, but not beside any that the GM has covered again.
    return Fog(squares, shapes, True, revealed | grown(revealed) & ~grown(seen & ~revealed), faces)


class _Memory:
    """Fits the edge of the revealed squares to one map's walls. Doors count as shut, as they may be."""

    def __init__(self, battle_map: BattleMap) -> None:
        self._board = with_doors_shut(battle_map)
        self._walls: dict[Square, list[Segment]] = {}
        for wall in battle_map.walls:
            for square in touched((wall.start, wall.end)) if wall.kind is not WallKind.WINDOW else ():
                self._walls.setdefault(square, []).append((wall.start, wall.end))
        self._near = grown(mask_of(self._walls))
        self._known: dict[Square, tuple[int, SightShape, SightShape]] = {}

    def traced(self, revealed: Mask, unknown: Mask, in_sight: Mask) -> tuple[Mask, tuple[SightShape, ...]]:
        rim, shapes = revealed & grown(unknown), []
        rows = [0, *(row << 1 for row in rows_of(unknown)), *[0] * ROW]
        sight = [*rows_of(in_sight), *[0] * ROW]
        for x, y in squares_in_mask(rim & self._near):
            sides, own, beyond = self._known.get((x, y)) or self._trace((x, y))
            if not sides & (rows[y] >> x & 7 | (rows[y + 1] >> x & 7) << 3 | (rows[y + 2] >> x & 7) << 6):
                shapes.append(beyond)
            elif not sight[y] >> x & 1:  # If it is in sight, its corners would jut out of the smooth edge.
                shapes.append(own)
        return revealed & ~(rim & (self._near | in_sight)), tuple(shapes)

    def _trace(self, square: Square) -> tuple[int, SightShape, SightShape]:
        """A bit for each neighbour with no wall between, and the square's two shapes."""
        (x, y), board = square, self._board
        eye = board.off_walls(centre(square))
        near = frozenset(w for each in with_neighbours(square) for w in self._walls.get(each, ()))
        steps = (
            (east, south) for east, south in STEPS if not board.walled_off(square, (x + east, y + south))
        )
        own, beyond = (
            shape_of(eye, outline_from(eye, reach, ((0, near),)), reach) for reach in (OWN, BEYOND)
        )
        self._known[square] = sum(1 << 3 * south + east + 4 for east, south in steps), own, beyond
        return self._known[square]


@cached
def _sight(board: Board, place: Footprint) -> SightShape:
    view = view_from(board, place)
    return shape_of(view.eye, view.outline, view.reach)


@lru_cache(maxsize=64)
def shape_of(eye: Point, outline: Outline, reach: float) -> SightShape:
    faces = []
    for start, end in pairwise((*outline, outline[0])):
        (x1, y1), (x2, y2) = ((x - eye[0], y - eye[1]) for x, y in (start, end))
        shadow, farthest = abs(x1 * y2 - x2 * y1) < 1e-5, max(abs(x1 + x2), abs(y1 + y2)) / 2 > reach - 1e-5
        if not (shadow or farthest):
            faces.append((start, end))
    return SightShape(outline, tuple(faces))
