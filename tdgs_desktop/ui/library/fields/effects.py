"""The fields of each ongoing effect."""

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
from tdgs_desktop.ui.library.form.chips import ChipsInput, EntryInput
from tdgs_desktop.ui.library.form.control import Field
from tdgs_desktop.ui.library.form.parts import PartKind, PartsInput
from tdgs_desktop.ui.library.form.simple import BoolInput, EnumInput, IntInput

_BONUS = Field("value", "Bonus", IntInput, unscaled, tip="Below 0 for a penalty.")
_ACTIONS = Field("actions", "Applies to", ChipsInput, blank="All actions")
_BONUSES, _DEFENCES, _TURN, _BODY = "Bonuses", "Defences", "Actions and movement", "Health and other"
_GROUND = (Terrain.DIFFICULT, Terrain.VERY_DIFFICULT, Terrain.HAZARDOUS)


def _new_bonus(kind: Any, record: Any) -> Any:
    return kind(by_level=DEFAULT_SCALE) if in_a_skill(None, record) else kind(value=1)


def _tier(name: str, label: str) -> Field:
    return Field(name, label, EnumInput, offers=lambda pool, _: pool in TIERS)


KINDS = (
    PartKind(
        fx.StatBonus,
        "Stat bonus",
        [
            (
                STAT,
                _BONUS,
                Field("band", "At range", EnumInput, blank="Any"),
                Field(
                    "defending",
                    "When defending",
                    BoolInput,
                    tip="Counts when those actions are aimed at this creature.",
                ),
            ),
            replace(
                _ACTIONS, tip="A bonus with no action, range or defence chosen also raises HP and capacity."
            ),
            SCALING,
        ],
        _BONUSES,
        partial(_new_bonus, fx.StatBonus),
    ),
    PartKind(
        fx.RollBonus,
        "Roll bonus",
        [
            (
                _BONUS,
                Field("against", "Only when resisting a condition", EntryInput, blank="No: on any roll"),
            ),
            (
                Field("incoming", "Applies to others’ rolls against this creature", BoolInput),
                Field(
                    "source_only",
                    "Only for whoever caused the condition",
                    BoolInput,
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
        fx.DamageBonus, "Damage bonus", [(DICE, damage_type("Same as attack")), _ACTIONS, SCALING], _BONUSES
    ),
    PartKind(fx.SetStat, "Set a stat", [(STAT, Field("value", "New value", IntInput))], _BONUSES),
    PartKind(fx.HalveStat, "Halve a stat", [STAT], _BONUSES),
    PartKind(
        fx.Armour,
        "Armour",
        [
            (
                Field(
                    "deflection", "Deflection (%)", IntInput, tip="All deflection together is capped at 75%."
                ),
                Field("evasion", "Evasion", IntInput, tip="Adds to REF when defending."),
                Field("pool", "Ablative pool", IntInput, tip="Damage that it absorbs before it is used up."),
                Field("recharges", "Refills each scene", BoolInput, lambda part, _: part.pool),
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
        [(CONDITION, Field("unless_larger", "Except from larger creatures", BoolInput))],
        _DEFENCES,
    ),
    PartKind(fx.Helpless, "Helpless", (), _DEFENCES),
    PartKind(
        fx.ExtraAction,
        "Extra action",
        [
            (
                Field("pool", "Type of action", EnumInput),
                Field("count", "How many", IntInput, tip="Below 0 takes some away."),
            )
        ],
        _TURN,
    ),
    PartKind(fx.Forbid, "Forbidden action", [Field("what", "Forbids", EnumInput)], _TURN),
    PartKind(
        fx.IgnoreTerrain,
        "Ignore terrain",
        [Field("terrain", "Terrain", EnumInput, offers=lambda terrain, _: terrain in _GROUND)],
        _TURN,
    ),
    PartKind(fx.Ignore, "Ignore a hindrance", [Field("what", "Ignores", EnumInput)], _TURN),
    PartKind(fx.InitiativeDice, "Initiative dice (DiceMob)", [Field("count", "Extra dice", IntInput)], _TURN),
    PartKind(fx.Impediment, "Initiative impediment (DiceMob)", (), _TURN),
    PartKind(
        fx.TierTrade,
        "Swap action tiers (DiceMob)",
        [(_tier("spend", "Spend"), _tier("gain", "To pay for"))],
        _TURN,
    ),
    PartKind(
        fx.Entrapment,
        "Entrapment",
        [
            (
                Field("hold", "Allows only free actions", BoolInput),
                Field("mental", "Escape with WIS instead of STR", BoolInput),
            )
        ],
        _TURN,
        offered=lambda record: isinstance(record, Condition),
    ),
    PartKind(
        fx.OngoingDamage,
        "Damage each round",
        [(Field("amount", "Damage", IntInput), damage_type("Untyped"))],
        _BODY,
    ),
    PartKind(
        fx.Regeneration, "Regeneration", [replace(PERCENT, label="Percent of maximum HP each round")], _BODY
    ),
    PartKind(fx.LastStand, "Last stand", (), _BODY),
    PartKind(fx.Capacity, "Carrying capacity", [Field("weight", "Extra weight", IntInput)], _BODY),
    PartKind(fx.CreationPoints, "Stat points at creation", [Field("points", "Points", IntInput)], _BODY),
    PartKind(fx.GrantAbility, "Grant an ability", [(ABILITY, LEVEL)]),
)


def effects(advice: str) -> Field:
    return Field("effects", "Add effect", partial(PartsInput, kinds=KINDS), blank=advice)
