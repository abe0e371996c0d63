"""The dialog that forecasts a fight, and fits it to the verdict that the GM picks."""

from functools import partial
from itertools import chain

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from tdgs_desktop.rules.battlefield.groups import groups_of
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.forecast.fitting import Fit, FitProposal
from tdgs_desktop.rules.forecast.matchup import Pace, first_choice, ticked_groups, to_forecast, waves_joining
from tdgs_desktop.rules.forecast.sampling import Job, Sample, is_clear, play_until
from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.rules.forecast.tactics import TACTICS
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.forecast.verdict import GOALS, Verdict
from tdgs_desktop.rules.forecast.wording import (
    doubt_text,
    fit_text,
    harm_text,
    meaning_of,
    reason_text,
    setting_text,
    sides_text,
    undecided_text,
)
from tdgs_desktop.ui.encounter.common.button_row import ButtonRow, ButtonSpec
from tdgs_desktop.ui.encounter.common.forecaster import forecaster_of
from tdgs_desktop.ui.encounter.dialogs.forecast_details import ForecastDetails
from tdgs_desktop.ui.encounter.dialogs.verdict_card import VerdictCard
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, Elided, button, each_of, label, tip
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import clear, column, panel, row
from tdgs_desktop.ui.widgets.popover import Popover

FEWEST_FIGHTS = 100  # The verdict may be clear sooner, but the figures under it would be rough.
MOST_FIGHTS = 1000  # Unless the GM asks for more.


class ForecastDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, encounter_id: Id) -> None:
        """Raises `Refusal` if there is nothing to forecast."""
        fight = to_forecast(session.campaign, encounter_id)
        self._groups = first_choice(fight)
        scenario_of(session.campaign, encounter_id, self._groups)
        super().__init__(parent, f"Forecast: {shortened(fight.encounter.name)}")
        self._session, self._id, self._forecaster = session, encounter_id, forecaster_of(session)
        self._sample: Sample | None = None
        self._fit: Fit | None = None
        self._listed: list[FitProposal] = []
        self._chips, self._pace = ButtonRow("chip"), Choice("Several groups", each_of(Pace))
        self._pace.setToolTip(tip("In a row, they are met in the order in which you ticked them."))
        self._sides, self._count = Elided("muted"), label("", "muted")
        self._count.setAccessibleName("Fights played")
        self._now, self._last = VerdictCard("Now", main=True), VerdictCard("Last time")
        self._goals = {each: button(each, partial(self._toggle_fit, each)) for each in GOALS}
        for goal, each in self._goals.items():
            each.setCheckable(True)
            each.setToolTip(tip(meaning_of(goal)))
        self._fit_note, self._proposals = Elided("muted"), row()
        self._details, self._below = ForecastDetails(), QStackedWidget()
        self._below.addWidget(self._details)
        self._below.addWidget(panel(self._proposals))
        self._how = button("How it is played", self._explain, role="quiet")
        self._more = button("Stop", self._stop_or_play_more)
        self.lay_out(
            self._sides,
            row((self._chips, 1), self._pace),
            row((self._now, 2), (self._last, 1)),
            row(label("Make it", "heading"), *self._goals.values(), (self._fit_note, 1)),
            (self._below, 1),
            left=(self._more, self._count, self._how),
        )
        line = self.fontMetrics().height()
        self.resize(QSize(54 * line, 34 * line).boundedTo(parent.window().size()))
        self._forecaster.in_dialog = True
        self._forecaster.progressed.connect(self._show)
        self._pace.activated.connect(self._forecast)
        session.changed.connect(self._forecast)
        session.closing.connect(self.reject)
        self._more.setFocus()  # On a verdict's button, the ring would look like a choice.
        self._forecast()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._forecaster.stop()
            self._forecaster.in_dialog = False
            self._forecaster.freed.emit()
        super().hideEvent(event)

    def _forecast(self) -> None:
        """Starts on the chosen groups, as the campaign now stands."""
        self._forecaster.stop()
        self._sample = self._fit = last = None
        try:
            self._show_groups()
            scenario = scenario_of(self._session.campaign, self._id, self._groups, self._pace.value)
        except Refusal as refusal:
            self._now.show_totals(ForecastTotals(), str(refusal))
        else:
            self._sample = self._forecaster.sample_of(scenario)
            if last := self._forecaster.shown_before(self._sample):
                sides = shortened(sides_text(last.scenario), 100)
                self._last.show_totals(last.totals, f"{sides} ({last.totals.fights:,} fights)")
            self._forecaster.start(_until_clear(self._sample))
        self._last.setVisible(last is not None)
        self._sides.setText(sides_text(self._sample.scenario) if self._sample else "")
        self._show()

    def _show_groups(self) -> None:
        fight = to_forecast(self._session.campaign, self._id)
        names, fighting = groups_of(fight), ticked_groups(fight) if fight.encounter.running else ()
        self._groups = tuple(dict.fromkeys(name for name in (*fighting, *self._groups) if name in names))
        waves, specs = waves_joining(fight, self._groups), []
        for name in names:
            arrives = f" (round {fight.encounter.waves[name].round})" if name in waves else ""
            chosen = name in self._groups or name in waves
            specs.append(
                ButtonSpec(f"{'✓ ' * chosen}{name}{arrives}", partial(self._toggle, name), checked=chosen)
            )
        self._chips.show_buttons(specs)
        for chip, name in zip(self._chips.buttons, names, strict=False):
            chip.setEnabled(name not in (*waves, *fighting))
        self._chips.setVisible(bool(specs))
        self._pace.setVisible(len(self._groups) > 1 and not fight.encounter.running)

    def _toggle(self, name: str) -> None:
        others = tuple(each for each in self._groups if each != name)
        self._groups = others if name in self._groups else (*others, name)
        self._forecast()

    def _toggle_fit(self, goal: Verdict) -> None:
        before, self._fit = self._fit, None
        if self._sample:
            if not (before and before.goal is goal):
                with self._session.showing_refusal(self._goals[goal]):
                    self._fit = Fit(self._session.campaign, self._sample, goal)
            self._forecaster.start(chain(self._fit.job() if self._fit else (), _until_clear(self._sample)))
        self._show()

    def _stop_or_play_more(self) -> None:
        if self._forecaster.busy:
            self._forecaster.stop()
        elif self._sample:
            self._forecaster.start(iter([{self._sample: max(FEWEST_FIGHTS, 2 * self._sample.totals.fights)}]))
        if self._fit and not self._fit.finished:
            self._fit = None
        self._show()

    def _show(self) -> None:
        sample, busy = self._sample, self._forecaster.busy
        if sample:
            self._now.show_totals(sample.totals, self._forecaster.failure or _summary(sample, busy=busy))
        self._details.show_sample(sample)
        self._count.setText(f"{sample.totals.fights:,} fights played" if sample else "")
        self._more.setText("Stop" if busy else "Play more")
        self._more.setAccessibleName(self._more.text())
        for each in (self._more, self._how, *self._goals.values()):
            each.setEnabled(sample is not None)
        self._show_fit()

    def _show_fit(self) -> None:
        fit = self._fit if not self._forecaster.failure else None
        for goal, each in self._goals.items():
            each.setChecked(fit is not None and fit.goal is goal)
        if fit is None:
            self._fit_note.setText("Pick one to see what would get it there.")
        else:
            self._fit_note.setText(
                fit_text(fit) if fit.finished else f"Trying changes: {fit.fights:,} fights…"
            )
        found = [] if fit is None else fit.proposals if fit.finished else fit.reached
        if (proposals := [each for each in found if each.command]) != self._listed:
            self._listed = proposals
            if self._below.isAncestorOf(self.focusWidget() or self):
                self._more.setFocus()
            clear(self._proposals)
            for proposal in proposals:
                self._proposals.addWidget(self._card(proposal), 1)
            self._proposals.addStretch(3 - len(proposals))
        self._below.setCurrentIndex(bool(proposals))

    def _card(self, proposal: FitProposal) -> VerdictCard:
        apply, totals = button("Apply", role="primary"), proposal.sample.totals
        if command := proposal.command:
            apply.clicked.connect(lambda: self._session.perform(command, apply))
        checked = label(f"Checked on {totals.fights} new fights. {doubt_text(totals)}", "footnote", wrap=True)
        made = VerdictCard(proposal.title, row((checked, 1), apply))
        made.show_totals(totals, "\n".join(proposal.changes))
        made.note.setProperty("role", "")
        return made

    def _explain(self) -> None:
        if self._sample:
            scenario = self._sample.scenario
            body = column(
                label(setting_text(scenario), wrap=True),
                label("Abilities left out", "strong"),
                label(", ".join(scenario.unplayed) or "None: all are played.", "muted", wrap=True),
                label("Tactics", "strong"),
                *(label(f"• {each}", "muted", wrap=True) for each in TACTICS),
                gap=4,
            )
            Popover(self._how, "How it is played", body)


def _until_clear(sample: Sample) -> Job:
    return play_until(sample, lambda totals: totals.fights >= FEWEST_FIGHTS and is_clear(totals), MOST_FIGHTS)


def _summary(sample: Sample, *, busy: bool) -> str:
    totals = sample.totals
    if not totals.fights:
        return "Playing the first fights…" if busy else "No fights have been played."
    unsure = "So far; more fights will tell." if busy else doubt_text(totals)
    first = reason_text(totals) if is_clear(totals) else unsure
    return "\n".join(filter(None, (first, harm_text(sample), undecided_text(totals))))
