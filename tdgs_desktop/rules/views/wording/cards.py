"""Any library entry as a card."""

from dataclasses import replace

from tdgs_desktop.rules.characters.cooldowns import RETURNS
from tdgs_desktop.rules.core.base_actions import ATTACKS, BaseAction
from tdgs_desktop.rules.core.records import Frozen, Record
from tdgs_desktop.rules.core.scaling import MAX_LEVEL, MAX_SKILL_BONUS, at_level
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.core.words import counted, listed, with_count
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Campaign, Note, Settings, Stash
from tdgs_desktop.rules.model.effects import RollBonus, StatBonus
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    Condition,
    Entry,
    Item,
    ItemCategory,
    LevelGain,
    Origin,
    Race,
    RollTable,
    Stacking,
    TraitSource,
)
from tdgs_desktop.rules.model.parts import Effect
from tdgs_desktop.rules.sheet.looks import ConditionIcon, Look, picture_of
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_text
from tdgs_desktop.rules.validation.roll_tables import dice_of
from tdgs_desktop.rules.views.labels import label_of
from tdgs_desktop.rules.views.wording.parts import effect_text
from tdgs_desktop.rules.views.wording.phrases import level_figure, name_of
from tdgs_desktop.rules.views.wording.roll_tables import gaps_text, row_lines
from tdgs_desktop.rules.views.wording.uses import Fact, ability_use_lines, use_facts, use_lines

_ICONS: dict[type, str] = {
    Race: "person", CharacterClass: "star", Condition: "condition", RollTable: "dice",
    Encounter: "encounter", BattleMap: "map", Stash: "bag", Settings: "settings",
}  # fmt: skip
CURSE = "Cursed: once equipped, it will not come off."
_CREDITS = {Origin.RULEBOOK: "Figures from the rulebook", Origin.OURS: "Designed for TDGS Desktop"}

_CAPPED = f"Together, its bonuses to one stat or roll add at most +{MAX_SKILL_BONUS}."


class CardText(Frozen):
    """What a card says. All of it is plain text."""

    title: str
    subtitle: str = ""
    facts: tuple[Fact, ...] = ()  # (label, value)
    description: str = ""
    lines: tuple[str, ...] = ()  # What it does: the typed effects, then the prose.
    icon: str = "library"
    figures: tuple[Fact, ...] = ()  # Short ones that belong side by side, such as the nine stats.
    area: str = ""  # Its notation, for a drawing.
    credit: str = ""
    picture: Look | ConditionIcon | None = None  # Its emblem, in place of the icon.

    @property
    def text_lines(self) -> tuple[str, ...]:
        """The whole card, for a tooltip or the clipboard."""
        figures = ", ".join(f"{label} {value}" for label, value in self.figures)
        facts = (f"{label}: {value}" for label, value in self.facts)
        return tuple(
            filter(None, (self.title, self.subtitle, self.description, figures, *facts, *self.lines))
        )


def card_of(campaign: Campaign, entry: Entry, level: int | None = None) -> CardText:
    """An entry's card. A skill's numbers are those of `level`, or else span all eight."""
    use = entry.in_play if isinstance(entry, Ability) else entry.use if isinstance(entry, Item) else None
    ranges = entry.ranges.items() if isinstance(entry, Race) else ()
    facts = (*_facts(campaign, entry, level), tags_fact(entry))
    return CardText(
        entry.name,
        subtitle_of(entry),
        tuple((label, str(value)) for label, value in facts if value),
        entry.description,
        tuple(_lines(campaign, entry, level)),
        icon_of(entry),
        tuple((str(stat), _span(stat, *span)) for stat, span in ranges),
        use.area if use else "",
        _CREDITS.get(entry.origin, ""),
        picture_of(campaign, entry),
    )


def summary_of(campaign: Campaign, entry: Entry, level: int | None = None) -> str:
    """What it does, on one line."""
    return " ".join(" ".join(_lines(campaign, entry, level) or [entry.description]).split())


def subtitle_of(entry: Entry) -> str:
    match entry:
        case Ability(base_action=True):
            return "Base action · Anyone can use it"
        case Ability(type=AbilityType.TRAIT):
            source = entry.trait_source
            return f"{source} trait" if source and source is not TraitSource.OTHER else "Trait"
        case Ability():
            kind = f"Tier {entry.tier} {entry.magic or ''} {entry.type.lower()}"
            return " ".join(kind.split()) + (f" · {entry.line} line" if entry.line else "")
        case Item():
            return f"{entry.category}" + (f" · {entry.rarity}" if entry.rarity else "")
        case Race():
            return f"{entry.size} race"
        case Condition():
            return "Buff" if entry.buff else "Debuff"
        case RollTable():
            return f"Roll table · {dice_of(entry)}" if len(entry.rows) > 1 else "Roll table"
    return "Class"


def icon_of(record: Record) -> str:
    match record:
        case Ability():
            return record.type.lower()
        case Item(category=ItemCategory.WEAPON):
            return "bow" if record.use and record.use.action is BaseAction.RANGED else "sword"
        case Item(category=ItemCategory.ARMOUR):
            return "shield"
        case Item() if record.charges:
            return "spell"
        case Item():
            return "bomb" if record.use and record.use.action in ATTACKS else "bag"
        case Entity():
            return "person" if record.roster is Roster.CHARACTER else "creature"
        case Note():
            return "clock" if record.date else "note"
    return _ICONS[type(record)]


