"""The damage pipeline: pools, deflection, damage types and the minimum (Documents 8 and 17)."""

from collections.abc import Sequence

from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.model.damage import Amounts, DamageResult, PoolDrain, Reduction
from tdgs_desktop.rules.model.effects import Absorption, Armour, Immunity, Resistance, Vulnerability
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.holdings import ActiveEffect
from tdgs_desktop.rules.sheet.sheet import Sheet

PERCENT_CAP = 75


class AblativePool(Frozen):
    key: Id
    source: str
    size: int
    left: int
    recharges: bool


def deflection(sheet: Sheet, entity: Entity | None) -> Sum:
    armour = [each for each in sheet.listed(Armour) if each.effect.deflection]
    total = Sum(
        "Deflection %", tuple(Line(each.source, each.effect.deflection, each.why_not) for each in armour)
    )
    total = total.made(max(0, total.total - (entity.wear if entity else 0)), "Worn down this scene")
    return total.made(min(PERCENT_CAP, total.total), "Capped at 75%")


def pools(sheet: Sheet, entity: Entity) -> list[AblativePool]:
    return [
        AblativePool(
            each.key,
            each.source,
            each.effect.pool,
            max(0, each.effect.pool - entity.drained.get(each.key, 0)),
            each.effect.recharges,
        )
        for each in sheet.effects(Armour)
        if each.effect.pool
    ]


def damage_types(sheet: Sheet) -> list[str]:
    """The types that it takes differently from the rest."""
    found: list[ActiveEffect[Resistance | Vulnerability | Absorption | Immunity]] = []
    for kind in (Resistance, Vulnerability, Absorption, Immunity):
        found += sheet.listed(kind)
    return sorted({each.effect.damage_type.title() for each in found})


def immune(sheet: Sheet, damage_type: str) -> bool:
    return any(_same(each.effect.damage_type, damage_type) for each in sheet.effects(Immunity))


def absorption(sheet: Sheet, damage_type: str) -> int:
    found = (x.effect.percent for x in sheet.effects(Absorption) if _same(x.effect.damage_type, damage_type))
    return max(found, default=0)


def resistance(sheet: Sheet, damage_type: str) -> Sum:
    """The resistance to a damage type: capped, and then less any vulnerability, so it can be negative."""
    total = Sum(f"{damage_type} resistance %", _percent_lines(sheet.listed(Resistance), damage_type, 1))
    total = total.made(min(PERCENT_CAP, total.total), "Capped at 75%")
    return total.plus(*_percent_lines(sheet.listed(Vulnerability), damage_type, -1))


def damage_result(
    sheet: Sheet,
    entity: Entity | None,
    amounts: Amounts,
    *,
    ongoing: bool = False,
    guard: int = 0,
    minimum_through_pools: bool = True,
) -> DamageResult:
    """What raw damage costs. Ongoing damage skips armour and the minimum. `guard` is a percentage.

    With no entity, pools and wear are left out.
    """
    unworn, has_pools = _armour(sheet)
    after_pools, drains = (
        _drain(pools(sheet, entity), amounts) if has_pools and entity and not ongoing else (amounts, ())
    )
    deflected = 0 if ongoing else deflection(sheet, entity).total if entity and entity.wear else unworn
    lost = healed = 0
    can_hurt, reductions = False, []
    for kind, amount in after_pools.items():
        absorbed, resisted = _percents(sheet, kind)
        share = 100 - absorbed - resisted
        # Rounded down once, after every multiplier, so that their order cannot matter.
        scaled = max(0, amount) * (100 - deflected) * (100 - guard)
        taken = scaled * share // 100**3
        lost, healed, can_hurt = lost + taken, healed + scaled * absorbed // 100**3, can_hurt or share > 0
        if deflected or guard or share != 100:
            reductions.append(Reduction(kind, amount, deflected, guard, absorbed, resisted, taken))
    stopped_by_pools = bool(drains) and not any(after_pools.values())
    minimum = not lost and can_hurt and not ongoing and (minimum_through_pools or not stopped_by_pools)
    return DamageResult(1 if minimum else lost, healed, drains, tuple(reductions), minimum)


@cached
def _armour(sheet: Sheet) -> tuple[int, bool]:
    """Its deflection before any wear, and whether it has a pool."""
    return deflection(sheet, None).total, any(each.effect.pool for each in sheet.effects(Armour))


@cached
def _percents(sheet: Sheet, damage_type: str) -> tuple[int, int]:
    """How much of a type it absorbs, and how much it resists."""
    absorbed = absorption(sheet, damage_type)
    return absorbed, 0 if absorbed else 100 if immune(sheet, damage_type) else resistance(
        sheet, damage_type
    ).total


def _drain(ablative: list[AblativePool], amounts: Amounts) -> tuple[Amounts, tuple[PoolDrain, ...]]:
    left, drains = dict(amounts), []
    for pool in ablative:
        taken = 0
        for kind, amount in left.items():
            part = max(0, min(amount, pool.left - taken))
            left[kind], taken = amount - part, taken + part
        if taken:
            drains.append(PoolDrain(pool.key, pool.source, taken, pool.left - taken))
    return left, tuple(drains)


def _same(one: str, other: str) -> bool:
    return bool(one) and one.casefold() == other.casefold()


def _percent_lines(
    found: Sequence[ActiveEffect[Resistance | Vulnerability]], damage_type: str, sign: int
) -> tuple[Line, ...]:
    return tuple(
        Line(x.source, sign * x.effect.percent, x.why_not)
        for x in found
        if _same(x.effect.damage_type, damage_type)
    )
