"""The race's slots, and what is in each."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.characters.equipment import slots_taken
from tdgs_desktop.rules.commands.equipment import ChangeSlots, SetEquipped
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action
from tdgs_desktop.ui.widgets.layouts import column
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView

_ADVICE = "Right-click to equip something here, or to lose or restore the slot."


class Slots(EntityView):
    possession_picked = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = RowView("Slots", ("", "", ""), stretch=1)
        self._list.clicked.connect(self._show_worn)
        with_context_menu(self._list, self._fill_menu)
        self.setLayout(column(self._list))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        taken, rows = slots_taken(sheet), []
        for slot in dict.fromkeys((*sheet.slots, *taken)):
            worn = [(each.id, item.name) for each, item in self._fitting(slot) if each.equipped]
            room, lost = sheet.slots.get(slot, 0), entity.lost_slots.get(slot, 0)
            tone = "bad" if taken[slot] > room else "" if worn else "muted"
            lines = worn + [("", f"{lost} lost")] * bool(lost) or [("", "")]
            for number, (id, text) in enumerate(lines):
                name, count = ("", "") if number else (shortened(slot, 12), f"{taken[slot]}/{room}")
                cells = (name, text, count)
                rows.append(Row(f"{slot}/{number}", cells, (text, _ADVICE), tone=tone, value=(slot, id)))
        self._list.set_rows(rows)

    def _fitting(self, slot: str) -> list[tuple[Possession, Item]]:
        return [(each, item) for each, item in self.sheet.gear if item and slot in item.slots]

    def _show_worn(self) -> None:
        if self._list.current and (id := self._list.current.value[1]):
            self.possession_picked.emit(id)

    def _fill_menu(self, menu: QMenu) -> None:
        entity, slot = self.entity, self._list.current.value[0] if self._list.current else ""
        for each, item in self._fitting(slot):
            equip = self.handler(SetEquipped(entity.id, each.id, not each.equipped), self)
            add_action(menu, f"{'Take off' if each.equipped else 'Equip'} {shortened(item.name)}", equip)
        menu.addSeparator()
        for verb, lose, counts in (("Lose", True, self.sheet.slots), ("Restore", False, entity.lost_slots)):
            change = self.handler(ChangeSlots(entity.id, slot, lose), self)
            add_action(menu, f"{verb} one {slot} slot", change).setEnabled(bool(counts.get(slot)))
