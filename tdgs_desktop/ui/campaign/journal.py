"""Dated journal entries and undated notes: a list, and the chosen one to read or write."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.journal import AddNote, DateNote, DeleteNote, RenameNote, WriteNote
from tdgs_desktop.rules.model.campaign import Note
from tdgs_desktop.rules.party import journal
from tdgs_desktop.rules.views.handouts import note_handout
from tdgs_desktop.rules.views.search import folded
from tdgs_desktop.ui.campaign.dates import date_box, date_of, date_text, iso_date, today
from tdgs_desktop.ui.campaign.draft_button import draft_button
from tdgs_desktop.ui.campaign.note_picture import NotePicture
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.common.note_editor import NoteEditor
from tdgs_desktop.ui.common.note_view import NoteView
from tdgs_desktop.ui.player_screen.show_button import ShowButton
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import (
    add_action,
    button,
    check_box,
    label,
    line_edit,
    search_box,
    set_role,
    tool,
)
from tdgs_desktop.ui.widgets.keys import DELETE_KEYS
from tdgs_desktop.ui.widgets.layouts import card, column, empty_state, panel, row, splitter
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.notice import ChangeNotice
from tdgs_desktop.workspace.workspace import new_id

_HINT = "#\xa0Heading     **bold**     *italic*     -\xa0list     [[Link]]"


class JournalTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._form = Binding(session, self, Note)
        self._notes: list[tuple[Note, Row, str]] = []
        self._search = search_box("Search the journal")
        self._search.textChanged.connect(self._fill)
        self._list = RowView("Journal", ("", ""))
        self._list.picked.connect(self._show_picked)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        delete = add_action(self._list, "Delete the note", self._delete)
        delete.setShortcuts(DELETE_KEYS)
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        adding = row(
            button("New entry", lambda: self._add(today()), "add", "primary"),
            button("New note", lambda: self._add(None), "note"),
        )
        self._note_panel = self._make_note_panel()
        advice = (
            "An entry is dated, for what happened in an evening. A note is for people, plans and handouts."
        )
        self._nothing = empty_state("note", "Nothing written yet", advice)
        notes = card("", adding, draft_button(session), self._search, (self._list, 1))
        parts = {notes: 2500, card("", self._note_panel, self._nothing): 7500}
        self.setLayout(column(splitter("campaign_journal", parts, gap=12)))

    def show_record(self, id: str) -> None:
        self._search.clear()
        self._list.pick(id)
        if not self.campaign.notes[id].text:
            self._text.setFocus()

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Note):
            known = {id(note): (note, row, text) for note, row, text in self._notes}
            self._notes = [known.get(id(each)) or _listed(each) for each in journal.in_order(self.campaign)]
        self._fill()

    def _fill(self) -> None:
        words, shown = folded(self._search.text()).split(), self._form.record
        # The note that is shown stays listed, so that editing it never moves the selection.
        self._list.set_rows(
            row for note, row, text in self._notes if note is shown or all(x in text for x in words)
        )
        if self._list.key is None and self._list.table.rows:
            self._list.pick(self._list.table.rows[0].key)
        self._show_note()

    def _make_note_panel(self) -> QWidget:
        title, dated, self._date = line_edit("Title"), check_box("Dated"), date_box()
        set_role(title, "title")
        self._text, bind = NoteEditor(self.session), self._form.bind
        bind(title, lambda note: note.name, lambda note, name: RenameNote(note.id, name))
        bind(dated, lambda note: bool(note.date), lambda note, on: DateNote(note.id, today() if on else None))
        bind(self._date, date_of, lambda note, date: DateNote(note.id, iso_date(date)))
        bind(self._text, lambda note: note.text, lambda note, text: WriteNote(note.id, text))
        self._title = title
        title.returnPressed.connect(self._text.setFocus)
        self._edit = button("Edit", None, "edit")
        self._edit.setCheckable(True)
        self._edit.toggled.connect(self._set_editing)
        self._text.textChanged.connect(self._show_preview)
        self._preview = NoteView(self.session, "Note as it reads")
        link = button("Link to…", self._text.start_link, "add", "quiet")
        hint = label(_HINT, "caption", wrap=True)
        self._source = panel(column((self._text, 1), row((hint, 1), link), gap=4))
        self._source.hide()
        delete = tool("delete", "Delete the note", self._delete)
        head = row((title, 1), dated, self._date, self._edit, delete)
        self._picture, self._show = NotePicture(self.session), ShowButton(self.session)
        body = row((self._source, 1), (self._preview, 1), self._picture, gap=16)
        return panel(column(head, (body, 1), row(None, self._picture.choose, self._show), gap=10, margin=4))

    def _show_picked(self) -> None:
        self._show_note()
        note = self._form.record
        self._edit.setChecked(note is not None and not note.text)
        self._preview.verticalScrollBar().setValue(0)

    def _show_note(self) -> None:
        self._form.show(self._list.key)
        note = self._form.record
        self._note_panel.setVisible(note is not None)
        self._nothing.setVisible(note is None)
        self._date.setVisible(bool(note and note.date))
        self._show_preview()

    def _show_preview(self) -> None:
        if note := self._form.record:
            note = replace(note, text=self._text.toPlainText())
            self._preview.show_note(note)
            self._picture.show_note(note)
            self._show.offer(note_handout(self.campaign, note))

    def _set_editing(self, editing: bool) -> None:
        self._form.commit()
        self._source.setVisible(editing)
        if editing and not self._list.hasFocus():
            self._text.setFocus()

    def _add(self, date: str | None) -> None:
        self._form.commit()
        command = AddNote(new_id(), date)
        if self.session.perform(command, self._list):
            self.show_record(command.note_id)
            if not date:  # An entry's name will do, but links and the players know a note by its own.
                self._title.setFocus()
                self._title.selectAll()

    def _delete(self) -> None:
        self._form.commit()
        if (note := self._form.record) and self.session.perform(DeleteNote(note.id)):
            self.session.tell(self._list, f"{note.name} is deleted. Undo brings it back.")


def _listed(note: Note) -> tuple[Note, Row, str]:
    """A note with its row, and its words as they are searched."""
    row = Row(note.id, (note.name, date_text(note)), (note.name,), "clock" if note.date else "note")
    return note, row, folded(f"{note.name} {note.text}")
