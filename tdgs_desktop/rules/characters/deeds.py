"""The weapons, abilities and items that an entity can use, with what each adds to a roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from tdgs_desktop.rules.abilities.holdings import Held
from tdgs_desktop.rules.base_actions import ATTACKS, BaseAction
from tdgs_desktop.rules.characters.blow import Blow, DamagePart
from tdgs_desktop.rules.characters.sheet import Sheet
from tdgs_desktop.rules.grid.squares import Band
from tdgs_desktop.rules.lazy import lazy
from tdgs_desktop.rules.library.effects import DamageBonus
from tdgs_desktop.rules.library.entries import Ability, AbilityType, Item
from tdgs_desktop.rules.library.outcomes import Damage
from tdgs_desktop.rules.library.scaling import at_level
from tdgs_desktop.rules.library.use import Range, Use
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.sums import Line, Sum
from tdgs_desktop.rules.time import Cooldown, Timing


@dataclass(frozen=True)
class Deed:
    key: str  # The same for every copy of a creature.
    name: str
    use: Use
    timing: Timing = Timing.ACTION
    text: str = ""  # Prose, shown to the GM when it is used.
    held: Held | None = None
    item: Item | None = None
    possession_id: Id | None = None
    hit_lines: tuple[Line, ...] = ()
    parts: tuple[DamagePart, ...] = ()

    @property
    def ability(self) -> Ability | None:
        return self.held.ability if self.held else None

    @lazy
    def memo(self) -> dict[object, Any]:
        """What has been worked out for it. A deed belongs to one sheet, so this cannot go stale."""
        return {}

    @property
    def is_spell(self) -> bool:
        return self.held is not None and self.held.ability.type is AbilityType.SPELL

    @lazy
    def is_weapon(self) -> bool:
        """An ordinary attack, with steel or claws, that can be made again and again."""
        return (
            self.use.action in ATTACKS
            and self.use.rolled
            and self.timing is Timing.ACTION
            and not (self.use.area or self.use.scatter or self.use.with_weapon or self.is_spell)
            and not (self.item and self.item.consumable)
            and (self.ability is None or self.ability.cooldown is Cooldown.NONE)
        )


UNARMED = Deed(
    "unarmed",
    "Unarmed",
    Use(BaseAction.MELEE, rolled=True, range=Range.MELEE, outcomes=(Damage(),)),
    parts=(DamagePart("Unarmed", "0"),),
)


def deeds_of(sheet: Sheet) -> dict[str, Deed]:
    """Weapons first, then abilities, then what is used from the pack."""
    if Deed not in sheet.memo:
        unarmed = replace(UNARMED)
        plain = [*_from_items(sheet), *_from_abilities(sheet)]
        weapons = [deed for deed in plain if deed.is_weapon]
        if not any(weapon.use.action is BaseAction.MELEE for weapon in weapons):
            weapons.append(unarmed)
        others = [
            each
            for deed in sorted(plain, key=lambda deed: deed.held is None)
            if not deed.is_weapon
            for each in (_with_weapons(deed, weapons) if deed.use.with_weapon else [deed])
        ]
        sheet.memo[Deed] = {deed.key: deed for deed in (*weapons, *others, unarmed)}
    deeds: dict[str, Deed] = sheet.memo[Deed]
    return deeds


def deeds_timed(sheet: Sheet, timing: Timing) -> list[Deed]:
    if timing not in sheet.memo:
        sheet.memo[timing] = [deed for deed in deeds_of(sheet).values() if deed.timing is timing]
    deeds: list[Deed] = sheet.memo[timing]
    return deeds


def acting_stat(sheet: Sheet, deed: Deed, band: Band | None = None) -> Sum:
    stat = deed.use.yours
    return sheet.effective(stat, deed.use.action, band) if stat else Sum("No stat")


def hit_bonus(sheet: Sheet, deed: Deed) -> Sum:
    return Sum("Modifiers", deed.hit_lines + sheet.roll_bonuses(deed.use.action))


def blow_of(sheet: Sheet, deed: Deed, source_id: Id, band: Band | None = None) -> Blow:
    """The stat that decides the hit also decides the damage; the d20 never does."""
    stat, parts = acting_stat(sheet, deed, band), deed.parts
    if parts:
        main = parts[0].damage_type
        if deed.use.adds_stat and deed.use.yours:
            parts = (DamagePart(stat.label, str(stat.total), main), *parts)
        parts += tuple(
            _part(each.source, each.effect, each.level)
            for each in sheet.effects(DamageBonus)
            if not each.effect.actions or deed.use.action in each.effect.actions
        )
        parts = tuple(part if part.damage_type else replace(part, damage_type=main) for part in parts)
    level = deed.held.level if deed.held else 1
    return Blow(deed.name, deed.use, source_id, stat.total if stat.lines else 10, level, deed.is_spell, parts)


def _from_items(sheet: Sheet) -> Iterator[Deed]:
    for possession, item in sheet.gear:
        if item and item.use and (possession.equipped or not item.slots):
            deed = _deed(item.id, item.name, item.use, 1)
            yield replace(deed, text=item.description, item=item, possession_id=possession.id)


def _from_abilities(sheet: Sheet) -> Iterator[Deed]:
    for held in sheet.held.values():
        ability = held.ability
        if use := ability.in_play:
            deed = _deed(ability.id, ability.name, use, held.level)
            yield replace(deed, timing=ability.timing, text=ability.effect_text, held=held)


def _deed(key: str, name: str, use: Use, level: int) -> Deed:
    parts = tuple(_part(name, each, level) for each in use.outcomes if isinstance(each, Damage))
    return Deed(key, name, use, hit_lines=(Line(name, use.hit_bonus),) if use.hit_bonus else (), parts=parts)


def _part(source: str, damage: Damage | DamageBonus, level: int) -> DamagePart:
    amount = str(at_level(0, damage.by_level, level)) if damage.by_level else damage.amount
    return DamagePart(source, amount, damage.damage_type)


def _with_weapons(deed: Deed, weapons: list[Deed]) -> Iterator[Deed]:
    fitting = [weapon for weapon in weapons if weapon.use.action is deed.use.action]
    for weapon in fitting:
        use = replace(
            deed.use,
            rolled=True,
            your_stat=deed.use.your_stat or weapon.use.your_stat,
            range=deed.use.range if deed.use.area else weapon.use.range,
            max_squares=deed.use.max_squares or weapon.use.max_squares,
            adds_stat=weapon.use.adds_stat,
            splash=0 if deed.use.area else deed.use.splash or weapon.use.splash,
            outcomes=weapon.use.outcomes + deed.use.outcomes,
        )
        yield replace(
            deed,
            key=f"{deed.key}+{weapon.key}",
            name=f"{deed.name} ({weapon.name})" if len(fitting) > 1 else deed.name,
            use=use,
            hit_lines=weapon.hit_lines + deed.hit_lines,
            parts=weapon.parts + deed.parts,
        )
