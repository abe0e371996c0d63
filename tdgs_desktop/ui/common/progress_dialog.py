"""Long work that the user waits for: on a thread, behind a dialog that shows how far it is."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from tdgs_desktop.progress import Cancelled, Progress
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.gauge import Gauge
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.workspace import Workspace

T = TypeVar("T")
UNSEEN_SECONDS = 0.1  # Work that ends so soon shows no dialog.
POLL_MS = 30


class ProgressDialog(QDialog):
    """Runs one piece of work. Until that ends, the window paints but takes no input."""

    def __init__(
        self, parent: QWidget, title: str, workspace: Workspace | None, *, cancel: bool = True
    ) -> None:
        """`workspace` takes no change from the window meanwhile, so the work may read it or write to it."""
        super().__init__(parent)
        self._workspace, self._progress = workspace, Progress()
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._doing, self._bar = label("", "muted", wrap=True), Gauge("Progress")
        self._cancel = button("Cancel", self.reject)
        self._cancel.setEnabled(cancel)
        heading = label(title, "heading", wrap=True)
        self.setLayout(column(heading, self._bar, row((self._doing, 1), self._cancel), gap=10, margin=16))
        self.setFixedWidth(26 * self.fontMetrics().height())
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    def run(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[Refusal | StorageError], object],
        cancelled: Callable[[], object] = lambda: None,
    ) -> None:
        """Does `work` on a thread, and then calls one of the others on the window's."""
        self._then: Callable[[Any], object] = then
        self._failed, self._cancelled = failed, cancelled
        if self._workspace:
            self._workspace.busy = True
        # The collector would stop both threads for long, and could destroy Qt's objects on the wrong one.
        self._collecting = gc.isenabled()
        gc.disable()
        pool = ThreadPoolExecutor(1)
        self._future: Future[Any] = pool.submit(self._progress.watch, work)
        pool.shutdown(wait=False)
        self._timer.start()
        wait([self._future], UNSEEN_SECONDS)
        self._poll()

    @property
    def cancelled(self) -> bool:
        """Whether Cancel was pressed, even if too late to stop the work."""
        return self._progress.cancelled

    @staticmethod
    def end_all(window: QWidget) -> None:
        """Cancels whatever work can be, and waits for the rest, as the campaign is about to close."""
        while running := [each for each in window.findChildren(ProgressDialog) if each._timer.isActive()]:
            running[0].reject()
            wait([running[0]._future])
            running[0]._poll()

    def reject(self) -> None:
        """Asks the work to stop. The dialog stays until it has, or has finished after all."""
        if self._cancel.isEnabled():
            self._cancel.setEnabled(False)
            self._progress.cancelled = True

    def _poll(self) -> None:
        if self._future.done():
            self._finish()
            return
        doing, done, total = self._progress.stage
        self._doing.setText("Cancelling…" if self._progress.cancelled else doing and f"{doing}…")
        self._bar.setMaximum(total if total > 1 else 0)
        self._bar.setValue(done)
        self.show()

    def _finish(self) -> None:
        self._timer.stop()
        self.hide()
        self.deleteLater()
        if self._workspace:
            self._workspace.busy = False
        if self._collecting:
            gc.enable()
        try:
            result = self._future.result()
        except Cancelled:
            self._cancelled()
        except (Refusal, StorageError) as error:
            self._failed(error)
        else:
            self._then(result)
