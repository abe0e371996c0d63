"""An unexpected error goes to a log file and a dialog, and the program stays up."""

import platform
import sys
import threading
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Self

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from tdgs_desktop import __version__
from tdgs_desktop.locations import user_folder

if TYPE_CHECKING:
    from tdgs_desktop.ui.shell.error_dialog import ErrorDialog

MOST_LOG_BYTES = 1_000_000
QUIET_SECONDS = 5  # An error in painting comes again with every frame.


def log_path() -> Path:
    return user_folder() / "errors.log"


class ErrorReporter(QObject):
    """A context manager that reports every exception that nothing else caught, in any thread."""

    _reported = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._dialog: ErrorDialog | None = None
        self._seen: dict[str, float] = {}
        self._hooks = (sys.excepthook, threading.excepthook)
        # Queued, as no widget may be made in another thread or in the middle of painting.
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def __enter__(self) -> Self:
        sys.excepthook = lambda _kind, error, _trace: self.report(error)
        threading.excepthook = lambda failure: self.report(failure.exc_value or failure.exc_type())
        return self

    def __exit__(self, *_: object) -> None:
        sys.excepthook, threading.excepthook = self._hooks

    def report(self, error: BaseException) -> None:
        trace = "".join(traceback.format_exception(error))
        before, self._seen[trace] = self._seen.get(trace), monotonic()
        if before is not None and monotonic() - before < QUIET_SECONDS:
            return
        details = (
            f"{datetime.now():%Y-%m-%d %H:%M:%S}  TDGS Desktop {__version__}, Qt {qVersion()}, "
            f"Python {platform.python_version()}, {platform.system()} {platform.release()}\n{trace}"
        )
        with suppress(OSError):  # The dialog still has it.
            path = log_path()
            if path.exists() and path.stat().st_size > MOST_LOG_BYTES:
                path.replace(path.with_suffix(".old.log"))
            with path.open("a", encoding="utf-8", errors="replace") as log:
                print(details, file=log)
        self._reported.emit(details)

    def _show(self, details: str) -> None:
        from tdgs_desktop.ui.shell.error_dialog import ErrorDialog  # Its widgets would delay the frame.

        if self._dialog is None or not isValid(self._dialog) or not self._dialog.isVisible():
            self._dialog = ErrorDialog(QApplication.activeModalWidget() or self._window, log_path())
        self._dialog.details.appendPlainText(details)
        self._dialog.show()
