"""What the GM's starting rules leave open to a new player character."""

from collections.abc import Iterable
from typing import TypeVar

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.creation.starting_stats import base_pool
from tdgs_desktop.rules.model.campaign import Campaign, Settings
from tdgs_desktop.rules.model.entries import CharacterClass, Item, Race

E = TypeVar("E", Race, CharacterClass)
STARTING_RULES = (
    "stat_method", "starting_level", "starting_xp", "starting_coin", "allowed_races", "allowed_classes",
)  # fmt: skip


def has_starting_rules(settings: Settings) -> bool:
    return any(getattr(settings, name) != getattr(Settings, name) for name in STARTING_RULES)


def allowed(campaign: Campaign, kind: type[E]) -> list[E]:
    """The races or classes that the GM has ticked, or all of them if none is."""
    settings, entries = campaign.settings, campaign.entries(kind)
    ticked = settings.allowed_races if kind is Race else settings.allowed_classes
    return [each for each in entries if each.id in ticked] or entries


def ordinary_first(races: Iterable[Race]) -> list[Race]:
    """The races, by how far their stats are from an ordinary adult's."""
    return sorted(races, key=lambda race: abs(base_pool(race) - base_pool(None)))


def not_allowed(campaign: Campaign, ids: Iterable[Id | None]) -> list[str]:
    """A sentence for each of these races and classes that the starting rules leave out."""
    open_to_all = {each.id for each in (*allowed(campaign, Race), *allowed(campaign, CharacterClass))}
    barred = (campaign.library[id] for id in ids if id and id not in open_to_all)
    return [f"{each.name} is not an allowed {each.noun}." for each in barred]


def price_of(campaign: Campaign, items: dict[Id, int]) -> int:
    return sum(campaign.entry(Item, id).value * quantity for id, quantity in items.items())
