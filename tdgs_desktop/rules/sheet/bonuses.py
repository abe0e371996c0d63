"""Which actions a bonus is for, and how much of it counts."""

from collections.abc import Iterable, Iterator, Mapping

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.scaling import MAX_SKILL_BONUS, at_level
from tdgs_desktop.rules.core.sums import Line
from tdgs_desktop.rules.model.effects import DamageBonus, RollBonus, StatBonus
from tdgs_desktop.rules.model.entries import AbilityType
from tdgs_desktop.rules.sheet.holdings import ActiveEffect, HeldAbility

Bonus = StatBonus | RollBonus | DamageBonus
BonusLine = tuple[Id, Line]  # With the ability, possession or condition that it comes from.


def is_for(bonus: Bonus, action: BaseAction | None, own: Id | None) -> bool:
    """Whether it names this base action, or `own`, which is one of the campaign's; or names none at all."""
    return action in bonus.actions or own in bonus.own_actions or not (bonus.actions or bonus.own_actions)


def bonus_line(each: ActiveEffect[StatBonus | RollBonus], why_not: str = "", prefix: str = "") -> BonusLine:
    value = at_level(each.effect.value, each.effect.by_level, each.level) * each.stacks
    level = f" (level {each.level})" if each.effect.by_level else ""
    return each.key, Line(f"{prefix}{each.source}{level}", value, why_not or each.why_not)


def capped(held: Mapping[Id, HeldAbility], lines: Iterable[BonusLine]) -> Iterator[Line]:
    """The lines, and one more for each skill whose bonuses together pass its limit (Document 7)."""
    totals: dict[Id, int] = {}
    for key, line in lines:
        totals[key] = totals.get(key, 0) + (0 if line.why_not else line.value)
        yield line
    for key, total in totals.items():
        if total > MAX_SKILL_BONUS and key in held and held[key].ability.type is AbilityType.SKILL:
            yield Line(f"{held[key].ability.name} (at most +{MAX_SKILL_BONUS})", MAX_SKILL_BONUS - total)
