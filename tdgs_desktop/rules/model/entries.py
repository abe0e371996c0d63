"""The kinds of library entry (Documents 7, 8, 10, 11 and 15), and roll tables."""

from dataclasses import field, replace
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import (
    AbilityId,
    ByKind,
    ClassId,
    CreatureId,
    Frozen,
    ItemId,
    RaceId,
    Record,
    RollTableId,
)
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.core.time import Cooldown, Duration, Timing
from tdgs_desktop.rules.model.effects import Entrapment
from tdgs_desktop.rules.model.parts import Effect
from tdgs_desktop.rules.model.use import Use


class Origin(StrEnum):
    """Where an entry's figures come from."""

    CAMPAIGN = "This campaign"
    RULEBOOK = "Rulebook"
    OURS = "TDGS Desktop"


class Entry(Record, kw_only=True):
    noun: ClassVar[str]
    description: str = ""
    origin: Origin = Origin.CAMPAIGN
    tags: tuple[str, ...] = ()  # Whoever has a race, a trait or a condition has its tags.


class SkillRequired(Frozen):
    ability_id: AbilityId = ""
    level: int = 1
    kind: Literal["skill"] = "skill"


class StatRequired(Frozen):
    stat: Stat = Stat.STR
    value: int = 10
    kind: Literal["stat"] = "stat"


class TierRequired(Frozen):
    """A skill of at least this tier in the same line."""

    tier: int = 1
    kind: Literal["tier"] = "tier"


class SpellRequired(Frozen):
    ability_id: AbilityId = ""
    any_tier: bool = False  # Any spell of its line will do.
    kind: Literal["spell"] = "spell"


class TraitRequired(Frozen):
    ability_id: AbilityId = ""
    kind: Literal["trait"] = "trait"


class RaceRequired(Frozen):
    race_id: RaceId = ""
    kind: Literal["race"] = "race"


class ClassRequired(Frozen):
    class_id: ClassId = ""
    level: int = 1
    kind: Literal["class"] = "class"


class Narrative(Frozen):
    text: str = ""
    kind: Literal["narrative"] = "narrative"


AbilityRequired = SkillRequired | SpellRequired | TraitRequired
Prerequisite = Annotated[
    AbilityRequired | StatRequired | TierRequired | RaceRequired | ClassRequired | Narrative, ByKind()
]


class AbilityType(StrEnum):
    SKILL = "Skill"
    SPELL = "Spell"
    TRAIT = "Trait"


class Magic(StrEnum):
    ARCANE = "Arcane"
    DIVINE = "Divine"


class TraitSource(StrEnum):
    RACIAL = "Racial"
    TRANSFORMATION = "Transformation"
    ITEM = "Item"
    OTHER = "Other"


class Ability(Entry, kw_only=True):
    noun = "ability"
    type: AbilityType = AbilityType.SKILL
    timing: Timing = Timing.PASSIVE
    cooldown: Cooldown = Cooldown.NONE
    uses: int = 1  # For each cooldown.
    uses_by_level: tuple[int, ...] = ()
    effect_text: str = ""
    tier: int | None = 1  # None for a trait.
    line: str = ""
    unlocks: str = ""
    magic: Magic | None = None
    trait_source: TraitSource | None = None
    removed_when: str = ""
    prerequisites: tuple[Prerequisite, ...] = ()
    effects: tuple[Effect, ...] = ()
    use: Use = field(default_factory=Use)  # Ignored while the timing is Passive.
    base_action: bool = False  # Anyone can use it without learning it, and bonuses can name it.

    @property
    def in_play(self) -> Use | None:
        """Its use, if it has one. A spell that names no action is cast with its own kind of magic."""
        if self.timing is Timing.PASSIVE:
            return None
        if self.magic and self.use.action is None:
            cast = BaseAction.CAST_DIVINE if self.magic is Magic.DIVINE else BaseAction.CAST_ARCANE
            return replace(self.use, action=cast)
        return self.use


class ItemCategory(StrEnum):
    WEAPON = "Weapon"
    ARMOUR = "Armour"
    ACCESSORY = "Accessory"
    ITEM = "Item"


