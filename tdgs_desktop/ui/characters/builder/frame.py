"""What both builders have: a plan, a live summary, and the buttons that finish or leave it."""

from functools import partial

from PySide6.QtCore import Signal

from tdgs_desktop.rules.commands.characters import CreateCharacter
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.ui.characters.builder.planner import Planner
from tdgs_desktop.ui.characters.builder.summary import Summary
from tdgs_desktop.ui.characters.name_tips import NameTips
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.controls import button, tip
from tdgs_desktop.ui.widgets.layouts import MARGIN, Part, column, panel, row
from tdgs_desktop.workspace.notice import ChangeNotice
from tdgs_desktop.workspace.workspace import new_id


class BuilderFrame(View):
    closed = Signal(str)  # The new character's id, or "" when the plan is left for later.

    def __init__(self, session: Session, blank: CharacterPlan) -> None:
        super().__init__(session)
        self.planner = Planner(session, blank, self)
        self.planner.changed.connect(self.show_plan)
        self._summary = Summary(self.planner)
        self._create = button("Create character", self._finish, "tick", "primary")
        self._clear = button("Start over", self._start_over)
        leave = button("Finish later", lambda: self.closed.emit(""))
        leave.setToolTip(tip("Back to the sheets. What you have chosen is kept for later."))
        self._side = panel(column((self._summary, 1), self._create, row(leave, self._clear)))
        self._side.setFixedWidth(290)
        NameTips(session, self, lambda: self.planner.sheet)

    def lay_out(self, *parts: Part) -> None:
        """Puts the parts beside the summary. A large window centres them, as a wide form is hard to read."""
        whole, line = panel(row(*parts, self._side, gap=MARGIN)), self.fontMetrics().height()
        whole.setMaximumSize(76 * line, 44 * line)
        self.setLayout(row(None, (column(None, (whole, 1000), None, gap=0), 1000), None, gap=0))

    def refresh(self, notice: ChangeNotice) -> None:
        self.planner.refresh()

    def show_plan(self) -> None:
        self._summary.show_plan(self.planner.plan)
        self._clear.setEnabled(not self.planner.untouched)

    def start(self) -> None:
        """Goes back to the beginning, with a blank plan."""
        self.planner.set_plan(self.planner.blank)
        self.planner.save()

    def _start_over(self) -> None:
        restore = ("Restore", partial(self.planner.set_plan, self.planner.plan))
        self.start()
        self.session.tell(self._clear, "Cleared.", offer=restore)

    def _finish(self) -> None:
        self.planner.commit()
        id = new_id()

        def done() -> None:
            self.closed.emit(id)
            self.start()

        self.session.perform(CreateCharacter(id, self.planner.plan), self._create, then=done)
