"""The dialog that shows an encounter's forecast, updating as the fights are played."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.forecast.scenario import MOST_ROUNDS, Scenario
from tdgs_desktop.rules.forecast.tactics import TACTICS
from tdgs_desktop.ui.encounter.dialogs.rounds_chart import RoundsChart
from tdgs_desktop.ui.widgets.controls import Number, button, label
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import card, column, row, scrolling
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.forecasting import MOST_FIGHTS, Forecast

POLL_MS = 100
USUAL_FIGHTS = 1000


class ForecastDialog(Dialog):
    def __init__(self, parent: QWidget, scenario: Scenario) -> None:
        encounter = scenario.campaign.encounters[scenario.encounter_id]
        super().__init__(parent, f"Forecast: {shortened(encounter.name)}")
        self._scenario = scenario
        self._chance, self._verdict = label("…", "title"), label("", "muted", wrap=True)
        self._chance.setAccessibleName("Chance to win")
        self._chart, self._progress = RoundsChart(), QProgressBar()
        self._progress.setAccessibleName("Fights played")
        self._party = RowView("The party’s risks", ("Character", "Goes down", "Dies", "XP"))
        self._fights = Number("Fights", 1, MOST_FIGHTS, USUAL_FIGHTS)
        self._seed = Number("Seed", 0, 999_999, 1)
        self._run = button("Stop", self._stop_or_start, role="primary")
        where = "on the map" if encounter.map_id else "without a map"
        start = f"from round {encounter.round}" if encounter.running else "from the start"
        how = [
            label(f"{encounter.structure} turns, {where}, {start}.", wrap=True),
            label("Abilities left out", "strong"),
            label(", ".join(scenario.unplayed) or "None: all are played.", "muted", wrap=True),
            label("Tactics", "strong"),
            *(label(f"• {each}", "muted", wrap=True) for each in TACTICS),
        ]
        wins = card("The party wins", self._chance, self._verdict, None)
        top = row((wins, 2), (card("Rounds", self._chart), 3))
        below = row(
            (card("The party’s risks", self._party), 1),
            (card("How it is played", scrolling(column(*how, None, gap=4))), 1),
        )
        settings = (label("Fights"), self._fights, label("Seed"), self._seed)
        self.lay_out((top, 2), (below, 3), self._progress, left=settings, main=self._run)
        line = self.fontMetrics().height()
        self.resize(QSize(48 * line, 34 * line).boundedTo(parent.window().size()))
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._collect)
        self._forecast = self._start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._stop()
        super().hideEvent(event)

    def _start(self) -> Forecast:
        self._fights.interpretText()
        self._seed.interpretText()
        self._progress.setMaximum(self._fights.value())
        self._progress.setValue(0)
        self._name_button("Stop")
        self._timer.start()
        return Forecast(self._scenario, self._fights.value(), self._seed.value())

    def _stop(self) -> None:
        self._timer.stop()
        self._forecast.cancel()
        self._name_button("Run again")

    def _stop_or_start(self) -> None:
        if self._timer.isActive():
            self._stop()
        else:
            self._forecast = self._start()

    def _name_button(self, text: str) -> None:
        self._run.setText(text)
        self._run.setAccessibleName(text)

    def _collect(self) -> None:
        try:
            tally = self._forecast.collect()
        except Refusal as refusal:
            self._stop()
            self._verdict.setText(str(refusal))
            return
        if self._forecast.finished:
            self._stop()
        if not tally.fights:
            return
        self._progress.setValue(tally.fights)
        self._chance.setText(f"{tally.share(tally.wins):.0%} ± {max(0.1, 100 * tally.margin):.1f}")
        lines = [f"Of {tally.fights:,} fights; 19 times in 20 the true chance is within that margin."]
        lines += [f"Half are over by round {tally.median_rounds}."]
        if tally.undecided:
            lines += [f"{tally.share(tally.undecided):.0%} were undecided after {MOST_ROUNDS} rounds."]
        self._verdict.setText(" ".join(lines))
        self._chart.show_counts(tally.rounds)
        rows = []
        for each in self._scenario.party:
            down, dies, xp = (tally.share(x[each.id]) for x in (tally.knockouts, tally.deaths, tally.xp))
            rows.append(Row(each.id, (each.name, f"{down:.0%}", f"{dies:.0%}", f"{xp:.0f}"), icon="person"))
        self._party.set_rows(rows)
