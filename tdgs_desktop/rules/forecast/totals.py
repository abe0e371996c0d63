"""What a number of fights came to. Tallies add up in any order, so cores do not change the result."""

from collections import Counter
from dataclasses import field
from math import sqrt

from tdgs_desktop.rules.core.records import Frozen, Id

Z_95 = 1.96


class ForecastTotals(Frozen):
    fights: int = 0
    wins: int = 0
    undecided: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    knockouts: Counter[Id] = field(default_factory=Counter)  # By entity; a death counts here too.
    deaths: Counter[Id] = field(default_factory=Counter)
    xp: Counter[Id] = field(default_factory=Counter)
    any_knockout: int = 0  # Fights in which anyone of the party went down.
    any_death: int = 0
    harm: Counter[Id] = field(default_factory=Counter)  # The HP that each entity has cost the party.

    def __add__(self, other: "ForecastTotals") -> "ForecastTotals":
        return ForecastTotals(**{name: mine + getattr(other, name) for name, mine in vars(self).items()})

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    @property
    def outcomes(self) -> tuple[int, int, int]:
        """The three counts that a verdict rests on."""
        return self.wins, self.any_knockout, self.any_death

    def interval(self, count: int, z: float = Z_95) -> tuple[float, float]:
        """The Wilson interval of a share, which stays honest near 0 and 1."""
        if not self.fights:
            return 0.0, 1.0
        share, pad = self.share(count), z**2 / self.fights
        centre = (share + pad / 2) / (1 + pad)
        half = z * sqrt((share * (1 - share) + pad / 4) / self.fights) / (1 + pad)
        return max(0.0, centre - half), min(1.0, centre + half)

    @property
    def margin(self) -> float:
        """How far the share of wins is from the farther end of its 95% interval."""
        return max(abs(end - self.share(self.wins)) for end in self.interval(self.wins))

    @property
    def median_rounds(self) -> int:
        seen = 0
        for rounds, count in sorted(self.rounds.items()):
            seen += count
            if 2 * seen >= self.fights:
                return rounds
        return 0
