"""The small forms for damage and healing."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.characters.typed_damage import typed_damage, typed_healing
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.ui.characters.parts import ask
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.widgets.controls import Number, label, line_edit
from tdgs_desktop.ui.widgets.layouts import column, row


def exact_hp(view: EntityView) -> QLayout:
    hp = Number("Current HP", 0, view.sheet.max_hp.total, view.entity.hp)
    hp.valueChanged.connect(partial(view.do, "Set HP", hp, set_hp))
    return row(label("Current HP"), hp, None)


def ask_damage(view: EntityView, near: QWidget) -> None:
    advice = "Armour and resistances are applied for you. To skip them, press the HP figure."
    _ask(view, near, "Take damage", "7, or 2d6 fire", advice, typed_damage)


def ask_healing(view: EntityView, near: QWidget) -> None:
    _ask(view, near, "Regain HP", "20%, or 12", "A share of maximum HP, a number or dice.", typed_healing)


def _ask(
    view: EntityView, near: QWidget, verb: str, example: str, advice: str,
    action: Callable[[Draft, Sequence[Id], str], None],
) -> None:  # fmt: skip
    amount = line_edit("How much", example)

    def send() -> bool:
        text = amount.text()
        done = view.report(verb, near, lambda draft, id: action(draft, [id], text))
        return done or bool(view.session.due)

    ask(near, verb, column(amount, label(advice, "muted", wrap=True)), send, amount)
