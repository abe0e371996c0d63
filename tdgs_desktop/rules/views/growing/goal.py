"""The plan for reaching an ability: its steps, what they cost, and how far along it is."""

from collections.abc import Callable
from dataclasses import replace

from tdgs_desktop.rules.characters.advancement import (
    at_class_level,
    level_in,
    levels_price,
    stat_price,
    with_points,
)
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import (
    Ability,
    CharacterClass,
    ClassRequired,
    LevelGain,
    SkillRequired,
    SpellRequired,
    StatRequired,
    TraitRequired,
)
from tdgs_desktop.rules.sheet.learning_path import LearningStep, class_step, learning_steps
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses
from tdgs_desktop.rules.sheet.sheet import sheet_of, unlocked_tier


class GoalPlan(Frozen):
    done: tuple[str, ...]  # What it has already, of all that leads there.
    steps: tuple[tuple[LearningStep, int], ...]  # Each with its XP. Empty once the ability is known.
    notes: tuple[str, ...] = ()

    @property
    def xp(self) -> int:
        return sum(xp for _, xp in self.steps)

    @property
    def length(self) -> int:
        return len(self.done) + len(self.steps)

    @property
    def progress(self) -> str:
        return f"{len(self.done)} of {self.length} done" if self.steps else "reached"


def goal_plan(campaign: Campaign, entity: Entity, ability: Ability) -> GoalPlan:
    """The steps by which an entity would reach an ability.

    Class levels come first, since the stats and skills that they bring shorten the rest.
    """
    done = _done(campaign, entity, ability)
    needed = learning_steps(campaign, entity, ability)
    if not needed:
        return GoalPlan(tuple(done), ())
    steps, later, tier = [], replace(entity, id=f"{entity.id}/plan"), ability.tier or 1

    def take(step: LearningStep) -> None:
        nonlocal later
        xp = 0
        match step.buys:
            case ClassRequired(id, level):
                xp = levels_price(level_in(later, id), level)
                later = at_class_level(campaign, later, id, level)
            case StatRequired(stat, value):
                points = value - sheet_of(campaign, later).base(stat).total
                xp, later = stat_price(campaign, later, stat, points), with_points(later, stat, points)
        steps.append((step, xp))

    for step in needed:
        if isinstance(step.buys, ClassRequired):
            take(step)
    rest, notes = learning_steps(campaign, later, ability), []
    for step in rest[:-1]:
        take(step)
    if unlocked_tier(sheet_of(campaign, later)) >= tier:
        done += [f"Tier {tier} is unlocked"] * (1 < tier <= unlocked_tier(sheet_of(campaign, entity)))
    elif way := _nearest(campaign, later, ability, lambda gain: (gain.unlocks_tier or 0) >= tier):
        step = class_step(campaign, way, level_in(later, way.class_id))
        gives = (
            ability.id in sheet_of(campaign, at_class_level(campaign, later, way.class_id, way.level)).held
        )
        take(replace(step, text=f"{step.text}, to unlock tier {tier}" + " and gain it" * gives))
        notes.append("The GM may teach it before its tier is unlocked.")
    gained = ability.id in sheet_of(campaign, later).held
    if not gained:
        take(rest[-1])
    if not gained and (way := _nearest(campaign, entity, ability, lambda gain: ability.id in gain.abilities)):
        xp = levels_price(level_in(entity, way.class_id), way.level)
        notes.append(f"{campaign.library[way.class_id].name} {way.level} gives it outright, for {xp:,} XP.")
    return GoalPlan(tuple(done), tuple(steps), tuple(notes))


def _done(campaign: Campaign, entity: Entity, ability: Ability) -> list[str]:
    held, chain, done = sheet_of(campaign, entity).held, [ability], list[str]()
    for each in chain:
        for status in prerequisite_statuses(campaign, entity, each):
            needed = status.prerequisite
            if isinstance(needed, SkillRequired | SpellRequired | TraitRequired):
                earlier = campaign.entry(Ability, needed.ability_id)
                chain += [earlier] * (earlier not in chain)
                if isinstance(needed, SkillRequired) and earlier.id in held:
                    done.append(earlier.name)
                    if needed.level == 1:
                        continue
            done += [status.text] * (not status.blocks)
    return list(dict.fromkeys(done))


def _nearest(
    campaign: Campaign, entity: Entity, goal: Ability, wanted: Callable[[LevelGain], bool]
) -> ClassRequired | None:
    """The cheapest class level with such a gain. Own classes come first, then those that give the goal."""
    ways = [
        (
            (not has, not any(goal.id in x.abilities for x in each.table), levels_price(has, gain.level)),
            ClassRequired(each.id, gain.level),
        )
        for each in campaign.entries(CharacterClass)
        for gain in each.table
        if gain.level > (has := level_in(entity, each.id)) and wanted(gain)
    ]
    return min(ways, key=lambda way: way[0])[1] if ways else None
