"""What a player character holds beyond what was paid for or awarded.

It is worked out from two versions of the character, or from one and the starting rules, as a ledger or a
mark in a player's file is only the player's word.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tdgs_desktop.rules.characters.advancement import at_class_level, level_in, levels_price, point_price
from tdgs_desktop.rules.characters.shopping import resale_value
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.creation.plan import racial_points
from tdgs_desktop.rules.creation.starting_rules import not_allowed
from tdgs_desktop.rules.creation.starting_stats import (
    HEROIC_ROLL,
    LUCK_ROLL,
    base_pool,
    luck_roll,
    range_of,
)
from tdgs_desktop.rules.model.campaign import Campaign, StatMethod
from tdgs_desktop.rules.model.entity import ClassLevel, Entity, XpEntry
from tdgs_desktop.rules.model.entries import AbilityType, Condition, Item, Origin, Race
from tdgs_desktop.rules.sheet.sheet import trial_sheet

LUCKIEST = 24  # Points above a race's averages. Eight rolls all but never give more.


def unearned(campaign: Campaign, entity: Entity, agreed: Entity | None) -> list[str]:
    """A sentence for each gain since `agreed`, the version that the GM has. None: since the start."""
    before = agreed or _best_start(campaign, entity)
    if not agreed and _raised(campaign, before, entity)[1] > _earned(entity) - entity.xp:
        # No start is honest. The cheapest would also blame stats that heroic points explain.
        before = _best_start(campaign, entity, blame_few=True)
    taken = [each.class_id for each in entity.classes if not (agreed and level_in(agreed, each.class_id))]
    race = [] if agreed and agreed.race_id == entity.race_id else [entity.race_id]
    return [
        *not_allowed(campaign, (*race, *taken)),
        *_experience(campaign, before, entity, agreed is None),
        *_abilities(campaign, before, entity),
        *_wealth(campaign, before, entity, agreed is None),
        *_the_rest(campaign, before, entity),
    ]


def _own_stats(entity: Entity) -> dict[Stat, int]:
    """The stats without what a transformation has moved."""
    shifted = entity.former.shifted if entity.former else {}
    return {stat: value - shifted.get(stat, 0) for stat, value in entity.stats.items()}


def _best_start(campaign: Campaign, entity: Entity, *, blame_few: bool = False) -> Entity:
    """The legal new character from which this one is the cheapest to reach, or differs in few stats."""
    rules, race_id = campaign.settings, entity.former.race_id if entity.former else entity.race_id
    race, stats = campaign.entry(Race, race_id) if race_id else None, _own_stats(entity)
    free = HEROIC_ROLL.sides + sum(racial_points(campaign, race).values())
    most: dict[Stat, int] = {stat: range_of(race, stat)[1] for stat in POWER_STATS}

    def first_to_lower(stat: Stat) -> int:
        return most[stat] - entity.stats[stat] if blame_few else stats[stat]

    while sum(over := [max(0, stats[stat] - most[stat]) for stat in POWER_STATS]) > free:
        stats[min((x for x, by in zip(POWER_STATS, over, strict=True) if by), key=first_to_lower)] -= 1
    pool = base_pool(race) + free + LUCKIEST * (rules.stat_method is not StatMethod.BUY)
    while sum(stats[stat] for stat in POWER_STATS) > pool:
        above_least = (stat for stat in POWER_STATS if stats[stat] > range_of(race, stat)[0])
        stats[min(above_least, key=first_to_lower)] -= 1
    stats[Stat.LUK] = min(stats[Stat.LUK], 1 if luck_roll(race) is LUCK_ROLL else range_of(race, Stat.LUK)[1])
    start = Entity(
        id=entity.id,
        name=entity.name,
        race_id=race_id,
        stats=stats,
        purse=rules.starting_coin,
        ledger=(XpEntry("", rules.starting_xp),),
    )
    levels = rules.starting_level
    for each in sorted(entity.classes, key=lambda each: -each.level):
        if level := min(levels, each.level):
            start = replace(start, classes=(*start.classes, ClassLevel(each.class_id, level)))
            levels -= level
    return start


def _raised(campaign: Campaign, before: Entity, entity: Entity) -> tuple[list[str], int]:
    """Each stat and class that has risen, and their price in XP."""
    had, has, by_new_value = _own_stats(before), _own_stats(entity), campaign.settings.price_by_new_value
    raised, price = [], 0
    for stat in (each for each in POWER_STATS if has[each] > had[each]):
        raised.append(f"{stat} {had[stat]} to {has[stat]}")
        price += sum(point_price(value, by_new_value) for value in range(had[stat], has[stat]))
    for each in entity.classes:
        if each.level > (level := level_in(before, each.class_id)):
            raised.append(f"{campaign.library[each.class_id].name} {level} to {each.level}")
            price += levels_price(level, each.level)
    return raised, price


def _experience(campaign: Campaign, before: Entity, entity: Entity, new: bool) -> Iterator[str]:
    had, has, (raised, price) = _own_stats(before), _own_stats(entity), _raised(campaign, before, entity)
    extra = entity.xp + price - before.xp
    awarded = min(extra, _earned(entity) - _earned(before))
    added = [each for each in entity.ledger if each not in before.ledger]
    if awarded > 0:
        beyond = f"beyond the starting {before.xp:,}" if new else "that the GM did not award"
        yield f"{awarded:,} XP {beyond}{_reasons(x for x in added if x.amount > 0)}."
    if (unpaid := extra - max(0, awarded)) > 0:
        since = " from the best legal start" * new
        if raised:
            bought = _reasons(each for each in added if each.amount < 0)
            paid = f"only {price - unpaid:,} was paid{bought}" if price > unpaid else "none was paid"
            yield f"Raised{since}: {', '.join(raised)}. That costs {price:,} XP, and {paid}."
        if unpaid > price:
            yield f"{unpaid - price:,} XP that had been spent is back in the ledger."
    if entity.xp < min(0, before.xp):
        yield f"{-entity.xp:,} XP more was spent than earned."
    if has[Stat.LUK] > had[Stat.LUK]:
        yield f"Luck raised from {had[Stat.LUK]} to {has[Stat.LUK]}."


def _reasons(lines: Iterable[XpEntry]) -> str:
    reasons = ", ".join(dict.fromkeys(each.reason for each in lines if each.reason))
    return f" ({reasons})" * bool(reasons)


def _earned(entity: Entity) -> int:
    return sum(each.amount for each in entity.ledger if each.amount > 0)


def _abilities(campaign: Campaign, before: Entity, entity: Entity) -> Iterator[str]:
    """What the character knows beyond what it knew, and what its race and class levels give."""
    expected = replace(before, race_id=entity.race_id)
    for each in entity.classes:
        if each.level > level_in(before, each.class_id):
            expected = at_class_level(campaign, expected, each.class_id, each.level)
    knew, gained = trial_sheet(campaign, expected).held, []
    for id, held in trial_sheet(campaign, entity).held.items():
        if held.lasting_level > (level := knew[id].lasting_level if id in knew else 0):
            levels = f" {f'{level} to ' * bool(level)}{held.lasting_level}"
            gained.append(held.ability.name + levels * (held.ability.type is AbilityType.SKILL))
    if gained:
        yield f"Learned or trained for free: {', '.join(gained)}."
    if lent := _lent(entity) - _lent(before):
        yield f"Lent by an effect, or put on an item: {_names(campaign, {id for id, _ in lent})}."


def _lent(entity: Entity) -> set[tuple[Id, int]]:
    on_items = {(x.ability_id, x.level) for each in entity.possessions for x in each.grants}
    return on_items | {(each.ability_id, each.level) for each in entity.learned if each.duration}


def _wealth(campaign: Campaign, before: Entity, entity: Entity, new: bool) -> Iterator[str]:
    """Coin and gear count together, at the shop's prices, so that buying and selling gain nothing."""
    had, has = _stock(before), _stock(entity)
    items = {id: item for id in had | has if isinstance(item := campaign.library.get(id), Item)}

    def listed(keys: list[str]) -> str:
        counts = ((items[key].name if key in items else key, has[key] - had[key]) for key in keys)
        return ", ".join(name + f" ×{count:,}" * (count > 1) for name, count in counts)

    gear = sum(items[id].value * count for id, count in (has - had).items() if id in items)
    gear -= sum(resale_value(items[id]) * count for id, count in (had - has).items() if id in items)
    gained = list(has - had)
    if (extra := entity.purse - before.purse + gear) > 0:
        beyond = f"beyond the starting {before.purse:,}" if new else "that the GM did not award"
        purse = f"purse {f'{before.purse:,} to ' * (not new)}{entity.purse:,}" * (entity.purse > 0)
        bought = listed([id for id in gained if id in items and items[id].value])
        yield f"{extra:,} in coin and gear {beyond} ({'; '.join(filter(None, (purse, bought)))})."
    if unpriced := [key for key in gained if key not in items or _is_priceless(items[key])]:
        yield f"Gear without a price: {listed(unpriced)}."
    kept = (each for each in entity.possessions if each.item_id in items)
    for each in (x for x in kept if entity.spent.get(x.id, 0) < before.spent.get(x.id, 0)):
        if (item := items[each.item_id or ""]).recharge is Cooldown.NONE:
            yield f"{item.name} has charges back that were spent for good."


