"""The weapons, abilities and items that an entity can use, with what each adds to a roll."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from tdgs_desktop.rules.core.base_actions import ATTACKS, BaseAction, Category
from tdgs_desktop.rules.core.lazy import cached, lazy
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.scaling import at_level
from tdgs_desktop.rules.core.squares import Band
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.grid.areas import Area, parse_area
from tdgs_desktop.rules.model.campaign import Campaign, Settings
from tdgs_desktop.rules.model.effects import DamageBonus
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Condition, Item, Magic
from tdgs_desktop.rules.model.outcomes import (
    Damage,
    Force,
    Forcing,
    Heal,
    Inflict,
    TakeItem,
    Teleport,
    Transform,
)
from tdgs_desktop.rules.model.parts import Aura, LeaveZone, Outcome, Whenever
from tdgs_desktop.rules.model.payload import DamagePart, Payload
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.sheet.bonuses import is_for
from tdgs_desktop.rules.sheet.holdings import ActiveEffect, HeldAbility
from tdgs_desktop.rules.sheet.sheet import Sheet


class Action(Frozen):
    """Something that an entity can do with a weapon, an ability or an item."""

    key: str  # The same for every copy of a creature.
    name: str
    use: Use
    timing: Timing = Timing.ACTION
    text: str = ""  # Prose, shown to the GM when it is used.
    held: HeldAbility | None = None
    item: Item | None = None
    possession_id: Id | None = None
    hit_lines: tuple[Line, ...] = ()
    parts: tuple[DamagePart, ...] = ()
    tags: tuple[str, ...] = ()

    # An action belongs to one sheet, so it is its own key.
    __eq__, __hash__ = object.__eq__, object.__hash__

    @lazy
    def kinds(self) -> frozenset[type]:
        """The classes of its outcomes."""
        return frozenset(map(type, self.use.outcomes))

    @lazy
    def area(self) -> Area | None:
        return parse_area(self.use.area) if self.use.area else None

    @lazy
    def revives(self) -> bool:
        return any(isinstance(each, Heal) and each.revives for each in self.use.outcomes)

    @lazy
    def pushes(self) -> bool:
        return any(isinstance(each, Force) and each.how is Forcing.PUSH for each in self.use.outcomes)

    @lazy
    def affects_user(self) -> bool:
        return Teleport in self.kinds or any(each.on_self for each in self.use.outcomes)

    @property
    def ability(self) -> Ability | None:
        return self.held.ability if self.held else None

    @lazy
    def own(self) -> Id | None:
        """Its ability's id, if that is one of the campaign's own base actions."""
        return self.held.ability.id if self.held and self.held.ability.base_action else None

    @lazy
    def memo(self) -> dict[object, Any]:
        """What has been worked out for it. An action belongs to one sheet, so this cannot go stale."""
        return {}

    @lazy
    def is_spell(self) -> bool:
        return self.held is not None and self.held.ability.type is AbilityType.SPELL

    @property
    def magic(self) -> Magic | None:
        """Which Dispel ends it, if it is a spell."""
        if not (self.held and self.is_spell):
            return None
        return self.held.ability.magic or (
            Magic.DIVINE if self.use.action is BaseAction.CAST_DIVINE else Magic.ARCANE
        )

    @lazy
    def is_attack(self) -> bool:
        """Whether it attacks, grapples, shoves, deals damage or forces a move."""
        physical = self.use.action in (*ATTACKS, BaseAction.GRAPPLE, BaseAction.SHOVE)
        return physical or any(
            isinstance(x, Damage | Force | TakeItem) and not x.on_self for x in self.use.outcomes
        )

    @lazy
    def is_weapon(self) -> bool:
        """Whether it is an ordinary attack, with steel or claws, that can be made again and again."""
        return (
            self.use.action in ATTACKS
            and self.use.rolled
            and self.timing is Timing.ACTION
            and not (self.use.area or self.use.scatter or self.use.with_weapon or self.is_spell or self.own)
            and not (self.item and (self.item.consumable or self.item.charges))
            and (self.ability is None or self.ability.cooldown is Cooldown.NONE)
        )


UNARMED = Action(
    "unarmed",
    "Unarmed",
    Use(BaseAction.MELEE, rolled=True, range=Range.MELEE, outcomes=(Damage(),)),
    parts=(DamagePart("Unarmed", "0"),),
)


@cached
def actions_of(sheet: Sheet) -> dict[str, Action]:
    """A sheet's actions by key: weapons first, then abilities, then what is used from the pack."""
    unarmed = replace(UNARMED)
    plain = [*_from_items(sheet), *_from_abilities(sheet)]
    weapons = [action for action in plain if action.is_weapon]
    if not any(weapon.use.action is BaseAction.MELEE for weapon in weapons):
        weapons.append(unarmed)
    others = [
        each
        for action in sorted(plain, key=lambda action: action.held is None)
        if not action.is_weapon
        for each in (_with_weapons(action, weapons) if action.use.with_weapon else [action])
    ]
    return {action.key: action for action in (*weapons, *others, unarmed)}


@cached
def actions_timed(sheet: Sheet, timing: Timing) -> list[Action]:
    return [action for action in actions_of(sheet).values() if action.timing is timing]


@cached
def timings_of(sheet: Sheet) -> set[Timing]:
    return {action.timing for action in actions_of(sheet).values()}


def acting_stat(sheet: Sheet, action: Action, band: Band | None = None) -> Sum:
    stat = action.use.yours
    return sheet.effective(stat, action.use.action, band, own=action.own) if stat else Sum("No stat")


