"""The fields of each requirement of an "only when" list."""

from dataclasses import replace
from functools import partial

from tdgs_desktop.rules.model import requirements as req
from tdgs_desktop.ui.library.fields.common import CONDITION, PERCENT, either
from tdgs_desktop.ui.library.form.control import Field
from tdgs_desktop.ui.library.form.parts import PartKind
from tdgs_desktop.ui.library.form.requirements import RequirementsInput, SubjectInput, TagInput
from tdgs_desktop.ui.library.form.simple import IntInput, LongTextInput

_JOINED = either("alternative", "Joined by", "and", "or")
_ABOUT = Field("about", "Who", control=SubjectInput)
_TAG = Field("tag", "Tag", control=TagInput)


def _kind(kind: type, title: str, holds: str, fails: str, *rest: Field) -> PartKind:
    about = () if kind in (req.ActionHasTag, req.GmSays) else (_ABOUT,)
    return PartKind(kind, title, [(_JOINED, *about, either("negated", "Test", holds, fails), *rest)])


def _state(kind: type, state: str, *rest: Field, title: str = "") -> PartKind:
    return _kind(kind, title or f"Is {state}", f"is {state}", f"is not {state}", *rest)


KINDS = (
    _kind(req.HasTag, "Has a tag (undead, dragon…)", "has the tag", "lacks the tag", _TAG),
    _kind(req.HasCondition, "Has a condition", "has the condition", "lacks the condition", CONDITION),
    _kind(
        req.Wields,
        "Wields something (weapon, shield…)",
        "wields an item tagged",
        "wields no item tagged",
        _TAG,
    ),
    _state(req.IsFlanked, "flanked"),
    _state(req.IsUnaware, "unaware"),
    _state(
        req.IsWithin,
        "within",
        Field("squares", "Squares", control=partial(IntInput, unit=" square(s)")),
        title="Is within some squares",
    ),
    _state(req.IsInSight, "in sight"),
    _state(
        req.IsUnderHp,
        "under",
        replace(PERCENT, control=partial(IntInput, unit="% HP")),
        title="Is under a share of HP",
    ),
    _state(req.IsInDark, "in dim light or darkness"),
    _kind(
        req.ActionHasTag, "The action has a tag", "the action has the tag", "the action lacks the tag", _TAG
    ),
    _kind(
        req.GmSays,
        "The GM says so",
        "the GM confirms that",
        "the GM denies that",
        Field("text", "Question for the GM", blank="you are striking a bargain", control=LongTextInput),
    ),
)
ONLY_WHEN = Field("only_when", "Only when", control=partial(RequirementsInput, kinds=KINDS))


def conditional(kind: PartKind) -> PartKind:
    """An effect or outcome, with its requirements after its own fields."""
    return replace(kind, lines=[*kind.lines, ONLY_WHEN])
