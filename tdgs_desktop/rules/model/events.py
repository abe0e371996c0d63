"""What a command reports, as ids and figures. Events are the log, and `views/log.py` words them."""

from dataclasses import field
from enum import StrEnum
from typing import Literal

from tdgs_desktop.rules.core.dice import Expression
from tdgs_desktop.rules.core.records import Frozen, Id, Ref
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.squares import Direction, Square
from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.damage import Amounts, DamageResult, DamageRoll
from tdgs_desktop.rules.model.encounter import Flag, PlacedZone, Side
from tdgs_desktop.rules.model.entity import ActiveCondition, Concentration, Learned
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.outcomes import Forcing
from tdgs_desktop.rules.model.payload import Payload


class Topic(StrEnum):
    ACTION = "Actions"
    HARM = "Damage and healing"
    CONDITION = "Conditions"
    TURN = "Turns"
    MOVE = "Movement"
    ROLL = "Rolls"
    NOTE = "Ability text"
    GM = "GM rulings"


class ReversibleChange(Frozen):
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
    unseen: tuple[Id, ...] = field(default=(), kw_only=True)  # Entities in it that the players did not see.


class TextEvent(Event):
    """A line of the log that format 1 stored, as words."""

    text: str
    details: tuple[str, ...] = ()
    topic: Topic = Topic.ACTION
    involves: tuple[Id, ...] = ()  # Entities.
    marks: tuple[ReversibleChange, ...] = ()


class SimpleEvent(Event):
    """An event that a kind, a name and a figure or two can tell."""

    kind: EventKind
    who: Ref | None = None
    other: Ref | None = None
    name: str = ""  # Of the action, item, ability or the like.
    number: int = 0
    out_of: int = 0
    note: str = ""  # Words that a user or the library supplied.


class Overruled(Event):
    reasons: tuple[str, ...]


class FlagChanged(Event):
    """The GM has set the side, or a flag such as `hidden`, of some combatants."""

    names: tuple[str, ...]
    flag: Flag | Literal["side"]
    value: bool | Side


class CheckRolled(Event):
    who: Ref
    name: str
    result: CheckResult


class MissedHit(Frozen):
    """What a miss would have delivered, kept in case a forgotten bonus makes it a hit."""

    payload: Payload
    amounts: Amounts  # Empty if the damage was not rolled.
    guard: int = 0


class ActionRolled(Event):
    who: Ref | None  # None: an explosion's own roll.
    name: str
    target: Ref | None
    result: CheckResult
    attack: bool  # It hits or misses, rather than succeeds or fails.
    missed: MissedHit | None = None


class RollCorrected(Event):
    """A forgotten bonus has been added to an earlier roll."""

    roll: CheckRolled | ActionRolled  # With the bonus.
    bonus: int


class HideRolled(Event):
    who: Ref
    result: CheckResult  # Against the keenest observer.
    observers: tuple[tuple[str, int], ...]  # Each one's name, and the face needed to hide from it.


class ContestRolled(Event):
    name: str
    first: Ref
    second: Ref
    results: tuple[CheckResult, CheckResult]
    first_wins: bool
    tie_break: Literal["", "REF", "Luck", "a d2"]


class InitiativeRolled(Event):
    rolls: tuple[tuple[str, Expression, int], ...]  # Each roller's name, dice and total.


class DiceRolled(Event):
    """A roll of the GM's own."""

    dice: Expression
    faces: tuple[int, ...]


class DamageRolled(Event):
    """Damage for someone who has no sheet."""

    who: Ref
    roll: DamageRoll


class DamageTaken(Event):
    who: Ref
    before: int
    after: int
    roll: DamageRoll
    result: DamageResult
    source_id: Id | None  # Not an `Ref`: a hit is public even when its source is not.
    cause: str
    wear: int


class Healed(Event):
    who: Ref
    before: int
    after: int
    cause: str
    percent: int
    whole: int  # What the percent is of: maximum HP, or damage dealt.


class HpSet(Event):
    who: Ref
    before: int
    after: int


class ConditionChanged(Event):
    """A condition has been gained or renewed, or has lost some of its stacks."""

    who: Ref
    name: str
    active: ActiveCondition
    stacks: int  # How many it gained; 0 if it was only renewed.


