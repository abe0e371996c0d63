"""Outcomes: what happens to each target when a use succeeds. The set is closed."""

from enum import StrEnum
from typing import Annotated, Literal

from tdgs_desktop.rules.core.records import AbilityId, ByKind, ConditionId, Frozen
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration, Lasts


class Damage(Frozen):
    """Deals damage. The first one listed also takes the stat, unless the use says that it adds none."""

    amount: str = "0"
    damage_type: str = ""  # Empty: untyped.
    by_level: tuple[int, ...] = ()
    kind: Literal["damage"] = "damage"


class Heal(Frozen):
    percent: int = 20
    revives: bool = False
    kind: Literal["heal"] = "heal"


class Inflict(Frozen):
    condition_id: ConditionId = ""
    duration: Duration | None = None  # None: the condition's own.
    stacks: int = 1
    strength: int | None = None  # The X of ongoing damage or regeneration.
    save: Stat | None = None  # The target may resist with this stat.
    on_self: bool = False
    kind: Literal["inflict"] = "inflict"


class Cure(Frozen):
    condition_id: ConditionId | None = None  # None: every debuff.
    kind: Literal["cure"] = "cure"


class Bestow(Frozen):
    """Lends the target an ability for a time."""

    ability_id: AbilityId = ""
    level: int = 1
    duration: Duration = Duration(Lasts.SCENE)
    kind: Literal["bestow"] = "bestow"


class Forcing(StrEnum):
    PUSH = "Push"
    PULL = "Pull"
    SLIDE = "Slide"


class Force(Frozen):
    how: Forcing = Forcing.PUSH
    squares: int = 1
    kind: Literal["force"] = "force"


class Teleport(Frozen):
    """Puts the user on the square aimed at."""

    kind: Literal["teleport"] = "teleport"


class Guard(Frozen):
    """For an Interrupt: raises the defending stat against the action answered, or cuts its damage."""

    defence: int = 0
    by_level: tuple[int, ...] = ()  # Replaces `defence`.
    percent: int = 0
    percent_per_level: int = 0
    kind: Literal["guard"] = "guard"


class Negate(Frozen):
    """For an Interrupt: the action answered comes to nothing."""

    kind: Literal["negate"] = "negate"


Outcome = Annotated[Damage | Heal | Inflict | Cure | Bestow | Force | Teleport | Guard | Negate, ByKind()]
