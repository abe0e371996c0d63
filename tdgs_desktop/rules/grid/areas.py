"""Areas of effect and their notation (Document 16)."""

import re
from enum import StrEnum
from functools import lru_cache

from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Direction, Square

MAX_EXTENT = 100


class Shape(StrEnum):
    CIRCLE = "Cir"
    CONE = "Con"
    LINE = "Lin"
    RECTANGLE = "Rec"


class Area(Frozen):
    shape: Shape
    length: int
    width: int = 1
    direction: Direction | None = None
    height: int | None = None

    @property
    def notation(self) -> str:
        """The text that `parse_area` reads as this area."""
        size = f"{self.width}x{self.length}" if self.shape is Shape.RECTANGLE else self.length
        width = f"w{self.width}" * (self.shape is Shape.LINE and self.width > 1)
        return f"{self.shape}{size}{self.direction or ''}{width}{f'h{self.height}' * bool(self.height)}"

    @property
    def projected(self) -> bool:
        """Whether it is a cone or a line, which spread from a source that they do not include."""
        return self.shape in (Shape.CONE, Shape.LINE)

    @property
    def tall(self) -> int:
        """Its height in squares: the one given, or else its primary dimension."""
        return self.height or max(1, self.length, self.width if self.shape is Shape.RECTANGLE else 0)

    def levels(self, elevation: int) -> tuple[int, int]:
        """The lowest and highest that it reaches. It is centred, and a spare level goes up."""
        return elevation - (self.tall - 1) // 2, elevation + self.tall // 2

    def offsets(self, direction: Direction | None = None) -> frozenset[Square]:
        return _offsets(self, direction or self.direction or Direction.N)

    def around(self, origin: Square, direction: Direction | None = None) -> frozenset[Square]:
        return frozenset((origin[0] + x, origin[1] + y) for x, y in self.offsets(direction))


@lru_cache(maxsize=64)
def _offsets(area: Area, direction: Direction) -> frozenset[Square]:
    length, width = area.length, area.width
    if area.shape is Shape.CIRCLE:
        return frozenset((x, y) for x in range(-length, length + 1) for y in range(-length, length + 1))
    if area.shape is Shape.RECTANGLE:
        return frozenset((x, -y) for x in range(width) for y in range(length))
    # Drawn for N or NE as (right, forward), then turned clockwise by quarters.
    turns, diagonal = divmod(list(Direction).index(direction), 2)
    steps = range(1, length + 1)
    if area.shape is Shape.CONE:
        drawn = [(x, y) for y in steps for x in (range(1, y + 1) if diagonal else range(1 - y, y))]
    else:
        lanes = range(-((width - 1) // 2), width // 2 + 1)
        drawn = [(i + min(k, 0), i - max(k, 0)) if diagonal else (k, i) for i in steps for k in lanes]
    for _ in range(turns):
        drawn = [(y, -x) for x, y in drawn]
    return frozenset((x, -y) for x, y in drawn)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0

    def take(self, pattern: str) -> str | None:
        found = re.compile(rf"\s*({pattern})\s*", re.IGNORECASE).match(self.text, self.position)
        if found:
            self.position = found.end()
        return found[1] if found else None

    def error(self, cause: str) -> Refusal:
        return Refusal(f"At character {self.position + 1}: {cause}.")

    def number(self, what: str, lowest: int = 1) -> int:
        start, digits = self.position, self.take("[0-9]+")
        if digits is None:
            raise self.error(f"the {what} is missing")
        if len(digits) > 9 or not lowest <= int(digits) <= MAX_EXTENT:
            self.position = start
            raise self.error(f"the {what} must be {lowest} to {MAX_EXTENT}")
        return int(digits)


@lru_cache(maxsize=256)
def parse_area(notation: str) -> Area:
    """Read `Cir2`, `Con3NE`, `Lin4Nw2` or `Rec3x4`. A cone or line may leave its direction for later."""
    reader = _Reader(notation)
    code = reader.take("|".join(Shape))
    if code is None:
        raise reader.error("an area starts with Cir, Con, Lin or Rec, as in Cir2")
    shape, width, direction = Shape(code.title()), 1, None
    if shape is Shape.RECTANGLE:
        width = reader.number("width")
        if not reader.take("[x×]"):
            raise reader.error("a rectangle needs width x length, as in Rec3x4")
    length = reader.number("radius", 0) if shape is Shape.CIRCLE else reader.number("length")
    if shape in (Shape.CONE, Shape.LINE):
        # A "w" before a digit is the width, so Lin4Nw2 points north, not north-west.
        word = reader.take(r"[NS](?:E|W(?![0-9]))?|E|W(?![0-9])")
        direction = Direction(word.upper()) if word else None
    if shape is Shape.LINE and reader.take("w"):
        width = reader.number("width")
    height = reader.number("height") if reader.take("h") else None
    if reader.position < len(notation):
        raise reader.error(f"“{notation[reader.position :][:20]}” does not belong in this area")
    return Area(shape, length, width, direction, height)


def area_squares(notation: str) -> set[Square]:
    """The (east, south) offsets of an area from its origin. N is up the map."""
    if not isinstance(notation, str):
        raise Refusal(f"An area is text such as 'Cir2', not {notation!r}.")
    area = parse_area(notation)
    if area.projected and area.direction is None:
        raise Refusal(f"{notation} needs a direction: one of {', '.join(Direction)}.")
    return set(area.offsets())
