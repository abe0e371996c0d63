"""A form: the fields of one dataclass, in lines, each with its problems beneath it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args, get_origin

from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.rules.validation.references import marked_noun
from tdgs_desktop.ui.library.form.chips import ChipsInput, EntryInput
from tdgs_desktop.ui.library.form.control import Control, Field, FieldContext, FormOwner, hints_of
from tdgs_desktop.ui.library.form.simple import (
    BoolInput,
    DurationInput,
    EnumInput,
    IntInput,
    TextInput,
    WeightInput,
)
from tdgs_desktop.ui.widgets.controls import check_box, label, set_role, show_text, tip
from tdgs_desktop.ui.widgets.editors import editor_for
from tdgs_desktop.ui.widgets.layouts import Flow, column, panel, row

# A line is one wide field, or several that flow. A string is a heading for the lines after it.
Lines = Sequence[str | Field | Sequence[Field]]
_CONTROLS = {bool: BoolInput, int: IntInput, float: WeightInput, str: TextInput, Duration: DurationInput}


def problems_in(problems: list[Problem], step: str | int) -> list[Problem]:
    """The problems inside one field or row, with their paths from there."""
    return [Problem(each.path[1:], each.message) for each in problems if each.path[:1] == (step,)]


def problem_label() -> QLabel:
    made = label("", "problem", wrap=True)
    made.hide()
    return made


def set_problems(place: QLabel, problems: list[Problem]) -> None:
    show_text(place, "\n".join(dict.fromkeys(each.message for each in problems)))


@dataclass
class _FormLine:
    fields: Sequence[Field]
    widget: QWidget
    problems: QLabel
    heading: QWidget | None


class Form:
    """Edits a value of the dataclass `kind`, and gives `report` a changed copy after each edit."""

    def __init__(self, owner: FormOwner, kind: type, lines: Lines, report: Callable[[Any], None]) -> None:
        self.owner, self.kind, self._report = owner, kind, report
        self._value: Any = None
        self._controls: dict[str, Control] = {}
        self._cells: dict[str, QWidget] = {}
        self._lines: list[_FormLine] = []
        body, heading = column(gap=10), None
        for line in lines:
            if isinstance(line, str):
                heading = section(line)
                body.addWidget(heading)
            else:
                self._lines.append(self._line([line] if isinstance(line, Field) else line, heading))
                body.addWidget(self._lines[-1].widget)
        self.widget = panel(body)

    def show(self, value: Any) -> None:
        self._value = value
        for line in self._lines:
            for field in filter(self._applies, line.fields):
                self._show_field(field)

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        """Shows each problem under its field, and returns the rest. Hides fields that do not apply."""
        headings: dict[QWidget, bool] = {}
        for line in self._lines:
            unplaced, in_view = list[Problem](), False
            for field in line.fields:
                control, own = self._controls[field.name], problems_in(problems, field.name)
                if own and not self._applies(field):
                    self._show_field(field)
                shown = bool(own) or self._applies(field)
                left = control.show_problems(own) if shown else []
                self._cells[field.name].setVisible(shown)
                set_role(control.widget, "true" if left else "", "invalid")
                control.widget.setAccessibleDescription(" ".join(each.message for each in left))
                unplaced, in_view = unplaced + left, in_view or shown
            set_problems(line.problems, unplaced)
            line.widget.setVisible(in_view)
            if line.heading:
                headings[line.heading] = headings.get(line.heading, False) or in_view
        for heading, in_view in headings.items():
            heading.setVisible(in_view)
        return [each for each in problems if not each.path or each.path[0] not in self._controls]

    def _show_field(self, field: Field) -> None:
        control = self._controls[field.name]
        control.value = getattr(self._value, field.name)
        control.show(control.value)

    def _applies(self, field: Field) -> bool:
        if field.when_in and not field.when_in(self._value, self.owner.session.campaign):
            return False
        return field.when is None or bool(field.when(self._value, self.owner.record))

    def _line(self, fields: Sequence[Field], heading: QWidget | None) -> _FormLine:
        for field in fields:
            make = field.control or _usual_control(hints_of(self.kind)[field.name])
            report = partial(self._changed, field.name)
            self._controls[field.name] = make(FieldContext(self.owner, self.kind, field, report))
        problems, controls = problem_label(), [self._controls[field.name] for field in fields]
        beside_captions = any(each.captioned for each in controls)
        all_boxes = all(isinstance(each.widget, QCheckBox) for each in controls)
        flow = column() if controls[0].wide else Flow(10)
        for field, control in zip(fields, controls, strict=True):
            caption = [label(field.label if control.captioned else " ", "caption")] * beside_captions
            if isinstance(control.widget, QCheckBox) and not all_boxes:
                set_role(control.widget, "in_line")
            held = control.widget if control.wide else row(control.widget, None, gap=0)
            self._cells[field.name] = cell = panel(column(*caption, held, gap=2))
            cell.setToolTip(tip(field.tip))
            flow.addWidget(cell)
        return _FormLine(fields, panel(column(flow, problems, gap=3)), problems, heading)

    def _changed(self, name: str, value: Any) -> None:
        self._report(replace(self._value, **{name: value}))


def _usual_control(hint: Any) -> type[Control]:
    if get_origin(hint) is tuple:
        return ChipsInput
    if marked_noun(hint):
        return EntryInput
    return next((_CONTROLS[x] for x in (hint, *get_args(hint)) if x in _CONTROLS), EnumInput)


def section(title: str) -> QWidget:
    parts = row(label(title, "heading"), (panel(row(), "rule"), 1), gap=10)
    parts.setContentsMargins(0, 8, 0, 0)
    return panel(parts)


class SubformInput(Control):
    """A form inside a form. Where the field may be None, a tick says whether it is there at all."""

    wide, captioned = True, False

    def __init__(self, context: FieldContext, kind: type, lines: Lines) -> None:
        self._kind, self._form = kind, Form(context.owner, kind, lines, context.report)
        super().__init__(context)

    def build(self) -> None:
        self._present = check_box(self.label)
        editor_for(self._present, lambda present: self.set(self._kind() if present else None))
        self.widget = panel(column(self._present, self._form.widget))
        self._present.setVisible(self.optional)

    def show(self, value: Any) -> None:
        self._present.setChecked(value is not None)
        self._form.widget.setVisible(value is not None)
        if value is not None:
            self._form.show(value)

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        return self._form.show_problems(problems) if self._present.isChecked() else problems
