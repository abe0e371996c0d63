"""Which encounters an entity is in."""

from collections.abc import Collection

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant, Encounter


def places_of(campaign: Campaign, entity_id: Id) -> list[Combatant]:
    """An entity's combatants, with those in encounters that it has left."""
    return [each for each in campaign.combatants.values() if each.entity_id == entity_id]


def fights_with(campaign: Campaign, entity_ids: Collection[Id]) -> list[Encounter]:
    """The running encounters that any of them is still in."""
    return [
        encounter
        for encounter in campaign.encounters.values()
        if encounter.running
        and any(campaign.combatants[id].entity_id in entity_ids for id in encounter.members)
    ]


def fighting_in(campaign: Campaign, entity_id: Id) -> Encounter | None:
    return next(iter(fights_with(campaign, {entity_id})), None)
