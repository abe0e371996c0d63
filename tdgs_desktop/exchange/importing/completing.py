"""Fills in what ability text leaves out and only the library can tell: lines and named prerequisites."""

import re
from dataclasses import replace

from tdgs_desktop.exchange.bundle import FileEntry
from tdgs_desktop.exchange.characters.entry_finder import Names
from tdgs_desktop.exchange.reading.source_value import ImportMessages
from tdgs_desktop.exchange.reading.words import LEVEL, name_key, quoted
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    Narrative,
    Prerequisite,
    SkillRequired,
    SpellRequired,
)


def completed(
    campaign: Campaign, entries: list[FileEntry], names: Names, messages: ImportMessages
) -> list[FileEntry]:
    entries = [_with_named_prerequisites(each, names, messages) for each in entries]
    abilities = {each.id: each for each in campaign.entries(Ability)}
    ours = {id: each.line for id, each in abilities.items()}
    abilities |= {each.entry.id: each.entry for each in entries if isinstance(each.entry, Ability)}
    unstated = {each.entry.id: each for each in entries if each.line_unstated}
    lines = {id: ours.get(id, "") if id in unstated else each.line for id, each in abilities.items()}
    for id in sorted(
        unstated.keys() - ours.keys(), key=lambda id: (abilities[id].tier or 0, abilities[id].name)
    ):
        ability, place = abilities[id], unstated[id].source.place
        if not (below := _below(ability, abilities)):
            continue
        root = below[0]
        lines[id] = lines[root.id] or root.name
        if root.id in unstated and root.id not in ours:
            lines[root.id] = lines[id]
        elif not lines[root.id]:
            messages.note(
                place, f"{ability.name} starts the line {root.name}. {root.name} itself is in no line."
            )
        if any(lines[other.id] != lines[id] for other in below[1:]):
            messages.note(
                place,
                f"{ability.name} could join several lines, and joins {lines[id]}. LINE chooses another.",
            )
    return [
        replace(each, entry=replace(each.entry, line=lines[each.entry.id]))
        if each.line_unstated and isinstance(each.entry, Ability)
        else each
        for each in entries
    ]


def _below(ability: Ability, abilities: dict[Id, Ability]) -> list[Ability]:
    """The lower-tier abilities of its own type that it requires, highest first."""
    ids = (
        each.ability_id for each in ability.prerequisites if isinstance(each, SkillRequired | SpellRequired)
    )
    required = (abilities[id] for id in ids if id in abilities)
    lower = [x for x in required if x.type is ability.type and (x.tier or 0) < (ability.tier or 0)]
    return sorted(lower, key=lambda each: -(each.tier or 0))


def _with_named_prerequisites(each: FileEntry, names: Names, messages: ImportMessages) -> FileEntry:
    def settled(prerequisite: Prerequisite) -> Prerequisite:
        if not isinstance(prerequisite, Narrative) or prerequisite.text not in each.unresolved:
            return prerequisite
        text = name_key(prerequisite.text)
        found = re.fullmatch(rf"(?:must (?:have|know) )?(.+?)(?: (?:at )?(?:{LEVEL})?(\d))?\.?", text)
        other = names.get(("ability", text)) or (names.get(("ability", found[1])) if found else None)
        if isinstance(other, Ability) and other.type is AbilityType.SKILL:
            level = found[2] if found and name_key(other.name) != text else None
            return SkillRequired(other.id, int(level or 1))
        if isinstance(other, Ability) and other.type is AbilityType.SPELL:
            return SpellRequired(other.id)
        if not text.startswith("must "):
            note = (
                f"{quoted(prerequisite.text)} names no skill, spell or stat, so it is for the GM to confirm."
            )
            messages.note(each.source.place_holding(prerequisite.text), note)
        return prerequisite

    if not (each.unresolved and isinstance(each.entry, Ability)):
        return each
    return replace(
        each, entry=replace(each.entry, prerequisites=tuple(map(settled, each.entry.prerequisites)))
    )