class Item(Entry, kw_only=True):
    """A kind of item. One with slots works while equipped; one without is used straight from the pack."""

    noun = "item"
    category: ItemCategory = ItemCategory.ITEM
    weight: float = 0.0
    value: int = 0
    rarity: str = ""
    slots: dict[str, int] = field(default_factory=dict)
    equip_actions: int = 1  # 0: free.
    consumable: bool = False
    effects: tuple[Effect, ...] = ()
    use: Use | None = None
    charges: int = 0  # How often it can be used. 0: without limit.
    recharge: Cooldown = Cooldown.NONE  # When all its charges come back. None: never.
    cursed: bool = False  # Once equipped, it stays on.
    plain_name: str = ""  # What it is called until it is identified. Empty: it is known at sight.

    @property
    def all_tags(self) -> tuple[str, ...]:
        return (*self.tags, self.category)


def humanoid_slots() -> dict[str, int]:
    return {
        "Head": 1, "Face": 1, "Ears": 2, "Neck": 1, "Torso": 1, "Back": 1,
        "Arm": 2, "Hand": 2, "Finger": 10, "Waist": 1, "Leg": 2, "Foot": 2,
    }  # fmt: skip


def human_ranges() -> dict[Stat, tuple[int, int]]:
    return dict.fromkeys(Stat, (6, 14)) | {Stat.MOV: (8, 12), Stat.LUK: (-3, 3)}


class Race(Entry, kw_only=True):
    noun = "race"
    emblem: str = ""  # A key of resources/emblems.toml.
    size: Size = Size.MEDIUM
    ranges: dict[Stat, tuple[int, int]] = field(default_factory=human_ranges)
    slots: dict[str, int] = field(default_factory=humanoid_slots)
    traits: tuple[AbilityId, ...] = ()


class LevelGain(Frozen):
    """One row of a class table. A skill listed here gains a level; a spell or trait is learned."""

    level: int = 1
    abilities: tuple[AbilityId, ...] = ()
    stats: dict[Stat, int] = field(default_factory=dict)
    unlocks_tier: int | None = None


class CharacterClass(Entry, kw_only=True):
    noun = "class"
    emblem: str = ""
    primary_stats: tuple[Stat, ...] = ()
    minimums: dict[Stat, int] = field(default_factory=dict)
    table: tuple[LevelGain, ...] = ()


class ConditionRole(StrEnum):
    """The condition that a base action causes, so that no rule needs to know its name."""

    PRONE = "Shove"
    GRAPPLED = "Grapple"
    FRIGHTENED = "Intimidate"


class Ending(StrEnum):
    DAMAGE = "Taking damage"
    SOURCE_DAMAGE = "Damage from the source"
    SOURCE_FALLS = "The source falls"  # Or leaves.
    LETTING_GO = "The source letting go"  # Or being out of reach, or unable to act. True of any grapple.
    ATTACKING = "Attacking"
    ROLLING = "The next roll"
    ACTION = "Spending an action"


class Stacking(StrEnum):
    NO = "No"
    YES = "Yes"
    BY_SOURCE = "Damage only, from different sources"


class Condition(Entry, kw_only=True):
    noun = "condition"
    emblem: str = ""
    buff: bool = False
    stacking: Stacking = Stacking.NO
    duration: Duration = field(default_factory=Duration)
    ends_on: tuple[Ending, ...] = ()
    role: ConditionRole | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def is_grip(self) -> bool:
        """Whether it lasts only while its source holds on."""
        return self.role is ConditionRole.GRAPPLED or Ending.LETTING_GO in self.ends_on

    @property
    def escape_stat(self) -> Stat:
        """The stat that is rolled to get free of it."""
        return Stat.WIS if any(isinstance(x, Entrapment) and x.mental for x in self.effects) else Stat.STR


class Find(Frozen):
    """What a row of a roll table gives: items, creatures or rolls on another table, or else coin."""

    amount: str = "1"  # A number or dice.
    times: int = 1  # As in `2d6 × 10`.
    item_id: ItemId | None = None
    creature_id: CreatureId | None = None
    table_id: RollTableId | None = None
    words: str = ""  # The part of the row's text that says so.

    @property
    def record_id(self) -> str | None:
        return self.item_id or self.creature_id or self.table_id


class TableRow(Frozen):
    text: str = ""
    low: int | None = None  # None: the number after the row before.
    high: int | None = None  # None: the same as `low`.
    gives: tuple[Find, ...] = ()


class RollTable(Entry, kw_only=True):
    noun = "roll table"
    heading: str = ""  # What stands above its rows. It may name the dice.
    rows: tuple[TableRow, ...] = ()


ENTRY_TYPES: tuple[type[Entry], ...] = (Ability, Item, Race, CharacterClass, Condition, RollTable)
