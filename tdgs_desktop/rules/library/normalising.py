"""Keeps an entry valid while it is edited, one field at a time."""

from collections.abc import Callable
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from tdgs_desktop.rules.core.base_actions import ATTACKS, BaseAction
from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.library.editing import LibraryRecord
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import DamageBonus, RollBonus, StatBonus
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Entry, Item, Magic, RollTable, TraitSource
from tdgs_desktop.rules.model.outcomes import Damage, Guard, Heal
from tdgs_desktop.rules.model.parts import Whenever
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.validation import Path, problems
from tdgs_desktop.rules.validation.combinations import SPELL_TIMINGS
from tdgs_desktop.rules.validation.placement import HIT_MOMENTS

T = TypeVar("T")
_USUAL_RANGES = {BaseAction.MELEE: Range.MELEE, BaseAction.RANGED: Range.RANGED}
_MAX_PASSES = 50


def normalised(campaign: Campaign, old: LibraryRecord, new: LibraryRecord) -> LibraryRecord:
    """`new`, with whatever its last change left without meaning cleared, and what it calls for filled in."""
    if isinstance(new, Entry):
        new = _each_part(new, _without_idle_fields)
    if isinstance(new, Ability) and isinstance(old, Ability):
        return _ability(replace(new, use=_use(old.use, new.use)))
    if isinstance(new, Item) and isinstance(old, Item):
        use = _use(old.use or Use(), new.use) if new.use else None
        return _item(replace(new, use=use, consumable=new.consumable and use is not None))
    if isinstance(new, Entity) and isinstance(old, Entity):
        had = {(each.id, each.item_id) for each in old.possessions}
        gear = (
            replace(each, equipped=bool(item.slots))
            if (each.id, each.item_id) not in had
            and isinstance(item := campaign.library.get(each.item_id or ""), Item)
            else each
            for each in new.possessions
        )
        return replace(new, possessions=tuple(gear))
    return new


def valid_part(campaign: Campaign, saved: LibraryRecord, edited: LibraryRecord) -> LibraryRecord:
    """`edited` with its invalid fields as they were last saved, so that one slip holds up nothing else."""
    for _ in range(_MAX_PASSES):
        found = problems(campaign, edited)
        if not found:
            return edited
        # One at a time, since dropping a row moves those after it.
        mended = (_restored(saved, edited, problem.path) for problem in found)
        edited = next((each for each in mended if each != edited), saved)
        if edited is saved:
            break
    return saved


def type_problems(campaign: Campaign, record: LibraryRecord) -> list[str]:
    """Why an ability cannot change type. That rewrites other fields, so it is made whole or not at all."""
    found = problems(campaign, record) if isinstance(record, Ability) else []
    return [each.message for each in found if each.path == ("type",)]


def _restored(saved: Any, edited: Any, path: Path) -> Any:
    if not path or type(saved) is not type(edited):
        return saved
    step, rest = path[0], path[1:]
    if isinstance(edited, RollTable) and step in ("heading", "rows"):  # They are typed as one text.
        return replace(edited, heading=saved.heading, rows=saved.rows)
    if isinstance(step, str) and is_dataclass(edited) and not isinstance(edited, type):
        return replace(edited, **{step: _restored(getattr(saved, step), getattr(edited, step), rest)})
    if isinstance(step, int) and len(saved) == len(edited) > step:
        return (*edited[:step], _restored(saved[step], edited[step], rest), *edited[step + 1 :])
    # A row was added, and is not finished. The list is judged again without it.
    return (*edited[:step], *edited[step + 1 :]) if isinstance(step, int) else saved


def _item(item: Item) -> Item:
    charges = item.charges if item.use and not item.consumable else 0
    return replace(
        item,
        charges=charges,
        recharge=item.recharge if charges else Cooldown.NONE,
        cursed=item.cursed and bool(item.slots) and not item.consumable,
        plain_name=item.plain_name.strip(),
    )


def _ability(ability: Ability) -> Ability:
    skill, spell, trait = (ability.type is each for each in AbilityType)
    counted = ability.cooldown is not Cooldown.NONE
    if not skill:
        ability = _each_part(ability, _without_scaling)
    return replace(
        ability,
        tier=None if trait else ability.tier or 1,
        line="" if trait else ability.line,
        magic=(ability.magic or Magic.ARCANE) if spell else None,
        timing=Timing.ACTION if spell and ability.timing not in SPELL_TIMINGS else ability.timing,
        trait_source=(ability.trait_source or TraitSource.OTHER) if trait else None,
        removed_when=ability.removed_when if trait else "",
        uses=ability.uses if counted else 1,
        uses_by_level=ability.uses_by_level if counted and skill else (),
    )


def _each_part(part: T, change: Callable[[Any], Any]) -> T:
    """A copy in which every effect and outcome, however deep, has gone through `change`."""
    held = vars(part)
    inner: dict[str, Any] = {
        name: tuple(change(_each_part(each, change)) for each in held[name])
        for name in ("effects", "outcomes")
        if held.get(name)
    }
    if held.get("use"):
        inner["use"] = _each_part(held["use"], change)
    holder: Any = part
    return replace(holder, **inner) if inner else part


def _without_idle_fields(part: Any) -> Any:
    if isinstance(part, Whenever) and part.moment not in HIT_MOMENTS:
        return replace(part, actions=())
    if isinstance(part, Heal) and part.of_damage:
        return replace(part, revives=False)
    return part


def _without_scaling(part: T) -> T:
    """Replaces a part's scale with its number at the highest level, for an ability that has no levels."""
    flat: Any = part
    if isinstance(part, StatBonus | RollBonus) and part.by_level:
        flat = replace(part, value=part.by_level[-1], by_level=())
    elif isinstance(part, Damage | DamageBonus) and part.by_level:
        flat = replace(part, amount=str(part.by_level[-1]), by_level=())
    elif isinstance(part, Guard) and part.by_level:
        flat = replace(part, defence=part.by_level[-1], by_level=())
    result: T = flat
    return result


def _use(old: Use, use: Use) -> Use:
    if use == old:
        return use
    if use.action is not None and use.action is not old.action:
        unset = not use.area and use.range in (Range.SELF, _USUAL_RANGES.get(old.action or use.action))
        use = replace(
            use, rolled=True, range=_USUAL_RANGES.get(use.action, use.range) if unset else use.range
        )
    rolled = use.rolled or (use.with_weapon and use.action in ATTACKS)
    scatter = use.scatter and rolled and use.range is not Range.SELF
    return replace(
        use,
        with_weapon=use.with_weapon and use.action in ATTACKS,
        half_on_miss=use.half_on_miss and rolled,
        scatter=scatter,
        area_rolls=use.area_rolls and scatter and bool(use.area),
        fuse=use.fuse if scatter else 0,
        roll_distance=use.roll_distance if scatter and use.fuse else "",
        splash=use.splash if rolled and not use.area else 0,
        max_squares=None if use.range is Range.SELF else use.max_squares,
    )
