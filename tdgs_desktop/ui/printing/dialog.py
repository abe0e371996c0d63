"""Choosing what to print."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from tdgs_desktop.printing.export import export_sheets
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button
from tdgs_desktop.ui.widgets.file_dialogs import ask_save
from tdgs_desktop.ui.widgets.layouts import row


def open_print_dialog(
    session: Session, entity_ids: Sequence[Id] = (), ability_ids: Sequence[Id] = ()
) -> QDialog:
    """With neither argument it offers the party. A PDF that is saved closes it."""
    session.saving.emit()
    dialog = QDialog(session.window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def save() -> None:
        campaign = session.campaign
        entities = [campaign.entities[id] for id in entity_ids] or campaign.party
        if path := ask_save(dialog, "Save PDF", "Sheets.pdf", "PDF (*.pdf)"):
            try:
                export_sheets(campaign, entities, path, session.workspace.picture)
            except Refusal as refusal:
                session.refuse(dialog, *refusal.reasons)
            else:
                dialog.accept()

    dialog.setLayout(row(button("Save PDF", save), margin=12))
    dialog.open()
    return dialog
