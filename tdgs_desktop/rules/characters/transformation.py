"""Becoming another race, and the cure (Document 11)."""

from dataclasses import replace

from tdgs_desktop.rules.characters.equipment import shed_what_does_not_fit
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.entity import Entity, FormerShape, Learned, Source
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


def transformed(entity: Entity, race: Race, fit_stats: bool) -> Entity:
    """The entity as another race. However many changes follow, the cure leads back to the first shape."""
    worn = tuple(each.id for each in entity.possessions if each.equipped)
    racial = tuple(each for each in entity.learned if each.source is Source.RACE)
    former = entity.former or FormerShape(entity.race_id, entity.size, worn, racial)
    own = _own_stats(entity)
    ranges = {stat: race.ranges[stat] for stat in POWER_STATS if fit_stats and stat in race.ranges}
    stats = own | {stat: max(low, min(high, own[stat])) for stat, (low, high) in ranges.items()}
    shifted = {stat: stats[stat] - own[stat] for stat in stats if stats[stat] != own[stat]}
    return replace(
        entity,
        race_id=race.id,
        size=None,
        stats=stats,
        learned=_not_racial(entity),
        former=replace(former, shifted=shifted),
    )


def transform(draft: Draft, entity_id: Id, race_id: Id, fit_stats: bool = False) -> None:
    entity, race = draft.entity(entity_id), draft.campaign.entry(Race, race_id)
    if entity.race_id == race_id:
        raise Refusal(f"{entity.name}’s race is already {race.name}.")
    draft.put(transformed(entity, race, fit_stats))
    shed_what_does_not_fit(draft, entity_id)
    draft.log(SimpleEvent(EventKind.TRANSFORMED, entity.ref, name=race.name))


def cure(draft: Draft, entity_id: Id) -> None:
    """Reverses a transformation. Points bought meanwhile are kept, and what was worn goes back on."""
    entity = draft.entity(entity_id)
    if (former := entity.former) is None:
        raise Refusal(f"{entity.name} is not transformed.")
    kept = _not_racial(entity)
    relearned = {each.ability_id for each in kept if not each.duration}
    before = (
        replace(x, equipped=True, container_id=None) for x in entity.possessions if x.id in former.equipped
    )
    draft.change_entity(
        entity_id,
        race_id=former.race_id,
        size=former.size,
        stats=_own_stats(entity),
        learned=(*kept, *(each for each in former.learned if each.ability_id not in relearned)),
        possessions=(*before, *(each for each in entity.possessions if each.id not in former.equipped)),
        former=None,
    )
    shed_what_does_not_fit(draft, entity_id)
    draft.log(SimpleEvent(EventKind.CURED, entity.ref))


def _not_racial(entity: Entity) -> tuple[Learned, ...]:
    return tuple(each for each in entity.learned if each.source is not Source.RACE)


def _own_stats(entity: Entity) -> dict[Stat, int]:
    shifted = entity.former.shifted if entity.former else {}
    return entity.stats | {stat: max(0, entity.stats[stat] - by) for stat, by in shifted.items()}
