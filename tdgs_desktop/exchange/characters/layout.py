"""The entity layout of Document 9: everything by name, as a person would write it."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tdgs_desktop.exchange.item_figures import Figures, figures_of, list_members, read_figures, read_tags
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.rules.characters.possessions import all_identified
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity, Possession
from tdgs_desktop.rules.model.entries import AbilityType, Item, ItemCategory
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL

ABILITY_GROUPS = {
    AbilityType.SKILL: ("skills",),
    AbilityType.SPELL: ("spells",),
    AbilityType.TRAIT: ("traits",),
}
GEAR_GROUPS = {
    ItemCategory.WEAPON: ("weapons", "weapon"),
    ItemCategory.ARMOUR: ("armor", "armour"),
    ItemCategory.ACCESSORY: ("accessories",),
    ItemCategory.ITEM: ("items",),
}
STAT_NAMES = {stat: (stat.lower(), stat.full_name) for stat in Stat} | {
    Stat.REF: ("ref", "Reflex", "Reflexes")
}
QUANTITY = r"(?i)(.+?)\s+\(?[x×]\s*(\d+)\)?"
_LEVELLED = rf"(?i)(.+?),?\s+(?:at\s+)?\(?(?:{words.LEVEL})?(\d+)\)?"
_TIERED = r"(?i)(.+?)\s+\(?tier\s*(\d+)\)?"


@dataclass(frozen=True)
class LayoutLine:
    """One member of a layout's list: a class, an ability, an item or a condition."""

    name: str
    source: SourceValue = field(compare=False)
    number: int | None = None  # A level, a tier, a quantity or stacks.
    description: str = ""
    figures: Figures = field(default_factory=dict)
    equipped: bool | None = None
    duration: Duration | None = None
    cause: str = ""
    short: bool = field(default=False, compare=False)  # Written as one text, which may hold more than a name.

    @property
    def key(self) -> str:
        return words.name_key(self.name)


@dataclass(frozen=True)
class PlainLayout:
    """What a plain layout states. None, or a group that is missing, means that it does not say."""

    name: str
    type: str | None
    race: str | None
    size: Size | None
    tags: tuple[str, ...] | None
    classes: list[LayoutLine] | None
    stats: dict[Stat, int]
    abilities: dict[AbilityType, list[LayoutLine]]
    gear: dict[ItemCategory, list[LayoutLine]]
    hp: int | None
    conditions: list[LayoutLine] | None
    xp: int | None
    notes: str | None


def layout_json(campaign: Campaign, entity: Entity) -> dict[str, Any]:
    sheet = sheet_of(campaign, all_identified(entity))  # A name here must find its entry in the library.
    held = {kind: [x for x in sheet.held.values() if x.ability.type is kind] for kind in AbilityType}
    equipment: dict[str, list[Any]] = {names[0]: [] for names in GEAR_GROUPS.values()}
    for possession, item in sheet.gear:
        equipment[GEAR_GROUPS[group_of(possession, item)][0]].append(_gear_json(possession, item))
    return {
        "identity": {
            "name": entity.name,
            "type": entity.type,
            "race": sheet.race.name if sheet.race else None,
            "class_levels": [{"class": each.name, "level": level} for each, level in sheet.classes],
            "size": sheet.size.value,
            **({"tags": list(entity.tags)} if entity.tags else {}),
        },
        "stats": {stat.lower(): sheet.base(stat).total for stat in Stat},
        "abilities": {
            "skills": [{"name": x.ability.name, "level": x.level} for x in held[AbilityType.SKILL]],
            "spells": [{"name": x.ability.name, "tier": x.ability.tier} for x in held[AbilityType.SPELL]],
            "traits": [x.ability.name for x in held[AbilityType.TRAIT]],
        },
        "equipment": equipment,
        "status": {
            "current_hp": entity.hp,
            "conditions": [_condition_json(campaign, active) for active in entity.conditions],
            "xp": entity.xp,
        },
    }


def group_of(possession: Possession, item: Item | None) -> ItemCategory:
    return item.category if item and possession.equipped else ItemCategory.ITEM


def _gear_json(possession: Possession, item: Item | None) -> dict[str, Any]:
    line: dict[str, Any] = {"name": (item or possession).name, "quantity": possession.quantity}
    if item is None or not possession.equipped:
        return line
    figures = figures_of(item)
    if item.category is ItemCategory.ITEM:
        line["equipped"] = True
    if item.category is ItemCategory.WEAPON:
        damage = figures["damage_bonus"]
        line |= {
            "hit_bonus": figures["hit_bonus"],
            "damage_bonus": int(damage) if damage.isdecimal() else damage,
        }
    if deflection := figures["deflection"]:
        line["deflection"] = deflection / 100 if deflection < 100 else f"{deflection}%"
    line |= {name: figures[name] for name in ("ablative_pool", "evasion_bonus") if figures[name]}
    if bonuses := figures["stat_bonuses"]:
        line["stat_bonuses"] = {stat.lower(): value for stat, value in bonuses.items()}
    return line


def _condition_json(campaign: Campaign, active: ActiveCondition) -> dict[str, Any]:
    duration = active.duration
    return {
        "name": campaign.library[active.condition_id].name,
        "duration": duration.rounds if duration.lasts is Lasts.ROUNDS else duration.lasts.value,
        "source": active.cause,
        "stacks": active.stacks,
    }


def read_layout(top: Fields) -> PlainLayout:
    """Reads a plain layout. The caller reports unknown keys at the top, where it may have its own."""
    if "identity" not in top and "stats" not in top:
        return read_flat_layout(top)
    parts = [Fields(top.get(name)) for name in ("identity", "stats", "abilities", "equipment", "status")]
    layout = _layout(top, *parts)
    for part in parts:
        part.report_unknown()
    return layout


