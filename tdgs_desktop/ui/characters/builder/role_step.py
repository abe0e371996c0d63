"""The quick start: a tile for each class, which fills in the whole plan."""

from functools import partial

from PySide6.QtWidgets import QLabel

from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.roles import Role, role_of
from tdgs_desktop.rules.creation.starting_rules import allowed
from tdgs_desktop.rules.creation.suggesting import suggested_plan
from tdgs_desktop.rules.model.entries import CharacterClass
from tdgs_desktop.rules.sheet.looks import Look
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.widgets.controls import centred, label
from tdgs_desktop.ui.widgets.emblem import emblem_picture
from tdgs_desktop.ui.widgets.figure import Tile
from tdgs_desktop.ui.widgets.layouts import clear, column, grid_of

ACROSS = 3


class RoleStep(PlanView):
    advice = "Pick one for a finished character that you can adjust. Or press Next to build step by step."

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._grid = grid_of(10, 10)
        self._shown: list[tuple[Role, CharacterClass]] = []
        for number in range(ACROSS):
            self._grid.setColumnStretch(number, 1)
        self.setLayout(column(self._grid, None))

    def show_plan(self, plan: CharacterPlan) -> None:
        campaign = self.planner.campaign
        offered = [(role_of(campaign, each), each) for each in allowed(campaign, CharacterClass)]
        offered.sort(key=lambda pair: list(Role).index(pair[0]))
        if offered != self._shown:
            self._shown = offered
            clear(self._grid)
            for number, pair in enumerate(offered):
                self._grid.addWidget(self._tile(*pair), *divmod(number, ACROSS))

    def _tile(self, role: Role, character_class: CharacterClass) -> Tile:
        name = character_class.name
        parts = centred(
            QLabel(pixmap=emblem_picture(Look(name, character_class.emblem), 80)),
            label(role, "heading"),
            label(f"{name} class", "caption", wrap=True),
            label(character_class.description, "muted", wrap=True),
        )
        tile = Tile(f"{role}: {name}", "way", column(*parts, None, gap=6, margin=18))
        tile.clicked.connect(partial(self._choose, tile, character_class))
        return tile

    def _choose(self, tile: Tile, character_class: CharacterClass, *_: object) -> None:
        planner = self.planner
        with planner.session.showing_refusal(tile):
            planner.randomise(
                lambda plan, dice: suggested_plan(planner.campaign, plan, character_class, dice)
            )
            planner.suggested.emit()
