"""Step 2: the eight stats, and Luck."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QButtonGroup, QMenu, QWidget

from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.creation.plan import (
    CharacterPlan,
    Method,
    can_arrange,
    heroic_points_left,
    methods_for,
    planned_stats,
    points_left,
    racial_points,
    racial_points_left,
    roll_total,
    starting_value,
    with_swapped_rolls,
)
from tdgs_desktop.rules.creation.random_plan import with_rolled_heroic_pool, with_rolled_stats
from tdgs_desktop.rules.creation.starting_stats import HEROIC_ROLL, STAT_ROLL, base_pool, range_of
from tdgs_desktop.ui.characters.builder.fields import DiceField
from tdgs_desktop.ui.characters.builder.luck_row import LuckRow
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.characters.sheet.stat_strip import STAT_USES
from tdgs_desktop.ui.widgets.controls import Elided, add_action, button, label, show_text, tip, tool
from tdgs_desktop.ui.widgets.layouts import column, grid_of, panel, row
from tdgs_desktop.ui.widgets.menus import with_menu
from tdgs_desktop.ui.widgets.number_fields import Number

_HOW = {
    Method.ROLL: "Roll four d6 for each stat and drop the lowest. For real dice, type the faces or total.",
    Method.BUY: "Every stat starts at the race’s average. Lower one to raise another.",
    Method.TYPE: "Any numbers that you and the GM agree on.",
}


class _StatRow:
    def __init__(self, planner: Planner, stat: Stat) -> None:
        self.range, self.result, self.total = label("", "muted"), label(), label("", "heading")
        self.result.setToolTip(tip("The race’s average, plus the roll, minus 12; kept within the range."))
        self.dice = planner.bind_stat(DiceField(f"{stat} dice", "4d6"), "dice", stat)
        self.bought = planner.bind(
            Number(f"{stat} bought", *stat.limits),
            lambda plan: starting_value(plan, planner.race, stat),
            lambda plan, value: replace(plan, bought=plan.bought | {stat: value}),
        )
        self.swap = tool("move", f"Swap the {stat} roll")
        with_menu(self.swap, partial(_offer_swaps, planner, stat))
        uses = Elided("footnote")
        uses.setText(STAT_USES[stat])
        uses.setToolTip(tip(uses.text()))
        self.cells: list[QWidget] = [
            panel(column(label(stat.full_name, "strong"), uses, gap=0)),
            self.range,
            panel(row(self.dice, self.swap, gap=0)),
            self.result,
            self.bought,
            planner.bind_stat(Number(f"{stat} typed", *stat.limits), "typed", stat),
            planner.bind_stat(Number(f"Heroic points on {stat}", 0, HEROIC_ROLL.sides), "heroic", stat),
            planner.bind_stat(Number(f"Racial points on {stat}", 0, 99), "racial", stat),
            self.total,
        ]


def _offer_swaps(planner: Planner, stat: Stat, menu: QMenu) -> None:
    def swap(other: Stat) -> None:
        planner.set_plan(with_swapped_rolls(planner.plan, stat, other))

    planner.commit()
    for other in (each for each in POWER_STATS if each is not stat):
        roll = roll_total(STAT_ROLL, planner.plan.dice.get(other, ""))
        add_action(menu, f"Swap with {other} ({roll or 'not rolled'})", partial(swap, other))


class StatsStep(PlanView):
    advice = "Stats decide both how often you succeed and how hard you hit. An ordinary adult has 10."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._methods = {each: button(each, partial(self._set_method, each)) for each in Method}
        group = QButtonGroup(self)
        for each in self._methods.values():
            each.setCheckable(True)
            group.addButton(each)
        roll = partial(planner.randomise, lambda plan, dice: with_rolled_stats(planner.race, plan, dice))
        self._roll = button("Roll for me", roll, "dice", "primary")
        self._how, self._problem = label("", "muted", wrap=True), label("", "problem", wrap=True)
        self._heads = [
            label(x, "caption") for x in ("", "Range", "Dice", "Result", "", "Value", "", "", "Total")
        ]
        self._rows = {stat: _StatRow(planner, stat) for stat in POWER_STATS}
        self._cells: list[list[QWidget]] = [[*self._heads], *(each.cells for each in self._rows.values())]
        grid = grid_of(14, 5)
        grid.setColumnStretch(0, 1)
        for y, cells in enumerate(self._cells):
            for x, cell in enumerate(cells):
                grid.addWidget(cell, y, x, Qt.AlignmentFlag.AlignHCenter if x else Qt.AlignmentFlag(0))
        self._heroic = planner.bind_field(DiceField("Heroic dice", "2d6"), "heroic_dice")
        roll_heroic = button("Roll pool", partial(planner.randomise, with_rolled_heroic_pool), "dice")
        why = label("The higher of two d6, if the GM allows. It can exceed the ranges.", "muted", wrap=True)
        pool = row(label("Heroic pool", "strong"), (why, 1), self._heroic, roll_heroic, margin=6)
        self._pool, self._luck = panel(pool, "well"), LuckRow(planner)
        roll_heroic.setMinimumWidth(self._luck.roll.sizeHint().width())
        top = row(*self._methods.values(), None, self._roll, gap=4)
        self.setLayout(column(top, self._how, grid, self._luck, self._pool, self._problem, None))
        fields: list[QWidget] = [each.dice for each in self._rows.values()]
        fields += [each.cells[x] for x in (4, 5) for each in self._rows.values()]
        fields += [self._luck.dice, self._heroic]
        fields += [each.cells[x] for x in (6, 7) for each in self._rows.values()]
        fields += [each.swap for each in self._rows.values()]
        for one, following in pairwise((self._roll, *fields)):
            self.setTabOrder(one, following)

    def show_plan(self, plan: CharacterPlan) -> None:
        race, stats = self.planner.race, planned_stats(self.planner.campaign, plan)
        extra, method = racial_points(self.planner.campaign, race), plan.method
        rolling, typing = method is Method.ROLL, method is Method.TYPE
        self._methods[method].setChecked(True)
        choice = len(methods_for(self.planner.campaign, plan)) > 1
        for made in self._methods.values():
            made.setVisible(choice)
        arranging = can_arrange(self.planner.campaign, plan)
        self._how.setText(_HOW[method] + " The arrows swap two rolls." * (rolling and arranging))
        self._heads[4].setText(f"Points\n{points_left(plan, race)} of {base_pool(race)} left")
        self._heads[6].setText(f"Heroic\n{heroic_points_left(plan)} left")
        trait, left = next(iter(extra), ""), racial_points_left(self.planner.campaign, plan)
        self._heads[7].setText(f"{trait[:14]}\n{left} left")
        self._luck.show_plan(plan)
        problems = [self._luck.problem, self._heroic.check(plan.heroic_dice, HEROIC_ROLL) * (not typing)]
        for stat, each in self._rows.items():
            (low, high), dice = range_of(race, stat), plan.dice.get(stat, "")
            problems.append(each.dice.check(dice, STAT_ROLL) * rolling)
            roll = roll_total(STAT_ROLL, dice)
            each.swap.setVisible(arranging)
            each.swap.setEnabled(roll is not None)
            each.range.setText(f"{low} to {high}")
            each.result.setText("–" if roll is None else f"{roll} gives {starting_value(plan, race, stat)}")
            each.total.setText(str(stats[stat]))
            with QSignalBlocker(each.bought):
                each.bought.setRange(low, high)
        buying, racial = method is Method.BUY, bool(extra) and not typing
        shown = (True, True, rolling, rolling, buying, typing, not typing, racial, True)
        for cells in self._cells:
            for cell, visible in zip(cells, shown, strict=True):
                cell.setVisible(visible)
        self._roll.setVisible(rolling)
        self._pool.setVisible(not typing)
        show_text(self._problem, "\n".join(filter(None, problems)))

    def _set_method(self, method: Method) -> None:
        self.planner.set_plan(replace(self.planner.plan, method=method))
