"""The Luck roll, under the other stats."""

from functools import partial

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.creation.plan import CharacterPlan, Method, roll_total, starting_value
from tdgs_desktop.rules.creation.random_plan import with_rolled_luck
from tdgs_desktop.rules.creation.starting_stats import LUCK_ROLL, luck_roll, range_of
from tdgs_desktop.ui.characters.builder.fields import DiceField
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.characters.sheet.stat_strip import luck_text
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number


class LuckRow(PlanView):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self.problem = ""  # Why the dice that are typed cannot be read.
        self.dice = planner.bind_stat(DiceField("Luck die", "d20"), "dice", Stat.LUK)
        self._typed = planner.bind_stat(Number("LUK typed", *Stat.LUK.limits), "typed", Stat.LUK)
        self._luck, self._about = label("", "strong"), label("", "muted", wrap=True)
        roll = partial(planner.randomise, lambda plan, dice: with_rolled_luck(planner.race, plan, dice))
        self.roll = button("Roll Luck", roll, "dice")
        line = row(self._luck, (self._about, 1), self.dice, self.roll, self._typed, margin=6)
        self.setLayout(column(panel(line, "well")))

    def show_plan(self, plan: CharacterPlan) -> None:
        race, typing = self.planner.race, plan.method is Method.TYPE
        roll_kind, dice = luck_roll(race), plan.dice.get(Stat.LUK, "")
        luck, (low, high) = starting_value(plan, race, Stat.LUK), range_of(race, Stat.LUK)
        known = typing or roll_total(roll_kind, dice) is not None
        self.problem = self.dice.check(dice, roll_kind) * (not typing)
        self.dice.setPlaceholderText("d20" if roll_kind is LUCK_ROLL else "4d6")
        self._typed.setVisible(typing)
        self.dice.setVisible(not typing)
        self.roll.setVisible(not typing)
        self._luck.setText(f"Luck {Stat.LUK.text(luck)}" if known else "Luck")
        usual = "One d20: a 1 gives −1, a 20 gives +1, all else 0."
        how = usual if roll_kind is LUCK_ROLL else f"From {low} to {high}, rolled like a stat."
        self._about.setText(luck_text(luck) if known else how)
