"""The numbers under a verdict: each character's risk, who does the harm, and how long it lasts."""

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.forecast.sampling import Sample
from tdgs_desktop.ui.encounter.dialogs.rounds_chart import RoundsChart
from tdgs_desktop.ui.widgets.controls import label
from tdgs_desktop.ui.widgets.layouts import card, row
from tdgs_desktop.ui.widgets.rows import Row, RowView


class ForecastDetails(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._party = RowView("The party’s risks", ("Character", "Down", "Dies", "XP"))
        self._harm = RowView("Harm done", ("Foe", "HP a fight"))
        self._chart, self._median = RoundsChart(), label("", "muted")
        rounds = card("Rounds", (self._chart, 1), tools=(self._median,))
        self.setLayout(
            row((card("The party’s risks", self._party), 7), (card("Harm done", self._harm), 6), (rounds, 6))
        )

    def show_sample(self, sample: Sample | None) -> None:
        party, harm = list[Row](), list[Row]()
        played = sample if sample and sample.totals.fights else None
        if played:
            totals = played.totals
            for each in played.scenario.party:
                down, dies, xp = (
                    totals.share(x[each.id]) for x in (totals.knockouts, totals.deaths, totals.xp)
                )
                party.append(
                    Row(each.id, (each.name, percent(down), percent(dies), f"{xp:.0f}"), (each.name,))
                )
            for kind, count, lost in played.scenario.most_harmful(totals):
                cells = (kind, f"{lost:.0f}") if count == 1 else (f"{kind} ×{count}", f"{lost:.0f} each")
                harm.append(Row(kind, cells, (kind,), strong=not harm))
        self._party.set_rows(party)
        self._harm.set_rows(harm)
        self._chart.show_counts(played.totals.rounds if played else {})
        self._median.setText(f"Half end by round {played.totals.median_rounds}" if played else "")
