"""What an entity could learn next, and what is amiss with what it knows."""

from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import GATED, Entity
from tdgs_desktop.rules.model.entries import Ability, AbilityType
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses
from tdgs_desktop.rules.sheet.sheet import sheet_of, unlocked_tier


class LearnableAbility(Frozen):
    ability: Ability
    missing: tuple[str, ...]


def learnable_abilities(campaign: Campaign, entity: Entity) -> list[LearnableAbility]:
    """All that it does not have for good: the learnable first, then those that lack the least."""
    held = sheet_of(campaign, entity).held
    found = (
        LearnableAbility(
            each, tuple(v.text for v in prerequisite_statuses(campaign, entity, each) if not v.met)
        )
        for each in campaign.entries(Ability)
        if not each.base_action and (each.id not in held or not held[each.id].lasting_level)
    )
    return sorted(
        found, key=lambda x: (len(x.missing), x.ability.type is AbilityType.TRAIT, x.ability.tier or 0)
    )


def lapsed_prerequisites(campaign: Campaign, entity: Entity, held: HeldAbility) -> list[str]:
    """Prerequisites that are neither met nor waived any more. The ability still works."""
    if not all(grant.learned and grant.source in GATED for grant in held.grants):
        return []
    return [
        verdict.reason for verdict in prerequisite_statuses(campaign, entity, held.ability) if verdict.blocks
    ]


def tier_note(campaign: Campaign, entity: Entity, ability: Ability) -> str:
    """A note that no class has unlocked an ability's tier. It is only advice, and never bars learning."""
    unlocked = unlocked_tier(sheet_of(campaign, entity))
    if (ability.tier or 0) <= unlocked:
        return ""
    return f"No class has unlocked tier {ability.tier} yet."