def read_flat_layout(row: Fields) -> PlainLayout:
    """Reads a layout that has no sections, as in a row of a table."""
    return _layout(row, row, row, row, row, row)


def _layout(
    top: Fields, identity: Fields, stats: Fields, abilities: Fields, equipment: Fields, status: Fields
) -> PlainLayout:
    def lines(found: Fields, names: tuple[str, ...], read: Any) -> list[LayoutLine] | None:
        source = found.get(*names)
        return [read(each) for each in list_members(source)] if any(name in found for name in names) else None

    readers = {AbilityType.SKILL: _skill, AbilityType.SPELL: _spell, AbilityType.TRAIT: _trait}
    known = {kind: lines(abilities, names, readers[kind]) for kind, names in ABILITY_GROUPS.items()}
    gear = {kind: lines(equipment, names, _gear) for kind, names in GEAR_GROUPS.items()}
    race, notes = identity.get("race"), top.get("notes", "note", "description")
    return PlainLayout(
        name=identity.get("name").name(),
        type=identity.get("type").read(_type, None),
        race=race.optional(words.one_line, "") if "race" in identity else None,
        size=identity.get("size").choice(Size, None),
        tags=read_tags(identity.get("tags")) if "tags" in identity else None,
        classes=lines(identity, ("class_levels", "classes", "class"), _class),
        stats=_stats(stats),
        abilities={kind: each for kind, each in known.items() if each is not None},
        gear={kind: each for kind, each in gear.items() if each is not None},
        hp=status.get("current_hp").optional(partial(words.whole, low=0), None),
        conditions=lines(status, ("conditions",), _condition),
        xp=status.get("xp").optional(words.whole, None),
        notes=notes.read(words.prose, None),
    )


def _type(value: object) -> str:
    written = words.keyword(value)
    return {"Pc": "Player", "Npc": "NPC"}.get(written, written)


def _stats(found: Fields) -> dict[Stat, int]:
    stats = {}
    for stat, names in STAT_NAMES.items():
        source, (low, high) = found.get(*names), stat.limits
        if source.blank and stat is Stat.LUK:
            source.note("No LUK is given, so it is 0.")
        elif source.blank:
            source.problem(f"{stat} is needed.")
        stats[stat] = source.read(partial(words.whole, low=low, high=high), 0)
    return stats


def _expanded(source: SourceValue, number_name: str = "", pattern: str = "") -> Fields:
    """The fields of a list member. `Power Strike (Lvl 6)` is short for a name and a level."""
    if isinstance(source.value, dict):
        return Fields(source)
    short = isinstance(source.value, str) and len(source.value) < 300
    found = re.fullmatch(pattern, source.value.strip()) if pattern and short else None
    parts = {"name": found[1], number_name: found[2]} if found else {"name": source.value}
    return Fields(source.holding({name: source.holding(value) for name, value in parts.items()}))


def _line(found: Fields, name: SourceValue | None = None, **parts: Any) -> LayoutLine:
    description = found.get("description", "effect", "special_effects", "properties")
    text = "\n".join(each.read(words.prose, "") for each in description.each())
    line = LayoutLine((name or found.get("name")).name(), found.source, description=text, **parts)
    found.report_unknown()
    return line


def _class(source: SourceValue) -> LayoutLine:
    found = _expanded(source, "level", _LEVELLED)
    level = found.get("level").read(partial(words.level_or_tier, low=1, high=MAX_CLASS_LEVEL), 1)
    return _line(found, found.get("class", "name"), number=level)


def _skill(source: SourceValue) -> LayoutLine:
    found = _expanded(source, "level", _LEVELLED)
    tier = found.get("tier").optional(partial(words.level_or_tier, low=1), None)
    level = found.get("level").read(partial(words.level_or_tier, low=1, high=MAX_LEVEL), 1)
    return _line(found, number=level, figures={"tier": tier} if tier else {})


def _spell(source: SourceValue) -> LayoutLine:
    found = _expanded(source, "tier", _TIERED)
    tier = found.get("tier").optional(partial(words.level_or_tier, low=1), None)
    return _line(found, figures={"tier": tier} if tier else {})


def _trait(source: SourceValue) -> LayoutLine:
    return _line(_expanded(source), short=isinstance(source.value, str))


def _gear(source: SourceValue) -> LayoutLine:
    found = _expanded(source, "quantity", QUANTITY)
    quantity = found.get("quantity", "qty", "count").read(partial(words.whole, low=1), 1)
    equipped = found.get("equipped").read(words.boolean, None)
    short = isinstance(source.value, str)
    return _line(found, number=quantity, figures=read_figures(found), equipped=equipped, short=short)


def _condition(source: SourceValue) -> LayoutLine:
    found = _expanded(source, "stacks", QUANTITY)
    return _line(
        found,
        number=found.get("stacks").read(partial(words.whole, low=1), 1),
        duration=found.get("duration").optional(_duration, None),
        cause=found.get("source").read(words.one_line, ""),
    )


def _duration(value: object) -> Duration:
    written = words.name_key(words.exact_text(value))
    if rounds := re.fullmatch(r"([\d.]+) ?(?:rounds?)?", written):
        return Duration(Lasts.ROUNDS, words.whole(rounds[1], 1))
    if span := re.fullmatch(r"(?:until |for )?(?:the )?(?:end of )?(?:the |1 )?(scene|day)", written):
        return Duration(words.member(Lasts, span[1]))
    if words.key(written) in ("untilremoved", "permanent", "indefinite"):
        return Duration()
    raise Refusal(
        f"{words.quoted(value)} is not a duration. Use a number of rounds, Scene, Day or Until removed."
    )
