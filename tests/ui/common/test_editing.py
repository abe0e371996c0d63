"""The form binding and the editable table, on a small view of one note at a time."""

from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtWidgets import QCheckBox

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import Note
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.session import View
from tdgs_desktop.ui.widgets.controls import Choice, line_edit, text_box
from tdgs_desktop.ui.widgets.layouts import column
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.rows import Cell, Row

DAYS = (("Never", None), ("May Day", "2026-05-01"))


class Change(Command):
    label = "Change"
    id: str
    field: str
    value: object

    def run(self, draft):
        if self.value == "wrong":
            raise Refusal("Not that.")
        draft.put(replace(draft.campaign.notes[self.id], **{self.field: self.value}))


def dated(id, on):
    return Change(id, "date", DAYS[on][1])


class NoteForm(View):
    def __init__(self, session):
        super().__init__(session)
        self.id, self.form, self.has_row = "a", Binding(session, self, Note), True
        self.table = EditableTable(session, "Cells", ("Row", "Title", "Count", "Day", "Dated"))
        self.setLayout(column(self.table))
        tick = self.form.bind(QCheckBox("Tick"), lambda x: bool(x.date), lambda x, on: dated(x.id, on))
        self.layout().addWidget(tick)
        widgets = (line_edit("name"), text_box("text"), Number("number", 0, 99), Choice("date", DAYS))
        for widget in widgets:
            self.bind(widget, widget.accessibleName())

    def bind(self, widget, field):
        self.form.bind(widget, lambda x: getattr(x, field), lambda x, value: Change(x.id, field, value))
        self.layout().addWidget(widget)

    def switch(self, id):
        self.id = id
        self.refresh_all()

    def refresh(self, notice):
        self.form.show(self.id)
        note = self.campaign.notes[self.id]
        cells = {
            1: Cell(note.name, partial(Change, note.id, "name")),
            2: Cell(note.number, partial(Change, note.id, "number"), limits=(0, 99)),
            3: Cell(note.date, partial(Change, note.id, "date"), options=DAYS),
            4: Cell(bool(note.date), partial(dated, note.id)),
        }
        row = Row("same", ("Note", note.name, str(note.number), note.date or "", ""), editable=cells)
        self.table.set_rows([row] * self.has_row + [Row("other", ("Other", "", "", "", ""))])


@pytest.fixture
def view(app):
    for id in "ab":
        app.arrange(lambda draft, id=id: draft.put(Note(id=id, name="Same")))
    made = NoteForm(app.session)
    made.setParent(app.window)
    made.resize(600, 500)
    made.show()
    app.settle()
    return made


@pytest.mark.parametrize(("field", "value"), [("name", "New"), ("text", "Words"), ("number", 7)])
def test_pending_typing_goes_to_the_record_it_was_typed_for(app, view, field, value):
    other = app.campaign.notes["b"]
    app.fill(field, value, view, enter=False)
    view.switch("b")
    app.session.saving.emit()
    assert getattr(app.campaign.notes["a"], field) == value
    assert app.campaign.notes["b"] is other


def test_showing_changes_nothing_and_a_refused_edit_goes_back(app, view):
    app.choose("date", "May Day", view)
    app.fill("number", 3, view)
    before = app.campaign
    for id in "bab":
        view.switch(id)
    app.fill("name", "wrong", view)
    assert (app.refusal, app.find("name", within=view).text()) == ("Not that.", "Same")
    app.fill("name", "Dropped", view, enter=False)
    app.press("Escape")
    app.session.saving.emit()
    assert app.campaign is before
    app.click("Tick", view)
    assert app.campaign.notes["b"].date == "2026-05-01"


def test_text_is_saved_after_a_pause_and_when_left(app, view, qtbot):
    app.fill("text", "One", view, enter=False)
    qtbot.waitUntil(lambda: app.campaign.notes["a"].text == "One")
    app.fill("text", "Two", view, enter=False)
    view.table.setFocus()
    assert app.campaign.notes["a"].text == "Two"


def test_each_kind_of_cell_is_edited_with_the_mouse(app, view):
    app.edit_cell("Cells", "Note", "Title", "New")
    app.edit_cell("Cells", "Note", "Count", 12)
    app.edit_cell("Cells", "Note", "Day", "May Day")
    assert app.rows("Cells")[0] == ["Note", "New", "12", "2026-05-01", ""]
    app.tick_cell("Cells", "Note", "Dated")
    app.edit_cell("Cells", "Note", "Title", "wrong")
    assert app.refusal == "Not that."
    assert app.campaign.notes["a"] == Note(id="a", name="New", number=12)


def test_cells_are_edited_with_the_keyboard(app, view):
    app.pick("Cells", "Note")
    for key in ("F2", "x", "Tab", "5", "Return", "Space"):
        app.press(key)
    assert app.campaign.notes["a"] == Note(id="a", name="x", number=5, date="2026-05-01")


@pytest.mark.parametrize("row_stays", [True, False])
def test_an_open_cell_saves_to_the_record_it_was_opened_on(app, view, row_stays):
    app.edit_cell("Cells", "Note", "Count", 12, enter=False)
    view.has_row = row_stays
    view.switch("b")
    app.settle()
    app.session.saving.emit()
    assert [app.campaign.notes[id].number for id in "ab"] == [12, 0]


def test_a_cell_follows_the_record_even_when_the_rows_look_the_same(app, view):
    view.switch("b")
    app.edit_cell("Cells", "Note", "Count", 4)
    assert [app.campaign.notes[id].number for id in "ab"] == [0, 4]
