"""Step 2: the eight stats."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.creation.plan import (
    CharacterPlan,
    Method,
    heroic_pool,
    planned_stats,
    points_left,
    racial_points,
    roll_total,
    starting_value,
)
from tdgs_desktop.rules.creation.starting_stats import HEROIC_ROLL, STAT_ROLL, base_pool, range_of
from tdgs_desktop.ui.characters.builder.dice_field import DiceField
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.characters.parts import say
from tdgs_desktop.ui.characters.sheet.stat_strip import GOVERNS
from tdgs_desktop.ui.widgets.controls import Number, button, label, tip
from tdgs_desktop.ui.widgets.elided import Elided
from tdgs_desktop.ui.widgets.layouts import column, panel, row

_HOW = {
    Method.ROLL: "Four d6 for each stat, without the lowest. For real dice, type the faces or their total.",
    Method.BUY: "Every stat starts at the race’s average. Lower one to raise another.",
    Method.TYPE: "Any figures that you and the GM agree on.",
}


class _StatRow:
    def __init__(self, planner: Planner, stat: Stat) -> None:
        self.range, self.result, self.total = label("", "muted"), label(), label("", "heading")
        self.dice = DiceField(f"{stat} dice", "4d6", partial(planner.amend_one, "dice", stat))
        self.numbers = {
            "bought": Number(f"{stat} bought", *stat.limits),
            "typed": Number(f"{stat} typed", *stat.limits),
            "heroic": Number(f"Heroic points on {stat}", 0, HEROIC_ROLL.sides),
            "racial": Number(f"Racial points on {stat}", 0, 99),
        }
        for field, number in self.numbers.items():
            number.valueChanged.connect(partial(planner.amend_one, field, stat))
        governs = Elided("footnote")
        governs.setText(GOVERNS[stat])
        self.cells: list[QWidget] = [
            panel(column(label(stat.full_name, "strong"), governs, gap=0)),
            self.range,
            self.dice,
            self.result,
            *self.numbers.values(),
            self.total,
        ]


class StatsStep(PlanView):
    advice = "Stats decide both how often you succeed and how hard you hit. An ordinary adult has 10."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._methods = {each: button(each, partial(planner.amend, method=each)) for each in Method}
        group = QButtonGroup(self)
        for each in self._methods.values():
            each.setCheckable(True)
            group.addButton(each)
        self._roll = button("Roll for me", self._roll_all, "dice", "primary")
        self._how, self._problem = label("", "muted", wrap=True), label("", "problem", wrap=True)
        self._heads = [
            label(x, "caption") for x in ("", "Range", "Dice", "Gives", "", "Value", "", "", "Total")
        ]
        self._rows = {stat: _StatRow(planner, stat) for stat in POWER_STATS}
        self._cells: list[list[QWidget]] = [[*self._heads], *(each.cells for each in self._rows.values())]
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(9)
        grid.setColumnStretch(0, 1)
        for y, cells in enumerate(self._cells):
            for x, cell in enumerate(cells):
                grid.addWidget(cell, y, x, Qt.AlignmentFlag.AlignHCenter if x else Qt.AlignmentFlag(0))
        self._heroic = DiceField("Heroic dice", "2d6", lambda text: planner.amend(heroic_dice=text))
        self._roll_heroic = button("Roll heroic pool", self._throw_heroic, "dice")
        why = label(
            "The higher of two d6, if the GM allows it. These points can pass the range.", "muted", wrap=True
        )
        self._pool = panel(
            row(label("Heroic pool", "strong"), (why, 1), self._heroic, self._roll_heroic, margin=8), "well"
        )
        top = row(*self._methods.values(), None, self._roll, gap=4)
        self.setLayout(column(top, self._how, grid, self._pool, self._problem, None))
        fields = [each.cells[x] for x in (2, 4, 5) for each in self._rows.values()]
        fields += [self._heroic, *(each.cells[x] for x in (6, 7) for each in self._rows.values())]
        for one, following in pairwise((self._roll, *fields)):
            self.setTabOrder(one, following)

    def show_plan(self, plan: CharacterPlan) -> None:
        race, stats = self.planner.race, planned_stats(self.planner.campaign, plan)
        extra, method = racial_points(self.planner.campaign, race), plan.method
        rolling, typing = method is Method.ROLL, method is Method.TYPE
        left = {
            "heroic": heroic_pool(plan) - sum(plan.heroic.values()),
            "racial": sum(extra.values()) - sum(plan.racial.values()),
        }
        self._methods[method].setChecked(True)
        self._how.setText(_HOW[method])
        self._heads[4].setText(f"Points\n{points_left(plan, race)} of {base_pool(race)} left")
        self._heads[6].setText(f"Heroic\n{left['heroic']} left")
        self._heads[7].setText(f"{next(iter(extra), '')[:14]}\n{left['racial']} left")
        problems = [self._heroic.show_dice(plan.heroic_dice, HEROIC_ROLL) * (not typing)]
        for stat, each in self._rows.items():
            (low, high), value, dice = (
                range_of(race, stat),
                starting_value(plan, race, stat),
                plan.dice.get(stat, ""),
            )
            problems.append(each.dice.show_dice(dice, STAT_ROLL) * rolling)
            roll = roll_total(STAT_ROLL, dice)
            each.range.setText(f"{low} to {high}")
            each.result.setText("–" if roll is None else f"{roll} gives {value}")
            each.result.setToolTip(tip("The race’s average, plus the roll, less 12; kept within the range."))
            each.total.setText(str(stats[stat]))
            each.numbers["bought"].blockSignals(True)
            each.numbers["bought"].setRange(low, high)
            each.numbers["bought"].blockSignals(False)
            each.numbers["bought"].show_value(value)
            each.numbers["typed"].show_value(plan.typed[stat])
            for field in left:
                each.numbers[field].show_value(getattr(plan, field).get(stat, 0))
        shown = (
            True,
            True,
            rolling,
            rolling,
            method is Method.BUY,
            typing,
            not typing,
            bool(extra) and not typing,
            True,
        )
        for cells in self._cells:
            for cell, visible in zip(cells, shown, strict=True):
                cell.setVisible(visible)
        self._roll.setVisible(rolling)
        self._pool.setVisible(not typing)
        say(self._problem, "\n".join(filter(None, problems)))

    def _roll_all(self) -> None:
        """Whatever is still blank; or, when nothing is, all of them again."""
        plan, generator = self.planner.plan, self.planner.session.workspace.generator
        blank = [stat for stat in POWER_STATS if not plan.dice.get(stat, "").strip()]
        self.planner.amend(
            dice=plan.dice | {stat: STAT_ROLL.roll(generator) for stat in blank or POWER_STATS}
        )
        if not plan.heroic_dice.strip() and plan.type == "Player":
            self._throw_heroic()

    def _throw_heroic(self) -> None:
        self.planner.amend(heroic_dice=HEROIC_ROLL.roll(self.planner.session.workspace.generator), heroic={})
