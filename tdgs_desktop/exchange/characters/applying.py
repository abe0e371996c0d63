"""Makes an entity agree with a plain layout, and leaves alone all that the layout does not change."""

import re
from dataclasses import replace
from functools import partial
from itertools import count

from tdgs_desktop.exchange.characters.entry_finder import EntryFinder
from tdgs_desktop.exchange.characters.layout import (
    LayoutLine,
    PlainLayout,
    group_of,
    layout_json,
    read_layout,
)
from tdgs_desktop.exchange.characters.shorthand import gear_line, trait_line, with_trait_figures
from tdgs_desktop.exchange.characters.typed_figures import HP, PURSE, XP
from tdgs_desktop.exchange.characters.validating import unpacked
from tdgs_desktop.exchange.pack import id_for
from tdgs_desktop.exchange.reading.json_tree import as_source_value
from tdgs_desktop.exchange.reading.source_value import Fields, ImportMessages, SourceValue
from tdgs_desktop.exchange.reading.words import name_key, prose
from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.entity import (
    ActiveCondition,
    ClassLevel,
    Entity,
    Learned,
    Possession,
    Source,
    XpEntry,
)
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    Condition,
    Item,
    ItemCategory,
    Magic,
    Race,
    TraitSource,
)
from tdgs_desktop.rules.sheet.sheet import sheet_of

_COIN = re.compile(r"(?i)gold(?: pieces?| coins?)?|gp|coins?")
_AREA = re.compile(r"(?i)\b(?:cone|line|circle|burst|radius)\b")


def applied(finder: EntryFinder, entity: Entity, layout: PlainLayout, source: SourceValue) -> Entity:
    before = read_layout(
        Fields(as_source_value(layout_json(finder.campaign, entity), source.place, ImportMessages()))
    )
    at_full_health = entity.hp == sheet_of(finder.campaign, entity).max_hp.total
    entity = _identity(finder, entity, layout, before, source)
    entity = _gear(finder, entity, layout, before)
    if layout.conditions is not None and layout.conditions != before.conditions:
        entity = _conditions(finder, entity, layout.conditions, before.conditions or [])
    for kind, lines in layout.abilities.items():
        entity = _abilities(finder, entity, kind, lines, before.abilities[kind])
    entity = _stats(finder, entity, layout, source)
    return _health(finder, _experience(entity, layout.xp), layout.hp, at_full_health)


def with_typed(finder: EntryFinder, entity: Entity, typed: dict[str, int]) -> Entity:
    """The entity with the figures that were typed on its sheet."""
    figures = ", ".join(f"{what} {figure:,}" for what, figure in typed.items())
    finder.remarks.append(f"Typed on the sheet: {figures}.")
    entity = replace(
        _experience(entity, typed.get(XP), "Typed on the sheet"), purse=typed.get(PURSE, entity.purse)
    )
    return _health(finder, entity, typed[HP], False) if HP in typed else entity


def _experience(entity: Entity, xp: int | None, reason: str = "As written in an imported file") -> Entity:
    if xp is None or xp == entity.xp:
        return entity
    line = XpEntry(_new_id(entity, "xp"), xp - entity.xp, reason)
    return replace(entity, ledger=(*entity.ledger, line))


def _new_id(entity: Entity, what: str) -> Id:
    """An id for a new part of an entity. It is the same on each reading of one file, so that they agree."""
    taken = {each.id for part in (entity.possessions, entity.conditions, entity.ledger) for each in part}
    return next(id for number in count() if (id := id_for(entity.id, f"{what} {number}")) not in taken)


