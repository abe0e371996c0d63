"""The offer of this release's starter library to a campaign that still has an earlier one."""

from PySide6.QtWidgets import QFrame, QLabel

from tdgs_desktop.exchange.starter_versions import outdated
from tdgs_desktop.rules.core.records import Table
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.ui.common.layout_memory import decline_starter_update, declined_starter_update
from tdgs_desktop.ui.files.actions import update_starter
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import button, label, set_role
from tdgs_desktop.ui.widgets.layouts import row

_TEXT = "The starter library has new and mended cards. Updating keeps whatever you have changed."


class StarterOffer(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._judged: Table[Entry] | None = None
        sign = QLabel()
        sign.setPixmap(icon("library", "accent").pixmap(20))
        see = button("See what changes…", lambda: update_starter(session))
        self.setLayout(
            row(sign, (label(_TEXT, wrap=True), 1), see, button("Not now", self._decline), margin=10)
        )
        set_role(self, "card")
        self.hide()

    def show_if_due(self) -> None:
        campaign, workspace = self._session.campaign, self._session.workspace
        if campaign.library is not self._judged:
            self._judged = campaign.library
            wanted = not (workspace.read_only or declined_starter_update(workspace.path))
            self.setVisible(wanted and any(outdated(campaign)))

    def _decline(self) -> None:
        decline_starter_update(self._session.workspace.path)
        self.hide()
        self._session.tell(None, "File › Update the Starter Library… has it whenever you want it.")
