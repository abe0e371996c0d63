"""Which encounters an entity is in."""

from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.combat.encounter import Encounter
from tdgs_desktop.rules.records import Id


def encounters_of(campaign: Campaign, entity_id: Id) -> list[Encounter]:
    places = (each for each in campaign.combatants.values() if each.entity_id == entity_id)
    return [campaign.encounters[each.encounter_id] for each in places]


def fight_of(campaign: Campaign, entity_id: Id) -> Encounter | None:
    """The one that is under way, if any."""
    return next((each for each in encounters_of(campaign, entity_id) if each.running), None)