class ConditionsEnded(Event):
    who: Ref
    names: tuple[str, ...]


class KeptUp(Frozen):
    """Concentrations and all that they kept up, so that they can be restored."""

    concentrations: tuple[Concentration, ...]
    conditions: tuple[tuple[Id, ActiveCondition], ...] = ()  # Each with the entity that bore it.
    loans: tuple[tuple[Id, Learned], ...] = ()
    zones: tuple[PlacedZone, ...] = ()
    summoned: tuple[Id, ...] = ()  # Combatants.


class ConcentrationEnded(Event):
    who: Ref
    names: tuple[str, ...]
    kept_up: KeptUp | None = None  # None outside a fight.


class AbilityLent(Event):
    who: Ref
    name: str
    duration: Duration


class Moved(Event):
    who: Ref
    squares: tuple[Square, ...]
    cost: int


class Forced(Event):
    who: Ref
    how: Forcing
    squares: int
    sizes_larger: int  # Than whoever forces it.


class Scattered(Event):
    """Where a missed throw or a stray shot came down."""

    who: Ref
    name: str  # Empty for a stray shot.
    margin: int
    face: int
    direction: Direction
    squares: int
    stopped_by: Literal["", "a wall", "the edge of the map"] = ""


class RolledOn(Event):
    """A bomb has rolled on from where it landed."""

    who: Ref
    name: str
    dice: str
    rolled: int
    squares: int


class StrayShotHit(Event):
    who: Ref
    margin: int
    face: int
    candidates: tuple[str, ...]


class LootTaken(Event):
    who: Ref
    things: dict[str, int]


class TableRolled(Event):
    name: str
    text: str  # The row, with its dice rolled.
    rolls: tuple[tuple[str, Expression, int], ...]  # What each was for, its dice and its total.
    items: tuple[tuple[Ref, int], ...]
    creatures: tuple[tuple[Ref, int], ...]
    coin: int


Reversible = TextEvent | DamageTaken | Healed | HpSet | ConditionChanged | ConcentrationEnded


class TakenBack(Event):
    event: Reversible


# By the word that is stored with each, which must never change.
EVENT_TYPES: dict[str, type[Event]] = {
    "text": TextEvent, "simple": SimpleEvent, "overruled": Overruled, "flag": FlagChanged,
    "check": CheckRolled, "action": ActionRolled, "hide": HideRolled, "contest": ContestRolled,
    "initiative": InitiativeRolled, "dice": DiceRolled, "damage roll": DamageRolled, "damage": DamageTaken,
    "healing": Healed, "hp": HpSet, "condition": ConditionChanged, "conditions ended": ConditionsEnded,
    "concentration ended": ConcentrationEnded, "lent": AbilityLent, "move": Moved, "forced": Forced,
    "scatter": Scattered, "rolled on": RolledOn, "stray shot": StrayShotHit, "loot": LootTaken,
    "taken back": TakenBack, "table": TableRolled, "corrected": RollCorrected,
}  # fmt: skip


class LogLine(Frozen):
    id: int
    event: Event
    time: int | None = None  # In seconds since 1970. Format 1 kept none.


def involved_in(event: Event) -> tuple[Id, ...]:
    """The entities whom it would give away to the players."""
    if isinstance(event, RollCorrected):
        return involved_in(event.roll)
    if isinstance(event, TextEvent | TakenBack):
        return event.involves if isinstance(event, TextEvent) else involved_in(event.event)
    return tuple(each.id for each in vars(event).values() if type(each) is Ref and each.id != STASH_ID)


def changes_of(event: Event) -> tuple[ReversibleChange, ...]:
    """What taking this event back would reverse."""
    match event:
        case DamageTaken(who, before, after):
            drained = tuple((each.key, each.taken) for each in event.result.drains)
            return (ReversibleChange(who.id, after - before, drained, event.wear),)
        case Healed(who, before, after) | HpSet(who, before, after):
            return (ReversibleChange(who.id, after - before),)
        case ConditionChanged(who, _, active, stacks) if stacks > 0:
            return (ReversibleChange(who.id, condition_id=active.id, stacks=stacks),)
    return event.marks if isinstance(event, TextEvent) else ()
