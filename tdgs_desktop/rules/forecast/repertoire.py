"""What a creature can play, and how dangerous it is. All of it is worked out once for each sheet."""

from collections.abc import Iterable
from typing import Any

from tdgs_desktop.rules.battlefield.position import AT_A_DISTANCE, farthest
from tdgs_desktop.rules.core.base_actions import ATTACKS
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.lazy import cached, lazy
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import needed_face
from tdgs_desktop.rules.core.time import Cooldown, Pool, Timing
from tdgs_desktop.rules.model.effects import ExtraAction, Flight
from tdgs_desktop.rules.model.requirements import (
    ActionHasTag,
    GmSays,
    HasCondition,
    HasTag,
    IsUnaware,
    Requirement,
    Subject,
    Wields,
)
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import Action, acting_stat, actions_of, damage_parts
from tdgs_desktop.rules.sheet.defences import damage_types
from tdgs_desktop.rules.sheet.requirements import grouped
from tdgs_desktop.rules.sheet.sheet import Sheet

FAR = 10_000  # The reach of what has no limit.
AVERAGE_STAT = 10
ROUNDS_TO_FALL = 6  # About how long a creature stands under the blows of an equal.


def chance_with(advantage: int, luck: int = 0) -> float:
    return (21 - needed_face(advantage, luck)) / 20


class Card:
    """An action of one sheet, with the figures that the tactics ask for again and again."""

    def __init__(self, sheet: Sheet, action: Action) -> None:
        use = self.use = action.use
        self.sheet, self.action = sheet, action
        self.memo: dict[object, Any] = {}  # For what it would do to each creature.
        self.attack_scores: dict[tuple[Sheet, int], float] = {}  # By the target and its HP.
        self.kinds = action.kinds
        self.limited = bool(
            action.held.ability.cooldown is not Cooldown.NONE
            if action.held
            else action.item and action.item.charges
        )
        self.conditional = tuple(each.only_when for each in use.outcomes if each.only_when)
        self.passing = _passing(each for group in (use.only_when, *self.conditional) for each in group)
        self.area = action.area
        self.thrown = bool(use.scatter or use.fuse)
        limit = 0 if use.range is Range.SELF else farthest(use, sheet.size)
        self.reach = FAR if limit is None else limit

    @property
    def repeatable(self) -> bool:
        """Whether it can be played every round."""
        action = self.action
        if action.held:
            return action.held.ability.cooldown in (Cooldown.NONE, Cooldown.ROUND)
        return not (self.limited or (action.item and action.item.consumable))

    @property
    def ambushes(self) -> bool:
        """Whether it does more to one who is unaware."""
        tests = (self.use.only_when, *self.conditional)
        return any(isinstance(each, IsUnaware) and not each.negated for group in tests for each in group)

    @lazy
    def strength(self) -> float:
        """The damage that it is likely to deal an average creature."""
        if not self.action.parts:
            return 0.0
        stat = acting_stat(self.sheet, self.action).total
        damage = sum(parse_dice(each.amount).mean for each in self.action.parts) + stat * self.use.adds_stat
        return damage * (chance_with(stat + self.use.hit_bonus - AVERAGE_STAT) if self.use.rolled else 1)


class Repertoire:
    """A sheet's cards, but for its Interrupts, which are offered at their moment."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.cards = [
            Card(sheet, each)
            for each in actions_of(sheet).values()
            if each.timing is not Timing.INTERRUPT and _playable(each)
        ]
        steady = [
            x for x in self.cards if x.repeatable and x.use.range is not Range.SELF and not x.use.only_when
        ]
        self.main_attack = max(steady, key=lambda each: each.strength)  # Bare hands are always among them.
        actions = 1 + sum(x.effect.count for x in sheet.effects(ExtraAction) if x.effect.pool in MAIN_POOLS)
        self.threat = max(1.0, self.main_attack.strength * actions)  # The damage that it deals in a round.
        self.most_hp, self.knockout = sheet.max_hp.total, sheet.knockout.total
        self.passing = _passing(each for group, _ in sheet.tests for each in group)
        self.exposure = self.most_hp / ROUNDS_TO_FALL  # The damage that it takes in one.
        self.shot = max(
            (x for x in steady if x.use.range in AT_A_DISTANCE and x.strength),
            key=lambda each: each.strength,
            default=None,
        )

    @lazy
    def resists(self) -> bool:
        """Whether the type of damage matters against it."""
        return bool(damage_types(self.sheet))

    @lazy
    def flies(self) -> bool:
        return bool(self.sheet.effects(Flight))

    @lazy
    def ambushes(self) -> bool:
        return any(each.ambushes for each in self.cards)

    @lazy
    def spare_weapons(self) -> list[tuple[Id, Card]]:
        """The weapons that it carries but does not hold, each with its possession."""
        return [
            (
                each.id,
                Card(
                    self.sheet,
                    Action(item.id, item.name, use, parts=damage_parts(item.name, use.outcomes, 1)),
                ),
            )
            for each, item in self.sheet.gear
            if item and item.slots and not each.equipped and (use := item.use) and use.action in ATTACKS
            if item.equip_actions <= 1 and all(self.sheet.slots.get(x, 0) >= n for x, n in item.slots.items())
        ]

    @property
    def unplayed(self) -> list[str]:
        """The names of what only the GM can judge."""
        names = [x.name for x in actions_of(self.sheet).values() if not (x.own or _playable(x))]
        held = (each.ability for each in self.sheet.held.values())
        return names + [each.name for each in held if each.timing is Timing.PASSIVE and not each.effects]


MAIN_POOLS = (Pool.ACTION, Pool.COMBAT)


@cached
def repertoire(sheet: Sheet) -> Repertoire:
    return Repertoire(sheet)


def _passing(requirements: Iterable[Requirement]) -> bool:
    """Whether any asks about the moment. The rest are decided by two sheets, and can be remembered."""
    lasting = (HasTag, HasCondition, Wields, ActionHasTag, GmSays)
    return any(not isinstance(each, lasting) or each.about is Subject.SOURCE for each in requirements)


def _playable(action: Action) -> bool:
    use = action.use
    asks = use.only_when and any(
        all(isinstance(x, GmSays) for x in group) for group in grouped(use.only_when)
    )
    return bool(use.outcomes) and not asks
