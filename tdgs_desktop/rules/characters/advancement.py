"""Spending XP on class levels and stats (Documents 10 and 12)."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import ClassLevel, Entity, Source, XpEntry
from tdgs_desktop.rules.model.entries import Ability, AbilityType, CharacterClass, LevelGain
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.sheet.holdings import class_grants
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL

_LEVEL_PRICES = (50, 100, 200, 400, 1500)  # For each twenty levels.
_STAT_PRICES = (50, 100, 200, 400, 800)  # For each ten points; the last has no end.


def level_price(level: int) -> int:
    return _LEVEL_PRICES[(whole_number("A class level", level, 1, MAX_CLASS_LEVEL) - 1) // 20]


def levels_price(have: int, want: int) -> int:
    return sum(level_price(level) for level in range(have + 1, want + 1))


def point_price(have: int, by_new_value: bool = True) -> int:
    value = have + 1 if by_new_value else have
    return _STAT_PRICES[min(max(0, value - 1) // 10, len(_STAT_PRICES) - 1)]


def stat_price(campaign: Campaign, entity: Entity, stat: Stat, points: int = 1) -> int:
    """The XP for more points. Class bonuses and transformations are left out, so order does not matter."""
    shifted = entity.former.shifted.get(stat, 0) if entity.former else 0
    have = entity.stats[stat] - shifted
    return sum(point_price(have + more, campaign.settings.price_by_new_value) for more in range(points))


def level_in(entity: Entity, class_id: Id) -> int:
    return next((each.level for each in entity.classes if each.class_id == class_id), 0)


def next_gain(character_class: CharacterClass, level: int) -> LevelGain | None:
    ahead = (gain for gain in character_class.table if level < gain.level <= MAX_CLASS_LEVEL)
    return min(ahead, key=lambda gain: gain.level, default=None)


def next_gain_text(character_class: CharacterClass, level: int) -> str:
    gain = next_gain(character_class, level)
    if gain is None:
        return "No more gains"
    return f"Next gain: {character_class.name} {gain.level}, {levels_price(level, gain.level):,} XP"


def at_class_level(campaign: Campaign, entity: Entity, class_id: Id, level: int) -> Entity:
    """The entity at a class level; 0 gives the class up. A trained skill moves with the class's grants."""
    whole_number("A class level", level, 0, MAX_CLASS_LEVEL)
    table, have = campaign.entry(CharacterClass, class_id).table, level_in(entity, class_id)
    classes, granted = entity.classes, class_grants(campaign, entity)
    if not have:
        known = granted.keys() | {each.ability_id for each in entity.learned if not each.duration}
        first = (id for gain in table if gain.level == 1 for id in gain.abilities)
        classes = (*classes, ClassLevel(class_id, level, tuple(id for id in first if id in known)))
    classes = tuple(replace(each, level=level) if each.class_id == class_id else each for each in classes)
    after = replace(entity, classes=tuple(each for each in classes if each.level))

    low, high = sorted((have, level))
    crossed = [id for gain in table if max(1, low) < gain.level <= high for id in gain.abilities]
    still_granted, learned = class_grants(campaign, after), []
    for own in entity.learned:
        id = own.ability_id
        if own.source is Source.CLASS and id in granted and id not in still_granted:
            continue
        if not own.duration and campaign.entry(Ability, id).type is AbilityType.SKILL:
            step = crossed.count(id) * (1 if level > have else -1)
            own = replace(own, level=max(1, min(MAX_LEVEL, own.level + step)))
        learned.append(own)
    return replace(after, learned=tuple(learned))


def with_points(entity: Entity, stat: Stat, points: int) -> Entity:
    return replace(entity, stats=entity.stats | {stat: entity.stats[stat] + points})


def set_class_level(draft: Draft, entity_id: Id, class_id: Id, level: int) -> None:
    """Sets a class level as a correction, for no XP."""
    draft.put(at_class_level(draft.campaign, draft.entity(entity_id), class_id, level))


def buy_levels(draft: Draft, entity_id: Id, class_id: Id, level: int) -> None:
    """Buys every level up to `level`."""
    name, have = (
        draft.campaign.entry(CharacterClass, class_id).name,
        level_in(draft.entity(entity_id), class_id),
    )
    if level <= have:
        raise Refusal(f"{draft.entity(entity_id).name} is already {name} {have}.")
    what = f"{name} {level}" if level == have + 1 else f"{name} {have + 1} to {level}"
    _pay(draft, entity_id, levels_price(have, level), what)
    set_class_level(draft, entity_id, class_id, level)


def buy_stat(draft: Draft, entity_id: Id, stat: Stat, points: int = 1) -> None:
    if stat is Stat.LUK:
        raise Refusal("Luck cannot be bought.")
    entity = draft.entity(entity_id)
    whole_number(stat, entity.stats[stat] + whole_number("Points", points, 1), *stat.limits)
    base = draft.sheet(entity_id).base(stat).total
    price = stat_price(draft.campaign, entity, stat, points)
    _pay(draft, entity_id, price, f"{stat} {base} to {base + points}")
    draft.put(with_points(draft.entity(entity_id), stat, points))


def remove_xp_entry(draft: Draft, entity_id: Id, entry_id: Id) -> None:
    """Removes a line from the ledger. Whatever it bought stays."""
    ledger = draft.entity(entity_id).ledger
    set_ledger(draft, entity_id, tuple(each for each in ledger if each.id != entry_id))


def set_ledger(draft: Draft, entity_id: Id, ledger: tuple[XpEntry, ...]) -> None:
    refuse_debt(draft, entity_id, sum(each.amount for each in ledger) - draft.entity(entity_id).xp)
    draft.change_entity(entity_id, ledger=ledger)


def refuse_debt(draft: Draft, entity_id: Id, change: int) -> None:
    entity = draft.entity(entity_id)
    if change < 0 and entity.xp + change < 0:
        draft.refuse_unless_overridden(f"That takes {-change:,} XP away; {entity.name} has {entity.xp:,}.")


def _pay(draft: Draft, entity_id: Id, price: int, what: str) -> None:
    entity, campaign = draft.entity(entity_id), draft.campaign
    reasons = [f"{what} costs {price:,} XP; {entity.name} has {entity.xp:,}."] if price > entity.xp else []
    if fight := fighting_in(campaign, entity_id):
        reasons.append(f"XP is spent between scenes, and {fight.name} is under way.")
    draft.refuse_unless_overridden(*reasons)
    draft.change_entity(entity_id, ledger=(*entity.ledger, XpEntry(draft.new_id(), -price, what)))
    draft.log(SimpleEvent(EventKind.XP_SPENT, entity.ref, name=what, number=price))
