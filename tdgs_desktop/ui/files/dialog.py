"""What the file dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from tdgs_desktop.ui.session import Session


class SessionDialog(QDialog):
    """Goes when it is closed, and when its campaign is."""

    def __init__(self, session: Session, title: str, parent: QWidget | None = None) -> None:
        super().__init__(parent or session.window)
        self.session = session
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        session.destroyed.connect(self.close)
