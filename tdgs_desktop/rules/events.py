"""What an action reports. Events become the log."""

from dataclasses import dataclass
from enum import StrEnum

from tdgs_desktop.rules.records import Id


class Topic(StrEnum):
    DEED = "Deeds"
    HARM = "Damage and healing"
    CONDITION = "Conditions"
    TURN = "Turns"
    MOVE = "Movement"
    ROLL = "Rolls"
    NOTE = "Ability text"
    GM = "GM rulings"


@dataclass(frozen=True)
class Mark:
    """What an event did to one entity, kept so that it can be taken back later."""

    entity_id: Id
    hp: int = 0
    drained: tuple[tuple[Id, int], ...] = ()
    wear: int = 0
    condition_id: Id | None = None  # The active condition that it added, or added stacks to.
    stacks: int = 0


@dataclass(frozen=True)
class Event:
    """`text` is fit for players unless `secret`. `details` holds the sums and exact HP: the GM's only."""

    text: str
    details: tuple[str, ...] = ()
    topic: Topic = Topic.DEED
    encounter_id: Id | None = None
    round: int = 0
    involves: tuple[Id, ...] = ()  # Entities.
    secret: bool = False
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class LogLine:
    id: int
    event: Event
