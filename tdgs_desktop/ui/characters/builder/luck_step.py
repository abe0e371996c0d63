"""Step 3: Luck."""

from dataclasses import replace

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.creation.plan import CharacterPlan, Method, roll_total, starting_value
from tdgs_desktop.rules.creation.starting_stats import LUCK_ROLL, luck_roll, range_of
from tdgs_desktop.ui.characters.builder.fields import DiceField
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.characters.sheet.stat_strip import luck_text, stat_text
from tdgs_desktop.ui.widgets.controls import button, centred, label, show_text
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number


class LuckStep(PlanView):
    advice = "Luck is rolled, never bought. It affects every d20 that you roll. Most characters have 0."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._dice = planner.bind_stat(DiceField("Luck die", "d20"), "dice", Stat.LUK)
        self._typed = planner.bind_stat(Number("LUK typed", *Stat.LUK.limits), "typed", Stat.LUK)
        self._luck, self._means = label("", "title"), label(wrap=True)
        self._how, self._problem = label("", "muted", wrap=True), label("", "problem")
        roll = button("Roll for me", self._roll, "dice", "primary")
        self._rolling = panel(row(roll, label("or type a real roll", "muted"), self._dice))
        centred(self._luck, self._how, self._means, self._problem)
        entry = row(None, self._rolling, self._typed, None)
        body = column(self._luck, self._means, entry, self._how, self._problem, gap=14, margin=28)
        self.setLayout(column(None, row(None, (panel(body, "well"), 5), None), None, None))

    def show_plan(self, plan: CharacterPlan) -> None:
        race, typing = self.planner.race, plan.method is Method.TYPE
        roll_kind, dice = luck_roll(race), plan.dice.get(Stat.LUK, "")
        luck = starting_value(plan, race, Stat.LUK)
        known, (low, high) = typing or roll_total(roll_kind, dice) is not None, range_of(race, Stat.LUK)
        show_text(self._problem, self._dice.check(dice, roll_kind) * (not typing))
        self._dice.setPlaceholderText("d20" if roll_kind is LUCK_ROLL else "4d6")
        self._typed.setVisible(typing)
        self._rolling.setVisible(not typing)
        self._luck.setText(f"Luck {stat_text(Stat.LUK, luck) if known else '?'}")
        show_text(self._means, luck_text(luck) * known)
        own = f"This race has Luck {low} to {high}: roll four d6 and drop the lowest, as for a stat."
        usual = "One d20. A 1 gives −1, a 20 gives +1, and anything else gives 0."
        show_text(self._how, (usual if roll_kind is LUCK_ROLL else own) * (not typing))

    def _roll(self) -> None:
        dice = luck_roll(self.planner.race).roll(self.planner.session.workspace.generator)
        self.planner.set_plan(replace(self.planner.plan, dice=self.planner.plan.dice | {Stat.LUK: dice}))
