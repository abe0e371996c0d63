"""Standing effects: what holds for as long as a creature has an ability, item or condition.

The set is closed. Where an effect has `by_level`, a skill lists eight values there in place of the
flat one. An empty `actions` means every action.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import AbilityId, ByKind, ConditionId
from tdgs_desktop.rules.core.squares import Band
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.model.battle_map import Terrain


@dataclass(frozen=True)
class StatBonus:
    """A bonus to a stat, for both the roll and the damage. With no limit it is universal, and feeds HP."""

    stat: Stat = Stat.STR
    value: int = 0
    by_level: tuple[int, ...] = ()
    actions: tuple[BaseAction, ...] = ()
    band: Band | None = None
    defending: bool = False  # Counts when those actions are aimed at the bearer.
    kind: Literal["stat_bonus"] = "stat_bonus"

    @property
    def universal(self) -> bool:
        return not (self.actions or self.band or self.defending)


@dataclass(frozen=True)
class RollBonus:
    """A bonus to the roll only."""

    value: int = 0
    by_level: tuple[int, ...] = ()
    actions: tuple[BaseAction, ...] = ()
    incoming: bool = False  # Goes to those who roll against the bearer.
    source_only: bool = False  # Of those, only whoever caused the condition.
    against: ConditionId | None = None  # Only when resisting this condition.
    kind: Literal["roll_bonus"] = "roll_bonus"


@dataclass(frozen=True)
class DamageBonus:
    amount: str = "1"
    by_level: tuple[int, ...] = ()
    damage_type: str = ""  # Empty: the type of the attack.
    actions: tuple[BaseAction, ...] = ()
    kind: Literal["damage_bonus"] = "damage_bonus"


@dataclass(frozen=True)
class SetStat:
    stat: Stat = Stat.REF
    value: int = 0
    kind: Literal["set_stat"] = "set_stat"


@dataclass(frozen=True)
class HalveStat:
    stat: Stat = Stat.MOV
    kind: Literal["halve_stat"] = "halve_stat"


@dataclass(frozen=True)
class Helpless:
    """Makes attacks against REF hit on anything but a natural 1."""

    kind: Literal["helpless"] = "helpless"


@dataclass(frozen=True)
class Armour:
    deflection: int = 0  # Percent.
    evasion: int = 0
    pool: int = 0
    recharges: bool = False
    kind: Literal["armour"] = "armour"


@dataclass(frozen=True)
class Resistance:
    damage_type: str = "Fire"
    percent: int = 25
    kind: Literal["resistance"] = "resistance"


@dataclass(frozen=True)
class Vulnerability:
    damage_type: str = "Fire"
    percent: int = 50
    kind: Literal["vulnerability"] = "vulnerability"


@dataclass(frozen=True)
class Immunity:
    damage_type: str = "Fire"
    kind: Literal["immunity"] = "immunity"


@dataclass(frozen=True)
class Absorption:
    damage_type: str = "Fire"
    percent: int = 100
    kind: Literal["absorption"] = "absorption"


@dataclass(frozen=True)
class ConditionImmunity:
    condition_id: ConditionId = ""
    unless_larger: bool = False  # A larger creature can still cause it.
    kind: Literal["condition_immunity"] = "condition_immunity"


@dataclass(frozen=True)
class GrantAbility:
    ability_id: AbilityId = ""
    level: int = 1
    kind: Literal["grant_ability"] = "grant_ability"


@dataclass(frozen=True)
class ExtraAction:
    """More actions in a turn, or fewer when negative. An extra Action is a Combat action under DiceMob."""

    pool: Pool = Pool.ACTION
    count: int = 1
    kind: Literal["extra_action"] = "extra_action"


class Forbidden(StrEnum):
    EVERYTHING = "Any action"
    PHYSICAL = "Physical actions"
    MOVEMENT = "Moving"
    STEP = "The Step"
    SPELLS = "Spells"
    INSTANTS = "Instants"
    INTERRUPTS = "Interrupts"
    FREE = "Free actions"
    HARMING_SOURCE = "Harming the source"
    NEARING_SOURCE = "Moving nearer the source"
    ALL_BUT_SOURCE = "All but attacking or escaping the source"


@dataclass(frozen=True)
class Forbid:
    what: Forbidden = Forbidden.MOVEMENT
    kind: Literal["forbid"] = "forbid"


@dataclass(frozen=True)
class IgnoreTerrain:
    terrain: Terrain = Terrain.DIFFICULT
    kind: Literal["ignore_terrain"] = "ignore_terrain"


class Hindrance(StrEnum):
    COVER = "Partial and half cover"
    RANGE = "The range penalty"
    DARKNESS = "Darkness"
    FALLING = "Falling damage"
    OPPORTUNITY = "Opportunity attacks"
    SWAP_TIME = "The time to switch weapons"


@dataclass(frozen=True)
class Ignore:
    what: Hindrance = Hindrance.COVER
    kind: Literal["ignore"] = "ignore"


@dataclass(frozen=True)
class InitiativeDice:
    count: int = 1
    kind: Literal["initiative_dice"] = "initiative_dice"


@dataclass(frozen=True)
class Impediment:
    """Counts against DiceMob initiative."""

    kind: Literal["impediment"] = "impediment"


@dataclass(frozen=True)
class TierTrade:
    """Lets a lower DiceMob tier pay for a higher one."""

    spend: Pool = Pool.DEFENSIVE
    gain: Pool = Pool.COMBAT
    kind: Literal["tier_trade"] = "tier_trade"


@dataclass(frozen=True)
class Entrapment:
    """Takes one action away for each stack of the condition. A hold takes all but the free ones."""

    hold: bool = False
    mental: bool = False  # Escaped with WIS, not STR.
    kind: Literal["entrapment"] = "entrapment"


@dataclass(frozen=True)
class OngoingDamage:
    """Damage at the start of each round. The strength that a condition was given replaces the amount."""

    amount: int = 2
    damage_type: str = ""
    kind: Literal["ongoing_damage"] = "ongoing_damage"


@dataclass(frozen=True)
class Regeneration:
    percent: int = 5
    kind: Literal["regeneration"] = "regeneration"


@dataclass(frozen=True)
class LastStand:
    """Once a scene, stays up for one more round on reaching the knockout threshold."""

    kind: Literal["last_stand"] = "last_stand"


@dataclass(frozen=True)
class Capacity:
    weight: int = 20
    kind: Literal["capacity"] = "capacity"


@dataclass(frozen=True)
class CreationPoints:
    """Stat points that the player places when the character is made."""

    points: int = 1
    kind: Literal["creation_points"] = "creation_points"


Effect = Annotated[
    StatBonus
    | RollBonus
    | DamageBonus
    | SetStat
    | HalveStat
    | Helpless
    | Armour
    | Resistance
    | Vulnerability
    | Immunity
    | Absorption
    | ConditionImmunity
    | GrantAbility
    | ExtraAction
    | Forbid
    | IgnoreTerrain
    | Ignore
    | InitiativeDice
    | Impediment
    | TierTrade
    | Entrapment
    | OngoingDamage
    | Regeneration
    | LastStand
    | Capacity
    | CreationPoints,
    ByKind(),
]
