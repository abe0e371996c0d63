"""Random choices for a new character: a name and stats."""

from dataclasses import replace
from random import Random

from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.starting_stats import HEROIC_ROLL, STAT_ROLL, luck_roll
from tdgs_desktop.rules.model.campaign import Campaign, unused_name
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Race

_STARTS = "Al Ber Cor Dag El Fen Gwen Hal Is Jor Kes Lin Mar Nor Os Per Ros Sab Tam Ul Ves Wil Yor"
_ENDS = "a an dric en eth ia ic is la mund na o ra rin ward wen wick"
_PLACES = "Ash Black Bram Cold Crow Dun Fair Flint Hart Iron Marsh Oak Red Stone Thorn Wind"
_FEATURES = "bank brook by combe dale fell field ford gate ley mere ridge well wood"


def random_name(campaign: Campaign, generator: Random) -> str:
    start, end, place, feature = (generator.choice(x.split()) for x in (_STARTS, _ENDS, _PLACES, _FEATURES))
    return unused_name(f"{start}{end} {place}{feature}", campaign.roster(Roster.CHARACTER))


def with_rolled_stats(race: Race | None, plan: CharacterPlan, generator: Random) -> CharacterPlan:
    """Rolls what is blank, or else the eight stats again. A player also gets a heroic pool."""
    blank = [stat for stat in Stat if not plan.dice.get(stat, "").strip()]
    kinds = {stat: luck_roll(race) if stat is Stat.LUK else STAT_ROLL for stat in blank or POWER_STATS}
    plan = replace(plan, dice=plan.dice | {stat: kind.roll(generator) for stat, kind in kinds.items()})
    due = plan.type == "Player" and not plan.heroic_dice.strip()
    return with_rolled_heroic_pool(plan, generator) if due else plan


def with_rolled_luck(race: Race | None, plan: CharacterPlan, generator: Random) -> CharacterPlan:
    return replace(plan, dice=plan.dice | {Stat.LUK: luck_roll(race).roll(generator)})


def with_rolled_heroic_pool(plan: CharacterPlan, generator: Random) -> CharacterPlan:
    return replace(plan, heroic_dice=HEROIC_ROLL.roll(generator), heroic={})
