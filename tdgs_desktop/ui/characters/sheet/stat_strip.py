"""The nine stats. Each opens its sum, with the base value to correct and a check to roll."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout

from tdgs_desktop.rules.commands.characters import SetBaseStat
from tdgs_desktop.rules.core.resolution import percent, success_chance
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.figure import Figure
from tdgs_desktop.ui.widgets.layouts import row
from tdgs_desktop.ui.widgets.number_fields import Number

STAT_USES = {
    Stat.STR: "Melee hits and damage; carrying",
    Stat.DEX: "Ranged hits and damage; stealth",
    Stat.CON: "Five HP a point; endurance",
    Stat.INT: "Arcane magic; knowledge",
    Stat.WIS: "Divine magic; noticing; will",
    Stat.CHA: "Persuading, deceiving, intimidating",
    Stat.REF: "Not being hit; going first",
    Stat.MOV: "Squares in one Move",
}
OVERWHELMING = 100  # An advantage so great that only Luck's limit shows.


def luck_text(luck: int) -> str:
    if luck > 0:
        return f"No roll has a chance worse than {percent(success_chance(-OVERWHELMING, luck))}."
    if luck < 0:
        return f"No roll has a chance better than {percent(success_chance(OVERWHELMING, luck))}."
    return "It changes no roll."


class StatStrip(EntityView):
    check_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tiles = {
            stat: Figure(stat, stat.full_name, partial(self._popover_controls, stat)) for stat in Stat
        }
        self.setLayout(row(*((tile, 1) for tile in self._tiles.values()), gap=6))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        for stat, tile in self._tiles.items():
            base, apparent = sheet.base(stat).total, sheet.apparent(stat)
            change = apparent.total - base
            tone = "raised" if change > 0 else "lowered" if change < 0 else "footnote"
            from_classes = [
                f"The base includes {signed(x.value)} from {x.source}." for x in sheet.class_bonuses(stat)
            ]
            tile.show_figure(
                stat.text(apparent.total),
                apparent,
                foot=f"base {stat.text(base)} {signed(change)}" if change else stat.full_name,
                tone=tone,
                notes=[STAT_USES.get(stat) or luck_text(apparent.total), *from_classes],
            )

    def _popover_controls(self, stat: Stat) -> QLayout:
        from_classes = sum(line.value for line in self.sheet.class_bonuses(stat))
        base = Number(f"Base {stat}", stat.limits[0] + from_classes, stat.limits[1] + from_classes)
        self.bind_in_popover(
            base, lambda _: self.sheet.base(stat).total, lambda x, value: SetBaseStat(x.id, stat, value)
        )
        tools = row(label("Base"), base, None)
        if stat is not Stat.LUK:
            tools.addWidget(button("Make a check", partial(self._check, stat), "dice"))
        return tools

    def _check(self, stat: Stat) -> None:
        self._tiles[stat].close_sum()
        self.check_wanted.emit(stat)
