"""An encounter and its combatants, as stored. A fight can be resumed from these at any moment."""

from dataclasses import dataclass, field
from enum import StrEnum

from tdgs_desktop.rules.combat.markers import Bomb, Pin, Trace
from tdgs_desktop.rules.grid.squares import Square
from tdgs_desktop.rules.records import Id, Record
from tdgs_desktop.rules.time import Pool, Structure


class Side(StrEnum):
    PARTY = "Party"
    FOES = "Foes"
    RIVALS = "Rivals"
    NEUTRAL = "Neutral"

    def hostile_to(self, other: "Side") -> bool:
        return self is not other and Side.NEUTRAL not in (self, other)


class Phase(StrEnum):
    PREPARING = "Preparing"
    INSTANT = "Instant phase"
    ACTION = "Action phase"
    ENDED = "Ended"


@dataclass(frozen=True, kw_only=True)
class Combatant(Record):
    """An entity's place in one encounter. Its own name is unused: the entity has the name."""

    name: str = ""
    encounter_id: Id
    entity_id: Id
    side: Side = Side.FOES
    square: Square | None = None  # Its north-west square; None when off the map.
    hidden: bool = False  # From the players.
    used: dict[Pool, int] = field(default_factory=dict)  # Since the pools last refilled.


@dataclass(frozen=True, kw_only=True)
class Encounter(Record):
    structure: Structure = Structure.TDGS
    map_id: Id | None = None
    notes: str = ""
    members: tuple[Id, ...] = ()  # Combatants, as added.

    phase: Phase = Phase.PREPARING
    round: int = 0
    order: tuple[Id, ...] = ()
    current: Id | None = None
    acted: tuple[Id, ...] = ()  # Whose turn is over this round.

    toggled_doors: tuple[int, ...] = ()  # Walls that stand the other way from how the map has them.
    fog: bool = False
    revealed: tuple[Square, ...] = ()
    pins: tuple[Pin, ...] = ()
    bombs: tuple[Bomb, ...] = ()
    trace: Trace | None = None

    @property
    def running(self) -> bool:
        return self.phase not in (Phase.PREPARING, Phase.ENDED)
