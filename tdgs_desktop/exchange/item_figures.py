"""An item's figures under the names of Document 9, as entity files and item tables give them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeGuard, TypeVar

from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.effects import Armour, StatBonus
from tdgs_desktop.rules.model.entries import Item, ItemCategory
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.parts import Effect
from tdgs_desktop.rules.model.requirements import Conditional
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.validation.limits import MAX_PARTS
from tdgs_desktop.rules.validation.values import tags_error

T = TypeVar("T")
Figures = dict[str, Any]
_ARMOUR = {
    "deflection": "deflection", "evasion_bonus": "evasion", "ablative_pool": "pool", "recharges": "recharges",
}  # fmt: skip
ATTACK_FIGURES = ("hit_bonus", "damage_bonus", "damage_type", "range")
_BRACKETED = r"\([^()\n]*+\)"
_SLOTS = {ItemCategory.WEAPON: "Hand", ItemCategory.ARMOUR: "Torso", ItemCategory.ACCESSORY: "Finger"}


def stat_bonuses(value: object) -> list[tuple[Stat, int | None]]:
    """`+4 to DEX`, `CON +2, REF +1`, or a bare `STR`."""
    bonuses = []
    for part in re.split(r"(?i)\s*(?:[,;/&]|\band\b)\s*", words.plain_punctuation(words.exact_text(value))):
        found = re.fullmatch(r"(?i)([+-]? ?\d+)? ?(?:to )?([a-z]+):? ?([+-]? ?\d+)?", part)
        if not found or (found[1] and found[3]):
            raise Refusal(f"{words.quoted(part)} is not a bonus such as +2 to DEX.")
        number = found[1] or found[3]
        bonuses.append((words.member(Stat, found[2]), words.whole(number) if number else None))
    return bonuses


def _stat_figures(value: Any) -> dict[Stat, int]:
    if isinstance(value, dict):
        value = "; ".join(f"{name} {words.whole(each.value):+}" for name, each in value.items())
    totals: dict[Stat, int] = {}
    for stat, number in stat_bonuses(value) if value else ():
        if number is None:
            raise Refusal(f"Say how much it adds, as in {stat} +2.")
        totals[stat] = totals.get(stat, 0) + number
    return {stat: total for stat, total in totals.items() if total}


_READERS: dict[tuple[str, ...], Callable[[Any], Any]] = {
    ("weight", "wu"): words.decimal,
    ("hit_bonus", "hit", "to hit"): words.whole,
    ("damage_bonus", "damage", "dmg"): words.dice,
    ("damage_type",): words.keyword,
    ("range",): partial(words.member, Range),
    ("deflection", "deflection_percent"): words.percentage,
    ("evasion_bonus", "evasion"): words.whole,
    ("ablative_pool", "ablative", "pool"): words.whole,
    ("recharges",): words.boolean,
    ("stat_bonuses", "stat_bonus"): _stat_figures,
}
_UNITS = {"weight": r"wu|lbs?|pounds?|kgs?|kilos?|g|grams?|oz|ounces?"}
COIN_UNITS = r"[gscpe]p|g|(?:gold|silver|copper)(?: pieces?| coins?)?|coins?|[$£€]"
FIGURE_NAMES = tuple(_READERS)


def read_figures(found: Fields) -> Figures:
    """The figures that the file states for an item."""
    read = {
        names[0]: read_figure(found.get(*names), parse, _UNITS.get(names[0]))
        for names, parse in _READERS.items()
    }
    return {name: value for name, value in read.items() if value is not None}


def read_figure(source: SourceValue, parse: Callable[[Any], T], units: str | None = None) -> T | None:
    """One figure, with a note if it is a word such as n/a, or has one of these units."""
    if not source.blank and words.is_nothing(source.value):
        source.note(f"{words.quoted(source.value)} is no figure, so it was left out.")
    elif units and isinstance(source.value, str):
        unit = re.search(rf"(?i)(?<=[\d.])\s*+({units})\.?$|^({units})(?=\s?\d)", source.value.strip())
        if unit:
            if (name := (unit[1] or unit[2]).lower()) != "wu":
                source.note(f"The unit {name} was dropped, and the number was not converted.")
            source = source.holding(unit.string[: unit.start()] + unit.string[unit.end() :])
    return source.optional(parse, None)


def figures_of(item: Item) -> Figures:
    use, damage = item.use or Use(), _first_damage(item.use)
    armour = next((each for each in item.effects if _always(each, Armour)), Armour())
    bonuses: dict[Stat, int] = {}
    for each in item.effects:
        if _always(each, StatBonus) and each.universal:
            bonuses[each.stat] = bonuses.get(each.stat, 0) + each.value
    return {
        "weight": item.weight,
        "hit_bonus": use.hit_bonus,
        "damage_bonus": damage.amount if damage else "0",
        "damage_type": damage.damage_type if damage else "",
        "range": use.range,
        **{name: getattr(armour, field) for name, field in _ARMOUR.items()},
        "stat_bonuses": bonuses,
    }


def differing(item: Item, figures: Figures) -> Figures:
    def plain(value: object) -> object:
        return value.casefold().replace(" ", "") if isinstance(value, str) else value

    have = figures_of(item)
    return {name: value for name, value in figures.items() if plain(value) != plain(have[name])}


def new_item(name: str, category: ItemCategory, figures: Figures) -> Item:
    use = _attack() if category is ItemCategory.WEAPON else None
    item = Item(
        id="",
        name=name,
        category=category,
        slots={_SLOTS[category]: 1} if category in _SLOTS else {},
        use=use,
    )
    return with_figures(item, figures)


def with_figures(item: Item, figures: Figures) -> Item:
    changed = differing(item, figures)
    effects: list[Effect] = list(item.effects)
    if armour := {field: changed[name] for name, field in _ARMOUR.items() if name in changed}:
        if not any(_always(each, Armour) for each in effects):
            effects.append(Armour())
        at, old = next((n, each) for n, each in enumerate(effects) if _always(each, Armour))
        effects[at] = replace(old, **armour)
    if "stat_bonuses" in changed:
        effects = [each for each in effects if not (_always(each, StatBonus) and each.universal)]
        effects += [StatBonus(stat, value) for stat, value in changed["stat_bonuses"].items()]
    use = item.use
    if any(name in changed for name in ATTACK_FIGURES):
        use = _with_attack_figures(use or _attack(), figures)
    return replace(item, weight=changed.get("weight", item.weight), effects=tuple(effects), use=use)


def _always(part: Conditional, kind: type[T]) -> TypeGuard[T]:
    """Whether a part is of this kind and has no requirements, for which a plain figure has no room."""
    return isinstance(part, kind) and not part.only_when


def _attack() -> Use:
    return Use(action=BaseAction.MELEE, rolled=True, range=Range.MELEE, outcomes=(Damage(),))


def _first_damage(use: Use | None) -> Damage | None:
    return next((each for each in use.outcomes if _always(each, Damage)), None) if use else None


def _with_attack_figures(use: Use, figures: Figures) -> Use:
    old = _first_damage(use)
    new = replace(
        old or Damage(),
        amount=figures.get("damage_bonus", old.amount if old else "0"),
        damage_type=figures.get("damage_type", old.damage_type if old else ""),
    )
    outcomes = tuple(new if each is old else each for each in use.outcomes) if old else (new, *use.outcomes)
    reach = figures.get("range", use.range)
    action = use.action if reach is use.range else attack_at(reach)
    return replace(
        use, hit_bonus=figures.get("hit_bonus", use.hit_bonus), range=reach, action=action, outcomes=outcomes
    )


def attack_at(reach: Range) -> BaseAction:
    return BaseAction.MELEE if reach in (Range.SELF, Range.MELEE, Range.REACH) else BaseAction.RANGED


def read_tags(source: SourceValue) -> tuple[str, ...]:
    """Tags that cannot be used get a note, since format 1 passed over whatever stood under this name."""
    if isinstance(source.value, dict):
        source.note("Tags are a list of words, so these are left out.")
        return ()
    tags = tuple(
        dict.fromkeys(filter(None, (each.optional(words.one_line, "") for each in list_members(source))))
    )
    for error in filter(None, (tags_error((tag,)) for tag in tags)):
        source.note(f"{error} It is left out.")
    return tuple(tag for tag in tags if not tags_error((tag,)))[:MAX_PARTS]


def list_members(source: SourceValue) -> list[SourceValue]:
    """The members of a list, or of a cell: a line or a semicolon each, or else a comma outside brackets."""
    if not isinstance(source.value, str):
        return source.each()
    edge = ";\n" if re.search("[;\n]", re.sub(_BRACKETED, "", source.value)) else ","
    parts = re.findall(f"(?:{_BRACKETED}|[^{edge}])++", source.value)
    return [source.holding(part.strip()) for part in parts if not words.is_nothing(part)]
