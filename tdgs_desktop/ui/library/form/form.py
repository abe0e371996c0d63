"""A form: the fields of one dataclass, in lines, each with its faults beneath it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.ui.library.form.control import Bench, Control, Field, Socket
from tdgs_desktop.ui.widgets.controls import label, set_role, tip
from tdgs_desktop.ui.widgets.layouts import Flow, column, panel, row

# A line is one wide field, or several that flow. A string is a heading for the lines after it.
Lines = Sequence[str | Field | Sequence[Field]]


def under(problems: list[Problem], step: str | int) -> list[Problem]:
    """Those inside one field or row, with their paths from there."""
    return [Problem(each.path[1:], each.message) for each in problems if each.path[:1] == (step,)]


def fault_label() -> QLabel:
    made = label("", "problem", wrap=True)
    made.hide()
    return made


def show_faults(place: QLabel, messages: list[str]) -> None:
    place.setText("\n".join(dict.fromkeys(messages)))
    place.setVisible(bool(messages))


@dataclass
class _Line:
    fields: Sequence[Field]
    widget: QWidget
    faults: QLabel
    heading: QWidget | None


class Form:
    def __init__(self, bench: Bench, kind: type, lines: Lines, report: Callable[[Any], None]) -> None:
        self.bench, self.kind, self._report = bench, kind, report
        self._value: Any = None
        self._controls: dict[str, Control] = {}
        self._cells: dict[str, QWidget] = {}
        self._lines: list[_Line] = []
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
                self._controls[field.name].show(getattr(value, field.name))

    def claim(self, problems: list[Problem]) -> list[Problem]:
        """Also settles what is in view: the fields that apply, and any that are at fault."""
        headings: dict[QWidget, bool] = {}
        for line in self._lines:
            messages, in_view = list[str](), False
            for field in line.fields:
                control, own = self._controls[field.name], under(problems, field.name)
                if own and not self._applies(field):
                    control.show(getattr(self._value, field.name))
                shown = bool(own) or self._applies(field)
                left = control.claim(own) if shown else []
                self._cells[field.name].setVisible(shown)
                set_role(control.widget, "true" if left else "", "invalid")
                control.widget.setAccessibleDescription(" ".join(each.message for each in left))
                messages, in_view = messages + [each.message for each in left], in_view or shown
            show_faults(line.faults, messages)
            line.widget.setVisible(in_view)
            if line.heading:
                headings[line.heading] = headings.get(line.heading, False) or in_view
        for heading, in_view in headings.items():
            heading.setVisible(in_view)
        return [each for each in problems if not each.path or each.path[0] not in self._controls]

    def _applies(self, field: Field) -> bool:
        if field.given and not field.given(self._value, self.bench.campaign):
            return False
        return field.when is None or bool(field.when(self._value, self.bench.written))

    def _line(self, fields: Sequence[Field], heading: QWidget | None) -> _Line:
        for field in fields:
            control = field.control(Socket(self.bench, self.kind, field, partial(self._changed, field.name)))
            self._controls[field.name] = control
        faults, controls = fault_label(), [self._controls[field.name] for field in fields]
        beside_captions = any(each.captioned and not each.socket.field.bare for each in controls)
        flow = column() if controls[0].wide else Flow(10)
        for field, control in zip(fields, controls, strict=True):
            caption = [label(field.label if control.captioned else " ", "caption")] * beside_captions
            if isinstance(control.widget, QCheckBox) and not all(
                isinstance(x.widget, QCheckBox) for x in controls
            ):
                set_role(control.widget, "in_line")
            held = control.widget if control.wide else row(control.widget, None, gap=0)
            self._cells[field.name] = cell = panel(column(*caption, held, gap=2))
            cell.setToolTip(tip(field.tip))
            flow.addWidget(cell)
        return _Line(fields, panel(column(flow, faults, gap=3)), faults, heading)

    def _changed(self, name: str, value: Any) -> None:
        self._report(replace(self._value, **{name: value}))


def section(title: str) -> QWidget:
    parts = row(label(title, "heading"), (panel(row(), "rule"), 1), gap=10)
    parts.setContentsMargins(0, 8, 0, 0)
    return panel(parts)


class Nested(Control):
    """A form inside a form. Where the field may be None, a tick says whether it is there at all."""

    wide, captioned = True, False

    def __init__(self, socket: Socket, kind: type, lines: Lines) -> None:
        self._kind, self._form = kind, Form(socket.bench, kind, lines, socket.report)
        super().__init__(socket)

    def build(self) -> None:
        self._there = QCheckBox(self.label)
        self._there.setAccessibleName(self.label)
        self._there.clicked.connect(lambda there: self.set(self._kind() if there else None))
        self.widget = panel(column(self._there, self._form.widget))
        self._there.setVisible(self.socket.optional)

    def show(self, value: Any) -> None:
        self._there.setChecked(value is not None)
        self._form.widget.setVisible(value is not None)
        if value is not None:
            self._form.show(value)

    def claim(self, problems: list[Problem]) -> list[Problem]:
        return self._form.claim(problems) if self._there.isChecked() else problems
