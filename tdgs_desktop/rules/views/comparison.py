"""What a change would do to a sheet, for showing before it is made."""

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of, trial_sheet, unlocked_tier


def sheet_changes(campaign: Campaign, before: Entity, after: Entity) -> str:
    """How two sheets differ: `gains Cleave; STR 15 to 16`, or nothing."""
    # The second sheet is not remembered, as it would push out the real one.
    old, new = sheet_of(campaign, before), trial_sheet(campaign, after)
    lines = [
        f"{verb} {', '.join(names)}"
        for verb, one, other in (("gains", new, old), ("loses", old, new))
        if (names := [held.ability.name for id, held in one.held.items() if id not in other.held])
    ]
    lines += [
        f"{held.ability.name} {old.held[id].level} to {held.level}"
        for id, held in new.held.items()
        if id in old.held and held.level != old.held[id].level
    ]
    pairs = zip(_figures(old).items(), _figures(new).values(), strict=True)
    return "; ".join(lines + [f"{name} {was} to {now}" for (name, was), now in pairs if was != now])


def _figures(sheet: Sheet) -> dict[str, object]:
    return {str(stat): sheet.base(stat).total for stat in Stat} | {
        "size": sheet.size,
        "maximum HP": sheet.max_hp.total,
        "capacity": sheet.capacity.total,
        "power tier": sheet.base_tier.total,
        "unlocked tier": unlocked_tier(sheet),
    }
