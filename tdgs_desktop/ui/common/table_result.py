"""The button that rolls on a roll table, and its last result."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.library import RollOnTable
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.events import LogLine, TableRolled
from tdgs_desktop.rules.views.log import details_of
from tdgs_desktop.rules.views.wording.roll_tables import result_text
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label, show_text, tip
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.workspace.notice import ChangeNotice

MOST_SHOWN = 600  # Characters. The log has all of it.


class TableResult(QWidget):
    changed = Signal()

    def __init__(self, session: Session, beside: QWidget | None = None) -> None:
        super().__init__()
        self._session, self._line_id = session, 0
        self._command: RollOnTable | None = None
        self.result: TableRolled | None = None
        self._roll = button("Roll on the table", self._perform, "dice", "primary")
        self._text, self._gives = label("", "strong", wrap=True), label("", "muted", wrap=True)
        self._text.setAccessibleName("Result of the roll")
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if beside:
            self._roll.setText("Roll")
        top = row((beside, 1), self._roll, gap=4) if beside else self._roll
        self.setLayout(column(top, self._text, self._gives, gap=6))
        session.changed.connect(self._follow_log)
        self._show(None)

    def offer(self, table_id: Id | None, encounter_id: Id | None = None) -> None:
        command = RollOnTable(table_id, encounter_id) if table_id else None
        self._roll.setEnabled(command is not None)
        if command != self._command:
            self._command = command
            self._show(None)

    def _perform(self) -> None:
        self._session.saving.emit()
        if self._command:
            self._session.perform(self._command, self._roll)

    def _follow_log(self, notice: ChangeNotice) -> None:
        if self._line_id in notice.unlogged:
            self._show(None)
        for line in notice.logged if self._command else ():
            if self.isVisible() and isinstance(line.event, TableRolled):
                self._show(line)

    def _show(self, line: LogLine | None) -> None:
        self._line_id = line.id if line else 0
        self.result = result = line.event if line and isinstance(line.event, TableRolled) else None
        text = result.text if result else ""
        show_text(self._text, text[:MOST_SHOWN] + "…" * (len(text) > MOST_SHOWN))
        show_text(self._gives, f"› {gives}" if result and (gives := result_text(result)) else "")
        self._text.setToolTip(tip(*details_of(result)) if result else "")
        self.changed.emit()
