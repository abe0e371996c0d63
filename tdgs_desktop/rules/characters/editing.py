"""Making, changing and deleting entities."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.whereabouts import places_of
from tdgs_desktop.rules.characters.equipment import shed_what_does_not_fit
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Vitals
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.validation.values import name_for_copy, name_problems


def at_full_hp(campaign: Campaign, entity: Entity) -> Entity:
    entity = replace(entity, knocked_out=False)
    return replace(entity, hp=sheet_of(campaign, entity).max_hp.total)


def fresh(campaign: Campaign, entity: Entity) -> Entity:
    """The entity without wounds, conditions or lent abilities, and with nothing spent that returns."""
    learned = tuple(each for each in entity.learned if not each.duration)
    gear = sheet_of(campaign, entity).gear
    for_good = {each.id for each, item in gear if item and item.recharge is Cooldown.NONE}
    spent = {id: count for id, count in entity.spent.items() if id in for_good}
    return at_full_hp(campaign, replace(entity, learned=learned, **vars(Vitals(spent=spent))))


def add_entity(draft: Draft, entity: Entity) -> None:
    draft.put(at_full_hp(draft.campaign, _called(draft, entity, entity.name)))


def rename(draft: Draft, entity_id: Id, name: str) -> None:
    draft.put(_called(draft, draft.entity(entity_id), name))


def set_stat(draft: Draft, entity_id: Id, stat: Stat, value: int) -> None:
    """Corrects a base stat. One who was unhurt stays unhurt."""
    entity = draft.entity(entity_id)
    unhurt = entity.hp == sheet_of(draft.campaign, entity).max_hp.total
    entity = replace(entity, stats=entity.stats | {stat: whole_number(stat, value, *stat.limits)})
    draft.put(at_full_hp(draft.campaign, entity) if unhurt else entity)


def set_race(draft: Draft, entity_id: Id, race_id: Id | None) -> None:
    """Corrects the race. For a change in the story, see `transformation`."""
    draft.change_entity(entity_id, race_id=race_id)
    shed_what_does_not_fit(draft, entity_id)


def duplicate_entity(draft: Draft, entity_id: Id, copy_id: Id) -> None:
    """Copies an entity's build and gear, without its wounds."""
    entity = draft.entity(entity_id)
    name = name_for_copy(entity.name, draft.campaign.roster(entity.roster))
    copy = replace(fresh(draft.campaign, entity), id=copy_id, name=name, streak=0, archived=False, colour="")
    add_entity(draft, copy)


def delete_entity(draft: Draft, entity_id: Id) -> None:
    """Deletes an entity that is in no encounter. A finished fight that it had left forgets it."""
    entity = draft.entity(entity_id)
    for place in places_of(draft.campaign, entity_id):
        encounter = draft.campaign.encounters[place.encounter_id]
        if place.id in encounter.members:
            raise Refusal(
                f"{entity.name} is in “{encounter.name}”. Take them out there first, or archive them."
            )
        if encounter.running:
            raise Refusal(f"{entity.name} has left “{encounter.name}”, but that fight is not over yet.")
        draft.put(replace(encounter, departed=tuple(id for id in encounter.departed if id != place.id)))
        draft.remove(place)
    draft.remove(entity)


def _called(draft: Draft, entity: Entity, name: str) -> Entity:
    entity = replace(entity, name=name.strip())
    for problem in name_problems(draft.campaign, entity):
        raise Refusal(problem.message)
    return entity