def _identity(
    finder: EntryFinder, entity: Entity, layout: PlainLayout, before: PlainLayout, source: SourceValue
) -> Entity:
    stated = {"name": before.name, "type": before.type, "tags": before.tags, "notes": prose(entity.notes)}
    for field, value in stated.items():
        if getattr(layout, field) not in (None, value):
            entity = replace(entity, **{field: getattr(layout, field)})
    if layout.race:
        race = finder.entry(Race(id="", name=layout.race, size=layout.size or Size.MEDIUM), source)
        entity = replace(entity, race_id=race.id)
    elif layout.race is not None:
        entity = replace(entity, race_id=None)
    if layout.size and layout.size is not sheet_of(finder.campaign, entity).size:
        entity = replace(entity, size=layout.size)
    if layout.classes is None:
        return entity
    had, classes = {each.class_id: each for each in entity.classes}, {}
    for line in layout.classes:
        id = finder.entry(CharacterClass(id="", name=line.name, description=line.description), line.source).id
        if id in classes:
            finder.messages.problem(line.source.place, f"{line.name} is listed twice.")
        classes[id] = replace(had.get(id) or ClassLevel(id), level=line.number or 1)
    return replace(entity, classes=tuple(classes.values()))


def _stats(finder: EntryFinder, entity: Entity, layout: PlainLayout, source: SourceValue) -> Entity:
    """The entity with the layout's stats, less the class bonuses that those include."""
    sheet, stats = sheet_of(finder.campaign, entity), {}
    for stat in Stat:
        bonus = sheet.base(stat).total - entity.stats[stat]
        stats[stat] = layout.stats[stat] - bonus
        if stats[stat] < stat.limits[0]:
            finder.messages.problem(
                source.place, f"{stat} {layout.stats[stat]} is less than the {bonus} that its classes give."
            )
    return replace(entity, stats=stats)


def _gear(finder: EntryFinder, entity: Entity, layout: PlainLayout, before: PlainLayout) -> Entity:
    written = {group: iter(lines) for group, lines in before.gear.items()}
    grouped = ((group_of(*pair), pair[0]) for pair in sheet_of(finder.campaign, entity).gear)
    owned = [(group, next(written[group]), possession) for group, possession in grouped]
    unclaimed = [each for each in owned if each[0] in layout.gear]
    now: dict[Id, Possession | None] = {each.id: each for each in entity.possessions}
    now |= {possession.id: None for _, _, possession in unclaimed}
    changed: list[tuple[ItemCategory, LayoutLine]] = []
    coins: list[int] = []
    carried = {line.key for _, line, _ in owned}

    def known(name: str) -> bool:
        return name_key(name) in carried or finder.find(Item, name) is not None

    for group, lines in layout.gear.items():
        for line in (gear_line(each, known) for each in lines):
            if _COIN.fullmatch(line.name) and not known(line.name):
                coins.append(line.number or 1)
            elif same := next((each for each in unclaimed if each[:2] == (group, line)), None):
                unclaimed.remove(same)
                now[same[2].id] = same[2]
            else:
                changed.append((group, line))
    if coins:
        entity = replace(entity, purse=min(MAX_COIN, sum(coins)))
    for group, line in changed:
        equipped = group is not ItemCategory.ITEM if line.equipped is None else line.equipped
        if same := next((each for each in unclaimed if each[1].key == line.key), None):
            unclaimed.remove(same)
        new = same[2] if same else Possession(_new_id(entity, line.key))
        if not same or new.item_id or equipped or line.figures:
            new = replace(new, item_id=finder.item(line, group).id, name="", weight=0.0)
        container = None if equipped else new.container_id
        now[new.id] = new = replace(new, quantity=line.number or 1, equipped=equipped, container_id=container)
        entity = replace(entity, possessions=(*entity.possessions, new))
    return unpacked(replace(entity, possessions=tuple(each for each in now.values() if each)))


def _conditions(
    finder: EntryFinder, entity: Entity, lines: list[LayoutLine], before: list[LayoutLine]
) -> Entity:
    had = list(zip(before, entity.conditions, strict=True))
    conditions: list[ActiveCondition] = []
    for line in lines:
        condition = finder.entry(Condition(id="", name=line.name, description=line.description), line.source)
        if same := next((pair for pair in had if pair[0].key == line.key), None):
            had.remove(same)
        active = (
            same[1] if same else ActiveCondition(_new_id(entity, line.key), condition.id, condition.duration)
        )
        if not same or same[0] != line:
            duration = line.duration or active.duration
            active = replace(active, duration=duration, stacks=line.number or 1, cause=line.cause)
        conditions.append(active)
        entity = replace(entity, conditions=(*entity.conditions, active))
    return replace(entity, conditions=tuple(conditions))


