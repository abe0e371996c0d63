"""The editor of each standing effect."""

from dataclasses import replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.core.scaling import DEFAULT_SCALE
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model.battle_map import Terrain
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.validation.combinations import TIERS
from tdgs_desktop.ui.library.fields.common import (
    ABILITY,
    CONDITION,
    DICE,
    LEVEL,
    PERCENT,
    SCALING,
    STAT,
    damage_type,
    in_a_skill,
    unscaled,
)
from tdgs_desktop.ui.library.form.choosing import Chips, Reference
from tdgs_desktop.ui.library.form.control import Field
from tdgs_desktop.ui.library.form.parts import PartKind, Parts
from tdgs_desktop.ui.library.form.simple import OneOf, Tick, Whole

_BONUS = Field("value", "Bonus", Whole, unscaled, tip="Below 0 for a penalty.")
_ACTIONS = Field("actions", "Applies to", Chips, blank="Everything")
_BONUSES, _DEFENCES, _TURN, _BODY = "Bonuses", "Defences", "Actions and movement", "Health and the rest"
_GROUND = (Terrain.DIFFICULT, Terrain.VERY_DIFFICULT, Terrain.HAZARDOUS)


def _new_bonus(kind: Any, record: Any) -> Any:
    return kind(by_level=DEFAULT_SCALE) if in_a_skill(None, record) else kind(value=1)


def _tier(name: str, label: str) -> Field:
    return Field(name, label, OneOf, allow=lambda pool, _: pool in TIERS)


KINDS = (
    PartKind(
        fx.StatBonus,
        "Stat bonus",
        [
            (
                STAT,
                _BONUS,
                Field("band", "At range", OneOf, blank="Any"),
                Field(
                    "defending",
                    "When defending",
                    Tick,
                    tip="Counts when the actions are aimed at the bearer.",
                ),
            ),
            replace(_ACTIONS, tip="With no limit at all it is universal, and raises HP and capacity too."),
            SCALING,
        ],
        _BONUSES,
        partial(_new_bonus, fx.StatBonus),
    ),
    PartKind(
        fx.RollBonus,
        "Roll bonus",
        [
            (_BONUS, Field("against", "Only to resist", Reference, blank="Anything")),
            (
                Field("incoming", "For those who roll against the bearer", Tick),
                Field(
                    "source_only",
                    "Only whoever caused it",
                    Tick,
                    lambda part, record: part.incoming and isinstance(record, Condition),
                ),
            ),
            _ACTIONS,
            SCALING,
        ],
        _BONUSES,
        partial(_new_bonus, fx.RollBonus),
    ),
    PartKind(
        fx.DamageBonus, "Damage bonus", [(DICE, damage_type("As the attack")), _ACTIONS, SCALING], _BONUSES
    ),
    PartKind(fx.SetStat, "Set a stat", [(STAT, Field("value", "Becomes", Whole))], _BONUSES),
    PartKind(fx.HalveStat, "Halve a stat", [STAT], _BONUSES),
    PartKind(
        fx.Armour,
        "Armour",
        [
            (
                Field("deflection", "Deflection %", Whole, tip="All deflection together is capped at 75%."),
                Field("evasion", "Evasion", Whole, tip="Adds to REF when defending."),
                Field("pool", "Ablative pool", Whole, tip="Damage that it soaks before it is spent."),
                Field("recharges", "Refills each scene", Tick, lambda part, _: part.pool),
            )
        ],
        _DEFENCES,
        lambda _: fx.Armour(10),
    ),
    PartKind(fx.Resistance, "Resistance", [(damage_type(), PERCENT)], _DEFENCES),
    PartKind(fx.Vulnerability, "Vulnerability", [(damage_type(), PERCENT)], _DEFENCES),
    PartKind(fx.Immunity, "Immunity", [damage_type()], _DEFENCES),
    PartKind(fx.Absorption, "Absorption", [(damage_type(), PERCENT)], _DEFENCES),
    PartKind(
        fx.ConditionImmunity,
        "Immunity to a condition",
        [(CONDITION, Field("unless_larger", "Except from larger creatures", Tick))],
        _DEFENCES,
    ),
    PartKind(fx.Helpless, "Helpless", (), _DEFENCES),
    PartKind(
        fx.ExtraAction,
        "Extra action",
        [(Field("pool", "Kind", OneOf), Field("count", "How many", Whole, tip="Below 0 takes some away."))],
        _TURN,
    ),
    PartKind(fx.Forbid, "Forbidden action", [Field("what", "Forbids", OneOf)], _TURN),
    PartKind(
        fx.IgnoreTerrain,
        "Ignore terrain",
        [Field("terrain", "Terrain", OneOf, allow=lambda terrain, _: terrain in _GROUND)],
        _TURN,
    ),
    PartKind(fx.Ignore, "Ignore a hindrance", [Field("what", "Ignores", OneOf)], _TURN),
    PartKind(fx.InitiativeDice, "Initiative dice (DiceMob)", [Field("count", "Dice", Whole)], _TURN),
    PartKind(fx.Impediment, "Initiative impediment (DiceMob)", (), _TURN),
    PartKind(
        fx.TierTrade, "Tier trade (DiceMob)", [(_tier("spend", "Spend"), _tier("gain", "To pay for"))], _TURN
    ),
    PartKind(
        fx.Entrapment,
        "Entrapment",
        [(Field("hold", "A hold: takes every action", Tick), Field("mental", "Escaped with WIS", Tick))],
        _TURN,
        offered=lambda record: isinstance(record, Condition),
    ),
    PartKind(
        fx.OngoingDamage,
        "Damage each round",
        [(Field("amount", "Damage", Whole), damage_type("Untyped"))],
        _BODY,
    ),
    PartKind(fx.Regeneration, "Regeneration", [PERCENT], _BODY),
    PartKind(fx.LastStand, "Last stand", (), _BODY),
    PartKind(fx.Capacity, "Carrying capacity", [Field("weight", "Extra weight", Whole)], _BODY),
    PartKind(fx.CreationPoints, "Stat points at creation", [Field("points", "Points", Whole)], _BODY),
    PartKind(fx.GrantAbility, "Grant an ability", [(ABILITY, LEVEL)]),
)


def effects(advice: str) -> Field:
    return Field("effects", "Add effect", partial(Parts, kinds=KINDS), blank=advice)
