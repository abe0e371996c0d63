"""How hard a fight is, in one word, and how sure that is."""

from enum import StrEnum
from itertools import pairwise

from tdgs_desktop.rules.forecast.totals import ForecastTotals

Z_CLEAR = 1.645  # The truth is beyond one end of such an interval 1 time in 20.


class Verdict(StrEnum):
    EASY = "Easy"
    FAIR = "Fair"
    HARD = "Hard"
    DEADLY = "Deadly"
    HOPELESS = "Hopeless"

    @property
    def rank(self) -> int:
        return list(Verdict).index(self)


GOALS = tuple(Verdict)[:-1]  # What a fight can be fitted to.
# The first that holds: the least share of wins, and the most in which anyone goes down, and anyone dies.
LIMITS = {
    Verdict.EASY: (0.99, 0.10, 1.0),
    Verdict.FAIR: (0.95, 1.0, 0.10),
    Verdict.HARD: (0.75, 1.0, 0.35),
    Verdict.DEADLY: (0.40, 1.0, 1.0),
    Verdict.HOPELESS: (0.0, 1.0, 1.0),
}


def verdict_of(totals: ForecastTotals) -> Verdict:
    return _first_that_holds(*map(totals.share, totals.outcomes))


def possible_verdicts(totals: ForecastTotals) -> list[Verdict]:
    """Those that the figures cannot rule out, the mildest first. With just one, the answer is clear."""
    wins, down, dead = (totals.interval(x, Z_CLEAR) for x in totals.outcomes)
    mildest = _first_that_holds(wins[1], down[0], dead[0])
    worst = _first_that_holds(wins[0], down[1], dead[1])
    return list(Verdict)[mildest.rank : worst.rank + 1]


def severity(totals: ForecastTotals) -> float:
    """The verdict's rank, and as a fraction how far it is on the way to the next."""
    rank, fair = verdict_of(totals).rank, LIMITS[Verdict.FAIR][2]
    lost = [0.0, *(1 - wins for wins, _, _ in LIMITS.values())]
    marks = (lost, [0, LIMITS[Verdict.EASY][1], 1], [0, 0.6 * fair, fair, LIMITS[Verdict.HARD][2], 1.5])
    wins, down, dead = map(totals.share, totals.outcomes)
    return min(rank + 0.99, max(rank, *map(_along, (1 - wins, down, dead), marks)))


def _first_that_holds(wins: float, down: float, dead: float) -> Verdict:
    return next(name for name, (a, b, c) in LIMITS.items() if wins >= a and down <= b and dead <= c)


def _along(share: float, marks: list[float]) -> float:
    """How many of the marks a share has passed, with the fraction of the way to the next."""
    spans = enumerate(pairwise(marks))
    return next((n + (share - low) / (high - low) for n, (low, high) in spans if low < share <= high), 0.0)
