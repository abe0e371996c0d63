"""Numbered copies of a bestiary creature, for one encounter."""

import re
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.editing import at_full_hp
from tdgs_desktop.rules.core.words import name_and_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.entity import Entity, Roster


def kind_of(entity: Entity) -> str:
    """Its name without a copy's number."""
    return name_and_number(entity.name)[0]


def put_copies(draft: Draft, fight: Fight, pattern: Entity, count: int) -> list[Entity]:
    fresh = replace(pattern, roster=Roster.COPY, encounter_id=fight.encounter.id, pattern_id=pattern.id)
    names = _copy_names(fight, pattern.name, count)
    copies = [at_full_hp(draft.campaign, replace(fresh, id=draft.new_id(), name=name)) for name in names]
    draft.put(*copies)
    return copies


def _copy_names(fight: Fight, name: str, count: int) -> list[str]:
    everyone = map(fight.combatant, (*fight.encounter.members, *fight.encounter.departed))
    suffixes = (re.fullmatch(re.escape(name) + r"(?: ([0-9]{1,6}))?", fight.name(each)) for each in everyone)
    last = max((int(each[1] or 1) for each in suffixes if each), default=0)
    return (
        [name] if (last, count) == (0, 1) else [f"{name} {last + number}" for number in range(1, count + 1)]
    )
