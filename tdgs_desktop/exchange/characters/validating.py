"""What would make an entity from a file unfit for a campaign."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.validation import Problem, problems


def imported_entity_problems(campaign: Campaign, entity: Entity) -> Iterator[Problem]:
    """An imported entity's problems: all that the editors refuse but a taken name, and some of its own."""
    # A level stays on the sheet, unused, when the GM makes a skill a spell or a trait.
    unused = {("learned", n, "level") for n, x in enumerate(entity.learned) if 1 <= x.level <= MAX_LEVEL}
    yield from (x for x in problems(Campaign(library=campaign.library), entity) if x.path not in unused)
    counts = {name: getattr(entity, name) for name in ("purse", "wear", "short_rests")}
    counts |= {
        name: min(getattr(entity, name).values(), default=0) for name in ("spent", "drained", "lost_slots")
    }
    counts["conditions"] = min((each.strength or 0 for each in entity.conditions), default=0)
    yield from (Problem((name,), f"{count} is below 0.") for name, count in counts.items() if count < 0)
    for name, ids in (
        ("possessions", [each.id for each in entity.possessions]),
        ("conditions", [each.id for each in entity.conditions]),
        ("ledger", [each.id for each in entity.ledger]),
    ):
        if max(Counter(ids).values(), default=1) > 1:
            yield Problem((name,), "Two of these have the same id.")
    for number, pair in enumerate(zip(entity.possessions, unpacked(entity).possessions, strict=True)):
        if pair[0] != pair[1]:
            yield Problem(("possessions", number, "container_id"), "Its container is missing, or inside it.")


def unpacked(entity: Entity) -> Entity:
    """The entity with each possession taken out of a container that is missing, or is inside it."""
    packed_in = {each.id: each.container_id for each in entity.possessions}
    for id, outer in packed_in.items():
        passed = set()
        while outer in packed_in and outer != id and outer not in passed:
            passed.add(outer)
            outer = packed_in[outer]
        if outer == id or packed_in[id] not in packed_in:
            packed_in[id] = None
    return replace(
        entity, possessions=tuple(replace(x, container_id=packed_in[x.id]) for x in entity.possessions)
    )
