"""Step 1: the race."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Table
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.starting_rules import allowed, ordinary_first
from tdgs_desktop.rules.creation.starting_stats import StatRange, average, base_pool, range_of
from tdgs_desktop.rules.creation.suggesting import with_race
from tdgs_desktop.rules.model.entries import Ability, Entry, Race
from tdgs_desktop.rules.sheet.looks import Look
from tdgs_desktop.rules.views.wording import summary_of
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.characters.delegates import TwoLineDelegate
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import label
from tdgs_desktop.ui.widgets.layouts import clear, column, empty_state, panel, row, scrolling
from tdgs_desktop.ui.widgets.painting import fill_rounded
from tdgs_desktop.ui.widgets.rows import Row, RowView


class RangeChart(QWidget):
    """A bar for each stat's starting range, against a line at the ordinary 10."""

    def __init__(self, race: Race) -> None:
        super().__init__()
        self._ranges: dict[Stat, StatRange] = {stat: range_of(race, stat) for stat in POWER_STATS}
        self.setAccessibleName(", ".join(f"{stat} {a} to {b}" for stat, (a, b) in self._ranges.items()))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, len(self._ranges) * (self.fontMetrics().height() + 4))

    def paintEvent(self, event: QPaintEvent) -> None:
        now, height, middle = colours(), self.height() / len(self._ranges), Qt.AlignmentFlag.AlignVCenter
        left = self.fontMetrics().horizontalAdvance("WIS   ")
        width = self.width() - left - self.fontMetrics().horizontalAdvance("  000 to 000")
        scale = width / max(20, *(high for _, high in self._ranges.values()))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (stat, (low, high)) in enumerate(self._ranges.items()):
                line = QRectF(0, number * height, self.width(), height)
                painter.setPen(QColor(now.text))
                painter.drawText(line, middle, stat)
                painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, f"{low} to {high}")
                y, length = line.center().y() - 4, max(8, (high - low) * scale)
                fill_rounded(painter, QRectF(left, y, width, 8), now.hover)
                fill_rounded(painter, QRectF(left + low * scale, y, length, 8), now.accent)
            ordinary = left + average(range_of(None, Stat.STR)) * scale
            painter.fillRect(QRectF(ordinary, 0, 1, self.height()), QColor(now.muted))


class RaceStep(PlanView):
    advice = "Race sets your size, your inborn traits and the range that each stat starts in."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._list, self._about = RowView("Races"), column()
        self._shown: tuple[Race | None, Table[Entry]] | None = None
        TwoLineDelegate(self._list)
        self._list.picked.connect(self._choose)
        self._list.setObjectName("plan_choices")
        self.setLayout(row(self._list, (scrolling(self._about), 1), gap=20))

    def show_plan(self, plan: CharacterPlan) -> None:
        campaign, race = self.planner.campaign, self.planner.race
        races = allowed(campaign, Race) if plan.is_player else campaign.entries(Race)
        self._list.set_rows(_race_row(each, each is race) for each in ordinary_first(races))
        self._list.pick(plan.race_id)
        if self._shown != (race, campaign.library):
            self._shown = (race, campaign.library)
            self._describe(race)

    def _choose(self) -> None:
        if self._list.key and self._list.key != self.planner.plan.race_id:
            campaign = self.planner.campaign
            self.planner.set_plan(
                with_race(campaign, self.planner.plan, campaign.entry(Race, self._list.key))
            )

    def _describe(self, race: Race | None) -> None:
        clear(self._about)
        if race is None:
            some = bool(self._list.table.rows)
            advice = "Pick one from the list to read about it." if some else "Add one on the Library page."
            self._about.addWidget(empty_state("person", "Choose a race", advice))
            return
        self._about.addWidget(label(race.name, "heading", wrap=True))
        self._about.addWidget(label(race.description, wrap=True))
        caption = label("Starting stats. The line marks 10, an ordinary adult.", "caption")
        self._about.addLayout(column(caption, RangeChart(race)))
        for trait in (self.planner.campaign.entry(Ability, id) for id in race.traits):
            text = label(summary_of(self.planner.campaign, trait), "muted", wrap=True)
            name = label(trait.name, "strong", wrap=True)
            self._about.addWidget(panel(column(name, text, gap=0, margin=6), "well"))
        self._about.addStretch(1)


def _race_row(race: Race, chosen: bool) -> Row:
    about = f"{race.size} · stats average {base_pool(race) // len(POWER_STATS)}"
    return Row(race.id, (race.name,), icon="tick" * chosen, value=about, picture=Look(race.name, race.emblem))
