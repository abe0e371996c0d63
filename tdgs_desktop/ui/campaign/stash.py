"""The Stash tab: what the party owns in common, beside what one member carries."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from tdgs_desktop.rules.characters import possessions
from tdgs_desktop.rules.characters.charges import charges_left
from tdgs_desktop.rules.characters.possessions import MAX_COIN, MAX_QUANTITY
from tdgs_desktop.rules.commands.party import ShareCoin
from tdgs_desktop.rules.commands.possessions import (
    AddFreeTextItem,
    AddItem,
    DropItem,
    GiveCoin,
    GiveItem,
    IdentifyItem,
    SetPurse,
    SetQuantity,
)
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import STASH_ID, Campaign, Stash, named
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.views.wording import icon_of
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import add_action, button, label, narrow_choice, tool
from tdgs_desktop.ui.widgets.layouts import card, column, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.number_fields import Number, Tally
from tdgs_desktop.ui.widgets.picker import Picker
from tdgs_desktop.ui.widgets.rows import Cell, Row
from tdgs_desktop.workspace.notice import ChangeNotice

_HEADERS = ("Item", "Count", "Weight")


class StashTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        parts = (self._make_stash(), self._make_transfer_buttons(), self._make_member())
        self.setLayout(row((parts[0], 1), parts[1], (parts[2], 1), gap=12))
        for view, activate in ((self._stash, self._give), (self._carried, self._stow)):
            view.picked.connect(self._enable)
            view.activated.connect(activate)
        with_context_menu(self._stash, self._fill_stash_menu)
        with_context_menu(self._carried, self._fill_carried_menu)

    def refresh(self, notice: ChangeNotice) -> None:
        campaign, stash = self.campaign, self.campaign.stash
        self._stash.set_rows(_rows(campaign, stash))
        self._empty.setVisible(not stash.possessions)
        self._form.show(STASH_ID)
        weight = sum(possessions.weight_of(campaign, each) for each in stash.possessions)
        self._weight.setText(f"Weighs {weight:,g}")
        self._who.offer((each.name, each.id) for each in campaign.party)
        self._carried.set_rows(_rows(campaign, self._member) if self._member else ())
        if member := self._member:
            sheet = sheet_of(campaign, member)
            load = f"carries {sheet.load:,g} of {sheet.capacity.total:,}"
            load += ", and so is encumbered" if sheet.encumbered else ""
            self._load.setText(f"Has {member.purse:,} coin and {load}")
        else:
            self._load.setText("Make a player character, to have someone to give things to.")
        self._enable()

    @property
    def _member(self) -> Entity | None:
        return self.campaign.entities.get(self._who.value or "")

    def _items(self) -> list[tuple[str, Id]]:
        return [(each.name, each.id) for each in self.campaign.entries(Item)]

    def _make_stash(self) -> QWidget:
        self._item = Picker("Item to add", self._items, "A library item, or anything else", letters=0)
        # Queued, or the list of suggestions would fill the field again after it was cleared.
        self._item.line.returnPressed.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self._count = Number("How many to add", 1, MAX_QUANTITY, 1)
        self._stash, self._weight = EditableTable(self.session, "Stash", _HEADERS), label("", "muted")
        self._empty = label("Empty. Add tonight’s loot above, and share it out later.", "muted", wrap=True)
        self._form, purse = Binding(self.session, self, Stash), Tally("Coin in the stash", MAX_COIN)
        self._form.bind(purse, lambda stash: stash.purse, lambda stash, amount: SetPurse(stash.id, amount))
        self._share = button("Share out", lambda: self._perform(ShareCoin(), self._share))
        self._remove = tool("delete", "Remove from the stash", self._drop)
        return card(
            "The party’s stash",
            row((self._item, 1), self._count, button("Add", self._add, "add", "primary")),
            self._empty,
            (self._stash, 1),
            row(label("Coin", "strong"), purse, self._share, None, self._weight),
            tools=(self._remove,),
        )

    def _make_transfer_buttons(self) -> QWidget:
        self._how_many = Number("How many to pass", 0, MAX_QUANTITY)
        self._how_many.setSpecialValueText("All")
        self._give_button = button("Give", self._give, "next")
        self._stow_button = button("Stow", self._stow, "back")
        self._amount = Number("Coin to pass", 1, MAX_COIN, 10)
        self._pay_out = button("Pay out", lambda: self._pass_coin(out=True), "next")
        self._pay_in = button("Pay in", lambda: self._pass_coin(out=False), "back")
        things = column(
            label("ITEMS", "caption"), self._how_many, self._give_button, self._stow_button, gap=6
        )
        coin = column(label("COIN", "caption"), self._amount, self._pay_out, self._pay_in, gap=6)
        return panel(column(None, things, coin, None, gap=28))

    def _make_member(self) -> QWidget:
        self._who = narrow_choice("Member of the party")
        self._who.activated.connect(self.refresh_all)
        self._carried = EditableTable(self.session, "Carried", _HEADERS)
        self._load = label("", "muted", wrap=True)
        return card("Carried by", self._who, (self._carried, 1), self._load)

    def _enable(self) -> None:
        self._give_button.setEnabled(bool(self._member and self._stash.key))
        self._stow_button.setEnabled(bool(self._carried.key))
        self._remove.setEnabled(bool(self._stash.key))
        for each in (self._pay_out, self._pay_in, self._share):
            each.setEnabled(bool(self._member))

    def _perform(self, command: Command, near: QWidget) -> bool:
        self.session.saving.emit()  # A count or an amount that is still being typed comes first.
        return self.session.perform(command, near)

    def _add(self) -> None:
        name, count = self._item.currentText(), self._count.value()
        item = named(self.campaign.entries(Item), name)
        command = (
            AddItem(STASH_ID, item.id, count) if item else AddFreeTextItem(STASH_ID, name, quantity=count)
        )
        if self._perform(command, self._item):
            self._item.setCurrentIndex(-1)
            self._item.clearEditText()
            self._count.setValue(1)

    def _drop(self) -> None:
        if key := self._stash.key:
            self._perform(DropItem(STASH_ID, key), self._remove)

    def _give(self) -> None:
        if self._member and (key := self._stash.key):
            self._perform(self._gift(STASH_ID, key, self._member.id), self._give_button)

    def _stow(self) -> None:
        if self._member and (key := self._carried.key):
            self._perform(self._gift(self._member.id, key, STASH_ID), self._stow_button)

    def _gift(self, giver_id: Id, possession_id: Id, taker_id: Id) -> GiveItem:
        return GiveItem(giver_id, possession_id, taker_id, self._how_many.value() or None)

    def _pass_coin(self, *, out: bool) -> None:
        giver, taker = (STASH_ID, self._who.value) if out else (self._who.value, STASH_ID)
        self._perform(GiveCoin(giver, taker, self._amount.value()), self._pay_out if out else self._pay_in)

    def _fill_stash_menu(self, menu: QMenu) -> None:
        key = self._stash.key or ""
        if member := self._member:
            self._offer(menu, f"Give to {member.name}", self._gift(STASH_ID, key, member.id), "next")
        if any(
            x.id == key and possessions.true_name(self.campaign, x) for x in self.campaign.stash.possessions
        ):
            self._offer(menu, "Identify", IdentifyItem(STASH_ID, key), "search")
        self._offer(menu, "Remove one", DropItem(STASH_ID, key, 1), "minus")
        self._offer(menu, "Remove all", DropItem(STASH_ID, key), "delete")

    def _fill_carried_menu(self, menu: QMenu) -> None:
        stow = self._gift(self._who.value, self._carried.key or "", STASH_ID)
        self._offer(menu, "Stow in the stash", stow, "back")

    def _offer(self, menu: QMenu, text: str, command: Command, icon_name: str) -> None:
        add_action(menu, text, partial(self._perform, command, self._give_button), icon_name=icon_name)


def _rows(campaign: Campaign, holder: Entity | Stash) -> Iterator[Row]:
    for thing in holder.possessions:
        name, item = possessions.possession_name(campaign, thing), possessions.item_of(campaign, thing)
        state = " (equipped)" if thing.equipped else " (packed)" if thing.container_id else ""
        if item and item.charges:
            state += f" · {charges_left(holder, thing, item)}/{item.charges} charges"
        true_name = possessions.true_name(campaign, thing)
        count = Cell(thing.quantity, partial(SetQuantity, holder.id, thing.id), limits=(1, MAX_QUANTITY))
        yield Row(
            thing.id,
            (name + state, f"{thing.quantity:,}", f"{possessions.weight_of(campaign, thing):,g}"),
            (name, true_name and f"Unidentified: {true_name}", item.description if item else "", thing.note),
            icon_of(item) if item else "note",
            editable={1: count},
        )
