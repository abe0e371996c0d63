"""Standing effects: what holds for as long as a creature has an ability, item or condition.

The set is closed. Where an effect has `by_level`, a skill lists eight values there in place of the
flat one. `own_actions` are base actions of the campaign's own; with neither those nor `actions`, an effect
is for every action.
"""

from dataclasses import field
from enum import StrEnum
from typing import Annotated, Literal

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import AbilityId, ByKind, ConditionId
from tdgs_desktop.rules.core.squares import Band
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.model.battle_map import Terrain
from tdgs_desktop.rules.model.requirements import Conditional


class StatBonus(Conditional):
    """A bonus to a stat, for both the roll and the damage. With no limit it is universal, and feeds HP."""

    stat: Stat = Stat.STR
    value: int = 0
    by_level: tuple[int, ...] = ()
    actions: tuple[BaseAction, ...] = ()
    own_actions: tuple[AbilityId, ...] = field(default=(), kw_only=True)
    band: Band | None = None
    defending: bool = False  # Counts when those actions are aimed at the bearer.
    kind: Literal["stat_bonus"] = "stat_bonus"

    @property
    def universal(self) -> bool:
        return not (self.actions or self.own_actions or self.band or self.defending)


class RollBonus(Conditional):
    """A bonus to the roll only."""

    value: int = 0
    by_level: tuple[int, ...] = ()
    actions: tuple[BaseAction, ...] = ()
    own_actions: tuple[AbilityId, ...] = field(default=(), kw_only=True)
    incoming: bool = False  # Goes to those who roll against the bearer.
    source_only: bool = False  # Of those, only whoever caused the condition.
    against: ConditionId | None = None  # Only when resisting this condition.
    kind: Literal["roll_bonus"] = "roll_bonus"


class DamageBonus(Conditional):
    amount: str = "1"
    by_level: tuple[int, ...] = ()
    damage_type: str = ""  # Empty: the type of the attack.
    actions: tuple[BaseAction, ...] = ()
    own_actions: tuple[AbilityId, ...] = field(default=(), kw_only=True)
    kind: Literal["damage_bonus"] = "damage_bonus"


class SetStat(Conditional):
    stat: Stat = Stat.REF
    value: int = 0
    kind: Literal["set_stat"] = "set_stat"


class HalveStat(Conditional):
    stat: Stat = Stat.MOV
    kind: Literal["halve_stat"] = "halve_stat"


class Helpless(Conditional):
    """Makes attacks against REF hit on anything but a natural 1."""

    kind: Literal["helpless"] = "helpless"


class Invisibility(Conditional):
    """Nobody sees the bearer."""

    kind: Literal["invisibility"] = "invisibility"


class Blindness(Conditional):
    """The bearer sees nobody."""

    kind: Literal["blindness"] = "blindness"


class ShedLight(Conditional):
    """The bearer gives light: bright up to one radius, and dim up to the other."""

    bright: int = 4
    dim: int = 8
    kind: Literal["light"] = "light"


class LowLightVision(Conditional):
    """Dim light counts as bright."""

    kind: Literal["low_light_vision"] = "low_light_vision"


class Darkvision(Conditional):
    """Within its range, dim light counts as bright and darkness as dim."""

    squares: int = 12
    magical: bool = False  # Magical darkness does too.
    kind: Literal["darkvision"] = "darkvision"


class Flight(Conditional):
    kind: Literal["flight"] = "flight"


class Armour(Conditional):
    deflection: int = 0  # Percent.
    evasion: int = 0
    pool: int = 0
    recharges: bool = False
    kind: Literal["armour"] = "armour"


class Resistance(Conditional):
    damage_type: str = "Fire"
    percent: int = 25
    kind: Literal["resistance"] = "resistance"


class Vulnerability(Conditional):
    damage_type: str = "Fire"
    percent: int = 50
    kind: Literal["vulnerability"] = "vulnerability"


class Immunity(Conditional):
    damage_type: str = "Fire"
    kind: Literal["immunity"] = "immunity"


class Absorption(Conditional):
    damage_type: str = "Fire"
    percent: int = 100
    kind: Literal["absorption"] = "absorption"


class ConditionImmunity(Conditional):
    condition_id: ConditionId = ""
    unless_larger: bool = False  # A larger creature can still cause it.
    kind: Literal["condition_immunity"] = "condition_immunity"


class GrantAbility(Conditional):
    ability_id: AbilityId = ""
    level: int = 1
    kind: Literal["grant_ability"] = "grant_ability"


class ExtraAction(Conditional):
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


class Forbid(Conditional):
    what: Forbidden = Forbidden.MOVEMENT
    kind: Literal["forbid"] = "forbid"


class IgnoreTerrain(Conditional):
    terrain: Terrain = Terrain.DIFFICULT
    kind: Literal["ignore_terrain"] = "ignore_terrain"


class Hindrance(StrEnum):
    COVER = "Partial and half cover"
    RANGE = "The range penalty"
    DARKNESS = "Darkness"
    FALLING = "Falling damage"
    OPPORTUNITY = "Opportunity attacks"
    SWAP_TIME = "The time to switch weapons"


class Ignore(Conditional):
    what: Hindrance = Hindrance.COVER
    kind: Literal["ignore"] = "ignore"


class InitiativeDice(Conditional):
    count: int = 1
    kind: Literal["initiative_dice"] = "initiative_dice"


class Impediment(Conditional):
    """Counts against DiceMob initiative."""

    kind: Literal["impediment"] = "impediment"


class TierTrade(Conditional):
    """Lets a lower DiceMob tier pay for a higher one."""

    spend: Pool = Pool.DEFENSIVE
    gain: Pool = Pool.COMBAT
    kind: Literal["tier_trade"] = "tier_trade"


class Entrapment(Conditional):
    """Takes one action away for each stack of the condition. A hold takes all but the free ones."""

    hold: bool = False
    mental: bool = False  # Escaped with WIS, not STR.
    kind: Literal["entrapment"] = "entrapment"


class OngoingDamage(Conditional):
    """Damage at the start of each round. The strength that a condition was given replaces the amount."""

    amount: int = 2
    damage_type: str = ""
    kind: Literal["ongoing_damage"] = "ongoing_damage"


class Regeneration(Conditional):
    percent: int = 5
    kind: Literal["regeneration"] = "regeneration"


class LastStand(Conditional):
    """Once a scene, stays up for one more round on reaching the knockout threshold."""

    kind: Literal["last_stand"] = "last_stand"


class Capacity(Conditional):
    weight: int = 20
    kind: Literal["capacity"] = "capacity"


class CreationPoints(Conditional):
    """Stat points that the player places when the character is made."""

    points: int = 1
    kind: Literal["creation_points"] = "creation_points"


# Those that hold no other part. `parts.Effect` has the rest too.
SimpleEffect = Annotated[
    StatBonus
    | RollBonus
    | DamageBonus
    | SetStat
    | HalveStat
    | Helpless
    | Invisibility
    | Blindness
    | ShedLight
    | LowLightVision
    | Darkvision
    | Flight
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
