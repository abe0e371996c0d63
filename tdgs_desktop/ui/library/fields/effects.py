"""The fields of each ongoing effect that holds no other part."""

from dataclasses import replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.core.scaling import DEFAULT_SCALE
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model.battle_map import Terrain
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.validation.combinations import TIERS
from tdgs_desktop.ui.library.fields import common
from tdgs_desktop.ui.library.fields.common import ABILITY, CONDITION, DICE, LEVEL, PERCENT, SCALING, STAT
from tdgs_desktop.ui.library.fields.requirements import conditional
from tdgs_desktop.ui.library.form.chips import ActionsInput
from tdgs_desktop.ui.library.form.control import Field
from tdgs_desktop.ui.library.form.parts import PartKind

_BONUS = Field("value", "Bonus", common.unscaled, tip="Below 0 for a penalty.")
_ACTIONS = Field("actions", "Applies to", blank="All actions", control=ActionsInput, also=("own_actions",))
_BONUSES, _DEFENCES, _TURN, _BODY = "Bonuses", "Defences", "Actions and movement", "Health and other"
_SIGHT = "Light and sight"
_GROUND = (Terrain.DIFFICULT, Terrain.VERY_DIFFICULT, Terrain.HAZARDOUS)


def _new_bonus(kind: Any, record: Any) -> Any:
    return kind(by_level=DEFAULT_SCALE) if common.in_a_skill(None, record) else kind(value=1)


def _tier(name: str, label: str) -> Field:
    return Field(name, label, offers=lambda pool, _: pool in TIERS)


_KINDS = (
    PartKind(
        fx.StatBonus,
        "Stat bonus",
        [
            (
                STAT,
                _BONUS,
                Field("band", "At range", blank="Any", rare=True),
                Field(
                    "defending",
                    "When defending",
                    tip="Counts when those actions are aimed at this creature.",
                    rare=True,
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
            (_BONUS, Field("against", "Only when resisting a condition", blank="No: on any roll", rare=True)),
            (
                Field("incoming", "Applies to others’ rolls against this creature", rare=True),
                Field(
                    "source_only",
                    "Only for whoever caused the condition",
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
        fx.DamageBonus,
        "Damage bonus",
        [(DICE, common.damage_type("Same as attack")), _ACTIONS, SCALING],
        _BONUSES,
    ),
    PartKind(fx.SetStat, "Set a stat", [(STAT, Field("value", "New value"))], _BONUSES),
    PartKind(fx.HalveStat, "Halve a stat", [STAT], _BONUSES),
    PartKind(
        fx.Armour,
        "Armour",
        [
            (
                Field("deflection", "Deflection (%)", tip="All deflection together is capped at 75%."),
                Field("evasion", "Evasion", tip="Adds to REF when defending."),
                Field("pool", "Ablative pool", tip="Damage that it absorbs before it is used up."),
                Field("recharges", "Refills each scene", lambda part, _: part.pool),
            )
        ],
        _DEFENCES,
        lambda _: fx.Armour(10),
    ),
    PartKind(fx.Resistance, "Resistance", [(common.damage_type(), PERCENT)], _DEFENCES),
    PartKind(fx.Vulnerability, "Vulnerability", [(common.damage_type(), PERCENT)], _DEFENCES),
    PartKind(fx.Immunity, "Immunity", [common.damage_type()], _DEFENCES),
    PartKind(fx.Absorption, "Absorption", [(common.damage_type(), PERCENT)], _DEFENCES),
    PartKind(
        fx.ConditionImmunity,
        "Immunity to a condition",
        [(CONDITION, Field("unless_larger", "Except from larger creatures"))],
        _DEFENCES,
    ),
    PartKind(fx.Helpless, "Helpless", (), _DEFENCES),
    PartKind(fx.Invisibility, "Invisibility", (), _SIGHT),
    PartKind(fx.Blindness, "Blindness", (), _SIGHT),
    PartKind(
        fx.ShedLight,
        "Light",
        [(Field("bright", "Bright to (squares)"), Field("dim", "Dim to (squares)"))],
        _SIGHT,
    ),
    PartKind(fx.LowLightVision, "Low-light vision", (), _SIGHT),
    PartKind(
        fx.Darkvision,
        "Darkvision",
        [(Field("squares", "Range (squares)"), Field("magical", "Also in magical darkness"))],
        _SIGHT,
    ),
    PartKind(fx.Flight, "Flight", (), _TURN),
    PartKind(
        fx.ExtraAction,
        "Extra action",
        [(Field("pool", "Type of action"), Field("count", "How many", tip="Below 0 takes some away."))],
        _TURN,
    ),
    PartKind(fx.Forbid, "Forbidden action", [Field("what", "Forbids")], _TURN),
    PartKind(
        fx.IgnoreTerrain,
        "Ignore terrain",
        [Field("terrain", "Terrain", offers=lambda terrain, _: terrain in _GROUND)],
        _TURN,
    ),
    PartKind(fx.Ignore, "Ignore a hindrance", [Field("what", "Ignores")], _TURN),
    PartKind(fx.InitiativeDice, "Initiative dice (DiceMob)", [Field("count", "Extra dice")], _TURN),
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
        [(Field("hold", "Allows only free actions"), Field("mental", "Escape with WIS instead of STR"))],
        _TURN,
    ),
    PartKind(
        fx.OngoingDamage,
        "Damage each round",
        [(Field("amount", "Damage"), common.damage_type("Untyped"))],
        _BODY,
    ),
    PartKind(
        fx.Regeneration, "Regeneration", [replace(PERCENT, label="Percent of maximum HP each round")], _BODY
    ),
    PartKind(fx.LastStand, "Last stand", (), _BODY),
    PartKind(fx.Capacity, "Carrying capacity", [Field("weight", "Extra weight")], _BODY),
    PartKind(fx.CreationPoints, "Stat points at creation", [Field("points", "Points")], _BODY),
    PartKind(fx.GrantAbility, "Grant an ability", [(ABILITY, LEVEL)]),
)
# Points at creation are given once, and so cannot depend on anything.
KINDS = tuple(each if each.kind is fx.CreationPoints else conditional(each) for each in _KINDS)
