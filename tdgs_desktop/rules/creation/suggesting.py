"""A good legal plan for a class, and random plans."""

from collections import Counter
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from statistics import median

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.creation.plan import (
    CharacterPlan,
    Method,
    can_arrange,
    heroic_pool,
    methods_for,
    planned_stats,
    race_of,
    racial_points,
    roll_total,
    rules_for,
)
from tdgs_desktop.rules.creation.random_plan import random_name
from tdgs_desktop.rules.creation.roles import fit, main_stats, suiting
from tdgs_desktop.rules.creation.starting_gear import with_suggested_gear
from tdgs_desktop.rules.creation.starting_rules import allowed, ordinary_first
from tdgs_desktop.rules.creation.starting_stats import (
    HEROIC_ROLL,
    STAT_ROLL,
    StatRange,
    StatRoll,
    average,
    base_pool,
    luck_roll,
    range_of,
    rolled_luck,
)
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import CharacterClass, Race

MAX_POOL_RATIO = 1.1  # A race with more than this many times the median pool is never picked for anyone.
_FOR_ANYONE = (Stat.CON, Stat.REF, Stat.MOV)
_NEARLY = 2  # Points of a class's main stats.
_MOST_GIVEN_UP = 2  # From each stat that a class has no use for.


def suggested_plan(
    campaign: Campaign, plan: CharacterPlan, character_class: CharacterClass, generator: Random
) -> CharacterPlan:
    """The plan, made over for a class. Its name, its story and any dice that are already rolled stay."""
    race = race_of(campaign, plan) if not plan.classes else None
    race = race or generator.choice(_suiting_races(campaign, plan, character_class))
    buying = Method.BUY in methods_for(campaign, plan)
    plan = replace(
        plan,
        name=plan.name.strip() or random_name(campaign, generator),
        race_id=race.id,
        method=Method.BUY if buying else Method.ROLL,
        classes={character_class.id: rules_for(campaign, plan).starting_level},
        items={},
    )
    if not roll_total(luck_roll(race), plan.dice.get(Stat.LUK, "")):
        plan = replace(plan, dice=plan.dice | {Stat.LUK: _luck_dice(race, generator)})
    return with_suggested_gear(campaign, with_fitted_stats(campaign, _rolled(campaign, plan, generator)))


def random_plan(campaign: Campaign, generator: Random, *, npc: bool = False) -> CharacterPlan:
    """A complete plan, with a class and gear that suit its stats. An NPC has no heroic pool."""
    plan = CharacterPlan(name=random_name(campaign, generator), type="NPC" if npc else "Player", xp=None)
    plan = replace(
        plan,
        race_id=generator.choice(_usual_races(campaign, plan)).id,
        method=methods_for(campaign, plan)[0],
        purse=generator.randint(5, 30) if npc else None,
    )
    plan = _rolled(campaign, plan, generator)
    if classes := campaign.entries(CharacterClass) if npc else allowed(campaign, CharacterClass):
        chosen = generator.choice(suiting(classes, planned_stats(campaign, plan)) or classes)
        plan = replace(plan, classes={chosen.id: rules_for(campaign, plan).starting_level})
    return with_suggested_gear(campaign, with_fitted_stats(campaign, plan))


def with_race(campaign: Campaign, plan: CharacterPlan, race: Race) -> CharacterPlan:
    """The plan for another race. Stats that are still as they were suggested are suggested again."""
    changed = replace(plan, race_id=race.id, racial={})
    suggested = plan.classes and plan == with_fitted_stats(campaign, plan)
    return with_fitted_stats(campaign, changed) if suggested else changed


def with_fitted_stats(campaign: Campaign, plan: CharacterPlan) -> CharacterPlan:
    """Puts the best rolls, where they may be arranged, and all points where the first class needs them."""
    first, race = next(iter(plan.classes), None), race_of(campaign, plan)
    main = main_stats(campaign.entry(CharacterClass, first)) if first else [Stat.CON]
    order = list(dict.fromkeys((*main, *_FOR_ANYONE, *POWER_STATS)))
    if plan.method is Method.BUY:
        plan = replace(plan, bought=_bought(race, main, order))
    elif can_arrange(campaign, plan):
        rolls = sorted(
            (plan.dice.get(stat, "") for stat in order), key=lambda x: -(roll_total(STAT_ROLL, x) or 0)
        )
        plan = replace(plan, dice=plan.dice | dict(zip(order, rolls, strict=True)))

    def placed(points: int) -> dict[Stat, int]:
        return dict(Counter(islice(cycle(main[:2]), points)))

    racial = sum(racial_points(campaign, race).values())
    return replace(plan, heroic=placed(heroic_pool(plan)), racial=placed(racial))


def _bought(race: Race | None, main: list[Stat], order: list[Stat]) -> dict[Stat, int]:
    ranges: dict[Stat, StatRange] = {stat: range_of(race, stat) for stat in POWER_STATS}
    stats = {stat: average(each) for stat, each in ranges.items()}
    needed = [stat for stat in order if stat in main or stat in _FOR_ANYONE]
    spare = [
        stat
        for given in range(_MOST_GIVEN_UP)
        for stat in reversed(order)
        if stat not in needed and stats[stat] - given > ranges[stat][0]
    ]
    for given_up in spare:
        if wanting := [stat for stat in needed if stats[stat] < ranges[stat][1]]:
            # The chief stat is filled first, and the others then rise evenly.
            stat = min(wanting, key=lambda x: (x is not main[0], stats[x] - average(ranges[x])))
            stats[stat] += 1
            stats[given_up] -= 1
    return stats


def _rolled(campaign: Campaign, plan: CharacterPlan, generator: Random) -> CharacterPlan:
    """The plan with each roll that its method needs, where it has none."""
    kinds: dict[Stat, StatRoll] = dict.fromkeys(POWER_STATS if plan.method is Method.ROLL else (), STAT_ROLL)
    kinds[Stat.LUK] = luck_roll(race_of(campaign, plan))
    due = {x: kind.roll(generator) for x, kind in kinds.items() if not roll_total(kind, plan.dice.get(x, ""))}
    if plan.is_player and not heroic_pool(plan):
        plan = replace(plan, heroic_dice=HEROIC_ROLL.roll(generator))
    return replace(plan, dice=plan.dice | due)


def _luck_dice(race: Race, generator: Random) -> str:
    """A roll for Luck, made again while it is negative and below the race's average.

    Luck −1 fails half of all rolls, which a newcomer cannot know to avoid by starting over.
    """
    kind, least = luck_roll(race), min(0, average(range_of(race, Stat.LUK)))
    while rolled_luck(kind.read(dice := kind.roll(generator)), race) < least:
        pass
    return dice


def _suiting_races(campaign: Campaign, plan: CharacterPlan, character_class: CharacterClass) -> list[Race]:
    """The races that are nearly as good at a class as the best one, so that a party is not all alike."""
    races = _usual_races(campaign, plan)
    fits = [fit(character_class, {stat: average(range_of(each, stat)) for stat in Stat}) for each in races]
    return [race for race, each in zip(races, fits, strict=True) if each >= max(fits) - _NEARLY]


def _usual_races(campaign: Campaign, plan: CharacterPlan) -> list[Race]:
    races = allowed(campaign, Race) if plan.is_player else campaign.entries(Race)
    if not races:
        raise Refusal("The library has no races to choose from.")
    usual = median(map(base_pool, races))
    return ordinary_first(each for each in races if base_pool(each) <= usual * MAX_POOL_RATIO)
