"""The editor of whichever entry is chosen. What is sound is saved at once; what is not says why."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLayout, QLineEdit, QScrollArea, QWidget

from tdgs_desktop.rules.library.editing import LibraryRecord, revise_entry
from tdgs_desktop.rules.library.tidying import sound_part, tidied
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.validation import Problem, problems
from tdgs_desktop.ui.library.fields.records import LINES
from tdgs_desktop.ui.library.form.form import Form, fault_label, show_faults
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.layouts import MARGIN, column, panel, row, scrolling

PAUSE_MS = 900


class Editor(QWidget):
    rewritten = Signal()  # `written` changed, saved or not.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("library_form")
        self.written: Any = None  # As the form has it.
        self.faults: list[Problem] = []
        self._saved: Any = None  # As the campaign has it.
        self._forms: dict[type, Form] = {}
        self._unsaved = self._busy = self._mid_sentence = self._rearranged = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(lambda: self.save_now(paused=True))
        self._stray = fault_label()
        self._body = column(self._stray, None, margin=MARGIN)
        self._scroll: QScrollArea = scrolling(self._body)
        self._notice = label("", wrap=True)
        self._banner = panel(row((self._notice, 1), button("Discard it", self._discard), margin=8), "refusal")
        self.setLayout(column(panel(column((self._scroll, 1), self._banner, gap=0, margin=1), "card")))
        self._banner.hide()
        session.saving.connect(self._hand_over)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    def show_record(self, record: LibraryRecord | None) -> None:
        """Another record, or the same one after a change to the campaign."""
        if self._busy:
            return
        if self._saved is not None and (record is None or record.id != self._saved.id):
            self._hand_over()
            self._scroll.verticalScrollBar().setValue(0)
        if record is not self._saved:
            self.written = self._saved = record
            self._unsaved = self._mid_sentence = False
        self._show()

    def start_naming(self) -> None:
        name = self._forms[type(self.written)].widget.findChildren(QLineEdit)[0]
        name.setFocus()
        name.selectAll()

    def rearranged(self) -> None:
        self._rearranged = True

    def save_soon(self) -> None:
        self._pause.start()

    def save_now(self, paused: bool = False) -> None:
        if self._busy:
            return
        self._pause.stop()
        joins, self._mid_sentence = self._mid_sentence, paused
        if not self._unsaved or not self._still_saved():
            return
        self._unsaved = False
        sound = sound_part(self.campaign, self._saved, self.written)
        if sound == self._saved:
            self._mid_sentence = paused and joins
            return
        self._busy = True
        step = f"Edit {getattr(sound, 'noun', 'creature')}"
        done = self.session.perform_closure(step, lambda draft: revise_entry(draft, sound), self, joins=joins)
        self._busy = False
        self._saved = self.campaign.find(sound.id)
        if not done or not (self.faults or paused):
            self.written = self._saved
        self._show()

    def _still_saved(self) -> bool:
        """False when the record was changed or removed from elsewhere, and is about to be shown anew."""
        return self.campaign.find(self._saved.id) is self._saved

    def _hand_over(self) -> None:
        typing_in = QApplication.focusWidget()
        if isinstance(typing_in, QAbstractSpinBox) and self.isAncestorOf(typing_in):
            typing_in.interpretText()
        self.save_now()

    def _edited(self, record: LibraryRecord) -> None:
        # A form that has been put away still holds the last record that it showed.
        if self._busy or self.written is None or record.id != self.written.id or record == self.written:
            return
        record = tidied(self.campaign, self.written, record)
        # A change of type rewrites other fields too, so it is made whole or not at all.
        refused = [x.message for x in problems(self.campaign, record) if x.path == ("type",)]
        if refused and isinstance(record, Ability):
            self.session.refuse(QApplication.focusWidget() or self, *refused)
        else:
            self.written, self._unsaved = record, True
        self._show()

    def _discard(self) -> None:
        self.save_now()
        self.written = self._saved
        self._show()

    def _show(self) -> None:
        kind = type(self.written)
        self._busy = True  # A control that is hidden while it has the focus says that its editing is over.
        if self.written is not None and kind not in self._forms:
            self._forms[kind] = Form(self, kind, LINES[kind], self._edited)
            self._body.insertWidget(0, self._forms[kind].widget)
            self._rearranged = True
        self.faults = problems(self.campaign, self.written) if self.written else []
        for each in self._forms.values():
            if each.kind is kind:
                each.show(self.written)
                show_faults(self._stray, [left.message for left in each.claim(self.faults)])
            each.widget.setVisible(each.kind is kind)
        self._notice.setText(f"One change is not saved yet. {self.faults[0].message}" if self.faults else "")
        self._banner.setVisible(bool(self.faults))
        if self._rearranged:
            self._rearranged = False
            for first, second in pairwise(_in_order(self._body)):
                QWidget.setTabOrder(first, second)
        self._busy = False
        self.rewritten.emit()


def _in_order(layout: QLayout) -> Iterator[QWidget]:
    """What Tab stops at, as it is laid out. Qt's own order is that in which they were made."""
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        elif inner := widget.layout() if widget else item.layout():
            yield from _in_order(inner)
