"""What both builders have: a plan, a live summary, and the buttons that finish or leave it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.creation.creating import create_character
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.ui.characters.builder.planner import Planner
from tdgs_desktop.ui.characters.builder.summary import Summary
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.controls import button, tip
from tdgs_desktop.ui.widgets.layouts import MARGIN, Part, column, panel, row
from tdgs_desktop.workspace.notice import ChangeNotice
from tdgs_desktop.workspace.workspace import new_id


class BuilderFrame(View):
    closed = Signal(str)  # The new character's id, or nothing when the plan is put aside.

    def __init__(self, session: Session, blank: CharacterPlan) -> None:
        super().__init__(session)
        self.planner = Planner(session, blank, self)
        self.planner.changed.connect(self.show_plan)
        self._summary = Summary(self.planner)
        self._create = button("Create character", self._finish, "tick", "primary")
        self._clear = button("Start over", self._start_over)
        leave = button("Put aside", lambda: self.closed.emit(""))
        leave.setToolTip(tip("Back to the sheets. What you have chosen is kept for later."))
        self._side = panel(column((self._summary, 1), self._create, row(leave, self._clear)))
        self._side.setFixedWidth(290)

    def lay_out(self, *parts: Part) -> None:
        """Beside the summary; and in the middle of a large window, where a stretched form is hard to read."""
        whole, line = panel(row(*parts, self._side, gap=MARGIN)), self.fontMetrics().height()
        whole.setMaximumSize(76 * line, 44 * line)
        self.setLayout(row(None, (column(None, (whole, 1000), None, gap=0), 1000), None, gap=0))

    def refresh(self, notice: ChangeNotice) -> None:
        self.planner.amend()

    def show_plan(self) -> None:
        self._summary.show_plan(self.planner.plan)
        self._clear.setEnabled(self.planner.plan != self.planner.blank)

    def start(self) -> None:
        """Back to the beginning, with a blank plan."""
        self.planner.adopt(self.planner.blank)
        self.planner.keep()

    def _start_over(self) -> None:
        plan = self.planner.plan
        self.start()
        self.session.tell(self._clear, "Cleared.", offer=("Bring it back", lambda: self.planner.adopt(plan)))

    def _finish(self) -> None:
        if focus := QApplication.focusWidget():
            focus.clearFocus()  # A number still being typed counts.
        plan, id = self.planner.plan, new_id()

        def done() -> None:
            self.closed.emit(id)
            self.start()

        self.session.perform_closure(
            "New character", lambda draft: create_character(draft, plan, id), self._create, then=done
        )
