"""What a change would do to a sheet, for showing before it is made."""

from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.advancement import unlocked_tier
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.characters.sheet import Sheet, sheet_of
from tdgs_desktop.rules.stats import Stat


def differences(campaign: Campaign, before: Entity, after: Entity) -> list[str]:
    # The second sheet is not remembered, as it would push out the real one.
    old, new = sheet_of(campaign, before), Sheet(campaign, after)
    lines = []
    for id, held in new.held.items():
        if id not in old.held:
            lines.append(f"Gains {held.ability.name}")
        elif held.level != old.held[id].level:
            lines.append(f"{held.ability.name} {old.held[id].level} to {held.level}")
    lines += [f"Loses {held.ability.name}" for id, held in old.held.items() if id not in new.held]
    pairs = zip(_figures(old).items(), _figures(new).values(), strict=True)
    return lines + [f"{name} {was} to {now}" for (name, was), now in pairs if was != now]


def _figures(sheet: Sheet) -> dict[str, object]:
    return {str(stat): sheet.base(stat).total for stat in Stat} | {
        "Size": sheet.size,
        "Maximum HP": sheet.max_hp.total,
        "Capacity": sheet.capacity.total,
        "Power tier": sheet.base_tier.total,
        "Unlocked tier": unlocked_tier(sheet),
    }
