"""A tick box for each requirement that only the GM can judge."""

from collections.abc import Collection, Sequence
from textwrap import fill

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.ui.widgets.controls import check_box, tip
from tdgs_desktop.ui.widgets.layouts import Flow, clear

LONGEST = 140


class TickBoxes(QWidget):
    changed = Signal()

    def __init__(self, letters_across: int) -> None:
        super().__init__()
        self._across = letters_across  # A check box does not wrap by itself.
        self._boxes: dict[str, QCheckBox] = {}
        self._flow = Flow(10)
        self.setLayout(self._flow)
        self.hide()

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(question for question, box in self._boxes.items() if box.isChecked())

    def ask(self, questions: Sequence[str], ticked: Collection[str]) -> None:
        if list(questions) != list(self._boxes):
            clear(self._flow)
            self._boxes = {
                each: check_box(shortened(each[:1].upper() + each[1:], LONGEST)) for each in questions
            }
            for question, box in self._boxes.items():
                box.setText(fill(box.text(), self._across))
                box.setToolTip(tip(f"Tick this if {question}."))
                box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the map.
                box.clicked.connect(self.changed)
                self._flow.addWidget(box)
        for question, box in self._boxes.items():
            box.setChecked(question in ticked)
        self.setVisible(bool(questions))
