"""Controls for several numbers at once."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QGridLayout, QSizePolicy, QWidget

from tdgs_desktop.rules.core.scaling import DEFAULT_SCALE, MAX_LEVEL
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import POOLS_OF, Pool, Structure
from tdgs_desktop.rules.model.entries import Item, Race, humanoid_slots
from tdgs_desktop.ui.library.form.choosing import LONGEST_CHIP, Chips
from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.library.form.simple import number
from tdgs_desktop.ui.widgets.controls import Choice, Number, each_of, label, tool
from tdgs_desktop.ui.widgets.layouts import Flow, column, grid_of, panel, row


def _headed(*titles: str, first: int = 0) -> QGridLayout:
    grid = grid_of(4, 2)
    for place, title in enumerate(titles, first):
        grid.addWidget(label(title, "caption"), 0, place, Qt.AlignmentFlag.AlignCenter)
        grid.setColumnStretch(place, 1)
    return grid


def _cell(name: str, low: int, high: int) -> Number:
    """A bare number that shares a row evenly with its fellows."""
    made = Number(name, low, high)
    made.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


class Scale(Control):
    """How a skill's figure grows: not at all, by the default scale, or by eight figures of its own."""

    wide, captioned = True, False

    def build(self) -> None:
        low, high = self.socket.limits
        self._figures: tuple[int, ...] = ()
        self._own = tuple(max(low, 1, each) for each in DEFAULT_SCALE)
        usual = [("Default: +1 at every even level", DEFAULT_SCALE)] * (low <= 0)
        self._mode = Choice(self.label, [("The same at every level", ()), *usual, ("Custom", self._own)])
        self._mode.activated.connect(self._chosen)
        grid = _headed(*(f"Level {n}" if n == 1 else str(n) for n in range(1, MAX_LEVEL + 1)))
        self._cells = [_cell(f"{self.label}, level {n}", low, high) for n in range(1, MAX_LEVEL + 1)]
        for place, cell in enumerate(self._cells):
            cell.valueChanged.connect(partial(self._changed, place))
            grid.addWidget(cell, 1, place)
        self._table = panel(grid)
        self.widget = panel(column(row(label(self.label, "caption"), self._mode, None), self._table, gap=4))

    def show(self, value: tuple[int, ...]) -> None:
        self._figures = value
        self._mode.show_value(value if value in ((), DEFAULT_SCALE) else self._own)
        self._table.setVisible(bool(value))
        for cell, figure in zip(self._cells, value, strict=False):
            cell.show_value(figure)

    def _chosen(self) -> None:
        # Choosing Custom again must not wipe the figures that made it so.
        if self._mode.value != self._own or self._figures in ((), DEFAULT_SCALE):
            self.set(self._mode.value)

    def _changed(self, place: int, figure: int) -> None:
        self.set((*self._figures[:place], figure, *self._figures[place + 1 :]))


class Stats(Control):
    wide, captioned = True, False

    def build(self) -> None:
        self._stats: dict[Stat, int] = {}
        grid = _headed(*Stat)
        self._cells = {stat: _cell(stat, *stat.limits) for stat in Stat}
        for place, (stat, cell) in enumerate(self._cells.items()):
            cell.valueChanged.connect(partial(self._changed, stat))
            grid.addWidget(cell, 1, place)
        self.widget = panel(grid)

    def show(self, value: dict[Stat, int]) -> None:
        self._stats = value
        for stat, cell in self._cells.items():
            cell.show_value(value[stat])

    def _changed(self, stat: Stat, figure: int) -> None:
        self.set(self._stats | {stat: figure})


class Ranges(Control):
    wide = True

    def build(self) -> None:
        self._ranges: dict[Stat, tuple[int, int]] = {}
        grid = _headed(*Stat, first=1)
        self._cells: dict[tuple[Stat, int], Number] = {}
        for end, word in enumerate(("Lowest", "Highest")):
            grid.addWidget(label(word, "muted"), end + 1, 0)
            for place, stat in enumerate(Stat, 1):
                cell = self._cells[stat, end] = _cell(f"{word} {stat}", *stat.limits)
                cell.valueChanged.connect(partial(self._changed, stat, end))
                grid.addWidget(cell, end + 1, place)
        self.widget = panel(grid)

    def show(self, value: dict[Stat, tuple[int, int]]) -> None:
        self._ranges = value
        for (stat, end), cell in self._cells.items():
            cell.show_value(value[stat][end])

    def _changed(self, stat: Stat, end: int, figure: int) -> None:
        low, high = self._ranges[stat]
        self.set(self._ranges | {stat: (low, figure) if end else (figure, high)})


class StatFigures(Chips):
    """A number for each of some stats."""

    def build(self) -> None:
        super().build()
        self._figures: dict[Any, int] = {}
        self._numbers: dict[Any, Number] = {}

    def keys(self) -> list[Any]:
        return list(Stat)

    def options(self) -> list[tuple[str, Any]]:
        return each_of(key for key in self.keys() if key not in self._figures)

    def show(self, value: dict[Any, int]) -> None:
        self._figures = value
        super().show(value)
        self._numbers = {key: self._numbers[key] for key in value}
        for key, figure in value.items():
            self._numbers[key].show_value(figure)

    def chip(self, value: Any, name: str) -> QWidget:
        figure = number(name, *self.socket.limits, lambda n: self.set(self._figures | {value: n}), 2)
        self._numbers[value] = figure
        drop = tool("close", f"Remove {name}", lambda: self.set(self._without(value)))
        parts = row(label(name[:LONGEST_CHIP]), figure, drop, gap=3)
        parts.setContentsMargins(8, 0, 0, 0)
        return panel(parts, "tag")

    def add(self, value: Any, text: str) -> None:
        if value is not None:
            self.set(self._figures | {value: 10 if self.socket.field.name == "minimums" else 1})

    def _without(self, key: Any) -> dict[Any, int]:
        return {each: figure for each, figure in self._figures.items() if each != key}


class Slots(StatFigures):
    """Any name will do for a slot."""

    def keys(self) -> list[Any]:
        campaign = self.bench.campaign
        owners: list[Race | Item] = [*campaign.entries(Race), *campaign.entries(Item)]
        return list(
            dict.fromkeys([*humanoid_slots(), "Tail", "Mount", *(s for x in owners for s in x.slots)])
        )

    def add(self, value: Any, text: str) -> None:
        known = {key.casefold(): key for key in (*self.keys(), *self._figures)}
        slot = known.get(text.casefold(), text)
        if slot and slot not in self._figures:
            self.set(self._figures | {slot: 1})


class Costs(Control):
    wide = True

    def build(self) -> None:
        self._choices = {
            structure: Choice(
                f"Cost in {structure}",
                [(f"{structure}: as usual", None), *((f"{structure}: {pool}", pool) for pool in pools)],
            )
            for structure, pools in POOLS_OF.items()
        }
        flow = Flow()
        for choice in self._choices.values():
            choice.activated.connect(self._chosen)
            flow.addWidget(choice)
        self.widget = panel(flow)

    def show(self, value: dict[Structure, Pool]) -> None:
        for structure, choice in self._choices.items():
            choice.show_value(value.get(structure))

    def _chosen(self) -> None:
        self.set({structure: choice.value for structure, choice in self._choices.items() if choice.value})
