"""Which encounters an entity is in."""

from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.combat.encounter import Combatant, Encounter
from tdgs_desktop.rules.records import Id


def places_of(campaign: Campaign, entity_id: Id) -> list[Combatant]:
    """With those in encounters that it has left."""
    return [each for each in campaign.combatants.values() if each.entity_id == entity_id]


def fighting_in(campaign: Campaign, entity_id: Id) -> Encounter | None:
    for place in places_of(campaign, entity_id):
        encounter = campaign.encounters[place.encounter_id]
        if encounter.running and place.id in encounter.members:
            return encounter
    return None
