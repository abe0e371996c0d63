"""Values that are each fine, but that the rules do not allow together."""

from collections.abc import Iterator
from contextlib import suppress

from tdgs_desktop.rules.core.base_actions import ATTACKS, BaseAction
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import MAX_SKILL_BONUS
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import POOLS_OF, Cooldown, Structure, Timing
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model.effects import ShedLight
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    Entry,
    Item,
    Narrative,
    Race,
    StatRequired,
    TierRequired,
)
from tdgs_desktop.rules.model.outcomes import Damage, Teleport
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.validation.nesting import nesting_rules
from tdgs_desktop.rules.validation.problem import Problem, Rule, holders_of, parts_of
from tdgs_desktop.rules.validation.values import range_error

SPELL_TIMINGS = (Timing.ACTION, Timing.INSTANT, Timing.INTERRUPT)
TIERS = POOLS_OF[Structure.DICEMOB]  # High to low.


def combination_problems(entry: Entry) -> Iterator[Problem]:
    for path, part in parts_of(entry):
        nested = nesting_rules(part, holders_of(entry, path)) if path else ()
        for where, broken, message in (*_rules(entry, part), *nested):
            if broken:
                yield Problem((*path, *((where,) if isinstance(where, str) else where)), message)


def _rules(entry: Entry, part: object) -> Iterator[Rule]:
    skill = isinstance(entry, Ability) and entry.type is AbilityType.SKILL
    yield "by_level", getattr(part, "by_level", ()) and not skill, "Only a skill can scale with its level."
    match part:
        case Ability():
            yield from _ability(part)
        case ShedLight(bright, dim):
            yield "dim", dim < bright, "Dim light reaches at least as far as bright light."
        case Item():
            yield "consumable", part.consumable and not part.use, "Only a usable item can be consumed."
            yield "charges", part.charges and not part.use, "Only a usable item has charges."
            yield "charges", part.charges and part.consumable, "What is consumed when used has no charges."
            yield (
                "recharge",
                part.recharge is not Cooldown.NONE and not part.charges,
                "It has no charges to regain.",
            )
            yield "cursed", part.cursed and not part.slots, "Only an item with a slot can be cursed."
            yield "cursed", part.cursed and part.consumable, "What is consumed when used cannot be cursed."
            if part.use:
                yield from _within("use", _use(part.use))
        case Race():
            yield from _race(part)
        case CharacterClass():
            levels = [gain.level for gain in part.table]
            for index, level in enumerate(levels):
                yield ("table", index, "level"), level in levels[:index], f"Level {level} has a row already."
        case fx.StatBonus() | fx.RollBonus():
            best = max(part.by_level or (part.value,))
            message = f"One skill gives at most +{MAX_SKILL_BONUS}, not +{best}."
            yield "by_level" if part.by_level else "value", skill and best > MAX_SKILL_BONUS, message
        case fx.Resistance() | fx.Vulnerability() | fx.Immunity() | fx.Absorption():
            yield "damage_type", not part.damage_type.strip(), "Name the type of damage."
        case fx.SetStat() | StatRequired():
            error = range_error(part.stat, part.value, *part.stat.limits)
            yield "value", error, error
        case fx.TierTrade(spend, gain):
            upwards = spend in TIERS and gain in TIERS and TIERS.index(spend) > TIERS.index(gain)
            yield "gain", not upwards, f"Pay for a higher tier. From the highest: {', '.join(TIERS)}."
        case Narrative(text):
            yield "text", not text.strip(), "Say what must have happened."
        case TierRequired(tier) if isinstance(entry, Ability):
            yield "tier", not entry.line.strip(), "Name this ability’s line first."
            yield "tier", tier >= (entry.tier or 0), "The tier needed must be below this ability’s own."


