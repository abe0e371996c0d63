"""The small forms for giving things away and for free-text items."""

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from tdgs_desktop.rules.characters import possessions
from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.model.entity import Possession
from tdgs_desktop.ui.characters.parts import ask, captioned, narrow_choice
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.using import companions
from tdgs_desktop.ui.widgets.controls import Choice, Number, line_edit
from tdgs_desktop.ui.widgets.layouts import column, row


def ask_gift(view: EntityView, near: QWidget, thing: Possession) -> None:
    taker, count = _takers(view), Number("How many", 1, thing.quantity, thing.quantity)
    step = f"Give {possessions.name_of(view.campaign, thing)}"

    def give() -> None:
        view.report(step, near, possessions.give, taker.value, thing.id, count.value())

    ask(near, "Hand over", row((captioned("To", taker), 1), captioned("How many", count)), give, taker)


def ask_coin(view: EntityView, near: QWidget) -> None:
    taker, amount = _takers(view), Number("Amount", 1, possessions.MAX_COIN, view.entity.purse)

    def give() -> None:
        view.report("Give coin", near, possessions.give_coin, taker.value, amount.value())

    ask(near, "Hand over", row(captioned("Amount", amount), (captioned("To", taker), 1)), give, amount)


def ask_free_text(view: EntityView, near: QWidget, suggestion: str) -> None:
    name, weight = line_edit("Item name", "A brass key"), _weight(0)
    count = Number("How many", 1, possessions.MAX_QUANTITY)
    name.setText(suggestion)

    def add() -> bool:
        return view.do(
            "Add item", name, possessions.add_free_text, name.text(), weight.value(), count.value()
        )

    fields = column(
        captioned("Name", name), row(captioned("Weight of one", weight), captioned("How many", count))
    )
    ask(near, "Add it", fields, add, name)


def ask_description(view: EntityView, near: QWidget, thing: Possession) -> None:
    name, weight, note = line_edit("Item name"), _weight(thing.weight), line_edit("Note")
    name.setText(thing.name)
    note.setText(thing.note)

    def describe() -> bool:
        return view.do(
            "Edit item", note, possessions.describe, thing.id, name.text(), weight.value(), note.text()
        )

    fields = column(captioned("Note", note))
    if thing.item_id is None:
        fields.insertLayout(0, row((captioned("Name", name), 1), captioned("Weight of one", weight)))
    ask(near, "Done", fields, describe, note if thing.item_id else name)


def _takers(view: EntityView) -> Choice:
    holders: list[Record] = [view.campaign.stash, *companions(view.campaign, view.entity)]
    return narrow_choice("Give to", ((each.name, each.id) for each in holders))


def _weight(value: float) -> QDoubleSpinBox:
    made = QDoubleSpinBox(maximum=possessions.MAX_WEIGHT, suffix=" WU")
    made.setValue(value)
    made.setAccessibleName("Weight")
    return made
