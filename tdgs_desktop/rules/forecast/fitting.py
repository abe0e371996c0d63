"""The search for changes that give a fight the verdict that the GM wants."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import chain, count
from random import Random

from tdgs_desktop.rules.commands.combatants import FitEncounter
from tdgs_desktop.rules.commands.running import run_command
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.forecast.adjustments import Adjustment, adjustments
from tdgs_desktop.rules.forecast.matchup import Pace, to_forecast
from tdgs_desktop.rules.forecast.sampling import Job, Sample, is_clear, play_until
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

TRIAL_FIGHTS = 8  # For a candidate. All play the same seeds, so luck favours none.
# Candidates are about as hard if their harm is within this factor, and their wins within this share.
ALIKE, ALIKE_WINS = 1.2, 0.25
# A proposal's figures come from seeds that had no part in choosing it.
FEWEST_CHECKED, CHECK_FIGHTS = 48, 64
MOST_CHECKS = 2  # Of one adjustment.
PATIENCE = 250  # Once so many fights have been played, an adjustment whose check has missed is given up.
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
            # One at a time: the first proposal is shown early, and the rest learn from its fights.
            for place, each in enumerate(found):
                amount, miss = yield from self._search(each, sign)
                check = self._check(place, each, amount, sign)
                if amount == each.most and miss < -FAR_SHORT:
                    too_small.append(check)
                else:
                    yield from check
            if not self._checked:
                yield from chain(*too_small)
        self.finished = True

    def _check(self, place: int, adjustment: Adjustment, amount: int, sign: int) -> Job:
        """Checks an amount, and if that misses, the next in the direction that is needed."""
        for number in range(1, MOST_CHECKS + 1):
            proposal = self.proposal(adjustment, amount, self.base.seed + number)
            yield from play_until(proposal.sample, self._is_checked, CHECK_FIGHTS)
            best = self._checked.get(place, proposal)
            self._checked[place] = min(proposal, best, key=lambda each: self._distance(each.sample))
            amount += 1 if sign * self._miss(proposal.sample.totals) < 0 else -1
            if proposal.verdict is self.goal or not 1 <= amount <= adjustment.most or self.fights > PATIENCE:
                return

    def _search(
        self, adjustment: Adjustment, sign: int
    ) -> Generator[dict[Sample, int], None, tuple[int, float]]:
        """The amount nearest the goal, and its miss. It doubles until it is too much, and then bisects."""
        trials: dict[int, Sample] = {}
        short, past = 0, adjustment.most + 1
        guess = round(abs(self._miss(self.base.totals)) * adjustment.per_verdict)
        amount = min(adjustment.most, max(1, guess))
        while short < amount < past:
            trials[amount] = self.proposal(adjustment, amount, self.base.seed).sample
            yield {trials[amount]: TRIAL_FIGHTS}
            miss = sign * self._likely_miss(trials[amount])
            if abs(miss) <= CLOSE_ENOUGH:
                break
            short, past = (amount, past) if miss < 0 else (short, amount)
            amount = min(2 * short, adjustment.most) if past > adjustment.most else (short + past) // 2
        misses = ((each, sign * self._likely_miss(trial)) for each, trial in trials.items())
        return min(misses, key=lambda each: abs(each[1]))

    def _likely_miss(self, trial: Sample) -> float:
        """A trial's miss, judged with all others that cost the party about as much HP.

        A few fights tell that cost well, but not how often anyone dies, which follows from it.
        """
        alike = (each.totals for each in (self.base, *self._tried) if _are_alike(trial.totals, each.totals))
        return self._miss(sum(alike, ForecastTotals()))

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

    def _is_checked(self, totals: ForecastTotals) -> bool:
        return self._is_ruled_out(totals) or (totals.fights >= FEWEST_CHECKED and is_clear(totals))

    def _miss(self, totals: ForecastTotals) -> float:
        """How much harder it is than the middle of the goal."""
        return severity(totals) - self.goal.rank - 0.5

    def _distance(self, sample: Sample) -> tuple[bool, float]:
        return verdict_of(sample.totals) is not self.goal, abs(self._miss(sample.totals))


def _are_alike(trial: ForecastTotals, other: ForecastTotals) -> bool:
    harm, theirs = (each.share(each.harm.total()) for each in (trial, other))
    # A party that is wiped out loses no more HP however strong the foes, so the wins must agree too.
    wins_agree = abs(trial.share(trial.wins) - other.share(other.wins)) <= ALIKE_WINS
    return wins_agree and harm / ALIKE <= theirs <= harm * ALIKE
