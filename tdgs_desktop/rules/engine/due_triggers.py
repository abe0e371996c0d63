"""Triggers that have been set off. They wait until the action that did it is over."""

from dataclasses import field
from itertools import groupby

from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.model.parts import Whenever
from tdgs_desktop.rules.sheet.holdings import ActiveEffect
from tdgs_desktop.rules.sheet.sheet import Sheet


class DueTrigger(Frozen):
    entity_id: Id
    key: str
    trigger: ActiveEffect[Whenever]
    other_id: Id | None = None  # The entity that set it off.
    damage: int = 0  # The HP lost at that moment.
    tags: tuple[str, ...] = ()  # Of the action that did it.
    # The triggers that have fired for the same first event. All that follow from it share this one set.
    fired: set[tuple[Id, str]] = field(default_factory=set)


@cached
def triggers_of(sheet: Sheet) -> dict[str, ActiveEffect[Whenever]]:
    """A sheet's triggers, by a key that stays the same while it has their ability, item or condition."""
    by_carrier = groupby(sheet.effects(Whenever), key=lambda each: each.key)
    return {f"{key}/{number}": each for key, group in by_carrier for number, each in enumerate(group)}
