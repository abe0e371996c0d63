"""The parts of a map that its walls close in, and the squares that have a floor."""

from collections import defaultdict
from functools import lru_cache

from tdgs_desktop.rules.core.squares import Square, between, squares_in
from tdgs_desktop.rules.grid.segments import Segment, centre, meets, touched
from tdgs_desktop.rules.model.battle_map import BattleMap, FloorArea


@lru_cache(maxsize=2)
def floored(floors: tuple[FloorArea, ...]) -> frozenset[Square]:
    return frozenset(square for area in floors for square in squares_in(area.runs))


def enclosures(battle_map: BattleMap) -> list[set[Square]]:
    """Each set of squares that walls, doors and windows part from the rest and from the map's edge."""
    near: defaultdict[Square, list[Segment]] = defaultdict(list)
    for wall in battle_map.walls:
        for square in touched((wall.start, wall.end)):
            near[square].append((wall.start, wall.end))
    edge = (battle_map.width, battle_map.height)
    squares, found = between((-1, -1), edge), []
    left = set(squares)
    for start in (square for square in squares if square in left):
        part, waiting = {start}, [start]
        left.remove(start)
        while waiting:
            x, y = square = waiting.pop()
            for other in left.intersection(((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))):
                walls = [*near.get(square, ()), *near.get(other, ())]
                if not (walls and meets(centre(square), centre(other), walls, grazing=True)):
                    left.remove(other)
                    part.add(other)
                    waiting.append(other)
        if all(0 <= x < edge[0] and 0 <= y < edge[1] for x, y in part):
            found.append(part)
    return found
