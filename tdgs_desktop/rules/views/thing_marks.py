"""How the rooms, doors, traps, containers and lights of a map are marked on it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.things import is_armed, walls_of
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.grid.segments import Point, centre
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.things import Container, Door, Thing, Trap


class MarkKind(StrEnum):
    ROOM = "Room"
    LOCK = "Locked door"
    SECRET_DOOR = "Secret door"
    TRAP = "Trap"
    CONTAINER = "Container"
    LIGHT = "Light"


class ThingMark(NamedTuple):
    kind: MarkKind
    at: Point
    squares: tuple[Square, ...] = ()
    name: str = ""
    secret: bool = False  # For the GM alone.
    spent: bool = False  # A trap that is harmless now, or a container that has been taken from.


def marks_of(fight: Fight) -> Iterator[ThingMark]:
    encounter = fight.encounter
    for room in encounter.rooms:
        for y, x, _ in room.area[:1]:
            yield ThingMark(MarkKind.ROOM, centre((x, y)), name=room.name, secret=True)
    for door in encounter.doors:
        state = encounter.state_of(door)
        for wall in walls_of(fight, door)[:1] if state.hidden or state.locked else ():
            middle = (wall.start[0] + wall.end[0]) / 2, (wall.start[1] + wall.end[1]) / 2
            yield ThingMark(MarkKind.SECRET_DOOR if state.hidden else MarkKind.LOCK, middle, secret=True)
    for trap in encounter.traps:
        hidden, spent = encounter.state_of(trap).hidden, not is_armed(encounter, trap)
        yield ThingMark(MarkKind.TRAP, centre(trap.squares[0]), trap.squares, secret=hidden, spent=spent)
    for each in encounter.containers:
        hidden = encounter.state_of(each).hidden
        looted = any(encounter.taken.get(id, 0) > 0 for id in (each.id, *(x.id for x in each.contents)))
        yield ThingMark(MarkKind.CONTAINER, centre(each.square), (each.square,), secret=hidden, spent=looted)
    for light in encounter.dropped_lights:
        yield ThingMark(MarkKind.LIGHT, centre(light.square), (light.square,))
    if fight.board and not fight.board.all_bright:
        yield from (ThingMark(MarkKind.LIGHT, each.at, secret=True) for each in fight.board.map.lights)


def state_text(encounter: Encounter, thing: Thing) -> str:
    """Such as `Secret, locked`."""
    state = encounter.state_of(thing)
    words = [
        ("secret" if isinstance(thing, Door) else "hidden") * state.hidden,
        "locked" * state.locked,
        "disarmed" * state.disarmed,
        "sprung" * state.sprung,
    ]
    usual = "found" if isinstance(thing, Trap) else "unlocked" if isinstance(thing, Container | Door) else ""
    return (", ".join(filter(None, words)) or usual).capitalize()
