"""What the party owns in common, beside what one member carries, to pass things between them."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from tdgs_desktop.rules.characters import possessions
from tdgs_desktop.rules.characters.possessions import MAX_COIN, MAX_QUANTITY
from tdgs_desktop.rules.engine.draft import Closure
from tdgs_desktop.rules.model.campaign import STASH_ID, Campaign, named
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.party.activities import share_coin
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.views.wording import icon_of
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import Choice, Number, add_action, button, label, tool
from tdgs_desktop.ui.widgets.layouts import card, column, panel, row
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.notice import ChangeNotice

_HEADERS = ("Item", "Count", "Weight")


class StashTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        parts = (self._make_stash(), self._make_hatch(), self._make_member())
        self.setLayout(row((parts[0], 1), parts[1], (parts[2], 1), gap=12))
        for view, activate in ((self._stash, self._give), (self._carried, self._take)):
            view.picked.connect(self._enable)
            view.activated.connect(activate)
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._stash.customContextMenuRequested.connect(self._stash_menu)
        self._carried.customContextMenuRequested.connect(self._carried_menu)

    def refresh(self, notice: ChangeNotice) -> None:
        campaign, stash = self.campaign, self.campaign.stash
        if notice.touches(Item):
            typed = self._item.currentText()
            self._item.clear()
            self._item.addItems([each.name for each in campaign.entries(Item)])
            self._item.setCurrentIndex(-1)
            self._item.setEditText(typed)
        self._stash.set_rows(_row(campaign, each) for each in stash.possessions)
        self._empty.setVisible(not stash.possessions)
        self._purse.show_value(stash.purse)
        weight = sum(possessions.weight_of(campaign, each) for each in stash.possessions)
        self._weight.setText(f"Weighs {weight:,g}")
        self._who.offer((each.name, each.id) for each in campaign.party)
        self._carried.set_rows(
            _row(campaign, each) for each in (self._member.possessions if self._member else ())
        )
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

    def _make_stash(self) -> QWidget:
        self._item = QComboBox(
            editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert, maxVisibleItems=18
        )
        self._item.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._item.setAccessibleName("Item to add")
        field, completer = self._item.lineEdit(), self._item.completer()
        assert field is not None and completer is not None
        field.setPlaceholderText("A library item, or anything else")
        # Queued, or the list of suggestions would fill the field again after it was cleared.
        field.returnPressed.connect(self._add, Qt.ConnectionType.QueuedConnection)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
        if popup := completer.popup():
            popup.setObjectName("completions")
        self._count = Number("How many to add", 1, MAX_QUANTITY, 1)
        self._stash, self._weight = RowView("Stash", _HEADERS), label("", "muted")
        self._empty = label("Empty. Add tonight’s loot above, and share it out later.", "muted", wrap=True)
        self._purse = Number("Coin in the stash", 0, MAX_COIN)
        self._purse.valueChanged.connect(self._set_purse)
        self._share = button("Share out", lambda: self._do("Share out coin", share_coin, self._share))
        self._remove = tool("delete", "Remove from the stash", lambda: self._drop(None))
        return card(
            "The party’s stash",
            row((self._item, 1), self._count, button("Add", self._add, "add", "primary")),
            self._empty,
            (self._stash, 1),
            row(label("Coin", "strong"), self._purse, self._share, None, self._weight),
            tools=(self._remove,),
        )

    def _make_hatch(self) -> QWidget:
        self._how_many = Number("How many to pass", 0, MAX_QUANTITY)
        self._how_many.setSpecialValueText("All")
        self._giving, self._taking = button("Give", self._give, "next"), button("Stow", self._take, "back")
        self._amount = Number("Coin to pass", 1, MAX_COIN, 10)
        self._paying = button("Pay out", lambda: self._pass_coin(out=True), "next")
        self._pooling = button("Pay in", lambda: self._pass_coin(out=False), "back")
        things = column(label("ITEMS", "caption"), self._how_many, self._giving, self._taking, gap=6)
        coin = column(label("COIN", "caption"), self._amount, self._paying, self._pooling, gap=6)
        return panel(column(None, things, coin, None, gap=28))

    def _make_member(self) -> QWidget:
        self._who = Choice("Member of the party")
        self._who.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._who.activated.connect(self.refresh_all)
        self._carried, self._load = RowView("Carried", _HEADERS), label("", "muted", wrap=True)
        return card("Carried by", self._who, (self._carried, 1), self._load)

    def _enable(self) -> None:
        self._giving.setEnabled(bool(self._member and self._stash.key))
        self._taking.setEnabled(bool(self._carried.key))
        self._remove.setEnabled(bool(self._stash.key))
        for each in (self._paying, self._pooling, self._share):
            each.setEnabled(bool(self._member))

    def _do(self, step: str, action: Closure, near: QWidget) -> bool:
        return self.session.perform_closure(step, action, near)

    def _add(self) -> None:
        name, count = self._item.currentText(), self._count.value()
        item = named(self.campaign.entries(Item), name)
        if self._do(
            f"Add {name} to the stash",
            lambda draft: (
                possessions.add_item(draft, STASH_ID, item.id, count)
                if item
                else possessions.add_free_text(draft, STASH_ID, name, quantity=count)
            ),
            self._item,
        ):
            self._item.setCurrentIndex(-1)
            self._item.clearEditText()
            self._count.setValue(1)

    def _drop(self, count: int | None) -> None:
        if thing := self._stash.current:
            step = f"Remove {thing.value} from the stash"
            self._do(step, lambda draft: possessions.drop(draft, STASH_ID, thing.key, count), self._remove)

    def _give(self) -> None:
        if self._member:
            self._pass(self._stash, STASH_ID, self._member.id, self._giving)

    def _take(self) -> None:
        if self._member:
            self._pass(self._carried, self._member.id, STASH_ID, self._taking)

    def _pass(self, view: RowView, giver: str, taker: str, near: QWidget) -> None:
        if thing := view.current:
            count = self._how_many.value() or None
            self._do(
                f"Pass {thing.value}",
                lambda draft: possessions.give(draft, giver, taker, thing.key, count),
                near,
            )

    def _pass_coin(self, *, out: bool) -> None:
        giver, taker = (STASH_ID, self._who.value) if out else (self._who.value, STASH_ID)
        amount, near = self._amount.value(), self._paying if out else self._pooling
        self._do("Pass coin", lambda draft: possessions.give_coin(draft, giver, taker, amount), near)

    def _set_purse(self, amount: int) -> None:
        self._do(
            "Set the stash’s coin", lambda draft: possessions.set_purse(draft, STASH_ID, amount), self._purse
        )

    def _stash_menu(self, point: QPoint) -> None:
        if self._stash.current:
            menu = QMenu(self)
            if self._member:
                add_action(menu, f"Give to {self._member.name}", self._give, icon_name="next")
            add_action(menu, "Remove one", lambda: self._drop(1), icon_name="minus")
            add_action(menu, "Remove all", lambda: self._drop(None), icon_name="delete")
            _pop_up(menu, self._stash, point)

    def _carried_menu(self, point: QPoint) -> None:
        if self._carried.current:
            menu = QMenu(self)
            add_action(menu, "Stow in the stash", self._take, icon_name="back")
            _pop_up(menu, self._carried, point)


def _pop_up(menu: QMenu, view: RowView, point: QPoint) -> None:
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(view.viewport().mapToGlobal(point))


def _row(campaign: Campaign, thing: Possession) -> Row:
    name, item = possessions.name_of(campaign, thing), possessions.item_of(campaign, thing)
    state = " (equipped)" if thing.equipped else " (packed)" if thing.container_id else ""
    cells = (name + state, f"{thing.quantity:,}", f"{possessions.weight_of(campaign, thing):,g}")
    return Row(
        thing.id,
        cells,
        (name, item.description if item else "", thing.note),
        icon_of(item) if item else "note",
        value=name,
    )
