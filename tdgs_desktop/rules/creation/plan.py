"""The plan for a new character, and what is still wrong with it (Document 13)."""

from collections.abc import Iterator
from dataclasses import field, replace
from enum import StrEnum

from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import POWER_STATS, Size, Stat, average_stats
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.creation.starting_rules import has_starting_rules, not_allowed, price_of
from tdgs_desktop.rules.creation.starting_stats import (
    HEROIC_ROLL,
    STAT_ROLL,
    StatRoll,
    average,
    base_pool,
    luck_roll,
    range_of,
    rolled_luck,
    rolled_stat,
)
from tdgs_desktop.rules.model.campaign import Campaign, Settings, StatMethod
from tdgs_desktop.rules.model.effects import CreationPoints
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Race
from tdgs_desktop.rules.validation.values import name_problems


class BuilderStep(StrEnum):
    ROLE = "Quick start"
    RACE = "Race"
    STATS = "Stats"
    CLASS = "Class"
    FINISH = "Finishing touches"


class Method(StrEnum):
    ROLL = "Roll"
    BUY = "Point buy"
    TYPE = "Type in"


class CharacterPlan(Frozen):
    """Every choice made so far for a new character.

    Each method keeps its own numbers, so trying another loses nothing. Dice are kept as they were typed.
    """

    name: str = ""
    type: str = "Player"
    player: str = ""
    race_id: Id | None = None
    method: Method = Method.ROLL
    dice: dict[Stat, str] = field(default_factory=dict)
    bought: dict[Stat, int] = field(default_factory=dict)
    typed: dict[Stat, int] = field(default_factory=average_stats)
    heroic_dice: str = ""
    heroic: dict[Stat, int] = field(default_factory=dict)
    racial: dict[Stat, int] = field(default_factory=dict)  # Points that a racial trait lets one place.
    classes: dict[Id, int] = field(default_factory=dict)
    xp: int | None = 0  # None: the starting XP.
    items: dict[Id, int] = field(default_factory=dict)
    purse: int | None = 0  # None: what the gear leaves of the starting coin.
    portrait_id: Id | None = None
    story: str = ""

    # Only for a character copied from paper, whose stats already hold its class bonuses.
    from_paper: bool = False
    size: Size | None = None
    abilities: dict[Id, int] = field(default_factory=dict)
    hp: int | None = None

    @property
    def is_player(self) -> bool:
        return self.type.casefold() == "player"


class PlanProblem(Frozen):
    step: BuilderStep
    text: str
    blocks: bool = True  # False: only advice.
    unfinished: bool = False  # Its step is not done, though that may not block.


def without_deleted(campaign: Campaign, plan: CharacterPlan) -> CharacterPlan:
    """The plan without any entries that have since been deleted from the library."""

    def kept(chosen: dict[Id, int]) -> dict[Id, int]:
        return {id: number for id, number in chosen.items() if id in campaign.library}

    race_id = plan.race_id if plan.race_id in campaign.library else None
    return replace(
        plan,
        race_id=race_id,
        classes=kept(plan.classes),
        items=kept(plan.items),
        abilities=kept(plan.abilities),
    )


def rules_for(campaign: Campaign, plan: CharacterPlan) -> Settings:
    """The starting rules, which bind only a player's character."""
    return campaign.settings if plan.is_player else Settings()


def methods_for(campaign: Campaign, plan: CharacterPlan) -> list[Method]:
    method = rules_for(campaign, plan).stat_method
    if method is StatMethod.ANY:
        return list(Method)
    return [Method.BUY if method is StatMethod.BUY else Method.ROLL]


def by_allowed_method(campaign: Campaign, plan: CharacterPlan) -> CharacterPlan:
    methods = methods_for(campaign, plan)
    return plan if plan.from_paper or plan.method in methods else replace(plan, method=methods[0])


def can_arrange(campaign: Campaign, plan: CharacterPlan) -> bool:
    return plan.method is Method.ROLL and rules_for(campaign, plan).stat_method is not StatMethod.ROLL


