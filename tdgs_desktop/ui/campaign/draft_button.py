"""The button that drafts the evening's journal entry."""

from PySide6.QtWidgets import QPushButton

from tdgs_desktop.rules.commands.journal import DraftEntry
from tdgs_desktop.rules.party.evening import last_evening
from tdgs_desktop.ui.campaign.dates import day_of, iso_date, today
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, tip
from tdgs_desktop.workspace.workspace import new_id


def draft_button(session: Session, role: str = "") -> QPushButton:
    def draft() -> None:
        session.saving.emit()
        lines = last_evening(session.campaign, session.workspace.lines_backwards())
        date = iso_date(day_of(lines[0].time)) if lines and lines[0].time else today()
        command = DraftEntry(new_id(), date, tuple(each.event for each in lines))
        session.perform(command, made, then=lambda: session.show_requested.emit(command.note_id))

    made = button("Write up the evening", draft, "edit", role)
    made.setToolTip(tip("Drafts an entry: who was fought, who fell, the best roll, XP and loot"))
    return made
