"""The tags that a campaign uses."""

from tdgs_desktop.rules.library.editing import LibraryRecord
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import ItemCategory
from tdgs_desktop.rules.validation.problem import parts_of


def tags_held(campaign: Campaign) -> list[str]:
    """Those that some entry or creature has. An item's category counts as one."""
    owners: list[LibraryRecord] = [*campaign.library.values(), *campaign.entities.values()]
    held = [tag for each in owners for tag in each.tags]
    return _distinct([*held, *(category.lower() for category in ItemCategory)])


def tags_in_use(campaign: Campaign) -> list[str]:
    """Those that are held, and those that some requirement asks for."""
    memo = campaign.library.memo
    if tags_in_use not in memo:
        parts = (part for entry in campaign.library.values() for _, part in parts_of(entry))
        memo[tags_in_use] = [part.tag for part in parts if hasattr(part, "tag")]
    return _distinct([*tags_held(campaign), *memo[tags_in_use]])


def _distinct(tags: list[str]) -> list[str]:
    first_spellings = {tag.strip().casefold(): tag.strip() for tag in reversed(tags)}
    return sorted(first_spellings.values(), key=str.casefold)
