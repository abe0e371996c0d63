"""Drawing on a map: ground, floors and walls."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count, pairwise, product
from typing import Any

from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square, runs_of, squares_in
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.grid.enclosures import enclosures, floored
from tdgs_desktop.rules.grid.openings import openings
from tdgs_desktop.rules.grid.segments import Point, Segment, box_corners, clipped
from tdgs_desktop.rules.model.battle_map import MAX_WALLS, Floor, FloorArea, Ground, Patch, Wall, WallKind


def paint(draft: Draft, map_id: Id, squares: Iterable[Square], **fields: Any) -> None:
    """Set these fields of `Ground` and keep the rest, so that a hill can be both high and muddy."""
    if fields.get("damage"):
        parse_dice(fields["damage"])
    battle_map = draft.campaign.maps.need(map_id)
    chosen = {(x, y) for x, y in squares if 0 <= x < battle_map.width and 0 <= y < battle_map.height}
    grouped: dict[Ground, set[Square]] = {}
    bare = Patch(Ground(), tuple(chosen.difference(*(patch.squares for patch in battle_map.patches))))
    for patch in (*battle_map.patches, bare):
        grouped.setdefault(patch.ground, set()).update(set(patch.squares) - chosen)
        grouped.setdefault(replace(patch.ground, **fields), set()).update(chosen.intersection(patch.squares))
    patches = (Patch(ground, tuple(sorted(found))) for ground, found in grouped.items() if found)
    draft.put(replace(battle_map, patches=tuple(patch for patch in patches if patch.ground != Ground())))


def add_walls(draft: Draft, map_id: Id, segments: Iterable[Segment], kind: WallKind = WallKind.WALL) -> None:
    """Adds walls. Each replaces any stretch that it lies along, so a door can be drawn into a wall."""
    battle_map = draft.campaign.maps.need(map_id)
    walls, next_id = list(battle_map.walls), _next_id(draft, map_id)
    for segment in segments:
        if not (inside := clipped(segment, battle_map.width, battle_map.height)):
            continue
        kept = []
        for wall in walls:
            for number, (start, end) in enumerate(_left_of(wall, inside)):
                same = not number and (start, end) == (wall.start, wall.end)
                kept.append(wall if same else replace(wall, id=next_id, start=start, end=end))
                next_id += not same
        walls, next_id = [*kept, Wall(next_id, *inside, kind)], next_id + 1
    if len(walls) > MAX_WALLS:
        raise Refusal(f"A map has at most {MAX_WALLS:,} wall segments.")
    draft.put(replace(battle_map, walls=tuple(walls)))


def lay_floor(draft: Draft, map_id: Id, squares: Iterable[Square], floor: Floor | None) -> None:
    """Gives squares a floor, or with None turns them to rock."""
    battle_map = draft.campaign.maps.need(map_id)
    if battle_map.picture_id:
        raise Refusal("This map has a picture, which would cover any floor.")
    chosen = {(x, y) for x, y in squares if 0 <= x < battle_map.width and 0 <= y < battle_map.height}
    laid = {area.floor: set(squares_in(area.runs)) - chosen for area in battle_map.floors}
    if floor and chosen:
        if not battle_map.floors:  # Rooms that were walled before would otherwise turn to rock.
            laid[Floor.STONE] = set[Square]().union(*enclosures(battle_map)) - chosen
        laid.setdefault(floor, set()).update(chosen)
    floors = tuple(FloorArea(each, runs_of(laid[each])) for each in Floor if laid.get(each))
    draft.put(replace(battle_map, floors=floors))


def draw_room(draft: Draft, map_id: Id, corner: Point, opposite: Point, floor: Floor | None) -> None:
    """Walls a box and floors it. One that runs from a floor into the rock opens onto that floor."""
    battle_map = draft.campaign.maps.need(map_id)
    sides: list[Segment] = list(pairwise(box_corners(corner, opposite)))
    (west, east), (north, south) = (sorted(map(round, pair)) for pair in zip(corner, opposite, strict=True))
    columns, rows = (
        range(max(0, west), min(battle_map.width, east)),
        range(max(0, north), min(battle_map.height, south)),
    )
    if floor and (box := set(product(columns, rows))):
        dug = box - floored(battle_map.floors) or box
        if dug == box:
            sides = list(pairwise(box_corners((columns.start, rows.start), (columns.stop, rows.stop))))
        else:
            sides = _edges(dug, lambda beyond: beyond not in box)
            _knock_through(draft, map_id, _edges(dug, (box - dug).__contains__))
        lay_floor(draft, map_id, dug, floor)
    # What is there already stays, so that a room beside another keeps the door between them.
    for wall in draft.campaign.maps[map_id].walls:
        sides = [left for side in sides for left in _left_of(Wall(0, *side), (wall.start, wall.end))]
    add_walls(draft, map_id, sides)


def _edges(squares: set[Square], counts: Callable[[Square], bool]) -> list[Segment]:
    """The edges of these squares beyond which lies a square that `counts`, joined into straight lines."""
    found: list[Segment] = []
    for side, step in ((0, -1), (1, 1)):
        across = runs_of((x, y + side) for x, y in squares if counts((x, y + step)))
        down = runs_of((y, x + side) for x, y in squares if counts((x + step, y)))
        found += (((first, y), (last + 1, y)) for y, first, last in across)
        found += (((x, first), (x, last + 1)) for x, first, last in down)
    return found


def _knock_through(draft: Draft, map_id: Id, gaps: list[Segment]) -> None:
    """Takes away the wall along these lines. Doors and windows stay."""
    battle_map, ids = draft.campaign.maps[map_id], count(_next_id(draft, map_id))
    walls: list[Wall] = []
    for wall in battle_map.walls:
        parts = whole = [(wall.start, wall.end)]
        for gap in gaps if wall.kind is WallKind.WALL else ():
            parts = [left for part in parts for left in _left_of(Wall(0, *part), gap)]
        walls += [wall] if parts == whole else (Wall(next(ids), *part) for part in parts)
    draft.put(replace(battle_map, walls=tuple(walls)))


def remove_walls(draft: Draft, map_id: Id, wall_ids: Iterable[int]) -> None:
    battle_map, gone = draft.campaign.maps.need(map_id), set(wall_ids)
    draft.put(replace(battle_map, walls=tuple(wall for wall in battle_map.walls if wall.id not in gone)))


def change_wall(draft: Draft, map_id: Id, wall_id: int, kind: WallKind, *, open: bool = False) -> None:
    battle_map = draft.campaign.maps.need(map_id)
    ids = {wall_id, *(wall.id for wall in openings(battle_map.walls).get(wall_id, ()))}
    walls = (replace(wall, kind=kind, open=open) if wall.id in ids else wall for wall in battle_map.walls)
    draft.put(replace(battle_map, walls=tuple(walls)))


def _next_id(draft: Draft, map_id: Id) -> int:
    """A wall id past any that an encounter remembers, or a new door would stand as an erased one did."""
    users = [each for each in draft.campaign.encounters.values() if each.map_id == map_id]
    used = [id for each in users for id in (*each.toggled_doors, *each.starting_doors)]
    used += (id for each in users for door in each.doors for id in door.wall_ids)
    return max((*used, *(wall.id for wall in draft.campaign.maps[map_id].walls)), default=-1) + 1


def _left_of(wall: Wall, over: Segment) -> list[Segment]:
    """What remains of a wall when a segment is drawn over it."""
    (x, y), (wide, tall) = wall.start, (wall.end[0] - wall.start[0], wall.end[1] - wall.start[1])
    length = wide * wide + tall * tall
    if any((wide * (end[1] - y) - tall * (end[0] - x)) ** 2 >= 1e-6 * length for end in over):
        return [(wall.start, wall.end)]
    (first, near), (last, far) = sorted(
        ((wide * (at[0] - x) + tall * (at[1] - y)) / length, at) for at in over
    )
    if last <= 0 or first >= 1:
        return [(wall.start, wall.end)]
    return [(wall.start, near)] * (first > 1e-6) + [(far, wall.end)] * (last < 1 - 1e-6)
