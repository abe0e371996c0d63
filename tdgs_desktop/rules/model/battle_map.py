"""A map: ground, walls and a picture. What changes during a fight belongs to the encounter."""

from enum import StrEnum
from math import ceil

from tdgs_desktop.rules.core.records import Frozen, Id, Record
from tdgs_desktop.rules.core.squares import Run, Square

MAX_SIDE = 200
MAX_WALLS = 50_000
MAX_LIGHTS = 2_000
MAX_LIGHT_RADIUS = 60
FLAME = "#ffb347"


def squares_across(pixels: float, pixels_per_square: float) -> int:
    """How many squares hold this much of a picture. A sliver gets none."""
    return max(1, min(MAX_SIDE, ceil(pixels / pixels_per_square - 0.1)))


class Terrain(StrEnum):
    NORMAL = "Normal"
    DIFFICULT = "Difficult"
    VERY_DIFFICULT = "Very difficult"
    HAZARDOUS = "Hazardous"
    BLOCKING = "Blocking"
    OBSCURING = "Obscuring"


class Cover(StrEnum):
    NONE = "None"
    PARTIAL = "Partial"
    HALF = "Half"
    FULL = "Full"

    @property
    def bonus(self) -> int:
        """Added to REF. Full cover has no figure: it forbids the attack."""
        return {Cover.PARTIAL: 2, Cover.HALF: 4}.get(self, 0)


class Light(StrEnum):
    BRIGHT = "Bright"
    DIM = "Dim"
    DARK = "Dark"
    MAGICAL_DARKNESS = "Magical darkness"  # No light lifts it.


class LightSource(Frozen):
    """A light at a point. It is bright up to one radius, in squares, and dim up to the other."""

    at: tuple[float, float]
    bright: float = 4
    dim: float = 8
    colour: str = FLAME


class Ground(Frozen):
    terrain: Terrain = Terrain.NORMAL
    damage: str = ""  # Dice, for a hazard.
    damage_type: str = ""
    cover: Cover = Cover.NONE  # The declared grade of a low obstacle.
    height: int = 0  # In squares.
    light: Light | None = None  # None: the map's ambient level.


class Patch(Frozen):
    """All the squares that have the same ground."""

    ground: Ground
    squares: tuple[Square, ...]


class Floor(StrEnum):
    STONE = "Stone"
    WOOD = "Wood"
    EARTH = "Earth"
    GRASS = "Grass"
    WATER = "Water"


class FloorArea(Frozen):
    """All the squares that have the same floor. It is only a look: the rules read `Ground`."""

    floor: Floor
    runs: tuple[Run, ...]


class WallKind(StrEnum):
    WALL = "Wall"
    DOOR = "Door"
    WINDOW = "Window"


class Wall(Frozen):
    """A free segment, in squares; it need not lie on a grid line."""

    id: int
    start: tuple[float, float]
    end: tuple[float, float]
    kind: WallKind = WallKind.WALL
    open: bool = False  # How a door stands when an encounter begins.


class BattleMap(Record, kw_only=True):
    width: int = 24
    height: int = 16
    patches: tuple[Patch, ...] = ()
    walls: tuple[Wall, ...] = ()
    floors: tuple[FloorArea, ...] = ()
    ambient: Light = Light.BRIGHT
    lights: tuple[LightSource, ...] = ()
    picture_id: Id | None = None
    pixels_per_square: float = 70.0
    picture_origin: tuple[float, float] = (0.0, 0.0)  # The pixel at the map's north-west corner.

    @property
    def has_rock(self) -> bool:
        """Whether the squares without a floor are rock. A picture covers both floors and rock."""
        return bool(self.floors) and self.picture_id is None