def _stock(entity: Entity) -> Counter[str]:
    """How many there are of each item, by its id, or by its name if it is only written in."""
    stock: Counter[str] = Counter()
    for each in entity.possessions:
        stock[each.item_id or each.name] += each.quantity
    return stock


def _is_priceless(item: Item) -> bool:
    """Whether its value of 0 is an omission, as it is not for a torch."""
    return not item.value and (bool(item.rarity) or item.origin is Origin.CAMPAIGN)


def _the_rest(campaign: Campaign, before: Entity, entity: Entity) -> Iterator[str]:
    was, now = trial_sheet(campaign, before), trial_sheet(campaign, entity)
    if entity.race_id != before.race_id:
        old, new = (each.race.name if each.race else "none" for each in (was, now))
        yield f"Race changed from {old} to {new}."
    elif now.size is not was.size:
        yield f"Size changed from {was.size} to {now.size}."
    had, has, own_had, own = before.stats, entity.stats, _own_stats(before), _own_stats(entity)
    if moved := [f"{x} {had[x]} to {has[x]}" for x in Stat if has[x] - own[x] > had[x] - own_had[x]]:
        yield f"Raised by a transformation: {', '.join(moved)}."
    ids = {x.condition_id for x in entity.conditions} - {x.condition_id for x in before.conditions}
    if buffs := {id for id in ids if campaign.entry(Condition, id).buff}:
        yield f"Helpful conditions: {_names(campaign, buffs)}."
    if before.dead and not entity.dead:
        yield "Alive again."
    if tags := [each for each in entity.tags if each not in before.tags]:
        yield f"New tags: {', '.join(tags)}."
    if slots := list(Counter(before.lost_slots) - Counter(entity.lost_slots)):
        yield f"Lost slots restored: {', '.join(slots)}."


def _names(campaign: Campaign, ids: set[Id]) -> str:
    return ", ".join(sorted(campaign.library[id].name for id in ids))
