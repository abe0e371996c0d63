"""The Equipment tab: what the entity wears and carries, and the library to add from."""

from PySide6.QtWidgets import QSizePolicy

from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.commands.equipment import AcquireItem
from tdgs_desktop.rules.commands.possessions import SetPurse
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.ui.characters.picker import EntryPicker
from tdgs_desktop.ui.characters.sheet import item_forms
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.inventory import Inventory
from tdgs_desktop.ui.characters.sheet.slots import Slots
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Tally, button, label, set_role, tip
from tdgs_desktop.ui.widgets.gauge import Gauge
from tdgs_desktop.ui.widgets.layouts import card, column, row


class EquipmentTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        slots, self._inventory = Slots(session), Inventory(session)
        slots.possession_picked.connect(self._inventory.pick)
        self._load, self._gauge, purse = label(), Gauge("Load"), Tally("Coin", MAX_COIN)
        self.form.bind(purse, lambda x: x.purse, lambda x, amount: SetPurse(x.id, amount))
        pay = button("Give…", lambda: item_forms.ask_give_coin(self, pay))
        pay.setAccessibleName("Give coin")
        custom = button(
            "Custom…", lambda: item_forms.ask_custom_item(self, custom, self._picker.search.text()), "note"
        )
        custom.setToolTip(tip("Add something that is not in the library"))
        self._picker = EntryPicker(Item, self._acquire, custom)
        self._load.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        foot = row((column(self._load, self._gauge, gap=2), 1), label("Coin"), purse, pay)
        middle = column((card("", self._inventory), 1), card("", foot))
        self.setLayout(row((card("Slots", slots), 24), (middle, 50), (card("Add", self._picker), 26)))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        self._picker.show_entries(self.campaign)
        word = "Encumbered:" if sheet.encumbered else "Load"
        self._load.setText(f"{word} {sheet.load:g} of {sheet.capacity.total} WU")
        self._load.setToolTip(tip(str(sheet.capacity), "In weight units. Above this, you cannot Move."))
        set_role(self._load, "problem" if sheet.encumbered else "")
        self._gauge.show_share(sheet.load, sheet.capacity.total, "bad" if sheet.encumbered else "")

    def _acquire(self, item_id: Id) -> None:
        command, before = AcquireItem(self.entity_id, item_id), self.entity.possessions
        if self.session.perform(command, self._picker.add):
            self._inventory.pick(next(each.id for each in self.entity.possessions if each not in before))