def with_swapped_rolls(plan: CharacterPlan, one: Stat, other: Stat) -> CharacterPlan:
    return replace(plan, dice=plan.dice | {one: plan.dice.get(other, ""), other: plan.dice.get(one, "")})


def planned_xp(campaign: Campaign, plan: CharacterPlan) -> int:
    return rules_for(campaign, plan).starting_xp if plan.xp is None else plan.xp


def planned_purse(campaign: Campaign, plan: CharacterPlan) -> int:
    if plan.purse is not None:
        return plan.purse
    return max(0, rules_for(campaign, plan).starting_coin - price_of(campaign, plan.items))


def race_of(campaign: Campaign, plan: CharacterPlan) -> Race | None:
    return campaign.entry(Race, plan.race_id) if plan.race_id else None


def racial_points(campaign: Campaign, race: Race | None) -> dict[str, int]:
    """The extra stat points that a race gives, by the name of the trait that gives them."""
    traits = (campaign.entry(Ability, id) for id in (race.traits if race else ()))
    return {t.name: e.points for t in traits for e in t.effects if isinstance(e, CreationPoints)}


def roll_total(roll_kind: StatRoll, text: str) -> int | None:
    try:
        return roll_kind.read(text)
    except Refusal:
        return None


def heroic_pool(plan: CharacterPlan) -> int:
    return roll_total(HEROIC_ROLL, plan.heroic_dice) or 0


def starting_value(plan: CharacterPlan, race: Race | None, stat: Stat) -> int:
    """A stat before heroic and racial points. One that is not yet rolled is the race's average."""
    stat_range = range_of(race, stat)
    if plan.method is Method.TYPE:
        return plan.typed[stat]
    if stat is Stat.LUK:
        roll = roll_total(luck_roll(race), plan.dice.get(stat, ""))
        return average(stat_range) if roll is None else rolled_luck(roll, race)
    if plan.method is Method.BUY:
        return max(stat_range[0], min(stat_range[1], plan.bought.get(stat, average(stat_range))))
    roll = roll_total(STAT_ROLL, plan.dice.get(stat, ""))
    return average(stat_range) if roll is None else rolled_stat(roll, stat_range)


def points_left(plan: CharacterPlan, race: Race | None) -> int:
    return base_pool(race) - sum(starting_value(plan, race, stat) for stat in POWER_STATS)


def heroic_points_left(plan: CharacterPlan) -> int:
    return heroic_pool(plan) - sum(plan.heroic.values())


def racial_points_left(campaign: Campaign, plan: CharacterPlan) -> int:
    return sum(racial_points(campaign, race_of(campaign, plan)).values()) - sum(plan.racial.values())


def planned_stats(campaign: Campaign, plan: CharacterPlan) -> dict[Stat, int]:
    """The stats without class bonuses, as an entity stores them."""
    race = race_of(campaign, plan)
    stats = {stat: starting_value(plan, race, stat) for stat in Stat}
    if plan.method is not Method.TYPE:
        for placed in (plan.heroic, plan.racial if racial_points(campaign, race) else {}):
            stats |= {stat: stats[stat] + points for stat, points in placed.items()}
    for id, level in plan.classes.items() if plan.from_paper else ():
        for gain in (each for each in campaign.entry(CharacterClass, id).table if each.level <= level):
            stats |= {stat: max(stat.limits[0], stats[stat] - by) for stat, by in gain.stats.items()}
    return stats


def unmet_minimums(character_class: CharacterClass, stats: dict[Stat, int]) -> list[str]:
    return [
        f"{character_class.name} is easier with {stat} {least} or more; this character has {stats[stat]}."
        for stat, least in character_class.minimums.items()
        if stats[stat] < least
    ]


