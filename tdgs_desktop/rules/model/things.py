"""What the GM prepares on an encounter's map: rooms, locked and secret doors, traps, containers and pins.

Play never changes these. What happens to one in play is a `ThingState` that the encounter keeps beside it.
"""

from dataclasses import field
from typing import ClassVar

from tdgs_desktop.rules.core.records import AbilityId, Frozen, Id, ItemId
from tdgs_desktop.rules.core.squares import Run, Square
from tdgs_desktop.rules.core.words import name_and_number
from tdgs_desktop.rules.model.entity import Possession


class ThingState(Frozen):
    hidden: bool = False  # The party has not found it.
    locked: bool = False
    disarmed: bool = False
    sprung: bool = False


class Thing(Frozen, kw_only=True):
    kept_in: ClassVar[str]  # The encounter's field that lists its kind.
    id: Id
    name: str
    notes: str = ""  # Markdown, for the GM alone.
    links: dict[str, Id] = field(default_factory=dict)  # What each name in its notes meant when written.
    at_first: ThingState = field(default_factory=ThingState)


class Room(Thing, kw_only=True):
    kept_in = "rooms"
    name: str = "Room"
    area: tuple[Run, ...]
    read_aloud: str = ""


class Findable(Thing, kw_only=True):
    search: int = 10  # The difficulty of finding it while it is hidden.
    noun: ClassVar[str]

    @property
    def public_name(self) -> str:
        """Its name for the log. `Trap 3` would tell the players of two more."""
        return name_and_number(self.name)[0]

    @property
    def in_a_sentence(self) -> str:
        """What it is, and its name if the GM has given it one."""
        name = self.public_name
        return self.noun if name in (Door.name, Trap.name) else f"{self.noun}: {name}"


class Lockable(Findable, kw_only=True):
    pick_lock: int = 10
    key_id: ItemId | None = None


class Door(Lockable, kw_only=True):
    """A lock on a door of the map, or its secrecy. A plain door needs none of these."""

    kept_in = "doors"
    noun = "a secret door"
    name: str = "Door"
    wall_ids: tuple[int, ...]  # All on one opening.


class Trap(Findable, kw_only=True):
    """It uses an ability or an item on whoever steps on it. With neither, it is a plain attack."""

    kept_in = "traps"
    noun = "a trap"
    name: str = "Trap"
    at_first: ThingState = field(default_factory=lambda: ThingState(hidden=True))
    squares: tuple[Square, ...]
    disable: int = 10
    ability_id: AbilityId | None = None
    item_id: ItemId | None = None
    stat: int = 10


class Container(Lockable, kw_only=True):
    kept_in = "containers"
    noun = "something hidden"
    name: str = "Chest"
    square: Square
    contents: tuple[Possession, ...] = ()
    coin: int = 0


class ThingsInPlay(Frozen, kw_only=True):
    """What play has done to the things on a map. Reset clears it."""

    states: dict[Id, ThingState] = field(default_factory=dict)  # Of those that play has changed.
    taken: dict[Id, int] = field(default_factory=dict)  # By possession; coin by container. Negative: added.
    added_in_play: tuple[Id, ...] = ()  # Traps, containers, their contents, and pins.
    toggled_pins: tuple[Id, ...] = ()  # Shown though prepared for the GM alone, or the other way.

    def state_of(self, thing: Thing) -> ThingState:
        return self.states.get(thing.id, thing.at_first)
