"""Every ability and effect that an entity has, from all six sources."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import (
    Forbid,
    Forbidden,
    GrantAbility,
    Helpless,
    OngoingDamage,
    Resistance,
    RollBonus,
    SetStat,
)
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
from tdgs_desktop.rules.model.parts import Aura, Catches, Effect, Whenever
from tdgs_desktop.rules.model.requirements import Subject
from tdgs_desktop.rules.sheet.requirements import Test, asks_about, grouped, unmet_text

T = TypeVar("T", covariant=True)
_TOWARDS_SOURCE = (Forbidden.HARMING_SOURCE, Forbidden.NEARING_SOURCE, Forbidden.ALL_BUT_SOURCE)
LENDING = (Source.ITEM, Source.EFFECT)
_KNOCKED_OUT: tuple[Effect, ...] = (Forbid(Forbidden.EVERYTHING), SetStat(Stat.REF, 0), Helpless())


class Grant(Frozen):
    source: Source
    giver: str  # The race, class, item or effect. Empty when it is held in the entity's own right.
    level: int
    learned: Learned | None = None

    def __str__(self) -> str:
        if self.learned and self.learned.duration:
            return f"{self.source} ({self.learned.duration})"
        return f"{self.source}: {self.giver}" if self.giver else self.source


class HeldAbility(Frozen):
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
    def givers(self) -> list[str]:
        """What gives it, each once. Two casters of one spell are one giver."""
        named = {grant.source for grant in self.grants if grant.giver}
        return list(
            dict.fromkeys(x.giver or x.source for x in self.grants if x.giver or x.source not in named)
        )

    @property
    def sources(self) -> str:
        named = {grant.source for grant in self.grants if grant.giver}  # `Class: Fighter` says `Class` too.
        return ", ".join(dict.fromkeys(text for text in map(str, self.grants) if text not in named))


class ActiveEffect(Frozen, Generic[T]):
    """An effect that an entity has, with where it comes from."""

    effect: T
    source: str
    key: Id  # The ability, possession or active condition that carries it.
    level: int = 1
    condition: ActiveCondition | None = None
    source_id: Id | None = None  # The entity that caused the condition, the zone or the loan.
    why_not: str = ""  # Set when one of its requirements is not met.

    @property
    def stacks(self) -> int:
        return self.condition.stacks if self.condition else 1


def own_base_actions(campaign: Campaign) -> dict[Id, HeldAbility]:
    """The base actions that the campaign adds (Document 5). Everyone can use them, and nobody holds them."""
    if own_base_actions not in campaign.library.memo:
        grants = (Grant(Source.TRAINING, "", 1),)
        found = {x.id: HeldAbility(x, grants) for x in campaign.entries(Ability) if x.base_action}
        campaign.library.memo[own_base_actions] = found
    known: dict[Id, HeldAbility] = campaign.library.memo[own_base_actions]
    return known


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


def holdings(
    campaign: Campaign, entity: Entity, met: Collection[Test]
) -> tuple[dict[Id, HeldAbility], list[ActiveEffect[Effect]]]:
    """Its abilities and its effects. `met` are the requirements that hold."""
    judged = partial(_judged, campaign, entity, met)
    gear = list(judged(_from_gear(campaign, entity)))
    passing = [
        *_once_each(campaign, judged(_from_conditions(campaign, entity))),
        *judged(_from_zones(entity)),
    ]
    waiting = [
        (each.ability_id, Grant(each.source, each.cause.name if each.cause else "", each.level, each))
        for each in entity.learned
    ]
    waiting += class_grants(campaign, entity).items()
    if entity.race_id:
        race = campaign.entry(Race, entity.race_id)
        waiting += [(id, Grant(Source.RACE, race.name, 1)) for id in race.traits]
    waiting += (*_granted(gear, Source.ITEM), *_granted(passing, Source.EFFECT))

    held: dict[Id, HeldAbility] = {}
    for id, grant in waiting:  # It grows as abilities grant others, each of which is opened only once.
        if id in held:
            held[id] = replace(held[id], grants=(*held[id].grants, grant))
        else:
            held[id] = HeldAbility(campaign.entry(Ability, id), (grant,))
            waiting += _granted(judged(_from_ability(held[id])), grant.source)
    own = judged(effect for each in held.values() for effect in _from_ability(each))
    return held, [*own, *gear, *passing]


def _granted(effects: Iterable[ActiveEffect[Effect]], source: Source) -> Iterator[tuple[Id, Grant]]:
    for each in effects:
        if isinstance(each.effect, GrantAbility) and not each.why_not:
            yield each.effect.ability_id, Grant(source, each.source, each.effect.level)


def _judged(
    campaign: Campaign, entity: Entity, met: Collection[Test], effects: Iterable[ActiveEffect[Effect]]
) -> Iterator[ActiveEffect[Effect]]:
    """The effects with their reasons not to count, and what the bearer's auras give the bearer.

    A trigger is judged when it is set off, and an aura for each one inside it.
    """
    for each in effects:
        effect = each.effect
        if effect.only_when and each.condition and each.source_id is None:
            # The GM gave the condition and named no source, so nothing about one is asked.
            asked = (x for x in grouped(effect.only_when) if not asks_about(x, Subject.SOURCE))
            effect = replace(effect, only_when=tuple(x for group in asked for x in group))
            each = replace(each, effect=effect)
        if effect.only_when and not isinstance(effect, Aura | Whenever):
            unmet = [group for group in grouped(effect.only_when) if (group, each.source_id) not in met]
            each = replace(each, why_not=unmet_text(campaign, unmet))
        yield each
        if isinstance(effect, Aura) and effect.catches is Catches.ALLIES and not entity.knocked_out:
            own = tuple(
                replace(x, about=Subject.USER) if x.about is Subject.TARGET else x for x in effect.only_when
            )
            inner = (replace(each, effect=replace(x, only_when=own + x.only_when)) for x in effect.effects)
            yield from _judged(campaign, entity, met, inner)


def _from_ability(held: HeldAbility) -> Iterator[ActiveEffect[Effect]]:
    ability = held.ability
    lender = next((x.learned.cause.source_id for x in held.grants if x.learned and x.learned.cause), None)
    for effect in ability.effects:
        # Resistances from different sources add, even by way of one trait (Document 17).
        shared = isinstance(effect, Resistance) and len(held.givers) > 1
        for name in [f"{ability.name} ({giver})" for giver in held.givers] if shared else [ability.name]:
            yield ActiveEffect(effect, name, ability.id, held.level, source_id=lender)


def _from_gear(campaign: Campaign, entity: Entity) -> Iterator[ActiveEffect[Effect]]:
    for possession in entity.possessions:
        if possession.equipped:
            item = (
                possession.as_known(campaign.entry(Item, possession.item_id)) if possession.item_id else None
            )
            for effect in (*(item.effects if item else ()), *possession.grants):
                yield ActiveEffect(effect, (item or possession).name, possession.id)


def _from_conditions(campaign: Campaign, entity: Entity) -> Iterator[ActiveEffect[Effect]]:
    for active in sorted(entity.conditions, key=lambda each: -(each.strength or 0)):
        condition = campaign.entry(Condition, active.condition_id)
        for effect in condition.effects:
            yield ActiveEffect(
                effect, condition.name, active.id, condition=active, source_id=active.source_id
            )
    if entity.knocked_out:
        yield from (ActiveEffect(effect, "Knocked out", "") for effect in _KNOCKED_OUT)


def _once_each(campaign: Campaign, effects: Iterable[ActiveEffect[Effect]]) -> Iterator[ActiveEffect[Effect]]:
    """A condition counts once, however many sources it has, but for what it says of its source."""
    counted: dict[object, Id] = {}
    for each in effects:
        effect, active = each.effect, each.condition
        stacking = campaign.entry(Condition, active.condition_id).stacking if active else Stacking.YES
        if active and stacking is not Stacking.YES and not each.why_not:
            cause = (
                active.cause if stacking is Stacking.BY_SOURCE and isinstance(effect, OngoingDamage) else ""
            )
            key = (active.condition_id, effect, cause, active.source_id if names_source(effect) else None)
            if counted.setdefault(key, active.id) != active.id:
                continue
        yield each


def names_source(effect: Effect) -> bool:
    """Whether it is about whoever caused its condition."""
    return (isinstance(effect, Forbid) and effect.what in _TOWARDS_SOURCE) or (
        isinstance(effect, RollBonus) and effect.source_only
    )


def _from_zones(entity: Entity) -> Iterator[ActiveEffect[Effect]]:
    for stay in entity.surroundings.zones if entity.surroundings else ():
        for effect in stay.effects:
            yield ActiveEffect(effect, stay.name, f"zone/{stay.name}", stay.level, source_id=stay.source_id)
