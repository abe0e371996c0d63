"""What checking the campaign found. It stays open while each problem is fixed."""

from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.views.checking import CampaignProblem
from tdgs_desktop.ui.common.progress_dialog import ProgressDialog
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import card, empty_state
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.checking import check_file


class CheckReport(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Check the campaign")
        self._session = session
        self._list, self._verdict = RowView("Problems"), label("", wrap=True)
        self._list.setUniformRowHeights(False)
        self._list.setWordWrap(True)
        self._list.activated.connect(self._go)
        advice = "The file is undamaged, no reference is broken, and every prerequisite is met or waived."
        self._no_problems = empty_state("shield", "No problems found", advice)
        self._copy = button("Copy the list", self._copy_list, "copy")
        body = card("", self._verdict, self._list, self._no_problems)
        self.lay_out((body, 1), left=(button("Check again", self.check), self._copy))
        self.resize(42 * self.fontMetrics().height(), 22 * self.fontMetrics().height())

    def check(self) -> None:
        """Checks the campaign, and then shows itself."""
        self._session.saving.emit()
        workspace = self._session.workspace
        ProgressDialog(self._session.window, "Checking the campaign", workspace).run(
            lambda: check_file(workspace.path),
            self._show_problems,
            lambda error: self._show_problems([CampaignProblem(str(error))]),
            lambda: self.isVisible() or self.close(),
        )

    def _show_problems(self, found: list[CampaignProblem]) -> None:
        self._list.set_rows(
            Row(str(number), (each.text,), (each.text,), "warning", value=each.record_id)
            for number, each in enumerate(found)
        )
        damaged = any(each.record_id is None for each in found)
        advice = "Save a copy now, or restore a backup." if damaged else "Double-click one to go to it."
        self._verdict.setText(f"{counted(len(found), 'problem')}. {advice}")
        self._no_problems.setVisible(not found)
        for widget in (self._verdict, self._list, self._copy):
            widget.setVisible(bool(found))
        self.show()

    def _go(self) -> None:
        if self._list.current and self._list.current.value:
            self._session.show_requested.emit(self._list.current.value)

    def _copy_list(self) -> None:
        QApplication.clipboard().setText("\n".join(each.cells[0] for each in self._list.table.rows))