def _abilities(
    finder: EntryFinder, entity: Entity, kind: AbilityType, lines: list[LayoutLine], before: list[LayoutLine]
) -> Entity:
    seen: set[str] = set()
    for line in (trait_line(each, partial(finder.find, Ability)) for each in lines):
        if line.key in seen:
            finder.messages.problem(line.source.place, f"{line.name} is listed twice.")
        seen.add(line.key)
        if line not in before:
            entity = _with_ability(finder, entity, finder.entry(_placeholder(kind, line), line.source), line)
    for line in before:
        if line.key not in seen and (ability := finder.find(Ability, line.name)):
            entity = replace(entity, learned=tuple(x for x in entity.learned if x.ability_id != ability.id))
            if held := sheet_of(finder.campaign, entity).held.get(ability.id):
                note = f"{ability.name} is not listed, but stays: it comes from {held.grants[0]}."
                finder.remarks.append(note)
    return entity


def _placeholder(kind: AbilityType, line: LayoutLine) -> Ability:
    ability = Ability(
        id="", name=line.name, type=kind, description=line.description, tier=line.figures.get("tier", 1)
    )
    if kind is AbilityType.SPELL:
        return replace(ability, timing=Timing.ACTION, magic=Magic.ARCANE)
    if kind is AbilityType.TRAIT:
        return with_trait_figures(replace(ability, tier=None, trait_source=TraitSource.OTHER), line.figures)
    return ability


def _with_ability(finder: EntryFinder, entity: Entity, ability: Ability, line: LayoutLine) -> Entity:
    held = sheet_of(finder.campaign, entity).held.get(ability.id)
    skill = ability.type is AbilityType.SKILL
    level = (line.number or 1) if skill else 1
    if line.figures.get("tier", ability.tier) != ability.tier:
        finder.messages.note(line.source.place, f"{ability.name} keeps the library’s tier, {ability.tier}.")
    if (
        "damage_bonus" in line.figures
        and _AREA.search(line.description)
        and not (ability.use and ability.use.area)
    ):
        advice = "strikes one target in melee until you give it an area in the library."
        finder.messages.note(line.source.place, f"{ability.name} {advice}")
    if line.description and name_key(line.description) != name_key(ability.description):
        finder.messages.note(line.source.place, f"{ability.name} keeps the library’s description.")
    if (line.number or 1) > level:
        finder.messages.note(
            line.source.place,
            f"In the library {ability.name} is a {ability.type.lower()}, so it has no level.",
        )
    if held and held.learned:
        learned = tuple(replace(x, level=level) if x == held.learned else x for x in entity.learned)
    elif held is None or level > held.level:
        source = (
            held.grants[0].source if held else Source.DISCOVERY if ability.tier is None else Source.TRAINING
        )
        learned = (*entity.learned, Learned(ability.id, level, source))
    else:
        learned = entity.learned
    entity = replace(entity, learned=learned)
    if (held := sheet_of(finder.campaign, entity).held[ability.id]).level > level:
        giver = max(held.grants, key=lambda grant: grant.level)
        finder.messages.note(
            line.source.place,
            f"{ability.name} is at level {held.level}, not {level}: that comes from {giver}.",
        )
    return entity


def _health(finder: EntryFinder, entity: Entity, given: int | None, at_full_health: bool) -> Entity:
    sheet = sheet_of(finder.campaign, entity)
    most = sheet.max_hp.total
    if given is not None and given > most:
        finder.remarks.append(f"The file gives {given} HP, but the maximum is {most}, so it is {most}.")
    hp = min(most, given if given is not None else most if at_full_health else entity.hp)
    if hp == entity.hp:
        return entity
    return replace(entity, hp=hp, knocked_out=hp <= sheet.knockout.total and hp < most)
