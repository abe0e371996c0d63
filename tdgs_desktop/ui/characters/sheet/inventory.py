"""The list of possessions, and all that can be done with one."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.characters import possessions
from tdgs_desktop.rules.characters.equipment import in_the_way, set_equipped, swap_in, use_up
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.wording import card_of, icon_of, summary_of
from tdgs_desktop.ui.characters.parts import keep_a_row_picked, on_delete
from tdgs_desktop.ui.characters.sheet import item_forms
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.using import use
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Number, add_action, button, label, tip, tool
from tdgs_desktop.ui.widgets.elided import Elided
from tdgs_desktop.ui.widgets.layouts import column, empty_state, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu, with_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView


class Inventory(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list, self._about = RowView("Equipment", ("Item", "Where", "Quantity", "WU")), Elided("muted")
        self._empty = empty_state(
            "bag", "Nothing carried", "Add from the library, or jot anything down as free text."
        )
        self._equip, self._use = button("Equip", self._toggle), button("Use", self._consume)
        self._give = button("Give to…", lambda: item_forms.ask_gift(self, self._give, self._thing))
        self._quantity, self._more = (
            Number("Quantity", 1, possessions.MAX_QUANTITY),
            tool("more", "More for this item"),
        )
        self._quantity.setPrefix("× ")
        self._quantity.valueChanged.connect(
            lambda count: self.do(
                "Set quantity", self._quantity, possessions.set_quantity, self._thing.id, count
            )
        )
        self._list.picked.connect(self._show_tools)
        self._list.activated.connect(lambda: self._toggle() if self._equip.isVisible() else None)
        with_menu(self._more, self._fill_menu)
        with_context_menu(self._list, self._fill_menu)
        on_delete(self._list, "Drop the chosen item", self._drop)
        tools = row(self._equip, self._use, self._give, None, self._quantity, self._more, gap=6)
        self._full = panel(column(label("Possessions", "heading"), (self._list, 1), self._about, tools))
        self.setLayout(column(self._full, self._empty))

    @property
    def _thing(self) -> Possession:
        return possessions.possession_of(self.entity, self._list.key or "")

    @property
    def _item(self) -> Item | None:
        return possessions.item_of(self.campaign, self._thing)

    def pick(self, possession_id: Id) -> None:
        self._list.pick(possession_id)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        names = {each.id: (item or each).name for each, item in sheet.gear}
        worn = {each.id for each in entity.possessions if each.equipped}

        def place(pair: tuple[Possession, Item | None]) -> tuple[object, ...]:
            """Equipped things first, and each container's contents under it."""
            each = pair[0]
            outer = each.container_id if each.container_id in names else each.id
            return (
                outer not in worn,
                names[outer].casefold(),
                outer,
                outer != each.id,
                names[each.id].casefold(),
            )

        self._list.set_rows(self._row(each, item, names) for each, item in sorted(sheet.gear, key=place))
        keep_a_row_picked(self._list)
        self._full.setVisible(bool(sheet.gear))
        self._empty.setVisible(not sheet.gear)
        self._show_tools()

    def _row(self, thing: Possession, item: Item | None, names: dict[Id, str]) -> Row:
        inside = names.get(thing.container_id or "")
        where = "Equipped" if thing.equipped else f"In {shortened(inside, 16)}" if inside else "Carried"
        weight = possessions.weight_of(self.campaign, thing)
        return Row(
            thing.id,
            (names[thing.id], where, str(thing.quantity), f"{weight:g}"),
            (*(card_of(self.campaign, item).text_lines if item else (thing.name,)), thing.note),
            icon=icon_of(item) if item else "note",
            strong=thing.equipped,
        )

    def _show_tools(self) -> None:
        if self._list.key is None:
            return
        thing, item = self._thing, self._item
        swaps = in_the_way(self.sheet, item) if item and not thing.equipped else []
        self._equip.setText("Take off" if thing.equipped else "Swap in" if swaps else "Equip")
        self._equip.setAccessibleName(self._equip.text())
        self._equip.setToolTip(tip(*(f"Takes off {worn.name}" for _, worn in swaps)))
        self._equip.setVisible(
            item is None or thing.equipped or bool(item.slots or item.effects or thing.grants)
        )
        self._use.setVisible(item is None or item.consumable or not item.slots)
        self._use.setText("Use" if item and item.use and not item.use.rolled else "Use one up")
        self._use.setAccessibleName(self._use.text())
        self._quantity.show_value(thing.quantity)
        grants = (f"Grants {self.campaign.library[each.ability_id].name}." for each in thing.grants)
        self._about.setText(
            " ".join((thing.note, *grants, summary_of(self.campaign, item) if item else "")).strip()
        )
        self._about.setToolTip(tip(self._about.text()))

    def _toggle(self) -> None:
        thing = self._thing
        step = f"{self._equip.text()} {possessions.name_of(self.campaign, thing)}"
        self.do(
            step, self._equip, partial(set_equipped, equipped=False) if thing.equipped else swap_in, thing.id
        )

    def _consume(self) -> None:
        """What needs a roll to hit is only crossed off here; it is rolled under Play."""
        thing = self._thing
        action = actions_of(self.sheet).get(thing.item_id or "")
        if action and not action.use.rolled:
            use(self, self._use, action)
        else:
            self.do(f"Use up {possessions.name_of(self.campaign, thing)}", self._use, use_up, thing.id)

    def _drop(self) -> None:
        thing = self._thing
        self.do(f"Drop {possessions.name_of(self.campaign, thing)}", self._more, possessions.drop, thing.id)

    def _fill_menu(self, menu: QMenu) -> None:
        thing = self._thing
        for each in (self._equip, self._use, self._give):
            if each.isVisible():
                add_action(menu, each.text(), each.click)
        menu.addSeparator()
        pack = partial(self.do, "Pack", self._more, possessions.pack, thing.id)
        for other in () if possessions.is_container(self.campaign, thing) else self.entity.possessions:
            if possessions.is_container(self.campaign, other):
                name, inside = (
                    shortened(possessions.name_of(self.campaign, other)),
                    other.id == thing.container_id,
                )
                text = f"Take out of {name}" if inside else f"Put in {name}"
                add_action(menu, text, partial(pack, None if inside else other.id), icon_name="bag")
        add_action(
            menu, "Edit…", partial(item_forms.ask_description, self, self._more, thing), icon_name="edit"
        )
        if thing.item_id:
            show = partial(self.session.show_requested.emit, thing.item_id)
            add_action(menu, "Show in the Library", show, icon_name="library")
        add_action(menu, "Drop", self._drop, icon_name="delete")
