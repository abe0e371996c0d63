"""Dated journal entries and undated notes: a list, and the chosen one to read or write."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDate, QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QSplitter, QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Note
from tdgs_desktop.rules.party import journal
from tdgs_desktop.rules.views.search import folded
from tdgs_desktop.ui.campaign.dates import date_box, date_of, date_text, today
from tdgs_desktop.ui.campaign.note_editor import NoteEditor
from tdgs_desktop.ui.campaign.note_view import NoteView
from tdgs_desktop.ui.common.saved_text import SavedLine
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import button, label, search_box, set_role, tool
from tdgs_desktop.ui.widgets.layouts import card, column, empty_state, panel, row
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.notice import ChangeNotice
from tdgs_desktop.workspace.workspace import new_id

_HINT = "#\xa0Heading     **bold**     *italic*     -\xa0list     [[Link]]"


class JournalTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._id: Id | None = None  # The note that the editors hold.
        self._search = search_box("Search the journal")
        self._search.textChanged.connect(self.refresh_all)
        self._list = RowView("Journal", ("", ""))
        self._list.picked.connect(self._show_picked)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        delete = QAction("Delete the note", self._list, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        delete.setShortcut("Del")
        delete.triggered.connect(self._delete)
        self._list.addAction(delete)
        adding = row(
            button("New entry", lambda: self._add(today()), "add", "primary"),
            button("New note", lambda: self._add(None), "note"),
        )
        self._paper = self._make_paper()
        advice = "An entry is dated, for what happened in an evening. A note is for people, places and plans."
        self._nothing = empty_state("note", "Nothing written yet", advice)
        splitter = QSplitter(handleWidth=12, childrenCollapsible=False)
        splitter.setObjectName("campaign_journal")
        splitter.addWidget(card("", adding, self._search, (self._list, 1)))
        splitter.addWidget(card("", self._paper, self._nothing))
        splitter.setSizes([2500, 7500])
        self.setLayout(column(splitter))

    def show_record(self, id: str) -> None:
        self._search.clear()
        self._list.pick(id)
        if not self.campaign.notes[id].text:
            self._text.setFocus()

    def refresh(self, notice: ChangeNotice) -> None:
        words = folded(self._search.text()).split()
        self._list.set_rows(
            Row(each.id, (each.name, date_text(each)), (each.name,), "clock" if each.date else "note")
            for each in journal.in_order(self.campaign)
            if each.id == self._id or all(word in folded(f"{each.name} {each.text}") for word in words)
        )
        if self._list.key is None and self._list.table.rows:
            self._list.pick(self._list.table.rows[0].key)
        self._show_note()

    def _make_paper(self) -> QWidget:
        self._title = SavedLine(self.session, "Title", partial(self._change, "Rename", journal.rename_note))
        set_role(self._title, "title")
        self._dated = QCheckBox("Dated")
        self._dated.setAccessibleName("Dated")
        self._dated.clicked.connect(
            lambda on: self._change("Date", journal.date_note, today() if on else None)
        )
        self._date = date_box()
        self._date.dateChanged.connect(self._redate)
        self._writing = button("Edit", None, "edit")
        self._writing.setCheckable(True)
        self._writing.toggled.connect(self._set_writing)
        self._text = NoteEditor(self.session, partial(self._change, "Write", journal.write_note))
        self._text.textChanged.connect(self._show_preview)
        self._reading = NoteView(self.session, "Note as it reads")
        link = button("Link to…", self._text.start_link, "add", "quiet")
        hint = label(_HINT, "caption", wrap=True)
        self._desk = panel(column((self._text, 1), row((hint, 1), link), gap=4))
        self._desk.hide()
        delete = tool("delete", "Delete the note", self._delete)
        head = row((self._title, 1), self._dated, self._date, self._writing, delete)
        return panel(column(head, (row((self._desk, 1), (self._reading, 1), gap=16), 1), gap=10, margin=4))

    def _show_picked(self) -> None:
        self.session.saving.emit()
        self._id = self._list.key
        self._show_note()
        note = self.campaign.notes.get(self._id or "")
        self._writing.setChecked(note is not None and not note.text)
        self._reading.verticalScrollBar().setValue(0)

    def _show_note(self) -> None:
        note = self.campaign.notes.get(self._id or "")
        self._paper.setVisible(note is not None)
        self._nothing.setVisible(note is None)
        if note:
            self._title.show_text(note.name)
            self._text.show_text(note.text)
            self._dated.setChecked(bool(note.date))
            self._date.setVisible(bool(note.date))
            with QSignalBlocker(self._date):
                self._date.setDate(date_of(note))
            self._show_preview()

    def _show_preview(self) -> None:
        if note := self.campaign.notes.get(self._id or ""):
            self._reading.show_note(
                Note(id=note.id, name="", text=self._text.toPlainText(), links=note.links)
            )

    def _set_writing(self, writing: bool) -> None:
        self._text.save_now()
        self._desk.setVisible(writing)
        if writing and not self._list.hasFocus():
            self._text.setFocus()

    def _redate(self, date: QDate) -> None:
        self._change("Date", journal.date_note, date.toString(Qt.DateFormat.ISODate))

    def _change(self, verb: str, action: Callable[..., None], value: str | None) -> None:
        if note := self.campaign.notes.get(self._id or ""):
            step, joins = f"{verb} {note.name}", action is not journal.rename_note
            near = self._title if action is journal.rename_note else self._text
            self.session.perform_closure(step, lambda draft: action(draft, note.id, value), near, joins=joins)
            self._show_note()

    def _add(self, date: str | None) -> None:
        id, step = new_id(), "New journal entry" if date else "New note"
        self.session.saving.emit()
        if self.session.perform_closure(step, lambda draft: journal.add_note(draft, id, date), self._list):
            self.show_record(id)

    def _delete(self) -> None:
        self.session.saving.emit()
        note = self.campaign.notes.get(self._id or "")
        if note and self.session.perform_closure(
            f"Delete {note.name}", lambda draft: journal.delete_note(draft, note.id)
        ):
            self.session.tell(self._list, f"{note.name} is deleted. Undo brings it back.")
