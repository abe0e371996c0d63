"""Random choices for a new character: a name, stats, gear, or the whole plan."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import median

from tdgs_desktop.rules.characters.equipment import missing_slots
from tdgs_desktop.rules.core.base_actions import ATTACKS
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.creation.creating import planned_character
from tdgs_desktop.rules.creation.plan import (
    CharacterPlan,
    heroic_pool,
    planned_stats,
    racial_points,
    unmet_minimums,
)
from tdgs_desktop.rules.creation.starting_stats import HEROIC_ROLL, STAT_ROLL, base_pool, luck_roll
from tdgs_desktop.rules.model.campaign import Campaign, unused_name
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import CharacterClass, Item, ItemCategory, Race
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.sheet.sheet import sheet_of

_STARTS = "Al Ber Cor Dag El Fen Gwen Hal Is Jor Kes Lin Mar Nor Os Per Ros Sab Tam Ul Ves Wil Yor"
_ENDS = "a an dric en eth ia ic is la mund na o ra rin ward wen wick"
_PLACES = "Ash Black Bram Cold Crow Dun Fair Flint Hart Iron Marsh Oak Red Stone Thorn Wind"
_FEATURES = "bank brook by combe dale fell field ford gate ley mere ridge well wood"
MAX_POOL_RATIO = 1.5  # A race with more than this many times the median pool is never picked at random.


def random_name(campaign: Campaign, generator: Random) -> str:
    start, end, place, feature = (generator.choice(x.split()) for x in (_STARTS, _ENDS, _PLACES, _FEATURES))
    return unused_name(f"{start}{end} {place}{feature}", campaign.roster(Roster.CHARACTER))


def random_plan(campaign: Campaign, generator: Random, *, npc: bool = False) -> CharacterPlan:
    """A complete plan with rolled stats, and a class and gear that suit them. An NPC has no heroic pool."""
    races = campaign.entries(Race)
    if not races:
        raise Refusal("The library has no races to choose from.")
    usual = median(map(base_pool, races))
    race = generator.choice([each for each in races if base_pool(each) <= usual * MAX_POOL_RATIO])
    dice = {stat: STAT_ROLL.roll(generator) for stat in POWER_STATS}
    plan = CharacterPlan(
        name=random_name(campaign, generator),
        type="NPC" if npc else "Player",
        race_id=race.id,
        dice=dice | {Stat.LUK: luck_roll(race).roll(generator)},
        heroic_dice="" if npc else HEROIC_ROLL.roll(generator),
        purse=generator.randint(5, 30),
    )
    stats, classes = planned_stats(campaign, plan), campaign.entries(CharacterClass)
    favoured = POWER_STATS
    if classes:
        chosen = generator.choice([each for each in classes if not unmet_minimums(each, stats)] or classes)
        favoured = tuple(stat for stat in chosen.primary_stats if stat in POWER_STATS) or POWER_STATS
        plan = replace(plan, classes={chosen.id: 1})
    plan = replace(
        plan,
        heroic=dict(Counter(generator.choices(favoured, k=heroic_pool(plan)))),
        racial=dict(Counter(generator.choices(favoured, k=sum(racial_points(campaign, race).values())))),
    )
    return with_suggested_gear(campaign, plan, generator)


def with_rolled_stats(plan: CharacterPlan, generator: Random) -> CharacterPlan:
    """Rolls the stats that are blank, or all again if none is. A player also gets a heroic pool."""
    blank = [stat for stat in POWER_STATS if not plan.dice.get(stat, "").strip()]
    plan = replace(plan, dice=plan.dice | {stat: STAT_ROLL.roll(generator) for stat in blank or POWER_STATS})
    due = plan.type == "Player" and not plan.heroic_dice.strip()
    return with_rolled_heroic_pool(plan, generator) if due else plan


def with_rolled_heroic_pool(plan: CharacterPlan, generator: Random) -> CharacterPlan:
    return replace(plan, heroic_dice=HEROIC_ROLL.roll(generator), heroic={})


def with_suggested_gear(campaign: Campaign, plan: CharacterPlan, generator: Random) -> CharacterPlan:
    """Adds, where there is none, a weapon for the better attack and armour, from the cheaper half of each."""
    owned = {campaign.entry(Item, id).category for id in plan.items}
    for category in (each for each in (ItemCategory.WEAPON, ItemCategory.ARMOUR) if each not in owned):
        sheet = sheet_of(campaign, planned_character(campaign, plan))
        attack = max(ATTACKS, key=lambda action: sheet.for_action(action).total)
        fitting = [
            item
            for item in campaign.entries(Item)
            if item.category is category and item.slots and not item.consumable
            if not missing_slots(sheet, item) and sheet.load + item.weight <= sheet.capacity.total
            if category is ItemCategory.ARMOUR
            or (
                item.use
                and item.use.action is attack
                and any(isinstance(x, Damage) for x in item.use.outcomes)
            )
        ]
        if fitting:
            price = median(item.value for item in fitting)
            item = generator.choice([each for each in fitting if each.value <= price])
            plan = replace(plan, items=plan.items | {item.id: 1})
    return plan