def cooldown_text(ability: Ability, level: int | None = None) -> str:
    if ability.cooldown is Cooldown.NONE:
        return ""
    uses = level_figure(ability.uses, ability.uses_by_level, level)
    return f"{ {'1': 'Once', '2': 'Twice'}.get(uses, f'{uses} times') } a {ability.cooldown.lower()}"


def charges_text(item: Item) -> str:
    back = f"back {RETURNS[item.recharge]}" if item.recharge in RETURNS else "never regained"
    return f"{counted(item.charges, 'charge')}, {back}." if item.charges else ""


def tags_fact(entry: Entry) -> Fact:
    return "Tags", ", ".join(entry.tags)


def learning_facts(campaign: Campaign, ability: Ability) -> list[Fact]:
    """What matters only to someone who has yet to learn it."""
    needs = (prerequisite_text(campaign, ability, each) for each in ability.prerequisites)
    return [("Needs", "; ".join(needs)), ("Unlocks", ability.unlocks)]


def _facts(campaign: Campaign, entry: Entry, level: int | None) -> list[Fact]:
    match entry:
        case Ability():
            return [
                ("Timing", entry.timing),
                ("Cooldown", cooldown_text(entry, level)),
                *(use_facts(entry.in_play, entry.timing) if entry.in_play else ()),
                *learning_facts(campaign, entry),
                ("Removed when", entry.removed_when),
            ]
        case Item():
            speed = counted(entry.equip_actions, "Action") if entry.equip_actions else "Free"
            return [
                *(use_facts(entry.use) if entry.use else ()),
                ("Unidentified", entry.plain_name),
                ("Slots", slots_text(entry.slots)),
                ("To equip", speed if entry.slots else ""),
                ("Weight", f"{entry.weight:g}"),
                ("Value", str(entry.value or "")),
            ]
        case RollTable():
            return [("Nothing on", gaps_text(entry))]
        case Race():
            return [("Slots", slots_text(entry.slots))]
        case CharacterClass():
            advised = ", ".join(f"{stat} {value}" for stat, value in entry.minimums.items())
            return [("Primary stats", listed(entry.primary_stats)), ("Recommended", advised)]
        case Condition():
            return [
                ("Lasts", str(entry.duration).capitalize()),
                ("Ends on", listed(list(map(label_of, entry.ends_on)), "or").capitalize()),
                ("Stacks", "" if entry.stacking is Stacking.NO else entry.stacking),
                ("Caused by", entry.role or ""),
            ]
    return []


def _lines(campaign: Campaign, entry: Entry, level: int | None) -> list[str]:
    def ongoing(effects: tuple[Effect, ...]) -> list[str]:
        return [effect_text(campaign, each, level) for each in effects]

    match entry:
        case Ability():
            used = ability_use_lines(campaign, entry, level)
            used += ongoing(entry.effects) + [_CAPPED] * _passes_the_limit(entry, level)
            return used + ([entry.effect_text] if entry.effect_text.strip() else [])
        case Item():
            used = use_lines(campaign, entry.use) if entry.use else []
            limits = ("One use." * entry.consumable, charges_text(entry), CURSE * entry.cursed)
            return [*used, *ongoing(entry.effects), *filter(None, limits)]
        case RollTable():
            return row_lines(campaign, entry)
        case Race():
            traits = filter(None, map(campaign.library.get, entry.traits))
            return [f"{each.name}: {summary_of(campaign, each)}" for each in traits]
        case CharacterClass():
            rows = sorted(entry.table, key=lambda gain: gain.level)
            return [f"Level {gain.level}: {gain_text(campaign, gain) or 'nothing'}" for gain in rows]
        case Condition():
            return ongoing(entry.effects)
    return []


def _passes_the_limit(ability: Ability, level: int | None) -> bool:
    """Whether a skill has rows that count together, and would come to more than a skill may add."""
    rows = [x for x in ability.effects if isinstance(x, StatBonus | RollBonus)]

    def total(row: StatBonus | RollBonus, action: BaseAction | None) -> int:
        bare = replace(row, value=0, by_level=(), actions=(), only_when=())
        alike = (x for x in rows if replace(x, value=0, by_level=(), actions=(), only_when=()) == bare)
        counting = (x for x in alike if not x.actions or action in x.actions)
        return sum(at_level(x.value, x.by_level, level or MAX_LEVEL) for x in counting)

    return ability.type is AbilityType.SKILL and any(
        total(row, action) > MAX_SKILL_BONUS for row in rows for action in row.actions or [None]
    )


def gain_text(campaign: Campaign, gain: LevelGain) -> str:
    """One row of a class table."""
    parts = []
    for id in gain.abilities:
        found = campaign.library.get(id)
        rises = isinstance(found, Ability) and found.type is AbilityType.SKILL
        parts.append(name_of(campaign, id) + " +1" * rises)
    parts += [f"{signed(value)} {stat}" for stat, value in gain.stats.items()]
    parts += [f"unlocks tier {gain.unlocks_tier}"] if gain.unlocks_tier else []
    return ", ".join(parts)


def slots_text(slots: dict[str, int]) -> str:
    return ", ".join(with_count(slot, count) for slot, count in slots.items())


def _span(stat: Stat, low: int, high: int) -> str:
    return f"{stat.text(low)} to {stat.text(high)}" if stat is Stat.LUK else f"{low}–{high}"
