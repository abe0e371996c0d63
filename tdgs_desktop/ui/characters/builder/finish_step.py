"""Step 4: the name, gear and story."""

from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.starting_gear import with_suggested_gear
from tdgs_desktop.ui.characters.builder.fields import ChosenEntries, IdentityFields, story_field
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.widgets.controls import button, label, set_role
from tdgs_desktop.ui.widgets.layouts import captioned, column, row
from tdgs_desktop.ui.widgets.number_fields import Number


class FinishStep(PlanView):
    advice = "Only the name is needed. Your starting coin pays for the gear. Any step can still be changed."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._items, self._load = ChosenEntries(planner, "items"), label("", "muted")
        head = row(label("Equipment", "caption"), None, button("Suggest gear", self._suggest, "bag", "quiet"))
        foot = row(label("Coin left"), planner.bind_purse(Number("Coin", 0, MAX_COIN)), None, self._load)
        gear = column(head, (self._items, 1), foot, gap=4)
        below = row((gear, 1), (captioned("Story", story_field(planner)), 1), gap=16)
        identity = IdentityFields(planner)
        self.setLayout(column(identity, (below, 1), gap=14))
        self.setFocusProxy(identity)

    def show_plan(self, plan: CharacterPlan) -> None:
        self._items.show_plan(plan)
        sheet = self.planner.sheet
        word = "Encumbered" if sheet.encumbered else "Load"
        self._load.setText(f"{word} {sheet.load:g} of {sheet.capacity.total}")
        set_role(self._load, "problem" if sheet.encumbered else "muted")

    def _suggest(self) -> None:
        self.planner.set_plan(with_suggested_gear(self.planner.campaign, self.planner.plan))
