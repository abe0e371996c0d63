"""Controls for several numbers at once."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QSizePolicy, QWidget

from tdgs_desktop.rules.core.scaling import DEFAULT_SCALE, MAX_LEVEL
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import POOLS_OF, Pool, Structure
from tdgs_desktop.rules.model.entries import Item, Race, humanoid_slots
from tdgs_desktop.ui.library.form.chips import LONGEST_CHIP, ChipsInput
from tdgs_desktop.ui.library.form.control import Control, FieldContext
from tdgs_desktop.ui.library.form.number_box import NumberBox
from tdgs_desktop.ui.widgets.controls import Choice, each_of, label, tool
from tdgs_desktop.ui.widgets.editors import Editor, editor_for
from tdgs_desktop.ui.widgets.layouts import Flow, column, grid_of, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number


class _NumberGrid(Control):
    """Number boxes in even columns, under headings."""

    wide, captioned = True, False

    def start_grid(self, headings: Iterable[str], first: int = 0) -> None:
        self.grid, self.cells = grid_of(4, 2), dict[Any, Editor]()
        for place, heading in enumerate(headings, first):
            self.grid.addWidget(label(heading, "caption"), 0, place, Qt.AlignmentFlag.AlignCenter)
            self.grid.setColumnStretch(place, 1)
        self.widget = panel(self.grid)

    def add_cell(self, key: Any, box: Number, place: int, line: int = 1) -> None:
        box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.grid.addWidget(box, line, place)
        self.cells[key] = editor_for(box, lambda _: self.set(self.read()))

    def read(self) -> Any:
        """The field's value, from the boxes."""
        raise NotImplementedError


class ScaleInput(_NumberGrid):
    """How a skill's number grows: not at all, by the default scale, or by eight numbers of its own."""

    def build(self) -> None:
        (low, high), levels = self.limits, range(1, MAX_LEVEL + 1)
        self._custom = tuple(max(low, 1, each) for each in DEFAULT_SCALE)
        usual = [("Default: +1 at every even level", DEFAULT_SCALE)] * (low <= 0)
        mode = Choice(self.label, [("The same at every level", ()), *usual, ("Custom", self._custom)])
        self._mode = editor_for(mode, self._chosen)
        self.start_grid(f"Level {n}" if n == 1 else str(n) for n in levels)
        for level in levels:
            self.add_cell(level, NumberBox(self, f"{self.label}, level {level}", low, high), level - 1)
        self._table = self.widget
        self.widget = panel(column(row(label(self.label, "caption"), mode, None), self._table, gap=4))

    def show(self, value: tuple[int, ...]) -> None:
        self._mode.show(value if value in ((), DEFAULT_SCALE) else self._custom)
        self._table.setVisible(bool(value))
        for cell, figure in zip(self.cells.values(), value, strict=False):
            cell.show(figure)

    def read(self) -> tuple[int, ...]:
        return tuple(cell.value() for cell in self.cells.values())

    def _chosen(self, scale: tuple[int, ...]) -> None:
        # Choosing Custom again must not wipe the numbers that made it so.
        if scale != self._custom or self.value in ((), DEFAULT_SCALE):
            self.set(scale)


class StatsInput(_NumberGrid):
    def build(self) -> None:
        self.start_grid(Stat)
        for place, stat in enumerate(Stat):
            self.add_cell(stat, NumberBox(self, stat, *stat.limits), place)

    def show(self, value: dict[Stat, int]) -> None:
        for stat, cell in self.cells.items():
            cell.show(value[stat])

    def read(self) -> dict[Stat, int]:
        return {stat: cell.value() for stat, cell in self.cells.items()}


class StatRangesInput(_NumberGrid):
    captioned = True

    def build(self) -> None:
        self.start_grid(Stat, first=1)
        for end, word in enumerate(("Lowest", "Highest")):
            self.grid.addWidget(label(word, "muted"), end + 1, 0)
            for place, stat in enumerate(Stat, 1):
                self.add_cell((stat, end), NumberBox(self, f"{word} {stat}", *stat.limits), place, end + 1)

    def show(self, value: dict[Stat, tuple[int, int]]) -> None:
        for (stat, end), cell in self.cells.items():
            cell.show(value[stat][end])

    def read(self) -> dict[Stat, tuple[int, int]]:
        return {stat: (self.cells[stat, 0].value(), self.cells[stat, 1].value()) for stat in Stat}


class StatNumbersInput(ChipsInput):
    """A number for each of some stats. One that is added starts at `start`."""

    noun = "stat"

    def __init__(self, context: FieldContext, start: int = 1) -> None:
        super().__init__(context)
        self._start, self._numbers = start, dict[Any, Editor]()

    def keys(self) -> list[Any]:
        return list(Stat)

    def options(self) -> list[tuple[str, Any]]:
        return each_of(key for key in self.keys() if key not in self.value)

    def show(self, value: dict[Any, int]) -> None:
        super().show(value)
        self._numbers = {key: self._numbers[key] for key in value}
        for key, figure in value.items():
            self._numbers[key].show(figure)

    def chip(self, value: Any, name: str) -> QWidget:
        box = NumberBox(self, name, *self.limits, 2)
        self._numbers[value] = editor_for(box, lambda figure: self.set(self.value | {value: figure}))
        drop = tool("close", f"Remove {name}", lambda: self.set(self._without(value)))
        parts = row(label(name[:LONGEST_CHIP]), box, drop, gap=3)
        parts.setContentsMargins(8, 0, 0, 0)
        return panel(parts, "tag")

    def add(self, value: Any, text: str) -> None:
        if value is not None:
            self.set(self.value | {value: self._start})

    def _without(self, key: Any) -> dict[Any, int]:
        self.owner.commit()  # Or a number still being typed would bring its chip back.
        return {each: figure for each, figure in self.value.items() if each != key}


class SlotsInput(StatNumbersInput):
    """A count for each equipment slot. Any name will do for a slot."""

    def keys(self) -> list[Any]:
        owners: list[Race | Item] = [*self.campaign.entries(Race), *self.campaign.entries(Item)]
        in_use = (slot for each in owners for slot in each.slots)
        return list(dict.fromkeys([*humanoid_slots(), "Tail", "Mount", *in_use]))

    def add(self, value: Any, text: str) -> None:
        known = {key.casefold(): key for key in (*self.keys(), *self.value)}
        slot = known.get(text.casefold(), text)
        if slot and slot not in self.value:
            self.set(self.value | {slot: 1})


class CostsInput(Control):
    """Which kind of action a use costs, in each turn structure."""

    wide = True

    def build(self) -> None:
        flow, self._choices = Flow(), dict[Structure, Editor]()
        for structure, pools in POOLS_OF.items():
            options = [(f"{structure}: {pool or 'default'}", pool) for pool in (None, *pools)]
            flow.addWidget(choice := Choice(f"Cost in {structure}", options))
            self._choices[structure] = editor_for(choice, self._chosen)
        self.widget = panel(flow)

    def show(self, value: dict[Structure, Pool]) -> None:
        for structure, choice in self._choices.items():
            choice.show(value.get(structure))

    def _chosen(self, _: Pool | None) -> None:
        self.set({structure: each.value() for structure, each in self._choices.items() if each.value()})
