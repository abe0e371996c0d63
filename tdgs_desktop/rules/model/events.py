"""What an action reports. Events become the log."""

from dataclasses import dataclass, field
from enum import StrEnum

from tdgs_desktop.rules.core.records import Frozen, Id


class Topic(StrEnum):
    ACTION = "Deeds"
    HARM = "Damage and healing"
    CONDITION = "Conditions"
    TURN = "Turns"
    MOVE = "Movement"
    ROLL = "Rolls"
    NOTE = "Ability text"
    GM = "GM rulings"


@dataclass(frozen=True)
class ReversibleChange:
    """What an event did to one entity, kept so that it can be taken back later."""

    entity_id: Id
    hp: int = 0
    drained: tuple[tuple[Id, int], ...] = ()
    wear: int = 0
    condition_id: Id | None = None  # The active condition that it added, or added stacks to.
    stacks: int = 0


class Event(Frozen):
    """Something that happened. Its subclasses hold the ids and figures."""

    encounter_id: Id | None = field(default=None, kw_only=True)
    round: int = field(default=0, kw_only=True)
    secret: bool = field(default=False, kw_only=True)


class TextEvent(Event):
    """A line of the log that format 1 stored, as words."""

    text: str
    details: tuple[str, ...] = ()
    topic: Topic = Topic.ACTION
    involves: tuple[Id, ...] = ()  # Entities.
    marks: tuple[ReversibleChange, ...] = ()


# By the word that is stored with each.
EVENT_TYPES: dict[str, type[Event]] = {"text": TextEvent}


@dataclass(frozen=True)
class LogLine:
    id: int
    event: Event


def changes_of(event: Event) -> tuple[ReversibleChange, ...]:
    """What taking this event back would reverse."""
    return event.marks if isinstance(event, TextEvent) else ()
