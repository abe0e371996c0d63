"""Asks, in one line, for every roll that is due from real dice."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget
from shiboken6 import isValid

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import RollKey, RollRequest
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label, set_role
from tdgs_desktop.ui.widgets.layouts import Flow, clear, column, panel, row
from tdgs_desktop.ui.widgets.quick_field import QuickField
from tdgs_desktop.workspace.command_run import CommandRun

MOST_RECALLED = 4
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class DiceStrip(QFrame):
    """Fields for typed dice. It lies over the foot of the page, so that the map does not jump."""

    covers = Signal(int)  # So many pixels of the page.

    def __init__(self, session: Session, page: QWidget) -> None:
        super().__init__(page)
        set_role(self, "strip")
        self._session = session
        self._came_from: QWidget | None = None
        self.fields: list[QLineEdit] = []
        self._keys: list[RollKey] = []
        self._run: CommandRun | None = None
        self._rolls, self._problem = Flow(12), label("", "problem")
        buttons = row(button("Go", self._submit, "dice", "primary"), button("Cancel", session.cancel_dice))
        self.setLayout(row((column(self._rolls, self._problem, gap=2), 1), buttons, margin=8))
        self.hide()
        session.dice_due.connect(self._ask)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._session.cancel_dice()
        elif event.key() in _ENTER:
            self._submit()
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes digits typed outside any text field as dice, while dice are due."""
        if watched is self.parent() and event.type() is QEvent.Type.Resize:
            self._place()
        if not (isinstance(event, QKeyEvent) and isinstance(watched, QWidget) and self.fields):
            return False
        meant = event.text().isdigit() or event.key() in (*_ENTER, Qt.Key.Key_Escape)
        typing = watched.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        elsewhere = (
            watched.window() is self.window() and watched is not self and not self.isAncestorOf(watched)
        )
        if not meant or typing or not elsewhere or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if event.type() is QEvent.Type.KeyPress and watched is (self.window().focusWidget() or watched):
            field = next((each for each in self.fields if not each.text()), self.fields[-1])
            field.setFocus(Qt.FocusReason.MouseFocusReason)
            QApplication.sendEvent(field, event)
            return True
        if event.type() is QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return False

    def _place(self) -> None:
        if page := self.parentWidget():
            height = min(
                max(self.heightForWidth(page.width()), self.minimumSizeHint().height()), page.height()
            )
            self.setGeometry(0, page.height() - height, page.width(), height)
            self.raise_()
            self.covers.emit(height)

    def _ask(self) -> None:
        if self.isHidden():
            self._came_from = QApplication.focusWidget()
        if self._came_from is not None and isValid(self._came_from):
            self._came_from.setFocus()
        typed = {key: field.text() for key, field in zip(self._keys, self.fields, strict=True)}
        clear(self._rolls)
        self._problem.hide()
        if rolled := self._session.rolled[-MOST_RECALLED:]:
            so_far = ", ".join(f"{result} on {request.expression.dice_only}" for request, result in rolled)
            self._rolls.addWidget(
                box := panel(column(label("So far", "strong"), label(so_far, "muted"), gap=0))
            )
            box.show()
        due, run = self._session.due, self._session.workspace.awaiting_dice
        self.fields, self._keys = [self._add(request) for request in due.values()], list(due)
        if run is self._run:  # Such as after a new modifier.
            for key, field in zip(due, self.fields, strict=True):
                field.setText(typed.get(key, ""))
        self._run = run
        can_wait = bool(run and not run.last_asking and not all(each.certain for each in due.values()))
        hint = label("A blank is rolled for you" + "\n“If needed” can wait" * can_wait, "caption")
        hint.setMinimumHeight(2 * self.fontMetrics().height())  # Level with the fields.
        self._rolls.addWidget(hint)  # After them, so that it takes no width from their rows.
        hint.show()
        self.setVisible(bool(self.fields))
        app = QApplication.instance()
        if app and self.fields:
            self._place()
            self.fields[0].setFocus()
            app.installEventFilter(self)
        elif app:
            app.removeEventFilter(self)
            self.covers.emit(0)

    def _add(self, request: RollRequest) -> QLineEdit:
        dice = request.expression.dice_only
        field = QuickField(f"{request.roller} rolls {dice} for {request.purpose}")
        field.setPlaceholderText(f"{dice.lowest}–{dice.highest}")
        field.setFixedWidth(64)
        # A space moves on, so that "14 6" and Enter answers two rolls in one breath.
        field.textEdited.connect(lambda text: self._move_on(field) if text.endswith(" ") else None)
        # The doubt goes on the shorter line, so that more fields fit in a row.
        rolls = f"{request.roller} rolls {dice}" + " if needed" * (not request.certain)
        purpose = replace(request, certain=True).purpose
        who = column(label(rolls, "strong" * request.certain), label(purpose, "muted"), gap=0)
        self._rolls.addWidget(box := panel(row(who, field)))
        box.show()  # Now, so that the strip can be measured.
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
            self._place()


def _number(text: str) -> int | None:
    try:
        return int(text.replace("−", "-")) if text.strip() else None
    except ValueError:
        raise Refusal(f"“{text}” is not a whole number.") from None
