"""Which doors are on one opening, and so act as one."""

from collections import defaultdict
from functools import lru_cache
from math import dist

from tdgs_desktop.rules.core.squares import Square, with_neighbours
from tdgs_desktop.rules.grid.segments import distance_to, touched
from tdgs_desktop.rules.model.battle_map import Wall, WallKind

THICKNESS = 0.35  # Squares. Some editors put a portal on each face of a thick wall.
JOINT = 0.05  # Ends that are nearer than this meet.
PARALLEL = 0.95  # The cosine of the largest angle between two doors of one opening.


@lru_cache(maxsize=4)
def openings(walls: tuple[Wall, ...]) -> dict[int, tuple[Wall, ...]]:
    """For each door, and each window that lies over one, all that fills its opening."""
    found: dict[int, tuple[Wall, ...]] = {wall.id: (wall,) for wall in walls if wall.kind is WallKind.DOOR}
    by_square: defaultdict[Square, list[Wall]] = defaultdict(list)
    for wall in walls if found else ():
        for square in touched((wall.start, wall.end)):
            by_square[square].append(wall)
    for door in (wall for wall in walls if wall.kind is WallKind.DOOR):
        around = {s for square in touched((door.start, door.end)) for s in with_neighbours(square)}
        near = {wall for square in around for wall in by_square.get(square, ())}
        for other in near.difference(found[door.id]):
            if other.kind is not WallKind.WALL and _share_opening(door, other, near):
                both = {*found[door.id], *found.get(other.id, (other,))}
                joined = tuple(sorted(both, key=lambda wall: wall.id))
                found.update((wall.id, joined) for wall in joined)
    return found


def _share_opening(door: Wall, other: Wall, near: set[Wall]) -> bool:
    """Whether one lies over the other, or they are the leaves of a double door with no wall between."""
    (x, y), length = door.start, dist(door.start, door.end)
    if not length:
        return False
    east, south = (door.end[0] - x) / length, (door.end[1] - y) / length
    ends = other.start, other.end
    first, last = sorted(east * (at[0] - x) + south * (at[1] - y) for at in ends)
    aside = max(abs(east * (at[1] - y) - south * (at[0] - x)) for at in ends)
    if aside > THICKNESS or last - first < PARALLEL * dist(*ends):
        return False
    if min(last, length) - max(first, 0) > min(length, last - first) / 4:
        return True
    joint = min(ends, key=lambda at: distance_to(at, (door.start, door.end)))
    there = {wall for wall in near if distance_to(joint, (wall.start, wall.end)) < JOINT}
    return door in there and all(wall.kind is WallKind.DOOR for wall in there)
