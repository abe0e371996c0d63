"""An encounter and its combatants, as stored. A fight can be resumed from these at any moment."""

from dataclasses import field
from enum import StrEnum
from typing import Literal

from tdgs_desktop.rules.core.records import Frozen, Id, Record
from tdgs_desktop.rules.core.squares import Run, Square
from tdgs_desktop.rules.core.time import Pool, Structure
from tdgs_desktop.rules.model.declaration import Declaration, TurnChoice
from tdgs_desktop.rules.model.entity import Cause, Entity
from tdgs_desktop.rules.model.markers import Bomb, DroppedLight, Pin, Trace
from tdgs_desktop.rules.model.parts import LeaveZone
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.model.things import Container, Door, Room, Thing, ThingsInPlay, Trap


class Side(StrEnum):
    PARTY = "Party"
    FOES = "Foes"
    RIVALS = "Rivals"
    NEUTRAL = "Neutral"

    def hostile_to(self, other: "Side") -> bool:
        return self is not other and self is not _NEUTRAL and other is not _NEUTRAL


_NEUTRAL = Side.NEUTRAL


class Phase(StrEnum):
    PREPARING = "Preparing"
    INSTANT = "Instant phase"
    ACTION = "Action phase"
    EXPLORING = "Ended"  # Play between fights.


_RUNNING = (Phase.INSTANT, Phase.ACTION)


class StartingState(Frozen):
    """How a combatant stood when play began, for Reset."""

    side: Side
    square: Square | None
    hidden: bool
    copy: Entity | None = None  # Never a character: Reset leaves those alone.
    height: int = 0
    surprised: bool | None = None  # None: as it is now.


class Wave(Frozen):
    """When a group joins a fight by itself."""

    round: int = 3
    with_group: str = ""  # The group whose fight it joins. Empty: any fight.


class Summoning(Frozen):
    """What keeps a summoned creature in the fight."""

    by_id: Id  # A combatant.
    cause: Cause
    last_round: int | None = None  # None: the scene.
    concentration_id: Id | None = None


class PlacedZone(Frozen):
    """A zone that an action has left. Its payload is what it does to those who enter."""

    id: Id
    payload: Payload
    rules: LeaveZone
    side: Side  # Its maker's.
    squares: tuple[Square, ...]  # Empty off the map.
    levels: tuple[int, int]  # The lowest and highest that it reaches.
    last_round: int | None  # It ends as its maker's turn starts in this round. None: with the scene.


class Readied(Frozen):
    action_key: str
    trigger: str = ""


class TurnState(Frozen, kw_only=True):
    """What a combatant has spent and set up lately. The end of a fight clears it."""

    used: dict[Pool, int] = field(default_factory=dict)  # Since the pools last refilled.
    squares_left: int = 0  # Squares paid for and not yet moved.
    turn_started: bool = False  # Its turn has started this round, though it may have been put off.
    deferred: bool = False
    disengaged: bool = False
    struggled: bool = False  # Has had this turn's free try at an entrapment.
    hit_by_hazard: bool = False  # A hazard has hit it this turn.
    helped_by: Id | None = None
    readied: Readied | None = None
    instant_rounds: dict[Id, int] = field(default_factory=dict)  # The round of each Instant's last use.
    hiding: bool = False
    seen_by: tuple[Id, ...] = ()  # Enemies from whom it has not managed to hide.
    hid_at: Square | None = None


class CombatState(TurnState, kw_only=True):
    """All that a fight gives a combatant. Reset clears it."""

    starting_state: StartingState | None = None
    initiative: int | None = None
    apart: bool = False  # It rolled apart from its group this round.
    tie_breaks: tuple[int, ...] = ()  # The d2s that have broken its ties.
    progress: dict[str, int] = field(default_factory=dict)  # Actions put into an action that takes several.
    recent: tuple[str, ...] = ()  # Action keys, latest first.
    first_rolls: dict[Id, int] = field(
        default_factory=dict
    )  # The advantage of its first roll against each foe.


class Combatant(CombatState, Record, kw_only=True):
    """An entity's place in one encounter. The name to show is the entity's, which can change."""

    name: str = ""
    encounter_id: Id
    entity_id: Id
    side: Side = Side.FOES
    square: Square | None = None  # Its north-west square; None when off the map.
    height: int = 0  # Of a flyer, in squares above the ground beneath it.
    hidden: bool = False  # From the players.
    surprised: bool = False
    ambusher: bool = False  # May defer, though not a player character.
    offer_reactions: bool = True  # Is offered its Interrupts, defences and Instants.
    group: Id | None = None  # Those with the same group share a place in the order, and a turn.
    summoned: Summoning | None = None
    group_name: str = ""  # The named group that it joins a fight with. Empty: it is in every fight.
    waiting: bool = False  # It is no part of the present fight, or between fights of the next.

    @property
    def place_id(self) -> Id:
        """The same for all who now share a place in the order."""
        return self.group if self.group and not self.apart else self.id

    @property
    def was_foe(self) -> bool:
        """Whether it is against the party, or began so and has yielded."""
        yielded = self.side is Side.NEUTRAL and self.starting_state
        return (yielded or self).side.hostile_to(Side.PARTY)


