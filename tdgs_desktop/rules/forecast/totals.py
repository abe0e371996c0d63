"""What a number of fights came to. Tallies add up in any order, so cores do not change the result."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

from tdgs_desktop.rules.core.records import Id

Z_95 = 1.96


@dataclass(frozen=True)
class ForecastTotals:
    fights: int = 0
    wins: int = 0
    undecided: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    knockouts: Counter[Id] = field(default_factory=Counter)  # By entity; a death counts here too.
    deaths: Counter[Id] = field(default_factory=Counter)
    xp: Counter[Id] = field(default_factory=Counter)

    def __add__(self, other: "ForecastTotals") -> "ForecastTotals":
        return ForecastTotals(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    @property
    def margin(self) -> float:
        """The farther end of the 95% Wilson interval, which stays honest near 0 and 1."""
        if not self.fights:
            return 1.0
        won, pad = self.share(self.wins), Z_95**2 / self.fights
        centre = (won + pad / 2) / (1 + pad)
        return abs(centre - won) + Z_95 * sqrt((won * (1 - won) + pad / 4) / self.fights) / (1 + pad)

    @property
    def median_rounds(self) -> int:
        seen = 0
        for rounds, count in sorted(self.rounds.items()):
            seen += count
            if 2 * seen >= self.fights:
                return rounds
        return 0
