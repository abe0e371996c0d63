"""The small forms for giving things away and for items that are not in the library."""

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.characters.possessions import MAX_COIN, MAX_QUANTITY, MAX_WEIGHT
from tdgs_desktop.rules.commands.possessions import AddFreeTextItem, DescribeItem, GiveCoin, GiveItem
from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.model.entity import Possession
from tdgs_desktop.rules.views.sheet_options import other_characters
from tdgs_desktop.ui.characters.parts import open_form
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.widgets.controls import Choice, line_edit, narrow_choice
from tdgs_desktop.ui.widgets.layouts import captioned, column, row
from tdgs_desktop.ui.widgets.number_fields import Decimal, Number


def ask_give_item(view: EntityView, near: QWidget, thing: Possession) -> None:
    id, taker, count = view.entity_id, _takers(view), Number("How many", 1, thing.quantity, thing.quantity)

    def give() -> None:
        view.report(GiveItem(id, thing.id, taker.value, count.value()), near)

    open_form(near, "Hand over", row((captioned("To", taker), 1), captioned("How many", count)), give, taker)


def ask_give_coin(view: EntityView, near: QWidget) -> None:
    id, taker, amount = view.entity_id, _takers(view), Number("Amount", 1, MAX_COIN, view.entity.purse)

    def give() -> None:
        view.report(GiveCoin(id, taker.value, amount.value()), near)

    open_form(near, "Hand over", row(captioned("Amount", amount), (captioned("To", taker), 1)), give, amount)


def ask_custom_item(view: EntityView, near: QWidget, suggestion: str) -> None:
    id, name, weight = view.entity_id, line_edit("Item name", "A brass key"), _weight(0)
    count = Number("How many", 1, MAX_QUANTITY)
    name.setText(suggestion)

    def add() -> bool:
        return view.session.perform(AddFreeTextItem(id, name.text(), weight.value(), count.value()), name)

    numbers = row(captioned("Weight of one", weight), captioned("How many", count))
    open_form(near, "Add it", column(captioned("Name", name), numbers), add, name)


def ask_description(view: EntityView, near: QWidget, thing: Possession) -> None:
    id, name, weight, note = view.entity_id, line_edit("Item name"), _weight(thing.weight), line_edit("Note")
    name.setText(thing.name)
    note.setText(thing.note)

    def describe() -> bool:
        command = DescribeItem(id, thing.id, name.text(), weight.value(), note.text())
        return view.session.perform(command, note)

    fields = column(captioned("Note", note))
    if thing.item_id is None:
        fields.insertLayout(0, row((captioned("Name", name), 1), captioned("Weight of one", weight)))
    open_form(near, "Done", fields, describe, note if thing.item_id else name)


def _takers(view: EntityView) -> Choice:
    holders: list[Record] = [view.campaign.stash, *other_characters(view.campaign, view.entity)]
    return narrow_choice("Give to", ((each.name, each.id) for each in holders))


def _weight(value: float) -> Decimal:
    made = Decimal("Weight", 0, MAX_WEIGHT)
    made.setSuffix(" WU")
    made.setValue(value)
    return made
