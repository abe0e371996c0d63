"""Anything that can take a turn (Document 9). Nothing derived is stored here."""

from dataclasses import field, replace
from enum import StrEnum

from tdgs_desktop.rules.core.records import (
    AbilityId,
    ClassId,
    ConditionId,
    Frozen,
    Id,
    ItemId,
    RaceId,
    Record,
)
from tdgs_desktop.rules.core.stats import Size, Stat, average_stats
from tdgs_desktop.rules.core.time import Cooldown, Duration
from tdgs_desktop.rules.model.effects import GrantAbility, SimpleEffect
from tdgs_desktop.rules.model.entries import Item, Magic, Prerequisite


class Roster(StrEnum):
    CHARACTER = "character"  # One record, the same in every encounter.
    BESTIARY = "creature"  # A pattern, copied for each combatant.
    COPY = "copy"  # Such a copy. It belongs to its encounter.


class Source(StrEnum):
    CLASS = "Class"
    RACE = "Race"
    ITEM = "Item"
    EFFECT = "Effect"
    TRAINING = "Training"
    DISCOVERY = "Discovery"


class Cause(Frozen):
    """The action that lent an ability or summoned a creature, for telling sources apart and dispelling."""

    name: str
    source_id: Id  # An entity, which may be gone.
    source_stat: int = 10
    magic: Magic | None = None


class Learned(Frozen):
    """An ability held in the entity's own right. What its race, classes and gear grant is derived."""

    ability_id: AbilityId
    level: int = 1
    source: Source = Source.TRAINING
    waived: tuple[Prerequisite, ...] = ()
    duration: Duration | None = None  # For one lent by an effect.
    concentration_id: Id | None = None
    fresh: bool = False  # Lent during the bearer's own turn, which does not count against it.
    cause: Cause | None = None


class ClassLevel(Frozen):
    class_id: ClassId
    level: int = 1
    passed_over: tuple[Id, ...] = ()  # Skills of its level 1 that were already known, and so not raised.


class Possession(Frozen):
    id: Id
    item_id: ItemId | None = None  # None: a free-text item, with the name and weight below.
    name: str = ""
    weight: float = 0.0
    quantity: int = 1
    equipped: bool = False
    container_id: Id | None = None  # The possession that it is packed in.
    note: str = ""
    grants: tuple[GrantAbility, ...] = ()  # What this one alone grants while equipped, beyond its kind.
    identified: bool = False  # It matters only to an item that has a plain name.

    def unidentified(self, item: Item) -> bool:
        return bool(item.plain_name) and not self.identified

    def as_known(self, item: Item) -> Item:
        """Its kind as the players know it. One that is unidentified works as ever, under its plain name."""
        return replace(item, name=item.plain_name, description="") if self.unidentified(item) else item


class ActiveCondition(Frozen):
    id: Id
    condition_id: ConditionId
    duration: Duration = field(default_factory=Duration)
    stacks: int = 1
    strength: int | None = None
    source_id: Id | None = None  # The entity that caused it, which may be gone.
    source_stat: int = 10  # What an escape or a dispel is rolled against.
    cause: str = ""  # The action's name, which tells one poison from another.
    magical: bool = False
    concentration_id: Id | None = None
    fresh: bool = False
    magic: Magic | None = None  # Format 1 did not say, so either Dispel ends its spells.


class Concentration(Frozen):
    id: Id
    name: str
    kept: bool = True  # Paid for on this turn.
    sustains: bool = False  # It has kept something up, so it ends when nothing is left.


class ZoneStay(Frozen):
    """A zone or aura that an entity stands in, with what that gives it."""

    name: str
    source_id: Id
    level: int
    effects: tuple[SimpleEffect, ...]


class Surroundings(Frozen):
    """What a fight means for an entity's sheet. It is kept on the entity, so every roll counts it."""

    zones: tuple[ZoneStay, ...] = ()
    facts: dict[str, bool] = field(default_factory=dict)  # The answers to requirements that need the fight.


