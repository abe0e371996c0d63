"""The nine stats and the six sizes (Documents 2 and 9)."""

from enum import StrEnum
from fractions import Fraction

from tdgs_desktop.rules.core.sums import signed


class Stat(StrEnum):
    STR = "STR"
    DEX = "DEX"
    CON = "CON"
    INT = "INT"
    WIS = "WIS"
    CHA = "CHA"
    REF = "REF"
    MOV = "MOV"
    LUK = "LUK"

    @property
    def full_name(self) -> str:
        return _FULL_NAMES[list(Stat).index(self)]

    @property
    def limits(self) -> tuple[int, int]:
        return (-MAX_LUCK, MAX_LUCK) if self is Stat.LUK else (0, MAX_STAT)

    def text(self, value: int) -> str:
        """A value of this stat as it is written. Luck has a sign, unless it is 0."""
        return signed(value) if self is Stat.LUK and value else str(value)


_FULL_NAMES = (
    "Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom",
    "Charisma", "Reflex", "Movement", "Luck",
)  # fmt: skip
MAX_LUCK = 10
MAX_STAT = 9999  # The rules have no cap; this one only catches slips of the finger.
POWER_STATS = tuple(stat for stat in Stat if stat is not Stat.LUK)
MENTAL_STATS = (Stat.INT, Stat.WIS, Stat.CHA)


def average_stats() -> dict[Stat, int]:
    return {stat: 0 if stat is Stat.LUK else 10 for stat in Stat}


class Size(StrEnum):
    TINY = "Tiny"
    SMALL = "Small"
    MEDIUM = "Medium"
    LARGE = "Large"
    HUGE = "Huge"
    GARGANTUAN = "Gargantuan"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def squares(self) -> int:
        """The width of its footprint."""
        return (1, 1, 1, 2, 3, 4)[_RANKS[self]]

    @property
    def reach(self) -> int:
        return (0, 1, 1, 2, 3, 4)[_RANKS[self]]

    @property
    def carrying(self) -> Fraction:
        return Fraction(2) ** (self.rank - 2)


_RANKS = {size: rank for rank, size in enumerate(Size)}
