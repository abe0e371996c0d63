"""Two weapons side by side, carried or in the shop, against a defence or a creature."""

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import MAX_STAT
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.action_odds import check_text
from tdgs_desktop.rules.views.growing.attacks import is_weapon, weapon_odds
from tdgs_desktop.rules.views.sheet_odds import reach_text
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import label, narrow_choice, set_role
from tdgs_desktop.ui.widgets.layouts import column, grid_of, row
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.popover import Popover

ROWS = ("Chance to hit", "Damage of a hit", "Average per attack", "Range", "Price")
AVERAGE = 2


def open_comparison(session: Session, entity_id: Id, near: QWidget, other_id: Id | None) -> None:
    view = WeaponComparison(session, other_id)
    view.entity_id = entity_id
    Popover(near, "Compare weapons", column(view))


class WeaponComparison(EntityView):
    def __init__(self, session: Session, other_id: Id | None) -> None:
        super().__init__(session)
        self._other_id = other_id
        self._weapons = narrow_choice("First weapon"), narrow_choice("Second weapon")
        self._target, self._defence = narrow_choice("Against"), Number("Their defence", 0, MAX_STAT, 10)
        self._defence.setKeyboardTracking(True)
        self._defence.valueChanged.connect(self.refresh_all)
        for each in (*self._weapons, self._target):
            each.activated.connect(self.refresh_all)
        self._cells = [[label(wrap=True) for _ in ROWS] for _ in self._weapons]
        grid = grid_of(12, 6)
        for number, name in enumerate(ROWS, 1):
            grid.addWidget(label(name, "muted"), number, 0)
        for side, cells in enumerate(self._cells, 1):
            grid.setColumnStretch(side, 1)
            for number, part in enumerate((self._weapons[side - 1], *cells)):
                grid.addWidget(part, number, side)
        against = row(label("Against"), (self._target, 1), self._defence)
        note = label("With your bonuses and their armour. Criticals are left out.", "footnote", wrap=True)
        self.setLayout(column(label("Compare weapons", "heading"), against, grid, note))
        self.setMinimumWidth(29 * self.fontMetrics().height())

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        gear = sorted(sheet.gear, key=lambda pair: not pair[0].equipped)
        carried = {item.id: item for _, item in gear if item and is_weapon(item)}
        shop = [x for x in self.campaign.entries(Item) if is_weapon(x) and x.id not in carried]
        options = [(f"{x.name} (yours)", x.id) for x in carried.values()] + [(x.name, x.id) for x in shop]
        first, second = self._weapons
        opening = not second.count()
        for each in self._weapons:
            each.offer(options)
        if opening and options:
            others = [id for _, id in options[1:]] or [first.value]
            second.show_value(self._other_id if self._other_id in others else others[0])
        creatures = ((each.name, each.id) for each in self.campaign.roster(Roster.BESTIARY))
        self._target.offer([("A defence of", None), *creatures])
        self._defence.setVisible(self._target.value is None)
        sides = [self._side(each.value, each.value in carried) for each in self._weapons]
        for cells, (texts, average) in zip(self._cells, sides, strict=True):
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
            better = average > min(each for _, each in sides)
            cells[AVERAGE].setText(texts[AVERAGE] + " (better)" * better)
            set_role(cells[AVERAGE], "strong")
            set_role(cells[AVERAGE], "good" * better, "tone")

    def _side(self, item_id: Id | None, carried: bool) -> tuple[list[str], float]:
        """One weapon's cells, and its average damage."""
        if item_id is None:
            return ["The library has no weapons.", "", "", "", ""], 0
        item = self.campaign.entry(Item, item_id)
        price = "Carried" if carried else f"{item.value:,} coin" if item.value else "Not for sale"
        facts = [reach_text(self.sheet, item.use) if item.use else "", price]
        try:
            odds = weapon_odds(self.campaign, self.entity, item, self._target.value, self._defence.value())
        except Refusal as refusal:
            return [str(refusal), "", "", *facts], 0
        if odds is None:
            return ["No roll to hit", "", "", *facts], 0
        damage = "–".join(map(str, dict.fromkeys((odds.lowest, odds.highest))))
        return [check_text(odds.check), damage, f"{odds.average:.1f}", *facts], odds.average
