"""The questions that a turn structure answers: which phases, what order, which pools, what costs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import IntEnum, auto
from typing import ClassVar

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.dice import Expression
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.model.effects import Entrapment, ExtraAction
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.sheet.sheet import Sheet

HELD = 1000  # A hold counts as more stacks than any creature has actions.


class ActionKind(IntEnum):
    """What sort of action is to be paid for."""

    HARM = auto()
    OTHER = auto()
    MOVE = auto()
    STEP = auto()
    CONCENTRATE = auto()
    CONCENTRATE_MORE = auto()  # A second effect or a third, kept at the same time.
    SWITCH = auto()
    QUICK_SWITCH = auto()
    INTERACT = auto()
    HARMFUL_INSTANT = auto()
    INSTANT = auto()
    INTERRUPT = auto()
    OPPORTUNITY = auto()
    FREE = auto()
    TRADE = auto()  # Giving up the Action for a second Reaction.


class TurnStructure(ABC):
    summary: ClassVar[str]
    prices: ClassVar[Mapping[ActionKind, Pool]]  # A kind that is missing is not offered.
    lapses = frozenset(Pool) - {Pool.REACTION}  # What is lost when a turn ends.
    instant_phase = False
    rolls_initiative = True
    rolls_each_round = False
    refills_at_round_start = False  # Otherwise at the start of one's own turn.
    splits_movement = False
    can_delay = False
    can_ready = False
    can_defer = False
    has_dodge = False

    @abstractmethod
    def initiative(self, fight: Fight, combatant: Combatant) -> Expression | None:
        """What it rolls for its place, before REF, LUK and the d2; None if nothing."""

    @abstractmethod
    def pools(self, sheet: Sheet) -> dict[Pool, int]:
        """What a whole turn holds, after entrapment."""

    def payers(self, sheet: Sheet, pool: Pool) -> list[Pool]:
        """The pools that can pay for `pool`, the first choice first."""
        return [pool]

    def entraps(self, sheet: Sheet, kind: ActionKind) -> bool:
        """Whether entrapment bars this kind outright, beyond what it takes from the pools."""
        return False

    def sits_out(self, fight: Fight, combatant: Combatant) -> bool:
        """Whether surprise leaves it no turn and no reaction."""
        return False

    def dodge(self, sheet: Sheet) -> int:
        """What the Dodge that is open to everyone adds; 0 where there is none."""
        return 0


def stacks(sheet: Sheet) -> int:
    return sum(HELD if each.effect.hold else each.stacks for each in sheet.effects(Entrapment))


def with_extras(sheet: Sheet, pools: dict[Pool, int], main: Pool) -> dict[Pool, int]:
    """The pools with extra actions added. An extra Action or Combat action goes to the `main` pool."""
    for each in sheet.effects(ExtraAction):
        pool = main if each.effect.pool in (Pool.ACTION, Pool.COMBAT) else each.effect.pool
        if pool in pools:
            pools[pool] += each.effect.count * each.stacks
    return {pool: max(0, count) for pool, count in pools.items()}


def entrapped(pools: dict[Pool, int], count: int, *order: Pool) -> dict[Pool, int]:
    """The pools less one action a stack, from the first of `order` that has any. A hold takes all."""
    if count >= HELD:
        return dict.fromkeys(pools, 0)
    for pool in order:
        taken = min(count, pools[pool])
        pools[pool], count = pools[pool] - taken, count - taken
    return pools
