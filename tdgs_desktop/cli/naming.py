"""Finds the encounter that a command names."""

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import Campaign, by_name, named
from tdgs_desktop.rules.model.encounter import Encounter


def encounter_named(campaign: Campaign, name: str) -> Encounter:
    if encounter := named(campaign.encounters.values(), name):
        return encounter
    names = ", ".join(each.name for each in by_name(campaign.encounters.values())) or "none"
    raise Refusal(f"No encounter is called {name}. This campaign has: {names}.")
