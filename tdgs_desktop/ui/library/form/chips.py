"""Controls that choose one library entry, or several entries or members of an enum."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.views.labels import label_of
from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.widgets.controls import button, tip
from tdgs_desktop.ui.widgets.layouts import Flow, panel
from tdgs_desktop.ui.widgets.picker import Picker

LONGEST_CHIP = 32


def _name(campaign: Campaign, value: Any) -> str:
    found = campaign.library.get(value)
    return found.name if found else label_of(value or "")


class EntryInput(Control):
    """Chooses one library entry. Text that names none is kept as typed, so that validation reports it."""

    widget: Picker

    def build(self) -> None:
        self.widget = Picker(self.label, self.options, self.field.blank or "Type or choose", 18)
        self.widget.picked.connect(self._picked)

    def show(self, value: str | None) -> None:
        self.widget.show_text(_name(self.campaign, value))

    def _picked(self, text: str) -> None:
        self.set(self.widget.value_of(text) or text.strip() or (None if self.optional else ""))


class ChipsInput(Control):
    """Chooses several values. Each is a chip that a click removes, and a picker adds more."""

    wide = True

    def build(self) -> None:
        self._shown: list[tuple[object, str]] = []  # Each value, and its name.
        self._chips: list[QWidget] = []
        self._flow = Flow(4)
        self.picker = Picker(self.label, self.options, letters=10)
        self.picker.picked.connect(self._picked)
        self._flow.addWidget(self.picker)
        self.widget = panel(self._flow)

    def options(self) -> list[tuple[str, Any]]:
        return [each for each in super().options() if each[1] not in self.value]

    def show(self, value: Any) -> None:
        self.picker.line.setPlaceholderText("Add…" if value else self.field.blank or "Add…")
        wanted = [(each, _name(self.campaign, each)) for each in value]
        if wanted == self._shown:
            return
        self._shown = wanted
        for chip in self._chips:
            self._flow.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        self._chips = [self.chip(each, name) for each, name in wanted]
        self._flow.removeWidget(self.picker)
        for widget in (*self._chips, self.picker):
            self._flow.addWidget(widget)
        self.owner.tab_order_stale = True

    def chip(self, value: Any, name: str) -> QWidget:
        text = shortened(name, LONGEST_CHIP)
        made = button(text, partial(self._drop, value), "close", "tag")
        made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # Puts the cross after the name.
        made.setAccessibleName(f"Remove {name}")
        made.setToolTip(tip(f"Remove {name}"))
        return made

    def add(self, value: Any, text: str) -> None:
        if value is not None:
            self.set((*self.value, value))

    def _picked(self, text: str) -> None:
        text, had = text.strip(), self.value
        chosen = text.casefold() in (name.casefold() for _, name in self._shown)
        if not chosen:
            self.add(self.picker.value_of(text), text)
        if chosen or self.value != had:
            self.picker.empty()

    def _drop(self, value: Any) -> None:
        self.picker.setFocus()
        self.set(tuple(each for each in self.value if each != value))
