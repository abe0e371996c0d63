"""The editor of a use, and of each outcome."""

from dataclasses import replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.core.base_actions import ATTACKS
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import OngoingDamage, Regeneration
from tdgs_desktop.rules.model.entries import Condition, Stacking
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.ui.library.fields.common import (
    ABILITY,
    CONDITION,
    DICE,
    LEVEL,
    PERCENT,
    SCALING,
    damage_type,
    in_a_skill,
    unscaled,
)
from tdgs_desktop.ui.library.form.control import Field, Test
from tdgs_desktop.ui.library.form.form import Lines, Nested
from tdgs_desktop.ui.library.form.parts import PartKind, Parts
from tdgs_desktop.ui.library.form.simple import Lasting, Notation, OneOf, Tick, Whole
from tdgs_desktop.ui.library.form.tables import Costs


def _timed(timing: Timing) -> Test:
    return lambda _, record: getattr(record, "timing", None) is timing


def _rolled(use: Use, _: Any) -> bool:
    return use.rolled or use.with_weapon


def _hurts(use: Use, _: Any) -> bool:
    return use.with_weapon or any(isinstance(each, out.Damage) for each in use.outcomes)


def _own_range(use: Use, _: Any) -> bool:
    return bool(use.area) or not use.with_weapon


def _wields(use: Use, record: Any) -> bool:
    return use.action in ATTACKS and hasattr(record, "timing")


def _stacks(outcome: out.Inflict, campaign: Campaign) -> bool:
    found = campaign.library.get(outcome.condition_id)
    return outcome.stacks > 1 or (isinstance(found, Condition) and found.stacking is Stacking.YES)


def _pulses(outcome: out.Inflict, campaign: Campaign) -> bool:
    found = campaign.library.get(outcome.condition_id)
    effects = found.effects if isinstance(found, Condition) else ()
    return outcome.strength is not None or any(isinstance(x, OngoingDamage | Regeneration) for x in effects)


_ANSWERS = partial(_timed(Timing.INTERRUPT), None)
KINDS = (
    PartKind(
        out.Damage, "Damage", [(DICE, damage_type("Untyped")), SCALING], new=lambda _: out.Damage("1d6")
    ),
    PartKind(
        out.Heal,
        "Healing",
        [(replace(PERCENT, label="Percent of maximum HP"), Field("revives", "Raises the dead", Tick))],
    ),
    PartKind(
        out.Inflict,
        "Give a condition",
        [
            (
                CONDITION,
                Field("duration", "Lasts", Lasting, blank="As usual"),
                Field("save", "Resisted with", OneOf, blank="Nothing"),
                Field("stacks", "Stacks", Whole, given=_stacks),
                Field(
                    "strength",
                    "Strength",
                    Whole,
                    blank="As usual",
                    tip="Its damage or healing each round.",
                    given=_pulses,
                ),
                Field("on_self", "On the user", Tick),
            )
        ],
    ),
    PartKind(out.Cure, "End a condition", [replace(CONDITION, blank="Every debuff")]),
    PartKind(out.Bestow, "Lend an ability", [(ABILITY, LEVEL, Field("duration", "Lasts", Lasting))]),
    PartKind(
        out.Force, "Forced movement", [(Field("how", "How", OneOf), Field("squares", "Squares", Whole))]
    ),
    PartKind(out.Teleport, "Teleport the user"),
    PartKind(
        out.Guard,
        "Guard",
        [
            (
                Field("defence", "Defence bonus", Whole, unscaled),
                Field("percent", "Damage cut %", Whole),
                Field("percent_per_level", "More % for each level", Whole, in_a_skill),
            ),
            SCALING,
        ],
        new=lambda _: out.Guard(2),
        offered=_ANSWERS,
    ),
    PartKind(out.Negate, "Negate what it answers", offered=_ANSWERS),
)

_AREAS = "Cir2 is a circle of radius 2, Con3 a cone, Lin6 or Lin6w2 a line, Rec3x4 a rectangle."
LINES: Lines = [
    (
        Field("trigger", "Answers", OneOf, _timed(Timing.INTERRUPT)),
        Field(
            "instant_ref", "Instant REF", Whole, _timed(Timing.INSTANT), "The user’s", "Higher goes first."
        ),
        Field("range", "Range", OneOf, _own_range),
        Field("max_squares", "Most squares", Whole, lambda use, _: use.range is not Range.SELF, "As usual"),
        Field("area", "Area", Notation, blank="None", tip=_AREAS),
        Field("catches", "Catches", OneOf, lambda use, _: use.area),
    ),
    (
        Field("action", "Counts as", OneOf, blank="Automatic", tip="Decides which bonuses count."),
        Field("rolled", "Needs a roll", Tick, lambda use, _: not use.with_weapon),
        Field("with_weapon", "Made with a weapon", Tick, _wields, tip="Adds to the weapon’s own attack."),
    ),
    (
        Field(
            "your_stat",
            "Your stat",
            OneOf,
            lambda *x: _rolled(*x) or _hurts(*x) or x[0].your_stat,
            "As usual",
        ),
        Field("their_stat", "Their stat", OneOf, _rolled, "As usual"),
        Field("hit_bonus", "Hit bonus", Whole, _rolled),
        Field("critical_percent", "Critical % a pip", Whole, lambda *x: _rolled(*x) and _hurts(*x)),
    ),
    Field("outcomes", "Add outcome", partial(Parts, kinds=KINDS), blank="What happens to each target."),
    (
        Field("adds_stat", "Adds the stat to damage", Tick, lambda *x: _hurts(*x) and not x[0].with_weapon),
        Field("half_on_miss", "Half on a miss", Tick, lambda *x: _rolled(*x) and _hurts(*x)),
        Field("concentration", "Needs concentration", Tick),
        Field("scatter", "A miss scatters", Tick, lambda *x: _rolled(*x) and x[0].range is not Range.SELF),
        Field("area_rolls", "Rolls against each caught", Tick, lambda use, _: use.scatter and use.area),
    ),
    (
        Field(
            "splash",
            "Splash",
            Whole,
            lambda use, record: (
                _rolled(use, record) and not use.area and use.range not in (Range.SELF, Range.MELEE)
            ),
            "None",
            "How many squares from the shot’s path bystanders can be hit.",
        ),
        Field("fuse", "Fuse in rounds", Whole, lambda use, _: use.scatter and use.area, "On contact"),
        Field(
            "roll_distance", "Rolls on", Notation, lambda use, _: use.fuse, "1d4", "Squares, after a miss."
        ),
    ),
    Field("costs", "Cost in each turn structure", Costs),
]


def use(when: Test | None = None) -> Field:
    return Field("use", "Can be used", partial(Nested, kind=Use, lines=LINES), when)
