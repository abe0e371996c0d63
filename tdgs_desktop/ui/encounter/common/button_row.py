"""A wrapping row of buttons. It reuses its widgets, because it changes with every action."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.ui.theme.icons import clear_icon, set_icon
from tdgs_desktop.ui.widgets.controls import Handler, button, literal, set_role, tip
from tdgs_desktop.ui.widgets.layouts import Flow

LONGEST = 40


@dataclass(frozen=True)
class ButtonSpec:
    """What one button shows and does."""

    name: str
    on_click: Handler = field(compare=False)
    note: str = ""  # A second line: the cost.
    icon: str = ""
    tooltip: tuple[str, ...] = ()
    unavailable: bool = False  # It can still be pressed: the refusal says why, and offers a way round.
    checked: bool = False
    hotkey: str = ""


class ButtonRow(QWidget):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role
        self._flow = Flow(5)
        self.buttons: list[QPushButton] = []
        self.specs: Sequence[ButtonSpec] = ()
        self._pressed: Handler = lambda: None
        self.setLayout(self._flow)

    def show_buttons(self, specs: Sequence[ButtonSpec]) -> None:
        before, self.specs = self.specs, specs
        while len(self.buttons) < len(specs):
            self.buttons.append(button("", lambda: self._pressed()))
            self.buttons[-1].pressed.connect(partial(self._remember, len(self.buttons) - 1))
            self._flow.addWidget(self.buttons[-1])
        for number, made in enumerate(self.buttons):
            if number < len(specs) and (number >= len(before) or before[number] != specs[number]):
                self._apply_spec(made, specs[number])
            if made.isHidden() == (number < len(specs)):
                made.setVisible(number < len(specs))

    def _remember(self, number: int) -> None:
        """Keeps what the button meant when it was pressed, as it may be reused before it is released."""
        self._pressed = self.specs[number].on_click

    def press_hotkey(self, hotkey: str) -> None:
        for spec in self.specs:
            if spec.hotkey == hotkey and self.isVisible():
                spec.on_click()
                return

    def _apply_spec(self, made: QPushButton, spec: ButtonSpec) -> None:
        name = shortened(spec.name, LONGEST)
        note = f"{spec.hotkey} · {spec.note}" if spec.hotkey else spec.note
        made.setText(literal(f"{name}\n{note}" if note else name))
        made.setAccessibleName(spec.name)
        made.setAccessibleDescription(spec.note)
        made.setToolTip(tip(*spec.tooltip))
        set_role(made, self._role)
        set_role(made, "on" * spec.checked, "state")
        made.setFlat(spec.unavailable and not spec.checked)  # Unlike a property, this needs no new polish.
        if spec.icon:
            set_icon(
                made, "lock" if spec.unavailable else spec.icon, "muted" if spec.unavailable else "accent"
            )
        else:
            clear_icon(made)
