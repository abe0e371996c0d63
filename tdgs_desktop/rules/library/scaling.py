"""Scaling a creature to a power tier: the mean of its base stats but LUK (Document 9)."""

from dataclasses import replace

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.stats import MAX_STAT, POWER_STATS, Stat
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.library.editing import with_waivers
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of

MOST_TIER = MAX_STAT // len(POWER_STATS)  # Even with all its points in one stat.
_PEERS = {
    5: "Like vermin", 10: "Like a peasant or a goblin", 15: "Like a soldier or an adventurer",
    25: "Like a hero or a young dragon", 40: "Like a giant or a grown dragon", 60: "Like a demigod",
    80: "Like a lesser god", 100: "Like a greater god",
}  # fmt: skip


def lowest_tier(sheet: Sheet, entity: Entity) -> int:
    """Its classes' bonuses stay, and so does a point of each stat that it has."""
    least = _from_classes(sheet, entity) + sum(entity.stats[stat] > 0 for stat in POWER_STATS)
    return max(1, least // len(POWER_STATS))


def _scaled_stats(sheet: Sheet, entity: Entity, tier: int) -> dict[Stat, int]:
    """Stats in the same proportions that make this base tier. A stat of 0 stays 0, and no other becomes 0."""
    whole_number(f"The power tier of {entity.name}", tier, lowest_tier(sheet, entity), MOST_TIER)
    shares = {stat: entity.stats[stat] for stat in POWER_STATS if entity.stats[stat]}
    shares = shares or dict.fromkeys(POWER_STATS, 1)
    # What the tier rounds away is kept, so that scaling to the present tier changes nothing.
    points = sum(entity.stats[stat] for stat in POWER_STATS) + len(POWER_STATS) * (
        tier - sheet.base_tier.total
    )
    points, total = max(points, len(shares)), sum(shares.values())
    stats = {stat: max(1, share * points // total) for stat, share in shares.items()}
    while step := (sum(stats.values()) < points) - (sum(stats.values()) > points):
        movable = (stat for stat in stats if stats[stat] + step > 0)
        stats[max(movable, key=lambda x: step * (shares[x] * points - stats[x] * total))] += step
    return entity.stats | stats


def scaled(campaign: Campaign, entity: Entity, tier: int) -> Entity:
    """The entity at this tier. It keeps its abilities and gear, and the share of its HP that it had."""
    before = sheet_of(campaign, entity)
    changed = with_waivers(campaign, replace(entity, stats=_scaled_stats(before, entity, tier)))
    after = sheet_of(campaign, changed)
    hp = entity.hp * after.max_hp.total // max(1, before.max_hp.total)
    least = 0 if entity.dead else 1 if entity.knocked_out else after.knockout.total + 1
    return replace(changed, hp=min(after.max_hp.total, max(least, hp)))


def scale_to_tier(draft: Draft, entity_id: Id, tier: int) -> None:
    entity = draft.entity(entity_id)
    if entity.is_player and entity.roster is not Roster.BESTIARY:
        raise Refusal(f"{entity.name} is a player’s character, who grows by spending XP.")
    draft.put(scaled(draft.campaign, entity, tier))


def peers_of(tier: int) -> str:
    """Who else is of this tier."""
    return next((text for most, text in _PEERS.items() if tier <= most), "Beyond the gods")


def _from_classes(sheet: Sheet, entity: Entity) -> int:
    return sum(sheet.base(stat).total - entity.stats[stat] for stat in POWER_STATS)
