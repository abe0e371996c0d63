"""How a creature and its conditions are pictured: by portrait, emblem and colour."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id, Record, Table
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import CharacterClass, Condition, Race
from tdgs_desktop.rules.sheet.status import condition_name

# White reads on each of them. None is red, which is the foes'.
COLOURS = {
    "blue": "#2468c4", "green": "#2e7d32", "orange": "#c8620a", "violet": "#7a3fc0", "teal": "#00808c",
    "pink": "#c93a8c", "olive": "#7d7a10", "navy": "#25346e", "brown": "#70482a", "slate": "#56688a",
}  # fmt: skip
SIDE_COLOURS = {"Party": "#2b73b8", "Foes": "#b93d32", "Rivals": "#8150ad", "Neutral": "#6f7378"}
Pictured = Entity | Race | CharacterClass | Condition


class Look(NamedTuple):
    """A creature's picture: its portrait, or else its emblem, or else the initials of its name."""

    name: str
    emblem: str = ""
    colour: str = COLOURS["slate"]
    portrait_id: Id | None = None


class ConditionIcon(NamedTuple):
    name: str
    emblem: str = ""
    buff: bool = False


def look_of(campaign: Campaign, entity: Entity) -> Look:
    return Look(entity.name, emblem_of(campaign, entity), colour_of(campaign, entity), entity.portrait_id)


def picture_of(campaign: Campaign, record: Record) -> Look | ConditionIcon | None:
    """How a record is pictured in a list, if its kind has emblems."""
    if isinstance(record, Entity):
        return look_of(campaign, record)
    if isinstance(record, Condition):
        return ConditionIcon(record.name, record.emblem, record.buff)
    return Look(record.name, record.emblem) if isinstance(record, Pictured) else None


def emblem_of(campaign: Campaign, entity: Entity) -> str:
    """Its own emblem, or that of what it is a copy of, its highest class or its race."""
    if entity.emblem:
        return entity.emblem
    classes = [each.class_id for each in sorted(entity.classes, key=lambda each: -each.level)]
    # Whoever is transformed is known by the new shape.
    ids = [entity.race_id, *classes] if entity.former else [entity.pattern_id, *classes, entity.race_id]
    found = (campaign.find(id) for id in ids if id)
    return next((x.emblem for x in found if isinstance(x, Pictured) and x.emblem), "")


def colour_of(campaign: Campaign, entity: Entity) -> str:
    """The colour chosen for it. Without one, a player character gets one that no other has."""
    if entity.colour in COLOURS or not _plays(entity):
        return COLOURS.get(entity.colour, COLOURS["slate"])
    # Not stored, as players who build apart would all bring the same one to the table.
    given, taken = _party_colours(campaign.entities)
    return COLOURS[given.get(entity.id) or _rarest(taken, entity.id)]


def condition_icons(campaign: Campaign, entity: Entity) -> tuple[ConditionIcon, ...]:
    held = ((campaign.entry(Condition, each.condition_id), each) for each in entity.conditions)
    icons = {x.id: ConditionIcon(condition_name(campaign, active), x.emblem, x.buff) for x, active in held}
    return tuple(icons.values())


@cached
def _party_colours(entities: Table[Entity]) -> tuple[dict[Id, str], Counter[str]]:
    """The colours given to those who chose none, and how often each is then taken."""
    return _shared_out(tuple((x.id, x.colour) for x in entities.values() if _plays(x) and not x.archived))


@lru_cache(maxsize=4)  # Every blow makes a new table of entities, with the same party in it.
def _shared_out(party: tuple[tuple[Id, str], ...]) -> tuple[dict[Id, str], Counter[str]]:
    given, taken = {}, Counter(colour for _, colour in party)
    for id, colour in party:
        if colour not in COLOURS:
            given[id] = _rarest(taken, id)
            taken[given[id]] += 1
    return given, taken


def _plays(entity: Entity) -> bool:
    return entity.roster is Roster.CHARACTER and entity.is_player


def _rarest(taken: Counter[str], id: Id) -> str:
    """The least used colour. The search starts from the id, so it tends to be the same in any campaign."""
    keys, start = list(COLOURS), crc32(id.encode(errors="replace")) % 6  # The first six differ the most.
    return min(keys[start:6] + keys[:start] + keys[6:], key=taken.__getitem__)
