"""The editor of the chosen entry. What is valid is saved at once; what is not says why."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QApplication, QLayout, QLineEdit, QWidget

from tdgs_desktop.rules.commands.library import EditEntry
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.library.editing import LibraryRecord, as_edited, as_saved
from tdgs_desktop.rules.library.normalising import normalised, type_problems, valid_part
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.validation.problem import Problem
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.library.fields.records import LINES
from tdgs_desktop.ui.library.form.form import Form, problem_label, set_problems
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.editors import Editor
from tdgs_desktop.ui.widgets.layouts import MARGIN, column, panel, row, scrolling


class EntryEditor(QWidget):
    """Edits one library record. Unlike a `Binding`, it keeps an invalid value for the user to correct."""

    record_changed = Signal()  # `record` changed, saved or not.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("library_form")
        self.record: Any = None  # As the form has it.
        self.problems: list[Problem] = []
        self.unusable: list[Problem] = []
        self.tab_order_stale, self.visit = False, 0
        self._saved: Any = None  # As the campaign has it.
        self._forms: dict[type, tuple[Form, QWidget]] = {}
        self._other_problems = problem_label()
        self._body = column(self._other_problems, None, margin=MARGIN)
        self._scroll = scrolling(self._body)
        self._notice = label("", wrap=True)
        self._banner = panel(row((self._notice, 1), button("Discard it", self._discard), margin=8), "refusal")
        self.setLayout(column(panel(column((self._scroll, 1), self._banner, gap=0, margin=1), "card")))
        self._banner.hide()
        session.saving.connect(self.commit)

    def show_record(self, id: Id | None) -> None:
        """Shows a record as it is now. What was being typed for another is first saved to that other."""
        if self._saved and id != self._saved.id:
            self.commit()
            if lost := [*self.problems, *self.unusable] if self.session.campaign.find(self._saved.id) else []:
                self.session.tell(self, f"A change to {self._saved.name} was not saved.", lost[0].message)
            self.problems = []
            self.visit += 1
            self._scroll.verticalScrollBar().setValue(0)
        saved: Any = self.session.campaign.find(id or "")
        if saved != self._saved:
            invalid = {str(each.path[0]) for each in self.problems if each.path} if saved else ()
            kept = {
                x: getattr(self.record, x) for x in invalid if getattr(saved, x) == getattr(self._saved, x)
            }
            self.record, self._saved = replace(saved, **kept) if kept else saved, saved
        self.show_again()

    def propose(self, **fields: Any) -> None:
        """Puts values in the form that are not fit to save yet, for the user to finish."""
        self._edited(replace(self.record, **fields))

    def edit_beside(self, id: Id) -> None:
        """Opens another entry in a dialog, so that this one stays as it is."""
        _EntryDialog(self, id).open()

    def start_naming(self) -> None:
        name = self._forms[type(self.record)][1].findChildren(QLineEdit)[0]
        name.setFocus()
        name.selectAll()

    def commit(self) -> None:
        """Saves whatever is still being typed."""
        for table in self.findChildren(EditableTable):
            table.commit()
        for editor in self.findChildren(Editor):
            editor.commit()

    def save(self, field: str = "") -> None:
        """Saves all of `record` that is valid. `field` is the one that was edited."""
        campaign, before = self.session.campaign, self._saved
        if self.record == before or campaign.find(before.id) != before:
            return
        valid = valid_part(campaign, before, self.record)
        if valid != before:
            # Set first, so that the change is not taken for one made elsewhere when it is announced.
            self._saved = as_saved(campaign, as_edited(campaign, valid))
            self.record = self.record if self.problems else self._saved
            self.session.perform(EditEntry(valid, field), self)
            self.show_record(self._saved.id)

    def _edited(self, record: LibraryRecord) -> None:
        # A form that has been put away still holds the last record that it showed.
        if self.record is None or record.id != self.record.id or record == self.record:
            return
        record = normalised(self.session.campaign, self.record, record)
        if refused := type_problems(self.session.campaign, record):
            self.session.refuse(QApplication.focusWidget() or self, *refused)
        else:
            self.record = record
        self.show_again()

    def _discard(self) -> None:
        self.commit()
        self.record = self._saved
        self.visit += 1
        self.show_again()

    def show_again(self) -> None:
        kind = type(self.record)
        if self.record is not None and kind not in self._forms:
            form = Form(self, kind, LINES[kind], self._edited, more="Tags and more")
            self._forms[kind] = form, form.with_tools()
            self._body.insertWidget(0, self._forms[kind][1])
            self.tab_order_stale = True
        self.problems = found = problems(self.session.campaign, self.record) if self.record else []
        self.unusable = []
        for each, widget in self._forms.values():
            if each.kind is kind:
                each.show(self.record)
                set_problems(self._other_problems, each.show_problems(found))
            widget.setVisible(each.kind is kind)
        found = found or self.unusable
        self._notice.setText(f"One change is not saved yet. {found[0].message}" if found else "")
        self._banner.setVisible(bool(found))
        if self.tab_order_stale:
            self.tab_order_stale = False
            for first, second in pairwise(_in_order(self._body)):
                QWidget.setTabOrder(first, second)
        self.record_changed.emit()


class _EntryDialog(Dialog):
    """The editor of an entry that another refers to."""

    def __init__(self, opener: EntryEditor, id: Id) -> None:
        session = opener.session
        super().__init__(opener.window(), f"Edit {session.campaign.library[id].noun}")
        self._id, self._editor = id, EntryEditor(session)
        self.lay_out((self._editor, 1), leave="Done")
        self.resize(opener.size().expandedTo(QSize(560, 400)))
        session.changed.connect(self._refresh)
        self._refresh()
        self._editor.start_naming()

    def done(self, result: int) -> None:
        self._editor.commit()
        super().done(result)
        self._editor.show_record(None)  # It says so if a change is left unsaved.

    def _refresh(self) -> None:
        self._editor.show_record(self._id)


def _in_order(layout: QLayout) -> Iterator[QWidget]:
    """The widgets that Tab stops at, as they are laid out. Qt's own order is that in which they were made."""
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        elif inner := widget.layout() if widget else item.layout():
            yield from _in_order(inner)
