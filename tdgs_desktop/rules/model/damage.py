"""The figures of one hit: what was rolled, and what the target's defences made of it."""

from typing import NamedTuple

from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.model.payload import DamagePart

Amounts = dict[str, int]  # Damage by type, in the order listed. The empty type is untyped.


class DamageRoll(Frozen):
    """Damage before any defence."""

    amounts: Amounts  # As rolled.
    parts: tuple[DamagePart, ...] = ()  # What it is made of; empty when the GM names the figure.
    percent: int = 100  # More for a critical, and 50 for half on a miss.
    left_in_shot: int | None = None  # What a splash pool held before this share.

    @property
    def scaled(self) -> Amounts:
        """What reaches the defences: no more than was left in the shot, and then its percent."""
        left, scaled = sum(self.amounts.values()) if self.left_in_shot is None else self.left_in_shot, {}
        for kind, amount in self.amounts.items():
            scaled[kind] = min(amount, left) * self.percent // 100
            left -= min(amount, left)
        return scaled


class PoolDrain(NamedTuple):
    """What one ablative pool took."""

    key: Id
    source: str
    taken: int
    left: int


class Reduction(NamedTuple):
    """What became of the damage of one type. The middle four are percentages."""

    damage_type: str
    amount: int
    deflected: int
    guarded: int
    absorbed: int
    resisted: int  # Negative for a vulnerability, and 100 for immunity.
    taken: int


class DamageResult(Frozen):
    """What damage costs once the target's defences have had their turn."""

    lost: int
    healed: int
    drains: tuple[PoolDrain, ...] = ()
    reductions: tuple[Reduction, ...] = ()
    minimum: bool = False  # It was raised to the least that a hit costs.
