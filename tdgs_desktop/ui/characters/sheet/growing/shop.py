"""The library's items with their prices, and what the picked one would change."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from tdgs_desktop.rules.characters.equipment import in_the_way
from tdgs_desktop.rules.commands.equipment import AcquireItem, BuyItem, SetEquipped
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.growing.attacks import item_changes
from tdgs_desktop.rules.views.wording import icon_of, summary_of
from tdgs_desktop.rules.views.wording.explaining import explanation
from tdgs_desktop.ui.characters.parts import ListSearch
from tdgs_desktop.ui.characters.sheet import item_forms
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.growing.weapon_comparison import open_comparison
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import ElidedLines, button, tip
from tdgs_desktop.ui.widgets.layouts import card, column, panel, row
from tdgs_desktop.ui.widgets.rows import Row, RowView


class Shop(EntityView):
    acquired = Signal(str)  # The possession.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = RowView("Shop", ("Item", "Weight", "Price"))
        self._search = ListSearch("Find an item", self._list, self._describe)
        self._list.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._about = ElidedLines()  # Of one height, or the rows would move under a double click.
        self._about.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 2)
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._buy = button("Buy", lambda: self._take(BuyItem), role="primary")
        self._free = button("Add free", lambda: self._take(AcquireItem))
        self._free.setToolTip(tip("For loot and gifts: no coin is paid"))
        compare = button(
            "Compare…",
            lambda: open_comparison(session, self.entity_id, compare, self._list.key),
            role="quiet",
        )
        compare.setToolTip(tip("Compare two weapons, carried or in the shop"))
        custom = button(
            "Custom…", lambda: item_forms.ask_custom_item(self, custom, self._search.box.text()), role="quiet"
        )
        custom.setToolTip(tip("Add something that is not in the library"))
        self._search.box.returnPressed.connect(self._buy.click)
        self._list.activated.connect(self._buy.click)
        self._list.picked.connect(self._describe)
        well = panel(column(self._about, row((self._buy, 1), self._free, gap=6), margin=8, gap=6), "well")
        self.setLayout(column(card("Shop", self._search.box, (self._list, 1), well, tools=(compare, custom))))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        items = self.campaign.entries(Item)
        rows = (
            Row(
                x.id,
                (x.name, f"{x.weight:g}", f"{x.value:,}" if x.value else "–"),
                icon=icon_of(x),
                tone="muted" * (not 0 < x.value <= entity.purse),
            )
            for x in items
        )
        self._search.set_rows(rows, unlisted={x.id for x in items if not x.value})

    def _describe(self) -> None:
        item = self.campaign.entry(Item, self._list.key) if self._list.key else None
        self._free.setEnabled(item is not None)
        self._buy.setEnabled(bool(item and item.value))
        self._buy.setText(f"Buy for {item.value:,}" if item and item.value else "Not for sale")
        if item is None:
            self._about.setText("Nothing in the library has that name.")
            return
        summary = summary_of(self.campaign, item)
        changes = item_changes(self.campaign, self.entity, item)
        self._about.setText("\n".join(changes) or summary)
        self._about.setToolTip(tip(*changes, summary, *explanation(self.campaign, summary)))

    def _take(self, kind: Callable[[Id, Id], Command]) -> None:
        if self._list.key is None:
            return
        before, item = self.entity.possessions, self.campaign.entry(Item, self._list.key)
        off = [worn for _, worn in in_the_way(self.sheet, item)]
        if self.session.perform(kind(self.entity_id, item.id), self._buy):
            id = next(each.id for each in self.entity.possessions if each not in before)
            self.acquired.emit(id)
            self._search.box.selectAll()
            if off and item not in off:
                names, equip = ", ".join(each.name for each in off), SetEquipped(self.entity_id, id, True)
                offer = (f"Equip in place of {shortened(names, 30)}", self.handler(equip, self._buy))
                self.session.tell(self._buy, f"{item.name} is carried, not equipped.", offer=offer)
