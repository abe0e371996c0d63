"""The search for changes that give a fight the verdict that the GM wants."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import count
from random import Random

from tdgs_desktop.rules.commands.combatants import FitEncounter
from tdgs_desktop.rules.commands.running import run_command
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.forecast.adjustments import Adjustment, adjustments
from tdgs_desktop.rules.forecast.matchup import Pace, to_forecast
from tdgs_desktop.rules.forecast.sampling import Job, Sample, is_clear, play_until, side_by_side
from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.forecast.verdict import (
    LIMITS,
    Z_CLEAR,
    Verdict,
    possible_verdicts,
    severity,
    verdict_of,
)
from tdgs_desktop.rules.model.campaign import Campaign

TRIAL_FIGHTS = 32  # The most for a candidate. All play the same seeds, so luck favours none.
# A proposal's figures come from seeds that had no part in choosing it.
FEWEST_CHECKED, CHECK_FIGHTS = 48, 100
MOST_CHECKS = 2  # Of one adjustment.
PATIENCE = 350  # Once so many fights have been played, an adjustment whose check has missed is given up.
CLOSE_ENOUGH, FAR_SHORT = 0.3, 1.25  # Of the middle of the verdict, in verdicts.


@dataclass(frozen=True)
class FitProposal:
    title: str
    changes: tuple[str, ...]
    command: FitEncounter | None  # None: the fight fits as it is.
    sample: Sample

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.sample.totals)


class Fit:
    """Up to three proposals, one for each adjustment. `base` is a sample of the fight in `campaign`."""

    def __init__(self, campaign: Campaign, base: Sample, goal: Verdict) -> None:
        fight = to_forecast(campaign, base.scenario.encounter_id)
        if fight.campaign is not campaign:
            raise Refusal(f"No foe is left in {fight.encounter.name}. Reset it first.")
        self.goal, self.base, self._fight = goal, base, fight
        self._checked: dict[int, FitProposal] = {}  # The best of each adjustment.
        self._tried: list[Sample] = []
        self.finished = False

    @property
    def fights(self) -> int:
        """How many it has played so far, of all candidates."""
        return sum(each.totals.fights for each in self._tried)

    @property
    def reached(self) -> list[FitProposal]:
        return [each for _, each in sorted(self._checked.items()) if each.verdict is self.goal]

    @property
    def proposals(self) -> list[FitProposal]:
        """Those that reach the goal, or else the nearest."""
        everything = [self._as_it_is, *(each for _, each in sorted(self._checked.items()))]
        return self.reached or [min(everything, key=lambda each: self._distance(each.sample))]

    @property
    def _as_it_is(self) -> FitProposal:
        return FitProposal("No change", ("Leave it as it is.",), None, self.base)

    def job(self) -> Job:
        yield from play_until(self.base, self._is_checked, CHECK_FIGHTS)
        now = verdict_of(self.base.totals)
        if now is self.goal:
            self._checked[0] = self._as_it_is
        else:
            harder = now.rank < self.goal.rank
            found = adjustments(
                self._fight, self.base.scenario, self.base.totals.median_rounds, harder=harder
            )
            sign, too_small = 1 if harder else -1, list[Job]()
            yield from side_by_side(*(self._try(n, each, sign, too_small) for n, each in enumerate(found)))
            if not self._checked:
                yield from side_by_side(*too_small)
        self.finished = True

    def _try(self, place: int, adjustment: Adjustment, sign: int, too_small: list[Job]) -> Job:
        """Finds an amount and checks it. If even the most is far too little, the check is put aside."""
        amount, miss = yield from self._search(adjustment, sign)
        check = self._check(place, adjustment, amount, sign)
        if amount == adjustment.most and miss < -FAR_SHORT:
            too_small.append(check)
        else:
            yield from check

    def _check(self, place: int, adjustment: Adjustment, amount: int, sign: int) -> Job:
        """Checks an amount, and if that misses, the next in the direction that is needed."""
        for number in range(1, MOST_CHECKS + 1):
            proposal = self.proposal(adjustment, amount, self.base.seed + number)
            yield from play_until(proposal.sample, self._is_checked, CHECK_FIGHTS)
            best = self._checked.get(place, proposal)
            self._checked[place] = min(proposal, best, key=lambda each: self._distance(each.sample))
            amount += 1 if sign * self._miss(proposal.sample) < 0 else -1
            if proposal.verdict is self.goal or not 1 <= amount <= adjustment.most or self.fights > PATIENCE:
                return

    def _search(
        self, adjustment: Adjustment, sign: int
    ) -> Generator[dict[Sample, int], None, tuple[int, float]]:
        """The amount nearest the goal, and its miss. It doubles until it is too much, and then bisects."""
        misses: dict[int, float] = {}
        short, past = 0, adjustment.most + 1
        amount = min(adjustment.most, max(1, round(abs(self._miss(self.base)) * adjustment.per_verdict)))
        while short < amount < past:
            trial = self.proposal(adjustment, amount, self.base.seed).sample
            yield from play_until(trial, self._is_tried, TRIAL_FIGHTS)
            misses[amount] = sign * self._miss(trial)
            if abs(misses[amount]) <= CLOSE_ENOUGH or (self.goal is verdict_of(trial.totals) is Verdict.EASY):
                return amount, misses[amount]
            short, past = (amount, past) if misses[amount] < 0 else (short, amount)
            amount = min(2 * short, adjustment.most) if past > adjustment.most else (short + past) // 2
        return min(((x, misses[x]) for x in (past, short) if x in misses), key=lambda each: abs(each[1]))

    def proposal(self, adjustment: Adjustment, amount: int, seed: int) -> FitProposal:
        """It is forecast by running the very command that would apply it."""
        command, changes = adjustment.at(amount)
        ids, old = count(), self.base.scenario
        after = run_command(self._fight.campaign, command, Dice(Random(0)), lambda: f"fit-{next(ids)}")
        pace = Pace.RESTING if old.rests else Pace.IN_A_ROW if old.later else Pace.TOGETHER
        scenario = scenario_of(after.campaign, old.encounter_id, old.groups, pace)
        self._tried.append(Sample(scenario, seed))
        return FitProposal(adjustment.title, changes, command, self._tried[-1])

    def _is_ruled_out(self, totals: ForecastTotals) -> bool:
        # To be sure of Easy's 99% takes hundreds of fights. That so few go down is seen much sooner.
        safe = totals.interval(totals.any_knockout, Z_CLEAR)[1] <= LIMITS[Verdict.EASY][1]
        too_easy = self.goal is not Verdict.EASY and safe and totals.wins == totals.fights
        return too_easy or self.goal not in possible_verdicts(totals)

    def _is_tried(self, totals: ForecastTotals) -> bool:
        harmless = self.goal is not Verdict.EASY and not totals.any_knockout
        return harmless or self._is_ruled_out(totals) or is_clear(totals)

    def _is_checked(self, totals: ForecastTotals) -> bool:
        return self._is_ruled_out(totals) or (totals.fights >= FEWEST_CHECKED and is_clear(totals))

    def _miss(self, sample: Sample) -> float:
        """How much harder it is than the middle of the goal."""
        return severity(sample.totals) - self.goal.rank - 0.5

    def _distance(self, sample: Sample) -> tuple[bool, float]:
        return verdict_of(sample.totals) is not self.goal, abs(self._miss(sample))
