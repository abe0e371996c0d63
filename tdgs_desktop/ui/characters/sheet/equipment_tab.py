"""The Equipment tab: what the entity wears and carries, and the shop."""

from PySide6.QtWidgets import QSizePolicy

from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.commands.possessions import SetPurse
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.ui.characters.sheet import item_forms
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.growing.shop import Shop
from tdgs_desktop.ui.characters.sheet.inventory import Inventory
from tdgs_desktop.ui.characters.sheet.slots import Slots
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label, set_role, tip
from tdgs_desktop.ui.widgets.gauge import Gauge
from tdgs_desktop.ui.widgets.layouts import card, column, row
from tdgs_desktop.ui.widgets.number_fields import Tally


class EquipmentTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        slots, self._inventory = Slots(session), Inventory(session)
        slots.possession_picked.connect(self._inventory.pick)
        self._load, self._gauge, purse = label(), Gauge("Load"), Tally("Coin", MAX_COIN)
        self.form.bind(purse, lambda x: x.purse, lambda x, amount: SetPurse(x.id, amount))
        pay = button("Give…", lambda: item_forms.ask_give_coin(self, pay))
        pay.setAccessibleName("Give coin")
        shop = Shop(session)
        shop.acquired.connect(self._inventory.pick)
        self._load.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        foot = row((column(self._load, self._gauge, gap=2), 1), label("Coin"), purse, pay)
        middle = column((card("", self._inventory), 1), card("", foot))
        self.setLayout(row((card("Slots", slots), 24), (middle, 44), (shop, 32)))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        word = "Encumbered:" if sheet.encumbered else "Load"
        self._load.setText(f"{word} {sheet.load:g} of {sheet.capacity.total} WU")
        self._load.setToolTip(tip(str(sheet.capacity), "In weight units. Above this, you cannot Move."))
        set_role(self._load, "problem" if sheet.encumbered else "")
        self._gauge.show_share(sheet.load, sheet.capacity.total, "bad" if sheet.encumbered else "")
