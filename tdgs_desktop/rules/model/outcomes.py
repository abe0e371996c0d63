"""Outcomes: what happens to each target when a use succeeds. The set is closed."""

from dataclasses import field
from enum import StrEnum
from typing import Annotated, Literal

from tdgs_desktop.rules.core.records import AbilityId, ByKind, ConditionId, CreatureId, RaceId
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.model.requirements import Conditional


class BaseOutcome(Conditional):
    """The base of every outcome. In a trigger, the target is whoever set it off."""

    on_self: bool = field(default=False, kw_only=True)  # It goes to the user, not the target.


class Damage(BaseOutcome):
    """Deals damage. The first one listed also takes the stat, unless the use says that it adds none."""

    amount: str = "0"
    damage_type: str = ""  # Empty: untyped.
    by_level: tuple[int, ...] = ()
    kind: Literal["damage"] = "damage"


class Heal(BaseOutcome):
    percent: int = 20
    revives: bool = False
    of_damage: bool = False  # The percent is of the damage just dealt, not of maximum HP.
    kind: Literal["heal"] = "heal"


class Inflict(BaseOutcome):
    condition_id: ConditionId = ""
    duration: Duration | None = None  # None: the condition's own.
    stacks: int = 1
    strength: int | None = None  # The X of ongoing damage or regeneration.
    save: Stat | None = None  # The target may resist with this stat.
    kind: Literal["inflict"] = "inflict"


class Cure(BaseOutcome):
    condition_id: ConditionId | None = None  # None: every debuff.
    kind: Literal["cure"] = "cure"


class Bestow(BaseOutcome):
    """Lends the target an ability for a time."""

    ability_id: AbilityId = ""
    level: int = 1
    duration: Duration = Duration(Lasts.SCENE)
    kind: Literal["bestow"] = "bestow"


class Forcing(StrEnum):
    PUSH = "Push"
    PULL = "Pull"
    SLIDE = "Slide"


class Force(BaseOutcome):
    how: Forcing = Forcing.PUSH
    squares: int = 1
    kind: Literal["force"] = "force"


class Teleport(BaseOutcome):
    """Puts the user on the square aimed at."""

    kind: Literal["teleport"] = "teleport"


class Guard(BaseOutcome):
    """For an Interrupt: raises the defending stat against the action answered, or cuts its damage."""

    defence: int = 0
    by_level: tuple[int, ...] = ()  # Replaces `defence`.
    percent: int = 0
    percent_per_level: int = 0
    kind: Literal["guard"] = "guard"


class Negate(BaseOutcome):
    """For an Interrupt: the action answered comes to nothing."""

    kind: Literal["negate"] = "negate"


class Summon(BaseOutcome):
    """Brings creatures of the bestiary to the user's side, near the square aimed at."""

    creature_id: CreatureId = ""
    count: int = 1
    duration: Duration = Duration(Lasts.SCENE)
    kind: Literal["summon"] = "summon"


class Transform(BaseOutcome):
    race_id: RaceId | None = None  # None: back to its own shape.
    save: Stat | None = None
    fit_stats: bool = False  # Its stats move into the new race's ranges.
    kind: Literal["transform"] = "transform"


class TakeItem(BaseOutcome):
    """Gives the user one of the target's things: the lightest that is not equipped, or else its weapon."""

    weapon: bool = False
    kind: Literal["take_item"] = "take_item"


# Those that hold no other part. `parts.Outcome` has the rest too.
SimpleOutcome = Annotated[
    Damage
    | Heal
    | Inflict
    | Cure
    | Bestow
    | Force
    | Teleport
    | Guard
    | Negate
    | Summon
    | Transform
    | TakeItem,
    ByKind(),
]
