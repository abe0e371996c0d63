"""The nine stats. Each opens its sum, with the base figure to correct and a check to roll."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout
from shiboken6 import isValid

from tdgs_desktop.rules.characters.editing import set_stat
from tdgs_desktop.rules.core.resolution import percent, success_chance
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Number, button, label
from tdgs_desktop.ui.widgets.figure import Figure
from tdgs_desktop.ui.widgets.layouts import row

GOVERNS = {
    Stat.STR: "Melee hits and damage; carrying",
    Stat.DEX: "Ranged hits and damage; stealth",
    Stat.CON: "Five HP a point; endurance",
    Stat.INT: "Arcane magic; knowledge",
    Stat.WIS: "Divine magic; noticing; will",
    Stat.CHA: "Persuading, deceiving, cowing",
    Stat.REF: "Not being hit; going first",
    Stat.MOV: "Squares in one Move",
}
OVERWHELMING = 100  # An advantage so great that only Luck's limit shows.


def stat_text(stat: Stat, value: int) -> str:
    return signed(value) if stat is Stat.LUK and value else str(value)


def luck_text(luck: int) -> str:
    if luck > 0:
        return f"No roll has a chance worse than {percent(success_chance(-OVERWHELMING, luck))}."
    if luck < 0:
        return f"No roll has a chance better than {percent(success_chance(OVERWHELMING, luck))}."
    return "The dice fall as they fall."


class StatStrip(EntityView):
    check_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._editing: tuple[Stat, Number] | None = None
        self._tiles = {stat: Figure(stat, stat.full_name, partial(self._tools, stat)) for stat in Stat}
        self.setLayout(row(*((tile, 1) for tile in self._tiles.values()), gap=6))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        if self._editing and isValid(self._editing[1]):
            self._editing[1].show_value(entity.stats[self._editing[0]])
        for stat, tile in self._tiles.items():
            base, apparent = sheet.base(stat).total, sheet.apparent(stat)
            change = apparent.total - base
            tone = "raised" if change > 0 else "lowered" if change < 0 else "footnote"
            tile.show_figure(
                stat_text(stat, apparent.total),
                apparent,
                foot=f"base {stat_text(stat, base)}" + f" {signed(change)}" * bool(change),
                tone=tone,
                notes=[GOVERNS.get(stat) or luck_text(apparent.total)],
            )

    def _tools(self, stat: Stat) -> QLayout:
        base = Number(f"Base {stat}", *stat.limits, self.entity.stats[stat])
        base.valueChanged.connect(partial(self.do, f"Set {stat}", base, set_stat, stat))
        self._editing = (stat, base)
        tools = row(label("Base"), base, None)
        if stat is not Stat.LUK:
            tools.addWidget(button("Make a check", partial(self._check, stat), "dice"))
        return tools

    def _check(self, stat: Stat) -> None:
        self._tiles[stat].close_sum()
        self.check_wanted.emit(stat)
