"""The dialog that reports an unexpected error."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.dialogs import Dialog


class ErrorDialog(Dialog):
    def __init__(self, parent: QWidget, log: Path) -> None:
        super().__init__(parent, "Something went wrong")
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("Details of the error")
        text = (
            "This is a fault in TDGS Desktop. The last thing you did may not have happened; all before it is "
            "saved, and you can go on. The details will help whoever fixes it."
        )
        where = label(f"They are also in {log}", "muted", wrap=True)
        copy = button("Copy the details", self._copy, "copy")
        self.lay_out(label(text, wrap=True), (self.details, 1), where, left=(copy,))
        self.resize(720, 440)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())
