"""The Universal VTT layout, which Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge write."""

import base64
import binascii
import re
from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from tdgs_desktop.exchange.maps.preparing import prepare_picture
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.grid.segments import clipped
from tdgs_desktop.rules.model.battle_map import (
    FLAME,
    MAX_LIGHT_RADIUS,
    MAX_LIGHTS,
    MAX_SIDE,
    MAX_WALLS,
    BattleMap,
    LightSource,
    Wall,
    WallKind,
)

Length = Annotated[float, Field(ge=-1e6, le=1e6, allow_inf_nan=False)]


class _Point(BaseModel):
    x: Length
    y: Length


class _Resolution(BaseModel):
    map_origin: _Point | None = None
    map_size: _Point
    pixels_per_grid: Length | None = None


# Whatever is not a point, or not a list of them, is kept as it is, so that it costs only its own wall.
Polyline = Annotated[
    list[Annotated[_Point | Any, Field(union_mode="left_to_right")]] | Any, Field(union_mode="left_to_right")
]


class _Portal(BaseModel):
    bounds: Polyline = None
    closed: bool | None = None


class _Light(BaseModel):
    position: _Point
    range: Length
    color: Any = None


Lines = list[Polyline] | None


class _File(BaseModel):
    resolution: _Resolution
    line_of_sight: Lines = None
    objects_line_of_sight: Lines = None
    portals: list[_Portal | None] | None = None
    lights: list[Annotated[_Light | Any, Field(union_mode="left_to_right")]] | Any = Field(
        None, union_mode="left_to_right"
    )
    image: str | None = None


def read_universal_vtt(id: Id, name: str, data: bytes) -> tuple[BattleMap, bytes | None, tuple[str, ...]]:
    """The map, its picture, and notes on what was changed or left out."""
    try:
        file = _File.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(map(str, first["loc"]))
        cause = f"{where}: {first['msg']}" if where else first["msg"]
        raise Refusal(f"This is not a readable Universal VTT map. {cause}.") from None
    size = file.resolution.map_size
    width, height = ceil(size.x - 1e-3), ceil(size.y - 1e-3)
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise Refusal(f"The map is {size.x:g} × {size.y:g} squares. Each side must be 1 to {MAX_SIDE}.")
    origin, walls = file.resolution.map_origin or _Point(x=0, y=0), list[Wall]()
    unreadable = 0
    for start, end, kind in _segments(file):
        if not (isinstance(start, _Point) and isinstance(end, _Point)):
            unreadable += 1
            continue
        ends = (start.x - origin.x, start.y - origin.y), (end.x - origin.x, end.y - origin.y)
        if inside := clipped(ends, width, height):
            walls.append(Wall(len(walls), *inside, kind))
    if len(walls) > MAX_WALLS:
        raise Refusal(f"The map has {len(walls):,} wall segments. The limit is {MAX_WALLS:,}.")
    picture = prepare_picture(_picture(file.image)) if file.image else None
    # Some files state a scale that their picture does not have.
    scale = picture.size[0] / size.x if picture else BattleMap.pixels_per_square
    lights, unlit = _lights(file, origin, width, height)
    battle_map = BattleMap(
        id=id,
        name=name,
        width=width,
        height=height,
        walls=tuple(walls),
        lights=tuple(lights),
        pixels_per_square=scale,
    )
    lost = (f"Left out for a point that cannot be read: {counted(unreadable, 'wall segment')}.",) * bool(
        unreadable
    )
    return battle_map, picture.data if picture else None, (picture.notes if picture else ()) + lost + unlit


def _lights(
    file: _File, origin: _Point, width: int, height: int
) -> tuple[list[LightSource], tuple[str, ...]]:
    """The lights that stand on the map, and notes on any that are left out."""
    listed = [x for x in file.lights if x is not None] if isinstance(file.lights, list) else []
    readable = [each for each in listed if isinstance(each, _Light)]
    lights = []
    for each in readable:
        x, y, dim = each.position.x - origin.x, each.position.y - origin.y, min(each.range, MAX_LIGHT_RADIUS)
        if 0 <= x <= width and 0 <= y <= height and dim > 0:
            found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(each.color).lower())  # Alpha first.
            lights.append(LightSource((x, y), dim / 2, dim, f"#{found[1]}" if found else FLAME))
    lost = (
        ("for want of a position or a range", len(listed) - len(readable)),
        (f"beyond the limit of {MAX_LIGHTS:,}", len(lights[MAX_LIGHTS:])),
    )
    return lights[:MAX_LIGHTS], tuple(f"Left out {why}: {counted(n, 'light')}." for why, n in lost if n)


def _segments(file: _File) -> Iterator[tuple[object, object, WallKind]]:
    walls = [_points(line) for line in file.line_of_sight or ()]
    for outline in map(_points, file.objects_line_of_sight or ()):
        # An object's ring may not repeat its first point; but with no walls, these lines are the walls.
        walls.append(outline + outline[:1] if len(outline) > 2 and file.line_of_sight else outline)
    for line in walls:
        yield from ((start, end, WallKind.WALL) for start, end in pairwise(line))
    for portal in file.portals or ():
        if portal and len(ends := _points(portal.bounds)) > 1:
            yield ends[0], ends[-1], WallKind.WINDOW if portal.closed is False else WallKind.DOOR


def _points(line: object) -> list[object]:
    """A line's points without the nulls. A line that is no list counts as one segment that cannot be read."""
    return (
        [point for point in line if point is not None] if isinstance(line, list) else [line] * 2 * bool(line)
    )


def _picture(text: str) -> bytes:
    try:
        return base64.b64decode(text[text.find(",", 0, 100) + 1 :] + "==")
    except (binascii.Error, ValueError):
        raise Refusal("The map’s picture is damaged: it is not valid base64.") from None
