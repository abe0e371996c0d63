"""Says, above every page, that changes are not being saved or backed up, or are going to another file."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFrame, QLabel

from tdgs_desktop.ui.preferences import remember_campaign
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import Handler, button, label, tool
from tdgs_desktop.ui.widgets.layouts import row
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.notice import ChangeNotice

POLL_MS = 1000


class Banner(QFrame):
    """A warning strip. `read_only` says why the campaign is open only to be read, if it is."""

    def __init__(self, session: Session, save_copy: Handler, read_only: str = "") -> None:
        super().__init__()
        self.setObjectName("banner")
        self._session, self._backup_problem = session, ""
        self._read_only_text = read_only and f"{read_only} You can read it here, but not change it."
        self.failures = 0
        self._failing = self._stranded = False
        self._text, sign = label("", "strong", wrap=True), QLabel()
        sign.setPixmap(icon("warning", "bad").pixmap(20))
        self._copy_button = button("Copy the unsaved text", self._copy_text, "copy")
        dismiss = tool("close", "Dismiss", self.hide)
        self.setLayout(
            row(
                sign, (self._text, 1), self._copy_button, button("Save a Copy…", save_copy), dismiss, margin=8
            )
        )
        self._show_text(self._read_only_text or session.workspace.warning)
        session.storage_failed.connect(self._failed)
        session.changed.connect(self._changed)
        self.poll = QTimer(self, interval=POLL_MS)
        self.poll.timeout.connect(self._watch)
        self.poll.start()

    def rescue(self) -> bool:
        """Keeps the play if its file has been moved, deleted or replaced. Returns whether that is news."""
        workspace = self._session.workspace
        try:
            if not workspace.rescue():
                return False
        except StorageError as error:
            news, self._stranded = not self._stranded, True
            self._show_text(str(error))
            return news
        self._failing = self._stranded = False
        remember_campaign(workspace.path)
        self._show_text(workspace.warning)
        return True

    def _show_text(self, text: str) -> None:
        self._text.setText(text)
        self.setAccessibleName(text)
        self._copy_button.setVisible(bool(self._session.workspace.unsaved_text))
        self.setHidden(not text)

    def _failed(self, message: str) -> None:
        self.failures += 1
        if self.rescue() or self._stranded:
            message = self._text.text()
        else:
            self._failing = True
        self._show_text(f"{self._read_only_text or message} Your last change was not made.")

    def _changed(self, notice: ChangeNotice) -> None:
        if self._failing and not notice.everything:
            self._failing = False
            self._show_text("Saving works again." if self._session.workspace.unsaved_text else "")

    def _watch(self) -> None:
        if not self._stranded:  # A copy that has failed is not tried again every second.
            self.rescue()
        problem = self._session.workspace.backup_problem
        if problem != self._backup_problem and not self._failing:
            self._backup_problem = problem
            self._show_text(problem and f"{problem} The campaign itself is still being saved.")

    def _copy_text(self) -> None:
        QApplication.clipboard().setText(self._session.workspace.unsaved_text)
        self._session.tell(self._copy_button, "Copied. Paste it somewhere safe.")
