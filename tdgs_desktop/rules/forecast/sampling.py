"""Deciding how many fights to play. Whoever runs a job plays them, on however many cores."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tdgs_desktop.rules.forecast.scenario import Scenario
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.forecast.verdict import possible_verdicts

FIRST_LOOK = 16


@dataclass(eq=False)
class Sample:
    """The first so many fights of a seed."""

    scenario: Scenario
    seed: int
    totals: ForecastTotals = field(default_factory=ForecastTotals)


# Each step says how many fights some samples must have before the job can go on.
Job = Iterator[dict[Sample, int]]


def is_clear(totals: ForecastTotals) -> bool:
    return len(possible_verdicts(totals)) == 1


def play_until(sample: Sample, enough: Callable[[ForecastTotals], bool], most: int) -> Job:
    """Looks only at set numbers of fights, so that where it stops depends on the seed alone."""
    fights = FIRST_LOOK
    while sample.totals.fights < most:
        if sample.totals.fights < min(fights, most):
            yield {sample: min(fights, most)}
        if sample.totals.fights <= fights and enough(sample.totals):
            return
        fights += max(FIRST_LOOK, fights // 4)
