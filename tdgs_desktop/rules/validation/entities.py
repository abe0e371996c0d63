"""Problems in a character's or creature's own fields."""

from collections.abc import Iterator

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import ActiveCondition, ClassLevel, Entity, Learned, Possession
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.validation.limits import MAX_NAME, limits
from tdgs_desktop.rules.validation.links import reference_problems
from tdgs_desktop.rules.validation.problem import Problem, parts_of
from tdgs_desktop.rules.validation.values import range_error, tags_error


def entity_problems(campaign: Campaign, entity: Entity) -> Iterator[Problem]:
    yield from reference_problems(campaign, entity)
    for path, part in parts_of(entity):
        for field, message in _field_errors(campaign, entity, part):
            if message:
                yield Problem((*path, field), message)


def _field_errors(campaign: Campaign, entity: Entity, part: object) -> Iterator[tuple[str, str]]:
    def bounded(field: str, what: str) -> tuple[str, str]:
        return field, range_error(what, getattr(part, field), *limits(type(part), field))

    match part:
        case Entity():
            for stat in Stat:
                value = part.stats.get(stat)
                yield (
                    "stats",
                    f"{stat} is missing." if value is None else range_error(stat, value, *stat.limits),
                )
            yield "type", f"A type has at most {MAX_NAME} characters." * (len(part.type) > MAX_NAME)
            yield "tags", tags_error(part.tags)
            yield "hp", "HP cannot be below 0." * (part.hp < 0)
        case Learned():
            yield bounded("level", "A skill’s level")
            ability = campaign.library.get(part.ability_id)
            if isinstance(ability, Ability):
                lasting = [each.ability_id for each in entity.learned if not each.duration]
                yield "ability_id", f"{ability.name} is listed twice." * (lasting.count(ability.id) > 1)
        case ClassLevel():
            yield bounded("level", "A class level")
            repeated = [each.class_id for each in entity.classes].count(part.class_id) > 1
            yield "class_id", "That class is listed twice." * repeated
        case Possession():
            yield bounded("quantity", "The quantity")
            yield bounded("weight", "The weight")
            yield (
                "item_id",
                "Choose an item, or give it a name." * (part.item_id is None and not part.name.strip()),
            )
        case ActiveCondition():
            yield bounded("stacks", "The stacks")
        case Duration():
            yield bounded("rounds", "The rounds")
