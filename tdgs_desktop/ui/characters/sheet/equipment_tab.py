"""What the entity wears and carries, and the library to add from."""

from PySide6.QtWidgets import QSizePolicy

from tdgs_desktop.rules.characters.equipment import acquire
from tdgs_desktop.rules.characters.possessions import MAX_COIN, set_purse
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.ui.characters.picker import EntryPicker
from tdgs_desktop.ui.characters.sheet import item_forms
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.inventory import Inventory
from tdgs_desktop.ui.characters.sheet.slots import Slots
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Number, button, label, set_role, tip
from tdgs_desktop.ui.widgets.gauge import Gauge
from tdgs_desktop.ui.widgets.layouts import card, column, row


class EquipmentTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._slots, self._inventory = Slots(session), Inventory(session)
        self._slots.possession_picked.connect(self._inventory.pick)
        self._load, self._gauge, self._purse = label(), Gauge("Load"), Number("Coin", 0, MAX_COIN)
        self._purse.setGroupSeparatorShown(True)
        self._purse.valueChanged.connect(lambda amount: self.do("Set purse", self._purse, set_purse, amount))
        pay = button("Give…", lambda: item_forms.ask_coin(self, pay))
        pay.setAccessibleName("Give coin")
        jot = button(
            "Free text…", lambda: item_forms.ask_free_text(self, jot, self._picker.search.text()), "note"
        )
        self._picker = EntryPicker(Item, self._acquire, jot)
        self._load.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        foot = row((column(self._load, self._gauge, gap=2), 1), label("Coin"), self._purse, pay)
        middle = column((card("", self._inventory), 1), card("", foot))
        self.setLayout(row((card("Slots", self._slots), 24), (middle, 50), (card("Add", self._picker), 26)))

    def show_entity(self, id: str | None) -> None:
        for view in (self._slots, self._inventory):
            view.show_entity(id)
        super().show_entity(id)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        self._picker.show_entries(self.campaign)
        self._purse.show_value(entity.purse)
        word = "Encumbered:" if sheet.encumbered else "Load"
        self._load.setText(f"{word} {sheet.load:g} of {sheet.capacity.total} WU")
        self._load.setToolTip(tip(str(sheet.capacity), "Carrying more than this rules out the Move action."))
        set_role(self._load, "problem" if sheet.encumbered else "")
        self._gauge.show_share(sheet.load, sheet.capacity.total, "bad" if sheet.encumbered else "")

    def _acquire(self, item_id: Id) -> None:
        added: list[Id] = []

        def add(draft: Draft, id: Id) -> None:
            added.append(acquire(draft, id, item_id))

        step = f"Add {self.campaign.library[item_id].name}"
        self.do(step, self._picker.add, add, then=lambda: self._inventory.pick(added[-1]))
