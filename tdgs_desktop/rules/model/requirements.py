"""Requirements: the tests of an "only when" list, on a use, an outcome or an effect. The set is closed."""

from dataclasses import field
from enum import StrEnum
from typing import Annotated, Literal

from tdgs_desktop.rules.core.records import ByKind, ConditionId, Frozen


class Subject(StrEnum):
    """Whom a requirement asks about."""

    USER = "The user"  # Of an effect: whoever has it.
    TARGET = "The target"  # The other party: when the user defends, that is the attacker.
    SOURCE = "The source"  # Whoever caused the condition or the zone.


class _Requirement(Frozen):
    about: Subject = field(default=Subject.TARGET, kw_only=True)
    negated: bool = field(default=False, kw_only=True)
    alternative: bool = field(default=False, kw_only=True)  # Joined to the one before by "or", not "and".


class HasTag(_Requirement):
    tag: str = ""
    kind: Literal["has_tag"] = "has_tag"


class HasCondition(_Requirement):
    condition_id: ConditionId = ""
    kind: Literal["has_condition"] = "has_condition"


class Wields(_Requirement):
    """Has an item with this tag equipped. An item's category counts as one of its tags."""

    tag: str = ""
    about: Subject = field(default=Subject.USER, kw_only=True)
    kind: Literal["wields"] = "wields"


class IsFlanked(_Requirement):
    kind: Literal["flanked"] = "flanked"


class IsUnaware(_Requirement):
    kind: Literal["unaware"] = "unaware"


class IsWithin(_Requirement):
    squares: int = 1
    kind: Literal["within"] = "within"


class IsInSight(_Requirement):
    kind: Literal["in_sight"] = "in_sight"


class IsUnderHp(_Requirement):
    percent: int = 50
    kind: Literal["under_hp"] = "under_hp"


class IsInDark(_Requirement):
    kind: Literal["in_dark"] = "in_dark"


class ActionHasTag(_Requirement):
    """The ability or item being used has this tag, whoever uses it."""

    tag: str = ""
    kind: Literal["action_has_tag"] = "action_has_tag"


class GmSays(_Requirement):
    """Something that only the GM can know, such as "you are striking a bargain"."""

    text: str = ""
    kind: Literal["gm_says"] = "gm_says"


Requirement = Annotated[
    HasTag
    | HasCondition
    | Wields
    | IsFlanked
    | IsUnaware
    | IsWithin
    | IsInSight
    | IsUnderHp
    | IsInDark
    | ActionHasTag
    | GmSays,
    ByKind(),
]


class Conditional(Frozen):
    """The base of every part that can have requirements."""

    only_when: tuple[Requirement, ...] = field(default=(), kw_only=True)


def needs_an_action(requirement: Requirement) -> bool:
    """Whether it can be answered only while an action is being aimed."""
    if isinstance(requirement, GmSays | ActionHasTag) or requirement.about is Subject.TARGET:
        return True
    return requirement.about is Subject.USER and isinstance(requirement, IsUnaware | IsWithin | IsInSight)
