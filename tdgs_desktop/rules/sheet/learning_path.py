"""How near an entity is to an ability, and the way there."""

from collections.abc import Iterator
from enum import StrEnum

from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import (
    Ability,
    ClassRequired,
    Narrative,
    RaceRequired,
    SkillRequired,
    SpellRequired,
    StatRequired,
    TierRequired,
    TraitRequired,
)
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses, same_line
from tdgs_desktop.rules.sheet.sheet import sheet_of


class Access(StrEnum):
    KNOWN = "Known"
    LEARNABLE = "Learnable"
    LOCKED = "Locked"


def access(campaign: Campaign, entity: Entity, ability: Ability) -> Access:
    if ability.base_action or ability.id in sheet_of(campaign, entity).held:
        return Access.KNOWN
    return (
        Access.LOCKED
        if any(each.blocks for each in prerequisite_statuses(campaign, entity, ability))
        else Access.LEARNABLE
    )


class LearningStep(Frozen):
    text: str
    buys: StatRequired | ClassRequired | None = None  # None: XP cannot buy it, so it is up to the GM.


def steps_to_learn(campaign: Campaign, entity: Entity, ability: Ability) -> list[str]:
    return [step.text for step in learning_steps(campaign, entity, ability)]


def class_step(campaign: Campaign, needed: ClassRequired, has: int) -> LearningStep:
    name, level = campaign.library[needed.class_id].name, needed.level
    text = f"Raise {name} from level {has} to {level}" if has else f"Take {name} to level {level}"
    return LearningStep(text, needed)


def learning_steps(campaign: Campaign, entity: Entity, ability: Ability) -> list[LearningStep]:
    """What is missing, in an order in which it can be done. Empty for an ability that is known."""
    if ability.base_action:
        return []
    route = _LearningPath(campaign, entity)
    # A stack of its own, since a chain may be longer than Python's.
    open_ones = [route.reach(ability)]
    while open_ones:
        first = next(open_ones[-1], None)
        if first is None:
            open_ones.pop()
        else:
            open_ones.append(route.reach(first))
    return route.steps


class _LearningPath:
    """The steps so far, and what the entity would have after them."""

    def __init__(self, campaign: Campaign, entity: Entity) -> None:
        self.campaign, self.entity = campaign, entity
        sheet = sheet_of(campaign, entity)
        self.levels = {id: held.level for id, held in sheet.held.items()}
        self.stats = {stat: sheet.base(stat).total for stat in Stat}
        self.classes = {each.class_id: each.level for each in entity.classes}
        self.steps: list[LearningStep] = []

    def reach(self, ability: Ability) -> Iterator[Ability]:
        """Yields each ability that must be reached before it can go on."""
        if ability.id in self.levels:
            return
        self.levels[ability.id] = 0  # On the way, which also ends any loop.
        for verdict in prerequisite_statuses(self.campaign, self.entity, ability):
            match verdict.prerequisite if verdict.blocks else None:
                case SkillRequired(id, level):
                    skill = self.campaign.entry(Ability, id)
                    yield skill
                    if self.levels[id] < level:
                        self._once(f"Raise {skill.name} from level {self.levels[id]} to {level}")
                        self.levels[id] = level
                case SpellRequired(id, any_tier):
                    spell = self.campaign.entry(Ability, id)
                    if not (any_tier and any(self.levels.get(x.id) for x in self._line(spell, 1))):
                        yield spell
                case TierRequired(tier):
                    kin = [each for each in self._line(ability, tier) if self.levels.get(each.id) != 0]
                    if kin:
                        yield min(kin, key=lambda x: (x.id not in self.levels, x.tier, len(x.prerequisites)))
                    else:
                        self._once(f"{verdict.text}: the library has none")
                case StatRequired(stat, value) if self.stats[stat] < value:
                    text = f"Raise {stat} from {self.stats[stat]} to {value}"
                    self.steps.append(
                        LearningStep(text, None if stat is Stat.LUK else StatRequired(stat, value))
                    )
                    self.stats[stat] = value
                case TraitRequired(id):
                    yield self.campaign.entry(Ability, id)
                case RaceRequired(id):
                    self._once(f"Change race to {self.campaign.library[id].name}")
                case ClassRequired(id, level) if (has := self.classes.get(id, 0)) < level:
                    self.steps.append(class_step(self.campaign, ClassRequired(id, level), has))
                    self.classes[id] = level
                case Narrative(text):
                    self._once(f"The GM confirms: {text}")
        self.steps.append(LearningStep(f"Learn {ability.name}"))
        self.levels[ability.id] = 1

    def _once(self, text: str) -> None:
        if (step := LearningStep(text)) not in self.steps:
            self.steps.append(step)

    def _line(self, ability: Ability, tier: int) -> list[Ability]:
        return [x for x in self.campaign.entries(Ability) if same_line(ability, x) and (x.tier or 0) >= tier]
