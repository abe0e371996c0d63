"""The fields of a use, and of each outcome."""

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
from tdgs_desktop.ui.library.form.control import Field, Predicate
from tdgs_desktop.ui.library.form.form import Lines, SubformInput
from tdgs_desktop.ui.library.form.numbers import CostsInput
from tdgs_desktop.ui.library.form.parts import PartKind, PartsInput
from tdgs_desktop.ui.library.form.simple import BoolInput, DurationInput, EnumInput, IntInput, ShortTextInput


def _timed(timing: Timing) -> Predicate:
    return lambda _, record: getattr(record, "timing", None) is timing


def _rolled(use: Use, _: Any) -> bool:
    return use.rolled or use.with_weapon


def _deals_damage(use: Use, _: Any) -> bool:
    return use.with_weapon or any(isinstance(each, out.Damage) for each in use.outcomes)


def _own_range(use: Use, _: Any) -> bool:
    return bool(use.area) or not use.with_weapon


def _can_use_weapon(use: Use, record: Any) -> bool:
    return use.action in ATTACKS and hasattr(record, "timing")


def _stacks(outcome: out.Inflict, campaign: Campaign) -> bool:
    found = campaign.library.get(outcome.condition_id)
    return outcome.stacks > 1 or (isinstance(found, Condition) and found.stacking is Stacking.YES)


def _acts_each_round(outcome: out.Inflict, campaign: Campaign) -> bool:
    found = campaign.library.get(outcome.condition_id)
    effects = found.effects if isinstance(found, Condition) else ()
    return outcome.strength is not None or any(isinstance(x, OngoingDamage | Regeneration) for x in effects)


_IN_AN_INTERRUPT = partial(_timed(Timing.INTERRUPT), None)
KINDS = (
    PartKind(
        out.Damage, "Damage", [(DICE, damage_type("Untyped")), SCALING], new=lambda _: out.Damage("1d6")
    ),
    PartKind(
        out.Heal,
        "Healing",
        [(replace(PERCENT, label="Percent of maximum HP"), Field("revives", "Raises the dead", BoolInput))],
    ),
    PartKind(
        out.Inflict,
        "Give a condition",
        [
            (
                CONDITION,
                Field("duration", "Lasts", DurationInput, blank="Default"),
                Field("save", "Resisted with", EnumInput, blank="No roll"),
                Field("stacks", "Stacks", IntInput, when_in=_stacks),
                Field(
                    "strength",
                    "Amount each round",
                    IntInput,
                    blank="Default",
                    tip="Replaces the condition’s own damage or healing.",
                    when_in=_acts_each_round,
                ),
                Field("on_self", "Affects the user instead", BoolInput),
            )
        ],
    ),
    PartKind(out.Cure, "End a condition", [replace(CONDITION, blank="Every debuff")]),
    PartKind(out.Bestow, "Lend an ability", [(ABILITY, LEVEL, Field("duration", "Lasts", DurationInput))]),
    PartKind(
        out.Force,
        "Forced movement",
        [(Field("how", "Movement", EnumInput), Field("squares", "Distance (squares)", IntInput))],
    ),
    PartKind(out.Teleport, "Teleport the user"),
    PartKind(
        out.Guard,
        "Guard",
        [
            (
                Field("defence", "Defence bonus", IntInput, unscaled),
                Field("percent", "Damage reduction (%)", IntInput),
                Field("percent_per_level", "Extra reduction per level (%)", IntInput, in_a_skill),
            ),
            SCALING,
        ],
        new=lambda _: out.Guard(2),
        offered=_IN_AN_INTERRUPT,
    ),
    PartKind(out.Negate, "Cancel the triggering action", offered=_IN_AN_INTERRUPT),
)

_AREAS = "Cir2 is a circle of radius 2, Con3 a cone, Lin6 or Lin6w2 a line, Rec3x4 a rectangle."
LINES: Lines = [
    (
        Field("trigger", "Triggered by", EnumInput, _timed(Timing.INTERRUPT)),
        Field(
            "instant_ref",
            "Instant REF",
            IntInput,
            _timed(Timing.INSTANT),
            "The user’s",
            "Of two Instants, the higher REF goes first.",
        ),
        Field("range", "Range", EnumInput, _own_range),
        Field(
            "max_squares",
            "Maximum range (squares)",
            IntInput,
            lambda use, _: use.range is not Range.SELF,
            "Default",
        ),
        Field("area", "Area", ShortTextInput, blank="None", tip=_AREAS),
        Field("catches", "Area affects", EnumInput, lambda use, _: use.area),
    ),
    (
        Field(
            "action",
            "Counts as",
            EnumInput,
            blank="Automatic",
            tip="The base action, which sets the stats rolled and the bonuses that apply.",
        ),
        Field("rolled", "Needs a roll", BoolInput, lambda use, _: not use.with_weapon),
        Field(
            "with_weapon",
            "Made with a weapon",
            BoolInput,
            _can_use_weapon,
            tip="Adds to the weapon’s own attack.",
        ),
    ),
    (
        Field(
            "your_stat",
            "User’s stat",
            EnumInput,
            lambda *x: _rolled(*x) or _deals_damage(*x) or x[0].your_stat,
            "Default",
        ),
        Field("their_stat", "Target’s stat", EnumInput, _rolled, "Default"),
        Field("hit_bonus", "Hit bonus", IntInput, _rolled),
        Field(
            "critical_percent",
            "Critical damage (% per d4 point)",
            IntInput,
            lambda *x: _rolled(*x) and _deals_damage(*x),
            tip="A critical hit rolls a d4, and each point adds this much damage.",
        ),
    ),
    Field("outcomes", "Add outcome", partial(PartsInput, kinds=KINDS), blank="What happens to each target."),
    (
        Field(
            "adds_stat",
            "Adds the stat to damage",
            BoolInput,
            lambda *x: _deals_damage(*x) and not x[0].with_weapon,
        ),
        Field(
            "half_on_miss", "Half damage on a miss", BoolInput, lambda *x: _rolled(*x) and _deals_damage(*x)
        ),
        Field("concentration", "Needs concentration", BoolInput),
        Field(
            "scatter", "A miss scatters", BoolInput, lambda *x: _rolled(*x) and x[0].range is not Range.SELF
        ),
        Field(
            "area_rolls",
            "Roll against each creature in the area",
            BoolInput,
            lambda use, _: use.scatter and use.area,
        ),
    ),
    (
        Field(
            "splash",
            "Splash (squares)",
            IntInput,
            lambda use, record: (
                _rolled(use, record) and not use.area and use.range not in (Range.SELF, Range.MELEE)
            ),
            "None",
            "How many squares from the shot’s path bystanders can be hit.",
        ),
        Field("fuse", "Fuse (rounds)", IntInput, lambda use, _: use.scatter and use.area, "On contact"),
        Field(
            "roll_distance",
            "Roll after a miss (squares)",
            ShortTextInput,
            lambda use, _: use.fuse,
            "1d4",
            "How far it rolls along the ground. A number, dice, or both.",
        ),
    ),
    Field("costs", "Cost in each turn structure", CostsInput),
]


def use(when: Predicate | None = None) -> Field:
    return Field("use", "Can be used", partial(SubformInput, kind=Use, lines=LINES), when)
