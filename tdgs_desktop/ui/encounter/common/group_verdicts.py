"""The verdict on each group of the encounter that is shown, worked out in the background."""

from dataclasses import replace
from itertools import chain

from PySide6.QtCore import QObject, QTimer, Signal

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.forecast.matchup import fights_to_judge
from tdgs_desktop.rules.forecast.sampling import FIRST_LOOK, Sample, is_clear, play_until
from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.rules.forecast.wording import doubt_text, odds_text, sides_text, verdict_text
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.ui.encounter.common.forecaster import forecaster_of
from tdgs_desktop.ui.session import Session

PAUSE_MS = 250  # After a change, as another often follows.
MOST_FIGHTS = 400  # Enough for Easy to be clear. What is still unclear then is too close to call.


class GroupVerdicts(QObject):
    """The verdicts on one encounter's groups.

    Groups go by their names, and the foes who are in none by the empty name.
    """

    automatic = True  # The tests turn this off, or each of their windows would start worker processes.
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._forecaster = forecaster_of(session)
        self._fight: Fight | None = None
        self._due: dict[str, tuple[str, ...]] | None = None
        self._samples: dict[str, Sample | None] = {}  # None: it cannot be forecast.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._prepare_next)
        self._forecaster.progressed.connect(self.changed)
        self._forecaster.freed.connect(self._start_over)

    def follow(self, fight: Fight | None) -> None:
        """Judges the groups of this fight from now on. With None, all work stops."""
        if self.automatic and fight is not self._fight:
            before, self._fight = self._fight, fight
            if not (fight and before and fight.encounter.id == before.encounter.id):
                self._samples = {}
            elif fight.encounter.phase is Phase.EXPLORING and _sides(fight) == _sides(before):
                return  # Starting again at each step and door would keep every core busy all evening.
            self._start_over()

    def names(self) -> list[str]:
        return list(fights_to_judge(self._fight)) if self._fight else []

    def text(self, name: str) -> str:
        if name in self._samples and self._samples[name] is None:
            return "No party"
        sample = self._samples.get(name)
        if sample is None or sample.totals.fights < FIRST_LOOK:
            return "No verdict" if self._forecaster.failure else "…"
        totals = sample.totals
        doubt = "" if is_clear(totals) else "?" if totals.fights < MOST_FIGHTS else ", too close to call"
        return verdict_text(totals) + doubt

    def details(self, name: str) -> tuple[str, ...]:
        sample = self._samples.get(name)
        if sample is None or sample.totals.fights < FIRST_LOOK:
            return (self._forecaster.failure,)
        return sides_text(sample.scenario), odds_text(sample.totals), doubt_text(sample.totals)

    def _start_over(self) -> None:
        self._due = None
        self._timer.start(PAUSE_MS)
        if not (self._fight or self._forecaster.in_dialog):
            self._forecaster.stop()

    def _prepare_next(self) -> None:
        """Cuts out one group's fight at a time, so that a whole dungeon never holds up the window."""
        if (fight := self._fight) is None or self._forecaster.in_dialog:
            return
        if self._due is None:
            self._due = dict(fights_to_judge(fight))
            self._samples = {name: each for name, each in self._samples.items() if name in self._due}
        if self._due:
            name, groups = self._due.popitem()
            try:
                scenario = scenario_of(fight.campaign, fight.encounter.id, groups)
            except Refusal:
                self._samples[name] = None
            else:
                self._samples[name] = self._forecaster.sample_of(scenario)
            self._timer.start(0)
        else:
            samples = dict.fromkeys(filter(None, reversed(self._samples.values())))
            first_looks = [dict.fromkeys(samples, FIRST_LOOK)] if samples else []
            if not self._forecaster.broken:
                self._forecaster.start(
                    chain(first_looks, *(play_until(x, is_clear, MOST_FIGHTS) for x in samples))
                )
            self.changed.emit()


def _sides(fight: Fight) -> tuple[object, ...]:
    """Who would fight, in what state and by what rules, but not where they stand."""
    campaign, encounter = fight.campaign, fight.encounter
    everyone = [replace(each, square=None) for each in fight.combatants]
    rules = (campaign.settings, campaign.library, encounter.structure)
    return everyone, list(campaign.entities.values()), encounter.waves, rules
