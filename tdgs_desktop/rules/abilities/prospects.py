"""What an entity could learn next, and what is amiss with what it knows."""

from dataclasses import dataclass

from tdgs_desktop.rules.abilities.holdings import Held
from tdgs_desktop.rules.abilities.learning import GATED
from tdgs_desktop.rules.abilities.prerequisites import verdicts
from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.advancement import unlocked_tier
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.characters.sheet import sheet_of
from tdgs_desktop.rules.library.entries import Ability, AbilityType


@dataclass(frozen=True)
class Prospect:
    ability: Ability
    missing: tuple[str, ...]


def prospects(campaign: Campaign, entity: Entity) -> list[Prospect]:
    """All that it does not have for good: the learnable first, then those that lack the least."""
    held = sheet_of(campaign, entity).held
    found = (
        Prospect(each, tuple(v.text for v in verdicts(campaign, entity, each) if not v.met))
        for each in campaign.entries(Ability)
        if each.id not in held or not held[each.id].lasting_level
    )
    return sorted(
        found, key=lambda x: (len(x.missing), x.ability.type is AbilityType.TRAIT, x.ability.tier or 0)
    )


def lapses(campaign: Campaign, entity: Entity, held: Held) -> list[str]:
    """Prerequisites that are neither met nor waived any more. The ability still works."""
    if not all(grant.learned and grant.source in GATED for grant in held.grants):
        return []
    return [verdict.reason for verdict in verdicts(campaign, entity, held.ability) if verdict.blocks]


def tier_note(campaign: Campaign, entity: Entity, ability: Ability) -> str:
    """Advice only: a locked tier never bars learning."""
    unlocked = unlocked_tier(sheet_of(campaign, entity))
    if (ability.tier or 0) <= unlocked:
        return ""
    return f"No class has unlocked tier {ability.tier} yet."