def _ability(ability: Ability) -> Iterator[Rule]:
    skill, spell, trait = (ability.type is each for each in AbilityType)
    yield "tier", trait and ability.tier is not None, "A trait has no tier."
    yield "tier", not trait and ability.tier is None, f"A {ability.type.lower()} needs a tier."
    yield "line", trait and ability.line, "A trait has no tiers, and so no line."
    yield "magic", spell and not ability.magic, "A spell is Arcane or Divine."
    yield "magic", ability.magic and not spell, "Only a spell has a type of magic."
    message = "A spell is cast as an Action, an Instant or an Interrupt."
    yield "timing", spell and ability.timing not in SPELL_TIMINGS, message
    yield "trait_source", ability.trait_source and not trait, "Only a trait has a source."
    yield "removed_when", ability.removed_when and not trait, "Only a trait says when it is removed."
    yield "uses_by_level", ability.uses_by_level and not skill, "Only a skill can scale with its level."
    counted = ability.uses != 1 or ability.uses_by_level
    yield "uses", counted and ability.cooldown is Cooldown.NONE, "Uses are counted only with a cooldown."
    if ability.base_action:
        yield "base_action", not ability.in_play, "A base action is done, so its timing cannot be Passive."
        yield (
            "base_action",
            ability.prerequisites,
            "Anyone can use a base action, so it has no prerequisites.",
        )
        built_in = ability.name.strip().casefold() in (each.casefold() for each in BaseAction)
        yield "name", built_in, f"The rules already have a base action called {ability.name.strip()}."
    if use := ability.in_play:
        yield from _within("use", _use(use))


def _use(use: Use) -> Iterator[Rule]:
    rolled = use.rolled or use.with_weapon
    yield "your_stat", rolled and not use.yours, "Choose the stat to roll, or a base action."
    yield "with_weapon", use.with_weapon and use.action not in ATTACKS, "Only an attack uses a weapon."
    yield "half_on_miss", use.half_on_miss and not rolled, "Half damage on a miss needs a roll."
    yield "scatter", use.scatter and not rolled, "Scattering on a miss needs a roll."
    yield "scatter", use.scatter and use.range is Range.SELF, "Scattering needs a range other than Self."
    yield "area_rolls", use.area_rolls and not (use.scatter and use.area), "This needs an area that scatters."
    yield "fuse", use.fuse and not (use.scatter and use.area), "A fuse needs an area, and must scatter."
    yield "roll_distance", use.roll_distance and not use.fuse, "Rolling after a miss needs a fuse."
    if use.splash:
        yield "splash", not rolled, "Splash needs a roll."
        yield "splash", use.area, "An area already hits bystanders, so it cannot also splash."
        yield ("splash", not (use.with_weapon or _rolls_damage(use)), "Splash needs damage dice.")
    for index, outcome in enumerate(use.outcomes):
        rooted = isinstance(outcome, Teleport) and use.range is Range.SELF
        yield ("outcomes", index), rooted, "A teleport needs a range other than Self."
    for structure, pool in use.costs.items():
        yield "costs", pool not in POOLS_OF[structure], f"{structure} turns have no {pool}."


def _rolls_damage(use: Use) -> bool:
    with suppress(Refusal):  # Dice that cannot be read have a message of their own.
        return any(
            parse_dice(x.amount).dice for x in use.outcomes if isinstance(x, Damage) and not x.by_level
        )
    return True


def _race(race: Race) -> Iterator[Rule]:
    for stat in Stat:
        low, high = race.ranges.get(stat, (0, 0))
        yield "ranges", stat not in race.ranges, f"{stat} needs a range."
        yield "ranges", low > high, f"{stat} runs from {low} down to {high}: put the lower number first."
        error = range_error(stat, low, *stat.limits) or range_error(stat, high, *stat.limits)
        yield "ranges", error, error


def _within(field: str, rules: Iterator[Rule]) -> Iterator[Rule]:
    for where, broken, message in rules:
        yield (field, *((where,) if isinstance(where, str) else where)), broken, message
