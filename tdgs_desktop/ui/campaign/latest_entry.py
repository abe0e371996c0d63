"""The card that shows the newest journal entry."""

from PySide6.QtWidgets import QSizePolicy

from tdgs_desktop.rules.commands.journal import AddNote
from tdgs_desktop.rules.model.campaign import Note
from tdgs_desktop.rules.party.journal import in_order
from tdgs_desktop.ui.campaign.dates import date_text, today
from tdgs_desktop.ui.campaign.draft_button import draft_button
from tdgs_desktop.ui.common.note_view import NoteView
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.controls import button, label, show_text, tool
from tdgs_desktop.ui.widgets.layouts import MARGIN, column, panel, row
from tdgs_desktop.workspace.notice import ChangeNotice
from tdgs_desktop.workspace.workspace import new_id

_ADVICE = (
    "Keep the story here, an entry for each evening. "
    "Type two opening square brackets to link to a character or an encounter."
)


class LatestEntry(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown_id = ""
        self._newest: list[Note] = []
        self._title, self._date = label("", "heading"), label("", "caption")
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._text = NoteView(session, "Latest journal entry")
        self._open = tool("note", "Open in the journal", lambda: session.show_requested.emit(self._shown_id))
        self._new = button("New entry", self._add, "add", "quiet")
        head = row((column(self._title, self._date, gap=0), 1), self._open, self._new, gap=4)
        self._draft = draft_button(session, "quiet")
        body = column(head, (self._text, 1), row(self._draft, None), margin=MARGIN)
        self.setLayout(column(panel(body, "card")))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Note):
            self._newest = in_order(self.campaign)[:1]
        if notice.everything or notice.logged or notice.unlogged:
            self._draft.setVisible(any(self.session.workspace.lines_backwards()))
        notes = self._newest
        note = notes[0] if notes else Note(id="", name="Journal", text=_ADVICE)
        self._shown_id = note.id
        self._title.setText(note.name)
        show_text(self._date, date_text(note))
        self._open.setVisible(bool(notes))
        self._text.show_note(note)

    def _add(self) -> None:
        command = AddNote(new_id(), today())
        if self.session.perform(command, self._new):
            self.session.show_requested.emit(command.note_id)
