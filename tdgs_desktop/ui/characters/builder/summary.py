"""The character as the plan stands, and what is still to do."""

from PySide6.QtWidgets import QGridLayout, QLabel

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.creation.plan import CharacterPlan, plan_problems
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.common.portraits import entity_picture
from tdgs_desktop.ui.widgets.controls import Elided, label, show_text
from tdgs_desktop.ui.widgets.figure import Figure
from tdgs_desktop.ui.widgets.layouts import Flow, card, clear, column, row, scrolling


class Summary(PlanView):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._face, self._name, self._title = QLabel(), Elided("heading"), Elided("muted")
        self._stats = {stat: Figure(stat, f"Planned {stat}") for stat in Stat}
        self._hp, self._defence, self._tier = Figure("HP"), Figure("Defence"), Figure("Power tier")
        grid = QGridLayout()
        grid.setSpacing(6)
        for number, tile in enumerate((*self._stats.values(), self._hp, self._defence, self._tier)):
            grid.addWidget(tile, *divmod(number, 3))
            grid.setColumnStretch(number % 3, 1)
        self._abilities, self._due = Flow(4), label("", "warning", wrap=True)
        self._names: list[str] = []
        self._advice, self._ready = label("", "muted", wrap=True), label("Ready to play.", "good")
        head = row(self._face, (column(None, self._name, self._title, None, gap=0), 1), gap=10)
        body = column(grid, self._due, self._ready, self._advice, self._abilities, None, gap=10)
        self.setLayout(column(card("", head, (scrolling(body), 1))))

    def show_plan(self, plan: CharacterPlan) -> None:
        campaign, entity = self.planner.campaign, self.planner.entity
        sheet, found = self.planner.sheet, plan_problems(campaign, plan)
        self._face.setPixmap(entity_picture(self.planner.session, entity, 56))
        self._name.setText(entity.name or "Unnamed")
        self._title.setText(sheet.title or "No race or class yet")
        for stat, tile in self._stats.items():
            tile.show_figure(stat.text(sheet.apparent(stat).total), sheet.apparent(stat))
        self._hp.show_figure(sheet.max_hp.total, sheet.max_hp, sheet.knockout)
        defence = sheet.effective(Stat.REF, BaseAction.MELEE, defending=True)
        self._defence.show_figure(defence.total, defence)
        self._tier.show_figure(sheet.base_tier.total, sheet.base_tier, sheet.apparent_tier)
        for shown, due in ((self._due, True), (self._advice, False)):
            show_text(shown, "\n".join(f"• {x.text}" for x in found if (x.blocks or x.unfinished) is due))
        self._ready.setVisible(not any(each.blocks for each in found))
        if (names := [held.ability.name for held in sheet.held.values()]) != self._names:
            self._names = names
            clear(self._abilities)
            for name in names:  # A label each, so that each explains itself.
                self._abilities.addWidget(label(name, "chip"))
