"""The table of possessions, and all that can be done with one."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.characters import possessions
from tdgs_desktop.rules.characters.charges import charges_left
from tdgs_desktop.rules.characters.equipment import in_the_way
from tdgs_desktop.rules.characters.shopping import selling_price
from tdgs_desktop.rules.commands.equipment import SellItem, SetEquipped, UseUpItem
from tdgs_desktop.rules.commands.possessions import DropItem, IdentifyItem, PackItem, SetCharges, SetQuantity
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.sheet_options import can_equip, can_use_up, containers_for
from tdgs_desktop.rules.views.wording.cards import card_of, icon_of, summary_of
from tdgs_desktop.rules.views.wording.explaining import explanation
from tdgs_desktop.ui.characters.parts import keep_a_row_picked, on_delete
from tdgs_desktop.ui.characters.sheet import item_forms
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Elided, add_action, button, label, tip, tool
from tdgs_desktop.ui.widgets.layouts import column, empty_state, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu, with_menu
from tdgs_desktop.ui.widgets.rows import Cell, Row


class Inventory(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = EditableTable(
            session, "Equipment", ("Item", "Equipped", "Quantity", "Charges", "Weight")
        )
        self._about = Elided("muted")
        self._on_top: dict[tuple[Id, Id], bool] = {}  # By entity and possession.
        self._empty = empty_state("bag", "Nothing carried", "Buy from the shop, or make a custom item.")
        self._use, self._more = button("Use", self._use_item), tool("more", "More for this item")
        self._give = button("Give to…", lambda: item_forms.ask_give_item(self, self._give, self._picked))
        self._sell = button(
            "Sell", lambda: self.session.perform(SellItem(self.entity_id, self._picked.id), self._sell)
        )
        self._sell.setToolTip(tip("Sell one, for half its price"))
        self._list.picked.connect(self._show_picked)
        self._list.activated.connect(lambda index: None if index.column() else self._toggle())
        with_menu(self._more, self._fill_menu)
        with_context_menu(self._list, self._fill_menu)
        on_delete(self._list, "Drop the chosen item", self._drop)
        tools = row(self._use, self._give, self._sell, None, self._more, gap=6)
        self._full = panel(column(label("Possessions", "heading"), (self._list, 1), self._about, tools))
        self.setLayout(column(self._full, self._empty))

    @property
    def _picked(self) -> Possession:
        return possessions.possession_of(self.entity, self._list.key or "")

    def pick(self, possession_id: Id) -> None:
        self._list.pick(possession_id)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        names = {each.id: (item or each).name for each, item in sheet.gear}
        # Equipped things are listed first, but a row does not jump from under the click that ticks it.
        equipped = {(entity.id, each.id): each.equipped for each in entity.possessions}
        if equipped.keys() != self._on_top.keys():
            self._on_top = equipped

        def sort_key(pair: tuple[Possession, Item | None]) -> tuple[object, ...]:
            """Puts each container's contents under it."""
            id, outer = pair[0].id, pair[0].container_id if pair[0].container_id in names else pair[0].id
            on_top = self._on_top[entity.id, outer]
            return not on_top, names[outer].casefold(), outer, outer != id, names[id].casefold()

        self._list.set_rows(self._row(each, item, names) for each, item in sorted(sheet.gear, key=sort_key))
        self._list.setColumnHidden(3, not any(item and item.charges for _, item in sheet.gear))
        keep_a_row_picked(self._list)
        self._full.setVisible(bool(names))
        self._empty.setVisible(not names)
        self._show_picked()

    def _row(self, thing: Possession, item: Item | None, names: dict[Id, str]) -> Row:
        inside, weight = names.get(thing.container_id or ""), possessions.weight_of(self.campaign, thing)
        ids, packed = (self.entity_id, thing.id), f"In {shortened(inside, 16)}" if inside else ""
        editable = {2: Cell(thing.quantity, partial(SetQuantity, *ids), (1, possessions.MAX_QUANTITY))}
        if can_equip(thing, item):
            editable[1] = Cell(thing.equipped, partial(SetEquipped, *ids))
        charges = ""
        if item and item.charges:
            left = charges_left(self.entity, thing, item)
            charges, editable[3] = (
                f"{left}/{item.charges}",
                Cell(left, partial(SetCharges, *ids), (0, item.charges)),
            )
        card = card_of(self.campaign, self.campaign.library[item.id]).text_lines if item else (thing.name,)
        stuck = possessions.is_stuck(self.campaign, self.entity, thing)
        return Row(
            thing.id,
            (names[thing.id], packed, str(thing.quantity), charges, f"{weight:g}"),
            (*card, thing.note, *explanation(self.campaign, " ".join(card[1:]), self.sheet)),
            icon="lock" if stuck else icon_of(item) if item else "note",
            strong=thing.equipped,
            editable=editable,
        )

    def _show_picked(self) -> None:
        if self._list.key is None:
            return
        thing, item = self._picked, possessions.item_of(self.campaign, self._picked)
        self._use.setVisible(can_use_up(item))
        self._use.setText("Use" if item and item.use and not item.use.rolled else "Use up one")
        self._use.setAccessibleName(self._use.text())
        price = selling_price(self.campaign, thing)
        self._sell.setVisible(price > 0)
        self._sell.setText(f"Sell for {price:,}")
        replaced = in_the_way(self.sheet, item) if item and not thing.equipped else []
        true_name = possessions.true_name(self.campaign, thing)
        notes = [
            true_name and f"Unidentified: {true_name}.",
            thing.note,
            *(f"Equipping it takes off {worn.name}." for _, worn in replaced),
        ]
        notes += (f"Grants {self.campaign.library[each.ability_id].name}." for each in thing.grants)
        self._about.setText(" ".join(filter(None, (*notes, summary_of(self.campaign, item) if item else ""))))
        self._about.setToolTip(tip(self._about.text(), *explanation(self.campaign, self._about.text())))

    def _use_item(self) -> None:
        """Uses the picked item. One that needs a roll to hit is only used up; the Play tab rolls it."""
        action = actions_of(self.sheet).get(self._picked.item_id or "")
        if action and not action.use.rolled:
            self.use(action, self._use)
        else:
            self.session.perform(UseUpItem(self.entity_id, self._picked.id), self._use)

    def _toggle(self) -> None:
        if self._list.current and (tick := self._list.current.editable.get(1)):
            self.session.perform(tick.command(not tick.value), self._list)

    def _drop(self) -> None:
        self.session.perform(DropItem(self.entity_id, self._picked.id), self._more)

    def _fill_menu(self, menu: QMenu) -> None:
        id, thing = self.entity_id, self._picked
        if can_equip(thing, possessions.item_of(self.campaign, thing)):
            equip = self.handler(SetEquipped(id, thing.id, not thing.equipped), self._more)
            add_action(menu, "Take off" if thing.equipped else "Equip", equip)
        for each in (self._use, self._give, self._sell):
            if each.isVisible():
                add_action(menu, each.text(), each.click)
        menu.addSeparator()
        for bag in containers_for(self.campaign, self.entity, thing):
            name, inside = (
                shortened(possessions.possession_name(self.campaign, bag)),
                bag.id == thing.container_id,
            )
            pack = self.handler(PackItem(id, thing.id, None if inside else bag.id), self._more)
            add_action(menu, f"Take out of {name}" if inside else f"Put in {name}", pack, icon_name="bag")
        if possessions.true_name(self.campaign, thing):
            identify = partial(self.report, IdentifyItem(id, thing.id), self._more)
            add_action(menu, "Identify", identify, icon_name="search")
        edit = partial(item_forms.ask_description, self, self._more, thing)
        add_action(menu, "Edit…", edit, icon_name="edit")
        if thing.item_id:
            self.add_library_link(menu, thing.item_id)
        add_action(menu, "Drop", self.handler(DropItem(id, thing.id), self._more), icon_name="delete")
