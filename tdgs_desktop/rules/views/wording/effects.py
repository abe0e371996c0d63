"""Each effect as a clause."""

from typing import assert_never

from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.core.words import counted, listed
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.views.wording.phrases import condition_phrase, damage_text, level_figure, name_of

_FORBIDDEN = {
    fx.Forbidden.EVERYTHING: "can take no action of any kind",
    fx.Forbidden.PHYSICAL: "can take no physical action",
    fx.Forbidden.MOVEMENT: "cannot move",
    fx.Forbidden.STEP: "cannot Step",
    fx.Forbidden.SPELLS: "cannot cast spells",
    fx.Forbidden.INSTANTS: "cannot use Instants",
    fx.Forbidden.INTERRUPTS: "cannot use Interrupts",
    fx.Forbidden.FREE: "can take no free action",
    fx.Forbidden.HARMING_SOURCE: "cannot harm whoever caused it",
    fx.Forbidden.NEARING_SOURCE: "cannot move nearer to whoever caused it",
    fx.Forbidden.ALL_BUT_SOURCE: "can only attack or escape whoever caused it",
}


def effect_clause(campaign: Campaign, effect: fx.SimpleEffect, level: int | None) -> str:
    """An effect as a clause. A skill's numbers are those of `level`, or else span all eight."""
    if level and isinstance(effect, fx.StatBonus | fx.RollBonus):
        # A skill's first level is usually worth nothing yet, and "+0" would read as a mistake.
        worth = (n for n, value in enumerate(effect.by_level, 1) if value and n >= level)
        if (first := next(worth, level)) > level:
            return f"from level {first}, {_clause(campaign, effect, first)}"
    return _clause(campaign, effect, level)


def _clause(campaign: Campaign, effect: fx.SimpleEffect, level: int | None) -> str:
    match effect:
        case fx.StatBonus():
            return _stat_bonus(campaign, effect, level)
        case fx.RollBonus():
            return _roll_bonus(campaign, effect, level)
        case fx.DamageBonus(amount, by_level, damage_type):
            scope = f" with {actions}" if (actions := _actions(campaign, effect)) else ""
            return f"deals an extra {damage_text(amount, by_level, damage_type, level)} damage{scope}"
        case fx.SetStat(stat, value):
            return f"{stat} becomes {value}"
        case fx.HalveStat(stat):
            return f"{stat} is halved"
        case fx.Helpless():
            return "helpless: attacks against REF miss only on a natural 1"
        case fx.Invisibility():
            return "unseen: attacks and spells aimed at this creature take −4"
        case fx.Blindness():
            return "sees nobody: its aimed attacks and spells take −4"
        case fx.ShedLight(bright, dim):
            reaches = [f"bright light to {counted(bright, 'square')}"] * (bright > 0)
            reaches += [f"dim light to {counted(dim, 'square')}"] * (dim > bright)
            return f"sheds {' and '.join(reaches) or 'no light'}"
        case fx.LowLightVision():
            return "sees in dim light as in bright"
        case fx.Darkvision(squares, magical):
            dark = "darkness, even magical," if magical else "darkness"
            reach = counted(squares, "square")
            return f"within {reach}, sees in dim light as in bright, and in {dark} as in dim"
        case fx.Flight():
            return "can fly, and falls if prone, helpless or entrapped"
        case fx.Armour():
            return _armour(effect)
        case fx.Resistance(damage_type, percent):
            return f"takes {percent}% less {damage_type} damage"
        case fx.Vulnerability(damage_type, percent):
            return f"takes {percent}% more {damage_type} damage"
        case fx.Immunity(damage_type):
            return f"immune to {damage_type} damage"
        case fx.Absorption(damage_type, percent):
            return f"{percent}% of {damage_type} damage heals instead"
        case fx.ConditionImmunity(id, unless_larger):
            exception = ", except from a larger creature" * unless_larger
            return f"immune to {condition_phrase(campaign, id)}{exception}"
        case fx.GrantAbility(id, granted):
            return f"grants {name_of(campaign, id)}" + f" at level {granted}" * (granted > 1)
        case fx.ExtraAction(pool, count):
            several = abs(count) != 1 and pool in (Pool.ACTION, Pool.BONUS, Pool.REACTION, Pool.STEP)
            return f"{signed(count)} {pool}{'s' * several} each turn"
        case fx.Forbid(what):
            return _FORBIDDEN[what]
        case fx.IgnoreTerrain(terrain):
            return f"ignores {terrain.lower()} terrain"
        case fx.Ignore(what):
            return f"ignores {what.lower()}"
        case fx.InitiativeDice(count):
            return f"{signed(count)} initiative {'die' if abs(count) == 1 else 'dice'} (DiceMob)"
        case fx.Impediment():
            return "counts as an impediment to initiative (DiceMob)"
        case fx.TierTrade(spend, gain):
            return f"a {spend} action can pay for a {gain} one (DiceMob)"
        case fx.Entrapment(hold, mental):
            taken = "takes away all but free actions" if hold else "each stack takes away one action"
            return f"{taken}; roll {'WIS' if mental else 'STR'} once a turn to break out"
        case fx.OngoingDamage(amount, damage_type):
            damage = " ".join(filter(None, (str(amount or ""), damage_type, "damage")))
            return f"takes {damage}{'' if amount else ', set by its cause,'} as each round starts"
        case fx.Regeneration(percent):
            return f"regains {percent}% of maximum HP as each round starts"
        case fx.LastStand():
            return "once a scene, fights on for a round when it would be knocked out"
        case fx.Capacity(weight):
            return f"{signed(weight)} to carrying capacity"
        case fx.CreationPoints(points):
            return f"{counted(points, 'stat point')} to place when the character is made"
        case _:
            assert_never(effect)


def _actions(campaign: Campaign, bonus: fx.StatBonus | fx.RollBonus | fx.DamageBonus) -> str:
    return listed((*bonus.actions, *(name_of(campaign, id) for id in bonus.own_actions)))


def _stat_bonus(campaign: Campaign, bonus: fx.StatBonus, level: int | None) -> str:
    text = f"{level_figure(bonus.value, bonus.by_level, level, signed)} {bonus.stat}"
    if actions := _actions(campaign, bonus):
        text += f" {'against' if bonus.defending else 'for'} {actions}"
    elif bonus.defending:
        text += " when defending"
    elif bonus.universal and bonus.by_level and not bonus.only_when:
        text += " for everything"
    return text + (f" at {bonus.band} range" if bonus.band else "")


def _roll_bonus(campaign: Campaign, bonus: fx.RollBonus, level: int | None) -> str:
    value = level_figure(bonus.value, bonus.by_level, level, signed)
    actions = _actions(campaign, bonus)
    rolls = f"{actions} rolls" if actions else "rolls" if bonus.against else "all rolls"
    if bonus.against:
        rolls += f" to resist {condition_phrase(campaign, bonus.against)}"
    if bonus.incoming:
        who = "whoever caused it has" if bonus.source_only else "others have"
        return f"{who} {value} on {rolls} against this creature"
    return f"{value} on {rolls}"


def _armour(armour: fx.Armour) -> str:
    parts = [
        f"deflects {armour.deflection}% of damage" if armour.deflection else "",
        f"{signed(armour.evasion)} evasion" if armour.evasion else "",
        f"absorbs the first {armour.pool} damage{' each scene' * armour.recharges}" if armour.pool else "",
    ]
    return "; ".join(filter(None, parts)) or "no protection"
