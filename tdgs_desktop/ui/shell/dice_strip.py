"""Asks, in one line, for every roll that is due from real dice."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget
from shiboken6 import isValid

from tdgs_desktop.rules.dice.rolling import Request
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label, line_edit, set_role
from tdgs_desktop.ui.widgets.layouts import Flow, clear, column, panel, row


class DiceStrip(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        set_role(self, "strip")
        self._session = session
        self._came_from: QWidget | None = None
        self.fields: list[QLineEdit] = []
        self._rolls, self._problem = Flow(12), label("", "problem")
        buttons = row(button("Go", self._submit, "dice", "primary"), button("Cancel", session.cancel_dice))
        hint = label("Blank: rolled for you", "caption")
        self.setLayout(row((column(self._rolls, self._problem, gap=2), 1), hint, buttons, margin=8))
        self.hide()
        session.dice_due.connect(self._ask)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._session.cancel_dice()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._submit()
        else:
            super().keyPressEvent(event)

    def _ask(self) -> None:
        if self.isHidden():
            self._came_from = QApplication.focusWidget()
        if self._came_from is not None and isValid(self._came_from):
            self._came_from.setFocus()
        clear(self._rolls)
        self._problem.hide()
        self.fields = [self._add(request) for request in self._session.due.values()]
        self.setVisible(bool(self.fields))
        if self.fields:
            self.fields[0].setFocus()

    def _add(self, request: Request) -> QLineEdit:
        dice = request.expression.dice_only
        field = line_edit(
            f"{request.roller} rolls {dice} for {request.purpose}", str(dice).removeprefix("1d")
        )
        field.setPlaceholderText(f"{dice.lowest}–{dice.highest}")
        field.setFixedWidth(64)
        # A space moves on, so that "14 6" and Enter answers two rolls in one breath.
        field.textEdited.connect(lambda text: self._move_on(field) if text.endswith(" ") else None)
        who = column(
            label(f"{request.roller} rolls {dice}", "strong"), label(request.purpose, "muted"), gap=0
        )
        self._rolls.addWidget(panel(row(who, field)))
        return field

    def _move_on(self, field: QLineEdit) -> None:
        field.setText(field.text().strip())
        self.fields[min(self.fields.index(field) + 1, len(self.fields) - 1)].setFocus()

    def _submit(self) -> None:
        try:
            self._session.supply_dice([_number(field.text()) for field in self.fields])
        except Refusal as refusal:
            self._problem.setText(str(refusal))
            self._problem.show()


def _number(text: str) -> int | None:
    try:
        return int(text.replace("−", "-")) if text.strip() else None
    except ValueError:
        raise Refusal(f"“{text}” is not a whole number.") from None
