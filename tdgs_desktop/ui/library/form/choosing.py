"""Controls that choose among library entries, or several of a set."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.entries import ENTRY_TYPES
from tdgs_desktop.rules.validation.references import marked_noun
from tdgs_desktop.ui.library.form.control import Control, Socket
from tdgs_desktop.ui.library.picker import Picker
from tdgs_desktop.ui.widgets.controls import button, tip
from tdgs_desktop.ui.widgets.layouts import Flow, panel

LONGEST_CHIP = 32


def _options(socket: Socket) -> list[tuple[str, Any]]:
    noun = marked_noun(socket.hint)
    if not noun:
        return [(str(each), each) for each in socket.members]
    kind = next(kind for kind in ENTRY_TYPES if kind.noun == noun)
    return [(each.name, each.id) for each in socket.allowed(socket.bench.campaign.entries(kind))]


def _name(socket: Socket, value: Any) -> str:
    found = socket.bench.campaign.library.get(value)
    return found.name if found else str(value or "")


class Reference(Control):
    """Text that names nothing is kept as it was typed, for validation to speak of."""

    widget: Picker

    def build(self) -> None:
        blank = self.socket.field.blank
        self.widget = Picker(self.label, partial(_options, self.socket), blank or "Type or choose", 18)
        self.widget.picked.connect(self._picked)

    def show(self, value: str | None) -> None:
        self.widget.show_text(_name(self.socket, value))

    def _picked(self, text: str) -> None:
        self.set(self.widget.value_of(text) or text.strip() or (None if self.socket.optional else ""))


class Chips(Control):
    """What is chosen, each as a chip that takes itself away, and then a picker for more."""

    wide = True

    def build(self) -> None:
        self._values: tuple[Any, ...] = ()
        self._shown: list[tuple[Any, ...]] = []
        self._chips: list[QWidget] = []
        self._flow = Flow(4)
        self.picker = Picker(self.label, self.options, letters=10)
        self.picker.picked.connect(self._picked)
        self._flow.addWidget(self.picker)
        self.widget = panel(self._flow)

    def options(self) -> list[tuple[str, Any]]:
        return [each for each in _options(self.socket) if each[1] not in self._values]

    def show(self, value: Any) -> None:
        self._values = tuple(value)
        if line := self.picker.lineEdit():
            line.setPlaceholderText("Add…" if value else self.socket.field.blank or "Add…")
        wanted = [(each, _name(self.socket, each)) for each in self._values]
        if wanted == self._shown:
            return
        self._shown = list(wanted)
        for chip in self._chips:
            self._flow.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        self._chips = [self.chip(each, name) for each, name in wanted]
        self._flow.removeWidget(self.picker)
        for widget in (*self._chips, self.picker):
            self._flow.addWidget(widget)
        self.bench.rearranged()

    def chip(self, value: Any, name: str) -> QWidget:
        text = shortened(name, LONGEST_CHIP)
        made = button(text, partial(self._drop, value), "close", "tag")
        made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # Puts the cross after the name.
        made.setAccessibleName(f"Remove {name}")
        made.setToolTip(tip(f"Remove {name}"))
        return made

    def add(self, value: Any, text: str) -> None:
        if value is not None:
            self.set((*self._values, value))

    def _picked(self, text: str) -> None:
        text, had = text.strip(), self._values
        chosen = text.casefold() in (name.casefold() for _, name in self._shown)
        if not chosen:
            self.add(self.picker.value_of(text), text)
        if chosen or self._values != had:
            self.picker.empty()

    def _drop(self, value: Any) -> None:
        self.picker.setFocus()
        self.set(tuple(each for each in self._values if each != value))
