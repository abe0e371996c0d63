"""Steps 6 and 7: the derived values, and the name, gear and story."""

from PySide6.QtWidgets import QGridLayout

from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Sum
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.starting_gear import with_suggested_gear
from tdgs_desktop.ui.characters.builder.fields import ChosenEntries, IdentityFields, story_field
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.widgets.controls import button, label, set_role
from tdgs_desktop.ui.widgets.figure import SumView
from tdgs_desktop.ui.widgets.layouts import captioned, column, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number

_MEANINGS = (
    "You die at 0.",
    "At this many HP or fewer, you fall unconscious.",
    "How strong you are overall, without gear or magic.",
    "The same, with gear and magic.",
    "Carry more weight than this and you cannot Move.",
    "What an attack on you is rolled against.",
)


class DerivedStep(PlanView):
    advice = "These follow from your stats, and will keep up as they change."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._views = [SumView() for _ in _MEANINGS]
        grid = QGridLayout()
        grid.setSpacing(10)
        for number, view in enumerate(self._views):
            grid.addWidget(panel(column(view, margin=14), "well"), *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)
        self.setLayout(column(grid, None))

    def show_plan(self, plan: CharacterPlan) -> None:
        sheet = self.planner.sheet
        defence = Sum("Defence (REF)", sheet.effective(Stat.REF, BaseAction.MELEE, defending=True).lines)
        sums = (sheet.max_hp, sheet.knockout, sheet.base_tier, sheet.apparent_tier, sheet.capacity, defence)
        for view, total, meaning in zip(self._views, sums, _MEANINGS, strict=True):
            view.show_sums(total, notes=[meaning])


class FinishStep(PlanView):
    advice = "Only the name is needed. Your starting coin pays for the gear. Any step can still be changed."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._items, self._load = ChosenEntries(planner, "items"), label("", "muted")
        head = row(label("Equipment", "caption"), None, button("Suggest gear", self._suggest, "bag", "quiet"))
        foot = row(label("Coin left"), planner.bind_purse(Number("Coin", 0, MAX_COIN)), None, self._load)
        gear = column(head, (self._items, 1), foot, gap=4)
        below = row((gear, 1), (captioned("Story", story_field(planner)), 1), gap=16)
        self.setLayout(column(IdentityFields(planner), (below, 1), gap=14))

    def show_plan(self, plan: CharacterPlan) -> None:
        self._items.show_plan(plan)
        sheet = self.planner.sheet
        word = "Encumbered" if sheet.encumbered else "Load"
        self._load.setText(f"{word} {sheet.load:g} of {sheet.capacity.total}")
        set_role(self._load, "problem" if sheet.encumbered else "muted")

    def _suggest(self) -> None:
        self.planner.set_plan(with_suggested_gear(self.planner.campaign, self.planner.plan))
