"""The fields of a use."""

from dataclasses import replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.core.base_actions import ATTACKS
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.parts import Catches, LeaveZone
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.ui.library.fields.holders import OUTCOME_KINDS
from tdgs_desktop.ui.library.fields.requirements import ONLY_WHEN
from tdgs_desktop.ui.library.form.area import AreaInput
from tdgs_desktop.ui.library.form.control import Field, Predicate
from tdgs_desktop.ui.library.form.form import Lines, SubformInput
from tdgs_desktop.ui.library.form.numbers import CostsInput
from tdgs_desktop.ui.library.form.parts import parts_field
from tdgs_desktop.ui.library.form.simple import ShortTextInput


def _timed(timing: Timing) -> Predicate:
    return lambda _, record: getattr(record, "timing", None) is timing


def _rolled(use: Use, _: Any) -> bool:
    return use.rolled or use.with_weapon


def _deals_damage(use: Use, _: Any) -> bool:
    return use.with_weapon or any(isinstance(each, out.Damage) for each in use.outcomes)


def _rolls_for_damage(use: Use, record: Any) -> bool:
    return _rolled(use, record) and _deals_damage(use, record)


def _has_range(use: Use, _: Any) -> bool:
    return use.range is not Range.SELF


def _strikes_an_area(use: Use, _: Any) -> bool:
    only_zones = set(map(type, use.outcomes)) == {LeaveZone}  # Each says for itself whom it affects.
    return bool(use.area) and not (only_zones and use.catches is Catches.EVERYONE)


def _own_range(use: Use, _: Any) -> bool:
    return bool(use.area) or not use.with_weapon


def _can_use_weapon(use: Use, record: Any) -> bool:
    return use.action in ATTACKS and hasattr(record, "timing")


_AREAS = "Cir2 is a circle of radius 2, Con3 a cone, Lin6 or Lin6w2 a line, Rec3x4 a rectangle."
LINES: Lines = [
    (
        Field("trigger", "Triggered by", _timed(Timing.INTERRUPT)),
        Field("instant_ref", "Instant REF", _timed(Timing.INSTANT), "The user’s", "Higher goes first."),
        Field("range", "Range", _own_range),
        Field("max_squares", "Maximum range (squares)", _has_range, "Default", rare=True),
        Field("area", "Area", blank="e.g. Cir2", tip=_AREAS, control=AreaInput),
        Field("catches", "Area affects", _strikes_an_area),
    ),
    (
        Field("action", "Counts as", blank="Automatic", tip="Sets the usual stats, and which bonuses apply."),
        Field("rolled", "Needs a roll", lambda use, _: not use.with_weapon),
        Field("with_weapon", "Made with a weapon", _can_use_weapon, tip="Adds to the weapon’s own attack."),
        Field(
            "your_stat",
            "User’s stat",
            lambda *x: _rolled(*x) or _deals_damage(*x) or x[0].your_stat,
            "Default",
            rare=True,
        ),
        Field("their_stat", "Target’s stat", _rolled, "Default", rare=True),
        Field("hit_bonus", "Hit bonus", _rolled, rare=True),
        Field(
            "critical_percent",
            "Critical damage (% per d4 point)",
            _rolls_for_damage,
            tip="A critical hit rolls a d4, and each point adds this much damage.",
            rare=True,
        ),
    ),
    parts_field("outcomes", "Add outcome", OUTCOME_KINDS, "What happens to each target."),
    (
        Field(
            "adds_stat",
            "Adds the stat to damage",
            lambda *x: _deals_damage(*x) and not x[0].with_weapon,
            rare=True,
        ),
        Field("half_on_miss", "Half damage on a miss", _rolls_for_damage),
        Field("concentration", "Needs concentration"),
        Field("scatter", "A miss scatters", lambda *x: _rolled(*x) and _has_range(*x), rare=True),
        Field("area_rolls", "Roll against everyone in the area", lambda use, _: use.scatter and use.area),
    ),
    (
        Field(
            "splash",
            "Splash (squares)",
            lambda use, record: (
                _rolled(use, record) and not use.area and use.range not in (Range.SELF, Range.MELEE)
            ),
            "None",
            "How many squares from the shot’s path bystanders can be hit.",
            rare=True,
        ),
        Field("fuse", "Fuse (rounds)", lambda use, _: use.scatter and use.area, "On contact"),
        Field(
            "roll_distance",
            "Roll after a miss (squares)",
            lambda use, _: use.fuse,
            "1d4",
            "How far it rolls along the ground. A number, dice, or both.",
            control=ShortTextInput,
        ),
    ),
    Field("costs", "Cost in each turn structure", control=CostsInput, rare=True),
    replace(ONLY_WHEN, label="Usable only when"),
]


def use(when: Predicate | None = None) -> Field:
    return Field("use", "Can be used", when, control=partial(SubformInput, kind=Use, lines=LINES))
