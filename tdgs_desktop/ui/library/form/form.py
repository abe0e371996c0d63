"""A form: the fields of one dataclass, in lines, each with its problems beneath it."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, replace
from functools import cache
from typing import Any, get_args, get_origin

from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.rules.validation.placement import Holders
from tdgs_desktop.rules.validation.references import marked_noun
from tdgs_desktop.ui.library.form.chips import ChipsInput, ConditionInput, EntryInput
from tdgs_desktop.ui.library.form.control import Control, Field, FieldContext, FormOwner, hints_of
from tdgs_desktop.ui.library.form.simple import (
    BoolInput,
    DurationInput,
    EnumInput,
    IntInput,
    TextInput,
    WeightInput,
)
from tdgs_desktop.ui.widgets.controls import button, check_box, label, set_role, show_text, tip
from tdgs_desktop.ui.widgets.editors import Editor, editor_for
from tdgs_desktop.ui.widgets.layouts import Flow, column, panel, row

# A line is one wide field, or several that flow. A string is a heading for the lines after it.
Lines = Sequence[str | Field | Sequence[Field]]
_CONTROLS = {bool: BoolInput, int: IntInput, float: WeightInput, str: TextInput, Duration: DurationInput}


def fields_of(lines: Lines) -> list[Field]:
    groups = ([line] if isinstance(line, Field) else line for line in lines if not isinstance(line, str))
    return [field for group in groups for field in group]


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
    """Edits a value of the dataclass `kind`, and gives `report` a changed copy after each edit.

    Its `tools` unfold the rare fields and add requirements. Whoever places the form places them.
    """

    def __init__(
        self,
        owner: FormOwner,
        kind: type,
        lines: Lines,
        report: Callable[[Any], None],
        within: FieldContext | None = None,
        *,
        captions: bool = True,
        more: str = "More",
    ) -> None:
        self.owner, self.kind, self._report = owner, kind, report
        self._within, self._captions = within, captions
        self.value: Any = None
        self._controls: dict[str, Control] = {}
        self._cells: dict[str, QWidget] = {}
        self._lines: list[_FormLine] = []
        self._visit, self._unfolded = owner.visit, set[str]()
        body, heading = column(gap=10), None
        for line in lines:
            if isinstance(line, str):
                heading = section(line)
                body.addWidget(heading)
            else:
                self._lines.append(self._line([line] if isinstance(line, Field) else line, heading))
                body.addWidget(self._lines[-1].widget)
        self.widget = panel(body)
        self._more = button(more, self._unfold, "more", "quiet")
        self.tools = row(*(each.tool for each in self._controls.values() if each.tool), self._more, gap=0)

    @property
    def holders(self) -> Holders:
        return self._within.holders if self._within else ()

    def with_tools(self) -> QWidget:
        """The form, with its tools at its foot."""
        return panel(column(self.widget, row(self.tools, None), gap=4))

    def show(self, value: Any) -> None:
        self.value = value
        if self._visit != self.owner.visit:
            self._visit, self._unfolded = self.owner.visit, set()
            for control in self._controls.values():
                control.forget()
        for control in self._controls.values():
            field = control.field
            if field.rare and getattr(value, field.name) != _default(self.kind, field.name):
                self._unfolded.add(field.name)  # It stays so, or it would vanish while being cleared.
            if self._in_view(field):
                self._show_field(field)

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        """Shows each problem under its field, and returns the rest. Hides fields that do not apply."""
        headings: dict[QWidget, bool] = {}
        for line in self._lines:
            placed = [self._show_problems_of(field, problems) for field in line.fields]
            set_problems(line.problems, [each for _, left in placed for each in left])
            in_view = any(shown for shown, _ in placed)
            line.widget.setVisible(in_view)
            if line.heading:
                headings[line.heading] = headings.get(line.heading, False) or in_view
        for heading, in_view in headings.items():
            heading.setVisible(in_view)
        fields = [each.field for each in self._controls.values()]
        folded = [each.label for each in fields if self._applies(each) and not self._in_view(each)]
        self._more.setVisible(bool(folded))
        self._more.setToolTip(tip(*folded))
        names = {name for each in fields for name in (each.name, *each.also)}
        return [each for each in problems if not each.path or each.path[0] not in names]

    def change(self, **fields: Any) -> None:
        self._report(replace(self.value, **fields))

    def _show_problems_of(self, field: Field, problems: list[Problem]) -> tuple[bool, list[Problem]]:
        """Whether a field is shown, and the problems that go beneath its line."""
        control = self._controls[field.name]
        own = [each for name in (field.name, *field.also) for each in problems_in(problems, name)]
        if own and not self._in_view(field):
            self._unfolded.add(field.name)
            self._show_field(field)
        shown = bool(own) or self._in_view(field)
        left = control.show_problems(own) if shown else []
        if shown and control.unusable:
            left = [*left, Problem((), control.unusable)]
            self.owner.unusable.append(left[-1])
        if control.tool:
            control.tool.setVisible(shown)
        shown = shown and not control.is_blank
        self._cells[field.name].setVisible(shown)
        set_role(control.marked, "true" if left else "", "invalid")
        control.marked.setAccessibleDescription(" ".join(each.message for each in left))
        return shown, left

    def _unfold(self) -> None:
        before = set(self._inputs())
        self._unfolded = set(self._controls)
        self.owner.show_again()
        # The button goes, so the keyboard moves to the first of what it has shown.
        if added := [each for each in self._inputs() if each not in before]:
            added[0].setFocus()

    def _inputs(self) -> list[QWidget]:
        return [each.widget for each in self.widget.findChildren(Editor) if each.widget.isVisible()]

    def _show_field(self, field: Field) -> None:
        control = self._controls[field.name]
        control.value = getattr(self.value, field.name)
        control.show(control.value)

    def _in_view(self, field: Field) -> bool:
        return (not field.rare or field.name in self._unfolded) and self._applies(field)

    def _applies(self, field: Field) -> bool:
        if field.when_in and not field.when_in(self.value, self.owner.session.campaign):
            return False
        if field.when_inside and not field.when_inside(self.value, self.holders):
            return False
        return field.when is None or bool(field.when(self.value, self.owner.record))

    def _line(self, fields: Sequence[Field], heading: QWidget | None) -> _FormLine:
        for field in fields:
            make = field.control or _usual_control(hints_of(self.kind)[field.name])
            self._controls[field.name] = make(FieldContext(self.owner, self.kind, field, self))
        problems, controls = problem_label(), [self._controls[field.name] for field in fields]
        beside_captions = self._captions and any(each.captioned for each in controls)
        all_boxes = all(isinstance(each.widget, QCheckBox) for each in controls)
        flow = column() if controls[0].wide else Flow(10 if self._captions else 4)
        for field, control in zip(fields, controls, strict=True):
            caption = [label(field.label if control.captioned else " ", "caption")]
            caption *= beside_captions and not control.own_captions
            if isinstance(control.widget, QCheckBox) and not all_boxes:
                set_role(control.widget, "in_line")
            held = control.widget if control.wide else row(control.widget, None, gap=0)
            self._cells[field.name] = cell = panel(column(*caption, held, gap=2))
            cell.setToolTip(tip(field.tip))
            flow.addWidget(cell)
        return _FormLine(fields, panel(column(flow, problems, gap=3)), problems, heading)


@cache
def _default(kind: Any, name: str) -> Any:
    field = kind.__dataclass_fields__[name]
    return field.default_factory() if field.default is MISSING else field.default


def _usual_control(hint: Any) -> type[Control]:
    if get_origin(hint) is tuple:
        return ChipsInput
    if noun := marked_noun(hint):
        return ConditionInput if noun == Condition.noun else EntryInput
    return next((_CONTROLS[x] for x in (hint, *get_args(hint)) if x in _CONTROLS), EnumInput)


def section(title: str) -> QWidget:
    parts = row(label(title, "heading"), (panel(row(), "rule"), 1), gap=10)
    parts.setContentsMargins(0, 8, 0, 0)
    return panel(parts)


class SubformInput(Control):
    """A form inside a form. Where the field may be None, a tick says whether it is there at all."""

    wide, captioned = True, False

    def __init__(self, context: FieldContext, kind: type, lines: Lines) -> None:
        self._kind, self._form = (
            kind,
            Form(context.owner, kind, lines, context.report, context, more="More options"),
        )
        self._body = self._form.with_tools()
        super().__init__(context)

    def build(self) -> None:
        self._present = check_box(self.label)
        editor_for(self._present, lambda present: self.set(self._kind() if present else None))
        self.widget = panel(column(self._present, self._body))
        self._present.setVisible(self.optional)

    def show(self, value: Any) -> None:
        self._present.setChecked(value is not None)
        self._body.setVisible(value is not None)
        if value is not None:
            self._form.show(value)

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        return self._form.show_problems(problems) if self._present.isChecked() else problems