def plan_problems(campaign: Campaign, plan: CharacterPlan) -> list[PlanProblem]:
    found = [] if plan.from_paper else list(_step_problems(campaign, plan))
    if plan.is_player and not plan.from_paper:
        binding = has_starting_rules(campaign.settings)
        found += [PlanProblem(step, text, binding) for step, text in _broken_rules(campaign, plan)]
    if not plan.name.strip():
        found.append(PlanProblem(BuilderStep.FINISH, "Give the character a name."))
    else:
        problems = name_problems(campaign, Entity(id="", name=plan.name))
        found += [PlanProblem(BuilderStep.FINISH, each.message) for each in problems]
    return found


def _broken_rules(campaign: Campaign, plan: CharacterPlan) -> Iterator[tuple[BuilderStep, str]]:
    rules = campaign.settings
    yield from ((BuilderStep.RACE, text) for text in not_allowed(campaign, [plan.race_id]))
    if plan.method not in methods_for(campaign, plan):
        yield BuilderStep.STATS, f"The rule for stats is: {rules.stat_method.lower()}."
    yield from ((BuilderStep.CLASS, text) for text in not_allowed(campaign, plan.classes))
    if (levels := sum(plan.classes.values())) > rules.starting_level:
        yield BuilderStep.CLASS, f"Characters start at level {rules.starting_level}, not {levels}."
    if (xp := planned_xp(campaign, plan)) > rules.starting_xp:
        yield BuilderStep.CLASS, f"Characters start with {rules.starting_xp:,} XP, not {xp:,}."
    if (worth := planned_purse(campaign, plan) + price_of(campaign, plan.items)) > rules.starting_coin:
        yield BuilderStep.FINISH, f"Gear and coin come to {worth:,}, of a starting {rules.starting_coin:,}."


def _step_problems(campaign: Campaign, plan: CharacterPlan) -> Iterator[PlanProblem]:
    race = race_of(campaign, plan)
    if race is None:
        yield PlanProblem(BuilderStep.RACE, "Choose a race.")
    if plan.method is Method.TYPE:
        for stat in POWER_STATS:
            low, high = range_of(race, stat)
            if race and not low <= plan.typed[stat] <= high:
                yield PlanProblem(
                    BuilderStep.STATS, f"{race.name} starts with {stat} {low} to {high}.", False
                )
    else:
        yield from _stat_problems(campaign, plan, race)
    if not plan.classes:
        yield PlanProblem(BuilderStep.CLASS, "No class is chosen.", False)
    stats = planned_stats(campaign, plan)
    for id in plan.classes:
        yield from (
            PlanProblem(BuilderStep.CLASS, x, False)
            for x in unmet_minimums(campaign.entry(CharacterClass, id), stats)
        )


def _stat_problems(campaign: Campaign, plan: CharacterPlan, race: Race | None) -> Iterator[PlanProblem]:
    # Only heroic points must all be placed. The book's own example leaves a Human's unused.
    pools = [("heroic", heroic_points_left(plan), True)]
    if extra := racial_points(campaign, race):
        pools.append((" and ".join(extra), racial_points_left(campaign, plan), False))
    if plan.method is Method.BUY:
        pools.insert(0, ("base", points_left(plan, race), False))
    elif due := [stat for stat in POWER_STATS if roll_total(STAT_ROLL, plan.dice.get(stat, "")) is None]:
        yield PlanProblem(
            BuilderStep.STATS, f"Roll {'the stats' if len(due) == len(POWER_STATS) else ', '.join(due)}."
        )
    if plan.heroic_dice.strip() and not heroic_pool(plan):
        yield PlanProblem(BuilderStep.STATS, "The heroic dice cannot be read.")
    for name, left, required in pools:
        points = counted(abs(left), f"{name} point")
        if left:
            text = f"{points} {'too many' if left < 0 else 'still to place'}."
            yield PlanProblem(BuilderStep.STATS, text, left < 0 or required, unfinished=True)
    if roll_total(luck_roll(race), plan.dice.get(Stat.LUK, "")) is None:
        yield PlanProblem(BuilderStep.STATS, "Roll Luck.")
