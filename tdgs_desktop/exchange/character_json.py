"""A character as JSON, in the entity layout of Document 9."""

from collections.abc import Callable
from typing import Any

from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.conditions import condition_name
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.characters.sheet import sheet_of
from tdgs_desktop.rules.library.entries import AbilityType, ItemCategory
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.stats import Stat

FORMAT_VERSION = 1
_GROUPS = {
    ItemCategory.WEAPON: "weapons",
    ItemCategory.ARMOUR: "armor",
    ItemCategory.ACCESSORY: "accessories",
}


def character_json(
    campaign: Campaign, entity: Entity, picture: Callable[[Id], bytes | None] | None = None
) -> dict[str, Any]:
    sheet = sheet_of(campaign, entity)
    held = {kind: [x for x in sheet.held.values() if x.ability.type is kind] for kind in AbilityType}
    equipment: dict[str, list[Any]] = {group: [] for group in (*_GROUPS.values(), "items")}
    for possession, item in sheet.gear:
        group = _GROUPS.get(item.category, "items") if item and possession.equipped else "items"
        equipment[group].append({"name": (item or possession).name, "quantity": possession.quantity})
    return {
        "format_version": FORMAT_VERSION,
        "identity": {
            "name": entity.name,
            "type": entity.type,
            "race": sheet.race.name if sheet.race else None,
            "class_levels": [{"class": each.name, "level": level} for each, level in sheet.classes],
            "size": sheet.size,
        },
        "stats": {stat.lower(): sheet.base(stat).total for stat in Stat},
        "derived": {
            "hp": sheet.max_hp.total,
            "knockout_threshold": sheet.knockout.total,
            "base_power_tier": sheet.base_tier.total,
            "apparent_power_tier": sheet.apparent_tier.total,
            "actions": {action: sheet.for_action(action).total for action in BaseAction},
        },
        "abilities": {
            "skills": [{"name": x.ability.name, "level": x.level} for x in held[AbilityType.SKILL]],
            "spells": [{"name": x.ability.name, "tier": x.ability.tier} for x in held[AbilityType.SPELL]],
            "traits": [x.ability.name for x in held[AbilityType.TRAIT]],
        },
        "equipment": equipment,
        "status": {
            "current_hp": entity.hp,
            "conditions": [condition_name(campaign, active) for active in entity.conditions],
            "xp": entity.xp,
        },
    }