class Prompt(Frozen):
    """A trigger that asks first, and is waiting for its answer."""

    key: str
    name: str
    other_id: Id | None = None  # The entity that set it off.
    damage: int = 0
    questions: tuple[str, ...] = ()  # Requirements that only the GM can judge. Yes says that they hold.
    tags: tuple[str, ...] = ()  # Of the action that set it off.


class XpEntry(Frozen):
    """A line of the ledger: an award, or a purchase when negative."""

    id: Id
    amount: int
    reason: str = ""


class FormerShape(Frozen):
    """What a transformation replaced, so that it can be reversed."""

    race_id: RaceId | None = None
    size: Size | None = None
    equipped: tuple[Id, ...] = ()
    learned: tuple[Learned, ...] = ()  # Those whose source was Race.
    shifted: dict[Stat, int] = field(default_factory=dict)  # How far stats were moved to fit the new race.


class Build(Record, kw_only=True):
    """What an entity is and owns. Rest does not change it."""

    roster: Roster = Roster.CHARACTER
    type: str = "Player"  # A label. Only "Player" means anything: see `is_player`.
    player: str = ""
    race_id: RaceId | None = None
    size: Size | None = None  # None: the race's, or Medium.
    former: FormerShape | None = None
    stats: dict[Stat, int] = field(default_factory=average_stats)  # Without class bonuses.
    classes: tuple[ClassLevel, ...] = ()
    learned: tuple[Learned, ...] = ()
    confirmed: tuple[str, ...] = ()  # Narrative prerequisites that the GM says are met.
    possessions: tuple[Possession, ...] = ()
    lost_slots: dict[str, int] = field(default_factory=dict)  # A severed hand, until it is restored.
    purse: int = 0
    tags: tuple[str, ...] = ()
    ledger: tuple[XpEntry, ...] = ()


class Vitals(Frozen, kw_only=True):
    """What wounds, spells and time change. A fresh entity has these defaults, and full HP."""

    hp: int = 50
    knocked_out: bool = False
    conditions: tuple[ActiveCondition, ...] = ()
    concentrations: tuple[Concentration, ...] = ()
    spent: dict[Id, int] = field(default_factory=dict)  # Uses gone, by ability, and charges, by possession.
    drained: dict[Id, int] = field(default_factory=dict)  # Damage in each ablative pool, by its key.
    wear: int = 0  # Points of deflection lost this scene.
    last_stand: int | None = None  # Turns left on its feet; None until used this scene.
    short_rests: int = 0  # Since the last scene.
    surroundings: Surroundings | None = None
    prompts: tuple[Prompt, ...] = ()
    fired: dict[str, Cooldown] = field(default_factory=dict)  # Triggers that are cooling down, by key.


class Entity(Vitals, Build, kw_only=True):
    """A character, a bestiary creature, or a copy of one in an encounter."""

    streak: int = 0  # Natural 20s in a row, or natural 1s when negative.
    portrait_id: Id | None = None
    emblem: str = ""  # A key of resources/emblems.toml. Empty: its class's or race's.
    colour: str = ""  # A key of `looks.COLOURS`. Empty: one is given.
    goal_id: AbilityId | None = None  # The ability that its player is working towards.
    story: str = ""
    notes: str = ""
    absent: bool = False
    archived: bool = False
    exchanged: str = ""  # The version last imported, as JSON, so the next file can tell which side changed.
    encounter_id: Id | None = None  # The owner of a copy.
    pattern_id: Id | None = None  # What a copy was made from, which may be gone.

    @property
    def is_player(self) -> bool:
        return self.type.casefold() == "player"

    @property
    def dead(self) -> bool:
        return self.hp <= 0

    @property
    def down(self) -> bool:
        return self.hp <= 0 or self.knocked_out

    @property
    def xp(self) -> int:
        return sum(entry.amount for entry in self.ledger)


# The fields that leave the lineup as it was, unless the entity dies or its sheet asks about its HP.
TALLIES = frozenset({"hp", "spent", "drained", "wear", "last_stand", "fired", "streak"})
GATED = (Source.TRAINING, Source.DISCOVERY)  # Every other source bypasses prerequisites.
