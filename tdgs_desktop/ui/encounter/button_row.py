"""A wrapping row of buttons. It reuses its widgets, because it changes with every action."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.ui.theme.icons import set_icon
from tdgs_desktop.ui.widgets.controls import Handler, button, literal, set_role, tip
from tdgs_desktop.ui.widgets.layouts import Flow

LONGEST = 40


@dataclass(frozen=True)
class Key:
    """What one button shows and does."""

    name: str
    on_click: Handler = field(compare=False)
    note: str = ""  # A second line: the cost.
    icon: str = ""
    tooltip: tuple[str, ...] = ()
    barred: bool = False  # It can still be pressed: the refusal says why, and offers a way round.
    checked: bool = False
    hotkey: str = ""


class ButtonRow(QWidget):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role
        self._flow = Flow(5)
        self.buttons: list[QPushButton] = []
        self.keys: Sequence[Key] = ()
        self._pressed: Handler = lambda: None
        self.setLayout(self._flow)

    def show_keys(self, keys: Sequence[Key]) -> None:
        before, self.keys = self.keys, keys
        while len(self.buttons) < len(keys):
            self.buttons.append(button("", lambda: self._pressed()))
            self.buttons[-1].pressed.connect(partial(self._remember, len(self.buttons) - 1))
            self._flow.addWidget(self.buttons[-1])
        for number, made in enumerate(self.buttons):
            if number < len(keys) and (number >= len(before) or before[number] != keys[number]):
                self._dress(made, keys[number])
            if made.isHidden() == (number < len(keys)):
                made.setVisible(number < len(keys))

    def _remember(self, number: int) -> None:
        """Keeps what the button meant when it was pressed, as it may be reused before it is released."""
        self._pressed = self.keys[number].on_click

    def press_hotkey(self, hotkey: str) -> None:
        for key in self.keys:
            if key.hotkey == hotkey and self.isVisible():
                key.on_click()
                return

    def _dress(self, made: QPushButton, key: Key) -> None:
        name = shortened(key.name, LONGEST)
        note = f"{key.hotkey} · {key.note}" if key.hotkey else key.note
        made.setText(literal(f"{name}\n{note}" if note else name))
        made.setAccessibleName(key.name)
        made.setAccessibleDescription(key.note)
        made.setToolTip(tip(*key.tooltip))
        set_role(made, self._role)
        set_role(made, "on" if key.checked else "barred" if key.barred else "", "state")
        if key.icon:
            set_icon(made, "lock" if key.barred else key.icon, "muted" if key.barred else "accent")
