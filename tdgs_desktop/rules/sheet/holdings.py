"""Every ability and standing effect that an entity has, from all six sources."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import Forbid, Forbidden, GrantAbility, Helpless, OngoingDamage, SetStat
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity, Learned, Source
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    Condition,
    Item,
    Race,
    Stacking,
)
from tdgs_desktop.rules.model.parts import Effect

T = TypeVar("T", covariant=True)
LENDING = (Source.ITEM, Source.EFFECT)
_KNOCKED_OUT: tuple[Effect, ...] = (Forbid(Forbidden.EVERYTHING), SetStat(Stat.REF, 0), Helpless())


@dataclass(frozen=True)
class Grant:
    source: Source
    giver: str  # The race, class, item or effect. Empty when it is held in the entity's own right.
    level: int
    learned: Learned | None = None

    def __str__(self) -> str:
        if self.learned and self.learned.duration:
            return f"{self.source} ({self.learned.duration})"
        return f"{self.source}: {self.giver}" if self.giver else self.source


@dataclass(frozen=True)
class HeldAbility:
    """An ability that an entity has. It counts once however many sources grant it, at the highest level."""

    ability: Ability
    grants: tuple[Grant, ...]

    @property
    def level(self) -> int:
        return max(grant.level for grant in self.grants) if self.ability.type is AbilityType.SKILL else 1

    @property
    def learned(self) -> Learned | None:
        """The lasting record in the entity's own right, if there is one."""
        return next((g.learned for g in self.grants if g.learned and not g.learned.duration), None)

    @property
    def lasting_level(self) -> int:
        """Its level without what gear and effects lend; 0 when they are its only sources."""
        lasting = (
            g for g in self.grants if g.source not in LENDING or (g.learned and not g.learned.duration)
        )
        return max((grant.level for grant in lasting), default=0)

    @property
    def sources(self) -> str:
        named = {grant.source for grant in self.grants if grant.giver}  # `Class: Fighter` says `Class` too.
        return ", ".join(dict.fromkeys(text for text in map(str, self.grants) if text not in named))


@dataclass(frozen=True)
class ActiveEffect(Generic[T]):
    """An effect in force, with where it comes from."""

    effect: T
    source: str
    key: Id  # The ability, possession or active condition that carries it.
    level: int = 1
    condition: ActiveCondition | None = None

    @property
    def stacks(self) -> int:
        return self.condition.stacks if self.condition else 1


def class_grants(campaign: Campaign, entity: Entity) -> dict[Id, Grant]:
    """What the class tables give. All level 1 grants of one skill together are worth one level."""
    levels: Counter[Id] = Counter()
    basics: set[Id] = set()
    givers: dict[Id, dict[str, None]] = {}
    for taken in entity.classes:
        character_class = campaign.entry(CharacterClass, taken.class_id)
        for gain in character_class.table:
            for id in gain.abilities if gain.level <= taken.level else ():
                givers.setdefault(id, {})[character_class.name] = None
                if gain.level > 1:
                    levels[id] += 1
                elif id not in taken.passed_over:
                    basics.add(id)
    return {
        id: Grant(Source.CLASS, ", ".join(names), max(1, min(MAX_LEVEL, levels[id] + (id in basics))))
        for id, names in givers.items()
    }


def holdings(campaign: Campaign, entity: Entity) -> tuple[dict[Id, HeldAbility], list[ActiveEffect[Effect]]]:
    gear, conditions = list(_from_gear(campaign, entity)), list(_from_conditions(campaign, entity))
    waiting = [(each.ability_id, Grant(each.source, "", each.level, each)) for each in entity.learned]
    waiting += class_grants(campaign, entity).items()
    if entity.race_id:
        race = campaign.entry(Race, entity.race_id)
        waiting += [(id, Grant(Source.RACE, race.name, 1)) for id in race.traits]
    for source, active_effects in ((Source.ITEM, gear), (Source.EFFECT, conditions)):
        for standing in active_effects:
            if isinstance(standing.effect, GrantAbility):
                waiting.append(
                    (standing.effect.ability_id, Grant(source, standing.source, standing.effect.level))
                )

    held: dict[Id, HeldAbility] = {}
    for id, grant in waiting:  # It grows as abilities grant others, each of which is opened only once.
        if id in held:
            held[id] = replace(held[id], grants=(*held[id].grants, grant))
            continue
        ability = campaign.entry(Ability, id)
        held[id] = HeldAbility(ability, (grant,))
        for effect in ability.effects:
            if isinstance(effect, GrantAbility):
                waiting.append((effect.ability_id, Grant(grant.source, ability.name, effect.level)))
    own = [
        ActiveEffect(effect, each.ability.name, id, each.level)
        for id, each in held.items()
        for effect in each.ability.effects
    ]
    return held, own + gear + conditions


def _from_gear(campaign: Campaign, entity: Entity) -> Iterator[ActiveEffect[Effect]]:
    for possession in entity.possessions:
        if possession.equipped:
            item = (
                possession.as_known(campaign.entry(Item, possession.item_id)) if possession.item_id else None
            )
            for effect in (*(item.effects if item else ()), *possession.grants):
                yield ActiveEffect(effect, (item or possession).name, possession.id)


def _from_conditions(campaign: Campaign, entity: Entity) -> Iterator[ActiveEffect[Effect]]:
    seen: set[Id] = set()
    for active in entity.conditions:
        condition = campaign.entry(Condition, active.condition_id)
        repeated = condition.id in seen and condition.stacking is not Stacking.YES
        seen.add(condition.id)
        for effect in condition.effects:
            if not repeated or isinstance(effect, OngoingDamage):
                yield ActiveEffect(effect, condition.name, active.id, condition=active)
    if entity.knocked_out:
        yield from (ActiveEffect(effect, "Knocked out", "") for effect in _KNOCKED_OUT)