def hit_bonus(sheet: Sheet, action: Action) -> Sum:
    return _hit_bonus(action, sheet)


@cached
def _hit_bonus(action: Action, sheet: Sheet) -> Sum:
    return Sum("Modifiers", action.hit_lines + sheet.roll_bonuses(action.use.action, own=action.own))


def payload_of(sheet: Sheet, action: Action, source_id: Id, band: Band | None = None) -> Payload:
    """What an action delivers. The stat that decides the hit also decides the damage; the d20 never does."""
    return _payload(action, sheet, source_id, band)


@cached
def _payload(action: Action, sheet: Sheet, source_id: Id, band: Band | None) -> Payload:
    stat, parts = acting_stat(sheet, action, band), action.parts
    if parts:
        main = parts[0].damage_type
        if action.use.adds_stat and action.use.yours:
            parts = (DamagePart(stat.label, str(stat.total), main), *parts)
        parts += tuple(
            replace(_part(each.source, each.effect, each.level), only_when=(), why_not=each.why_not)
            for each in sheet.listed(DamageBonus)
            if is_for(each.effect, action.use.action, action.own)
        )
        parts = tuple(part if part.damage_type else replace(part, damage_type=main) for part in parts)
    level = action.held.level if action.held else 1
    figures = (source_id, stat.total if stat.lines else 10, level)
    return Payload(
        action.name, action.use, *figures, action.is_spell, parts, magic=action.magic, tags=action.tags
    )


def with_outcomes(payload: Payload, outcomes: tuple[Outcome, ...]) -> Payload:
    """The payload of a trigger, a zone or an aura. It rolls no d20, and adds no stat to its damage."""
    return replace(
        payload, use=Use(outcomes=outcomes), parts=damage_parts(payload.name, outcomes, payload.level)
    )


def effect_payload(sheet: Sheet, bearer_id: Id, each: ActiveEffect[Aura | Whenever]) -> Payload:
    """What an aura or a trigger delivers. It is resisted against its bearer's power tier."""
    payload = Payload(each.source, Use(), bearer_id, sheet.apparent_tier.total, each.level)
    return with_outcomes(payload, each.effect.outcomes)


def damage_parts(name: str, outcomes: Iterable[Outcome], level: int) -> tuple[DamagePart, ...]:
    return tuple(
        _part(name, each, level) for each in outcomes if isinstance(each, Damage) and not each.on_self
    )


def _from_items(sheet: Sheet) -> Iterator[Action]:
    for possession, item in sheet.gear:
        if item and item.use and (possession.equipped or not item.slots):
            action = _action(item.id, item.name, item.use, 1)
            yield replace(
                action, text=item.description, item=item, possession_id=possession.id, tags=item.all_tags
            )


def _from_abilities(sheet: Sheet) -> Iterator[Action]:
    for held in (sheet.base_actions | sheet.held).values():
        ability = held.ability
        if use := ability.in_play:
            action = _action(ability.id, ability.name, use, held.level)
            yield replace(
                action, timing=ability.timing, text=ability.effect_text, held=held, tags=ability.tags
            )


def _action(key: str, name: str, use: Use, level: int) -> Action:
    parts = damage_parts(name, use.outcomes, level)
    return Action(
        key, name, use, hit_lines=(Line(name, use.hit_bonus),) if use.hit_bonus else (), parts=parts
    )


def _part(source: str, damage: Damage | DamageBonus, level: int) -> DamagePart:
    amount = str(at_level(0, damage.by_level, level)) if damage.by_level else damage.amount
    return DamagePart(source, amount, damage.damage_type, damage.only_when)


def _with_weapons(action: Action, weapons: list[Action]) -> Iterator[Action]:
    fitting = [weapon for weapon in weapons if weapon.use.action is action.use.action]
    for weapon in fitting:
        use = replace(
            action.use,
            rolled=True,
            your_stat=action.use.your_stat or weapon.use.your_stat,
            range=action.use.range if action.use.area else weapon.use.range,
            max_squares=action.use.max_squares or weapon.use.max_squares,
            adds_stat=weapon.use.adds_stat,
            splash=0 if action.use.area else action.use.splash or weapon.use.splash,
            outcomes=weapon.use.outcomes + action.use.outcomes,
            only_when=weapon.use.only_when + action.use.only_when,
        )
        yield replace(
            action,
            key=f"{action.key}+{weapon.key}",
            name=f"{action.name} ({weapon.name})" if len(fitting) > 1 else action.name,
            use=use,
            hit_lines=weapon.hit_lines + action.hit_lines,
            parts=weapon.parts + action.parts,
            tags=weapon.tags + action.tags,
        )


def actions_in_play(settings: Settings) -> list[BaseAction]:
    optional = {Category.TECHNOLOGY: settings.technology, Category.PSIONIC: settings.psionics}
    return [action for action in BaseAction if optional.get(action.pairing.category, True)]


def harms(campaign: Campaign, action: Action) -> bool:
    """Whether an action is an attack, or does another any other harm."""
    return action.is_attack or any(is_harmful(campaign, each) for each in action.use.outcomes)


def is_harmful(campaign: Campaign, outcome: Outcome) -> bool:
    match outcome:
        case LeaveZone():
            return any(is_harmful(campaign, each) for each in outcome.outcomes)
        case _ if outcome.on_self:
            return False
        case Inflict():
            condition = campaign.library.get(outcome.condition_id)  # The editor's copy may name none yet.
            return isinstance(condition, Condition) and not condition.buff
        case Transform():
            return outcome.save is not None
    return isinstance(outcome, Damage | Force | TakeItem)
