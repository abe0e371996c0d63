"""The weapon and armour that suit a new character, within the starting coin."""

from collections.abc import Iterator
from dataclasses import replace

from tdgs_desktop.rules.characters.equipment import missing_slots
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.creation.creating import planned_character
from tdgs_desktop.rules.creation.plan import CharacterPlan, rules_for
from tdgs_desktop.rules.creation.roles import Role, role_of
from tdgs_desktop.rules.creation.starting_rules import price_of
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import Armour
from tdgs_desktop.rules.model.entries import CharacterClass, Item, ItemCategory
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.requirements import Wields
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of

_ATTACKS = {
    Role.ARCHER: BaseAction.RANGED,
    Role.WARRIOR: BaseAction.MELEE,
    Role.CASTER: BaseAction.MELEE,  # Its spells serve at a distance.
}
_WEAPON_SHARES = {Role.WARRIOR: 0.6, Role.ARCHER: 0.6, Role.ROGUE: 0.3}  # Of the coin.
_SIDE_ARM_SHARE = 0.05


def with_suggested_gear(campaign: Campaign, plan: CharacterPlan) -> CharacterPlan:
    """Adds what the plan lacks of these: whatever its abilities need in hand, a weapon, and armour."""
    first = next(iter(plan.classes), None)
    role = role_of(campaign, campaign.entry(CharacterClass, first)) if first else Role.ALL_ROUNDER
    coin, sheet = rules_for(campaign, plan).starting_coin, _sheet(campaign, plan)
    owned = [campaign.entry(Item, id) for id in plan.items]

    for tag in _tags_to_wield(sheet):
        if not any(tag in campaign.entry(Item, id).all_tags for id in plan.items):
            tagged = [each for each in _on_offer(campaign, plan, coin // 2) if tag in each.all_tags]
            plan = _with(plan, min(tagged, key=lambda each: each.value, default=None))

    if not any(campaign.entry(Item, id).category is ItemCategory.WEAPON for id in plan.items):
        better = max((BaseAction.MELEE, BaseAction.RANGED), key=lambda each: sheet.for_action(each).total)
        weapons = [each for each in _on_offer(campaign, plan, coin) if _damage(each)]
        weapons = [x for x in weapons if x.weight <= sheet.base(Stat.STR).total] or weapons
        weapons = [x for x in weapons if x.use and x.use.action is _ATTACKS.get(role, better)] or weapons
        most = max(
            coin * _WEAPON_SHARES.get(role, _SIDE_ARM_SHARE), min((x.value for x in weapons), default=0)
        )
        affordable = (each for each in weapons if each.value <= most)
        plan = _with(plan, max(affordable, key=lambda each: _weapon_rank(each, role), default=None))

    if not any(each.category is ItemCategory.ARMOUR for each in owned):
        suits = [each for each in _on_offer(campaign, plan, coin) if each.category is ItemCategory.ARMOUR]
        plan = _with(plan, max(suits, key=lambda each: _armour_rank(each, role), default=None))
    return plan


def _sheet(campaign: Campaign, plan: CharacterPlan) -> Sheet:
    return sheet_of(campaign, planned_character(campaign, plan))


def _with(plan: CharacterPlan, item: Item | None) -> CharacterPlan:
    return replace(plan, items=plan.items | {item.id: 1}) if item else plan


def _on_offer(campaign: Campaign, plan: CharacterPlan, coin: int) -> list[Item]:
    """What the character could pay for out of `coin`, carry and equip, beside what it has."""
    sheet, left = _sheet(campaign, plan), max(0, coin - price_of(campaign, plan.items))
    return [
        item
        for item in campaign.entries(Item)
        if item.slots and item.value <= left and not (item.consumable or item.cursed or item.plain_name)
        if not missing_slots(sheet, item) and sheet.load + item.weight <= sheet.capacity.total
    ]


def _tags_to_wield(sheet: Sheet) -> Iterator[str]:
    for ability in (held.ability for held in sheet.held.values()):
        for part in (*ability.effects, ability.use):
            tests = getattr(part, "only_when", ())
            yield from (each.tag for each in tests if isinstance(each, Wields) and not each.negated)


def _damage(item: Item) -> float:
    """A weapon's mean bonus to damage, plus one, so that only what is no weapon has 0."""
    outcomes = item.use.outcomes if item.use and item.category is ItemCategory.WEAPON else ()
    amounts = [parse_dice(x.amount).mean for x in outcomes if isinstance(x, Damage) and not x.only_when]
    return max(0, sum(amounts)) + bool(amounts)


def _weapon_rank(item: Item, role: Role) -> tuple[float, ...]:
    """Those who live by spells want what is easy to hit with, and cheap. An archer wants range."""
    far, hit = (item.use.range is Range.LONG, item.use.hit_bonus) if item.use else (False, 0)
    if role in (Role.CASTER, Role.HEALER):
        return hit, -item.value
    return far and role is Role.ARCHER, _damage(item) + hit, -item.weight


def _armour_rank(item: Item, role: Role) -> tuple[int, ...]:
    """A warrior wants to be hard to hurt, and anyone else hard to hit."""
    armour = [each for each in item.effects if isinstance(each, Armour)]
    deflection, evasion = sum(x.deflection for x in armour), sum(x.evasion for x in armour)
    return (deflection, evasion) if role is Role.WARRIOR else (evasion, deflection)
