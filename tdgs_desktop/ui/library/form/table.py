"""A list of rows in a table that is edited in place: a class's levels, or what a creature has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from tdgs_desktop.rules.commands.library import SetEntryRows
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.library.editing import next_level_row
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import LevelGain
from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.rules.validation.limits import limits
from tdgs_desktop.rules.validation.references import marked_noun
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.library.form.control import Control, FieldContext, hints_of
from tdgs_desktop.ui.library.form.form import Form, Lines, problems_in
from tdgs_desktop.ui.widgets.controls import Handler, button, each_of, label
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.picker import Picker
from tdgs_desktop.ui.widgets.rows import Cell, Row


@dataclass(frozen=True)
class TableColumn:
    """Shows one field of each row. It is edited in place wherever `editable` says so."""

    header: str
    field: str
    text: Callable[[Campaign, Any], str] | None = None  # If not the field's own value.
    editable: Callable[[Any, Campaign], object] | None = lambda *_: True


Columns = Sequence[TableColumn]


class TableInput(Control):
    """An editable table. Each edit is a command of its own, so a row is never left invalid."""

    wide, captioned = True, False

    def __init__(self, context: FieldContext, name: str, columns: Columns, stretch: int = 0) -> None:
        self._columns = columns
        self.view = EditableTable(context.owner.session, name, [each.header for each in columns], stretch)
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._remove = button("Remove row", self._remove_row, "close", "quiet")
        self._hint = label("", "muted", wrap=True)
        self.view.picked.connect(self.row_picked)
        super().__init__(context)

    def lay_out(self, adder: QWidget, *details: QWidget) -> None:
        buttons = row(adder, (self._hint, 1), self._remove)
        self.widget = panel(column(self.view, *details, buttons, gap=4))

    def show(self, value: tuple[Any, ...]) -> None:
        self.view.set_rows(self._row(index) for index in range(len(value)))
        self.view.setVisible(bool(value))
        self.view.updateGeometry()
        self.row_picked()

    def row_picked(self) -> None:
        self._remove.setVisible(self.view.current is not None)
        self._hint.setText("" if self.view.current else self.field.blank)

    def append(self, new: Any) -> None:
        self.owner.commit()
        rows = (*self.value, new)
        self._perform(rows, lambda: self.view.pick(f"{self.owner.record.id} {len(rows) - 1}"))

    def _remove_row(self) -> None:
        index = self.view.currentIndex().row()
        self.owner.commit()
        self._perform(self.value[:index] + self.value[index + 1 :])

    def _perform(self, rows: tuple[Any, ...], then: Handler | None = None) -> None:
        command = SetEntryRows(self.owner.record.id, self.field.name, rows)
        self.owner.session.perform(command, self.widget, then=then)

    def _row(self, index: int) -> Row:
        part, texts, cells = self.value[index], [], {}
        for number, each in enumerate(self._columns):
            value, editable = getattr(part, each.field), each.editable and each.editable(part, self.campaign)
            if editable:
                cells[number] = self._cell(index, each.field, value)
            plain = str(value) if editable and not isinstance(value, bool) else ""
            texts.append(each.text(self.campaign, part) if each.text else plain)
        return Row(f"{self.owner.record.id} {index}", tuple(texts), (" ".join(texts),), editable=cells)

    def _cell(self, index: int, field: str, value: Any) -> Cell:
        id, rows = self.owner.record.id, self.value

        def command(new: Any) -> Command:
            changed = replace(rows[index], **{field: new})
            return SetEntryRows(id, self.field.name, (*rows[:index], changed, *rows[index + 1 :]))

        if isinstance(value, bool | str):
            return Cell(value, command)
        low, high = limits(type(rows[index]), field)
        if getattr(type(rows[index]), field) is None:  # A number that may be left out.
            return Cell(value, command, options=[("None", None), *each_of(range(low, high + 1))])
        return Cell(value, command, (low, high))


class EntryRowsInput(TableInput):
    """A table whose rows each name a library entry. A picker below it adds one."""

    def __init__(self, context: FieldContext, name: str, columns: Columns, new: Callable[[Id], Any]) -> None:
        self._new = new
        super().__init__(context, name, columns)
        row_hints = hints_of(get_args(self.hint)[0])
        self.hint = next(filter(marked_noun, row_hints.values()))  # So that `options` are what a row names.

    def build(self) -> None:
        self._picker = Picker(self.label, self.options, f"{self.label}…")
        self._picker.picked.connect(self._picked)
        self.lay_out(self._picker)

    def _picked(self, text: str) -> None:
        if id := self._picker.value_of(text):
            self._picker.empty()
            self.append(self._new(id))
        elif text.strip():
            self.owner.session.refuse(self._picker, self._picker.why_not(text, self.noun))


class LevelTableInput(TableInput):
    """A class's level table, with a form below it for the lists in the selected row."""

    def __init__(self, context: FieldContext, columns: Columns, lines: Lines) -> None:
        self._form = Form(context.owner, LevelGain, lines, self._row_edited, context)
        super().__init__(context, "Level table", columns, stretch=1)

    def build(self) -> None:
        self._title, self._row_shown = label("", "strong"), -1
        self._details = panel(column(self._title, self._form.widget, margin=10), "well")
        self._details.setAccessibleName("Selected level")
        add = button(self.label, lambda: self.append(next_level_row(self.value)), "add", "quiet")
        self.lay_out(add, self._details)

    def row_picked(self) -> None:
        super().row_picked()
        self._row_shown = self.view.currentIndex().row()
        self._details.setVisible(self._row_shown >= 0)
        if self._row_shown >= 0:
            self._title.setText(f"Level {self.value[self._row_shown].level} gives")
            self._form.show(self.value[self._row_shown])

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        if self._row_shown < 0:
            return problems
        left = self._form.show_problems(problems_in(problems, self._row_shown))
        return left + [each for each in problems if each.path[:1] != (self._row_shown,)]

    def _row_edited(self, gain: LevelGain) -> None:
        self.context.report((*self.value[: self._row_shown], gain, *self.value[self._row_shown + 1 :]))
