"""What a purchase would do to an entity's attacks, and how a weapon would fare against a target."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.equipment import as_if_equipped, in_the_way, missing_slots
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.turns.sheet_use import staged
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.dice import Expression
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.words import first_few
from tdgs_desktop.rules.engine.encounters import SHEET_ID
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item, ItemCategory
from tdgs_desktop.rules.sheet.actions import acting_stat, actions_of, hit_bonus, payload_of
from tdgs_desktop.rules.sheet.defences import damage_result, deflection
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of, trial_sheet

MOST_LISTED = 3
WIDEST_EXACT = 24  # Dice with more totals than this count as their average.


def attack_changes(campaign: Campaign, before: Entity, after: Entity) -> list[str]:
    """A line for each attack that would change or be new: `Longbow: to hit 24 → 25, damage 28 → 29`."""
    sheet = trial_sheet(campaign, after)
    old, new, actions = _attacks(sheet_of(campaign, before)), _attacks(sheet), actions_of(sheet)
    lines, gone = [], [figures for key, (_, figures) in old.items() if key not in new]
    for key in sorted(new, key=lambda key: key in old):
        name, figures = new[key]
        # A weapon that takes another's place is set against that one, and so are the skills used with it.
        was = old[key][1] if key in old else next((x for called, x in old.values() if called == name), {})
        if not was and gone and actions[key].is_weapon:
            was = gone[0]
        if changes := _changes(was, figures):
            lines.append(f"{name}: {changes}")
    return first_few(lines, MOST_LISTED)


def item_changes(campaign: Campaign, entity: Entity, item: Item) -> list[str]:
    """What having this item, equipped, would change."""
    sheet, after = sheet_of(campaign, entity), with_item(campaign, entity, item)
    off = in_the_way(sheet, item)
    if any(each.equipped and each.item_id == item.id for each in entity.possessions):
        return ["One is equipped already."]
    if not off and (reasons := missing_slots(sheet, item)):
        return reasons
    lines = [
        f"In place of {', '.join(worn.name for _, worn in off)}." * bool(off),
        _changes(_defences(sheet, entity), _defences(trial_sheet(campaign, after), after)),
        *attack_changes(campaign, entity, after),
    ]
    return list(filter(None, lines))


def with_item(campaign: Campaign, entity: Entity, item: Item) -> Entity:
    """The entity with this item equipped in place of what is in the way: its own, or else a new one."""
    own = (each for each in entity.possessions if each.item_id == item.id)
    thing = max(own, key=lambda each: each.equipped, default=Possession("trial", item.id, identified=True))
    return as_if_equipped(campaign, entity, thing, item)


def is_weapon(item: Item) -> bool:
    return item.category is ItemCategory.WEAPON and bool(item.use and item.use.rolled)


class WeaponOdds(Frozen):
    check: Check
    lowest: int  # The damage of a hit, after the target's armour and resistances.
    highest: int
    average: float  # For each attack, with misses but without criticals.


def weapon_odds(
    campaign: Campaign, entity: Entity, item: Item, target_id: Id | None, defence: int
) -> WeaponOdds | None:
    """How an attack with it would go, on a creature or else on a bare defence. None if it makes no roll."""
    # Under an id of its own, so that the real sheet is kept, and a creature can face its own kind.
    wielder = replace(with_item(campaign, entity, item), id=f"{entity.id}/trial")
    campaign = campaign.changed([wielder])
    records, declaration = staged(campaign, wielder.id, item.id, target_id, defence, 0)
    attempt = prepare(Fight(campaign.changed(records), SHEET_ID), declaration)[1]
    roll = next(iter(attempt.target_rolls), None)
    if roll is None or roll.check is None:
        return None
    target = campaign.entities[target_id] if target_id and roll.target else None
    guard = attempt.situation(roll.target).defender(target.id) if target and roll.target else None

    def lost(amounts: tuple[int, ...]) -> int:
        if guard is None:
            return sum(max(0, each) for each in amounts)
        by_type = dict(zip(roll.payload.damage, amounts, strict=True))
        minimum = campaign.settings.minimum_through_pools
        return damage_result(guard, target, by_type, minimum_through_pools=minimum).lost

    dice = roll.payload.damage.values()
    falls = product(*(_chances(each).items() for each in dice))
    mean = sum(lost(tuple(x for x, _ in fall)) * prod(p for _, p in fall) for fall in falls)
    lowest, highest = lost(tuple(x.lowest for x in dice)), lost(tuple(x.highest for x in dice))
    return WeaponOdds(roll.check, lowest, highest, float(mean * roll.check.chance))


def _chances(dice: Expression) -> dict[int, Fraction]:
    return dice.chances() if dice.highest - dice.lowest < WIDEST_EXACT else {round(dice.mean): Fraction(1)}


def _attacks(sheet: Sheet) -> dict[str, tuple[str, dict[str, object]]]:
    return {
        key: (
            action.name,
            {
                "to hit": acting_stat(sheet, action).total + hit_bonus(sheet, action).total,
                "damage": " + ".join(map(str, payload_of(sheet, action, "").damage.values())),
            },
        )
        for key, action in actions_of(sheet).items()
        if action.use.rolled and action.parts
    }


def _defences(sheet: Sheet, entity: Entity) -> dict[str, object]:
    return {
        "Defence": sheet.effective(Stat.REF, BaseAction.MELEE, defending=True).total,
        "Deflection": f"{deflection(sheet, entity).total}%",
        "Maximum HP": sheet.max_hp.total,
        "Encumbered": "yes" if sheet.encumbered else "no",
    }


def _changes(old: dict[str, object], new: dict[str, object]) -> str:
    return ", ".join(
        (f"{name} {old[name]} → {now}" if old else f"{name} {now}").replace(" ", "\N{NO-BREAK SPACE}")
        for name, now in new.items()
        if old.get(name) != now
    )
