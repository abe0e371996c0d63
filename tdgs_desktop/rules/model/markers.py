"""What an encounter leaves lying on its map."""

from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.squares import Direction, Square
from tdgs_desktop.rules.model.entity import Possession
from tdgs_desktop.rules.model.payload import Payload


class Pin(Frozen):
    """An area left on the map as a reminder."""

    id: Id
    label: str
    squares: tuple[Square, ...]
    shown: bool = True  # To the players, as every pin of format 1 was. A new one is the GM's alone.


class Bomb(Frozen):
    """A timed explosive. It carries its whole payload, because its thrower may have left."""

    id: Id
    payload: Payload
    square: Square | None
    goes_off: int  # At the end of this round.
    direction: Direction | None = None  # Of a cone or a line.
    spared: tuple[Id, ...] = ()  # Combatants that its smart targeting leaves out.
    # Off the map it has no square, and even with no fuse it waits for the GM to say whom it caught.
    near: tuple[Id, ...] = ()
    where: str = ""


class DroppedLight(Frozen):
    """An item that lies burning where it was dropped."""

    name: str
    square: Square
    bright: int
    dim: int
    possession: Possession


class Trace(Frozen):
    """How the last throw or shot went, for the map to draw."""

    label: str
    line: tuple[Square, ...] = ()  # From where it was aimed to where it came to rest.
    area: tuple[Square, ...] = ()
    path: tuple[Square, ...] = ()
    shares: tuple[tuple[Id, int], ...] = ()  # The damage that each combatant took from a splash.
    pool: int = 0  # Only in format 1, whose shares are of this pool, before armour.
    involves: tuple[Id, ...] = ()  # Combatants, so that a hidden one's action stays off the player screen.