class PendingAction(Frozen):
    """An action, or a stretch of a move, that is declared and paid for but may still be answered."""

    label: str
    declarations: tuple[Declaration, ...] = ()
    paid: dict[Id, Pool] = field(default_factory=dict)  # By actor, to give back to any who are not needed.
    answers: Id | None = None  # As an Interrupt: the actor, in the one beneath, whom it answers.
    mover_id: Id | None = None
    squares: tuple[Square, ...] = ()
    height: int | None = None  # Of a move straight up or down: where it ends.
    threats: tuple[Id, ...] = ()  # Whose reach the first of those squares leaves.
    answered: tuple[tuple[Id, Id], ...] = ()  # Who has answered whom.
    negated: tuple[Id, ...] = ()  # Actors whose action has been stopped.
    declined: bool = False
    overruled: tuple[str, ...] = ()  # Of a move: the restrictions that the GM set aside for it, by key.


class RoundState(Frozen, kw_only=True):
    """What is under way in an encounter. The end of a fight clears it."""

    active: tuple[Id, ...] = ()  # Whose turn it is: one combatant, or a group.
    acted: tuple[Id, ...] = ()  # Whose turn is over this round.
    instants: tuple[Declaration, ...] = ()
    instants_closed: bool = False
    pending: tuple[PendingAction, ...] = ()  # The last one resolves first.
    planned: tuple[TurnChoice, ...] = ()  # The rest of a suggested turn, while an answer is awaited.
    bombs: tuple[Bomb, ...] = ()
    trace: Trace | None = None
    picked: dict[str, bool] = field(default_factory=dict)  # The GM's word on whether each group fights.
    zones: tuple[PlacedZone, ...] = ()
    inside: dict[str, tuple[Id, ...]] = field(default_factory=dict)  # Off the map: who is in each zone.
    struck: tuple[tuple[str, Id], ...] = ()  # Whom each zone has struck this turn, by its name.


class FightProgress(RoundState, ThingsInPlay, kw_only=True):
    """How far a fight has got. Reset clears it."""

    phase: Phase = Phase.PREPARING
    round: int = 0
    order: tuple[Id, ...] = ()
    fixed_order: tuple[Id, ...] = ()  # The GM's own, in place of sorting each round.
    departed: tuple[Id, ...] = ()  # Those who left after it began, kept for XP and Reset.
    dropped_lights: tuple[DroppedLight, ...] = ()
    unseen_doors: tuple[int, ...] = ()  # Walls that stand the other way from how the party last saw them.
    starting_doors: tuple[int, ...] = ()
    starting_revealed: tuple[Run, ...] = ()


class Encounter(FightProgress, Record, kw_only=True):
    """A place, those who are in it, and their fight."""

    structure: Structure = Structure.TDGS
    map_id: Id | None = None
    notes: str = ""
    rehearsal: bool = False  # Its characters are throwaway copies.
    auto_end_turn: bool = False  # A turn ends by itself once its main action is spent.
    members: tuple[Id, ...] = ()  # Combatants, as added.
    waves: dict[str, Wave] = field(default_factory=dict)  # By group.

    corrected: tuple[int, ...] = ()  # Log lines that have been taken back or corrected.

    toggled_doors: tuple[int, ...] = ()  # Walls that stand the other way from how the map has them.
    fog: bool = False
    party_sight: bool = False  # The fog lifts wherever the party can see.
    revealed: tuple[Run, ...] = ()
    pins: tuple[Pin, ...] = ()
    rooms: tuple[Room, ...] = ()
    doors: tuple[Door, ...] = ()
    traps: tuple[Trap, ...] = ()
    containers: tuple[Container, ...] = ()

    @property
    def things(self) -> tuple[Thing, ...]:
        return (*self.doors, *self.traps, *self.containers, *self.rooms)

    def shows(self, pin: Pin) -> bool:
        """Whether the players are shown a pin."""
        return pin.shown != (pin.id in self.toggled_pins)

    @property
    def running(self) -> bool:
        return self.phase in _RUNNING

    @property
    def current(self) -> Id | None:
        return self.active[0] if self.active else None


# The fields of an encounter or a combatant that change with every turn, and leave its lineup as it was.
BOOKKEEPING = frozenset({
    "round", "order", "active", "acted", "instants", "instants_closed", "pending", "trace", "struck",
    "used", "squares_left", "turn_started", "deferred", "disengaged", "struggled", "hit_by_hazard", "readied",
    "instant_rounds", "initiative", "tie_breaks", "recent", "first_rolls",
})  # fmt: skip
Flag = Literal["hidden", "hiding", "surprised", "offer_reactions", "ambusher"]
