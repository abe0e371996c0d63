"""A list of effects, outcomes or prerequisites, each with a small form of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.rules.validation.placement import why_misplaced
from tdgs_desktop.ui.library.form.control import Control, Field, FieldContext
from tdgs_desktop.ui.library.form.form import Form, Lines, problem_label, problems_in, set_problems
from tdgs_desktop.ui.widgets.controls import add_action, button, label, tool
from tdgs_desktop.ui.widgets.editors import Editor
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.menus import attach_menu


@dataclass(frozen=True)
class PartKind:
    """One kind of effect, outcome or prerequisite, and its form."""

    kind: type
    title: str
    lines: Lines = ()
    group: str = ""  # Its submenu.
    new: Callable[[Any], Any] | None = None  # Given the whole record.
    offered: Callable[[Any], object] | None = None


class PartRow:
    """One part of a list: its form, under its title and tools."""

    def __init__(self, parts: "PartsInput", index: int, kind: PartKind) -> None:
        self.problems = problem_label()
        self.form, self.widget = self.build(parts, index, kind)
        self.widget.setAccessibleName(kind.title)

    def build(self, parts: "PartsInput", index: int, kind: PartKind) -> tuple[Form, QWidget]:
        form = Form(parts.owner, kind.kind, kind.lines, partial(parts.put, index), parts.context)
        tools = [tool("close", f"Remove {kind.title.lower()}", partial(parts.remove, index))]
        if index:
            tools.insert(0, tool("arrow-up", "Move up", partial(parts.move_up, index)))
        head = row(label(kind.title, "strong"), None, form.tools, *tools, gap=0)
        body = column(head, form.widget, self.problems, gap=0)
        body.setContentsMargins(10, 5, 6, 8)
        return form, panel(body, "well")


class PartsInput(Control):
    """A list of parts. The field's label goes on the button that adds one."""

    wide, captioned = True, False
    row_type = PartRow

    def __init__(self, context: FieldContext, kinds: Sequence[PartKind]) -> None:
        self.kinds = {each.kind: each for each in kinds}
        super().__init__(context)

    def build(self) -> None:
        self._rows: list[PartRow] = []
        self._list = column(gap=6)
        self._adder = button(self.label, None, "add", "quiet")
        self._advice = label(self.field.blank, "muted", wrap=True)
        attach_menu(self._adder, QMenu(self._adder), self._offer)
        self.widget = self.lay_out()

    def lay_out(self) -> QWidget:
        return panel(column(self._list, row(self._adder, (self._advice, 1)), gap=4))

    def show(self, value: tuple[Any, ...]) -> None:
        pairs = zip(self._rows, value, strict=False)
        kept = next((n for n, (old, new) in enumerate(pairs) if old.form.kind is not type(new)), len(value))
        self._drop_rows(kept)
        for index in range(len(self._rows), len(value)):
            self._rows.append(self.row_type(self, index, self.kinds[type(value[index])]))
            self._list.addWidget(self._rows[-1].widget)
            self.owner.tab_order_stale = True
        for each, part in zip(self._rows, value, strict=True):
            each.form.show(part)
        self._advice.setText("" if value else self.field.blank)

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        for index, each in enumerate(self._rows):
            set_problems(each.problems, each.form.show_problems(problems_in(problems, index)))
        return [each for each in problems if not each.path]

    def new_part(self, kind: PartKind) -> Any:
        return kind.new(self.owner.record) if kind.new else kind.kind()

    def put(self, index: int, part: Any) -> None:
        self.context.report((*self.value[:index], part, *self.value[index + 1 :]))

    def remove(self, index: int) -> None:
        self.owner.commit()
        self._adder.setFocus()
        self._drop_rows(index)  # Or what a row has unfolded, or could not use, would pass to the next part.
        self.set(self.value[:index] + self.value[index + 1 :])

    def move_up(self, index: int) -> None:
        self.owner.commit()
        self._adder.setFocus()
        parts = list(self.value)
        parts.insert(index - 1, parts.pop(index))
        self._drop_rows(index - 1)
        self.set(tuple(parts))
        self.owner.show_again()  # Swapping two equal parts changes nothing.

    def _drop_rows(self, kept: int) -> None:
        for old in self._rows[kept:]:
            self._list.removeWidget(old.widget)
            old.widget.hide()
            old.widget.deleteLater()
        del self._rows[kept:]

    def _offer(self, menu: QMenu) -> None:
        groups = {"": menu}
        for kind in self.kinds.values():
            wanted = kind.offered is None or kind.offered(self.owner.record)
            if wanted and not why_misplaced(kind.kind, self.context.holders):
                if kind.group not in groups:
                    groups[kind.group] = menu.addMenu(kind.group)
                add_action(groups[kind.group], kind.title, partial(self._add, kind))

    def _add(self, kind: PartKind) -> None:
        self.set((*self.value, self.new_part(kind)))
        added = self._rows[-1].widget
        added.show()
        inputs = [each.widget for each in added.findChildren(Editor) if each.widget.isVisible()]
        unfilled = [each for each in inputs if each.property("invalid")]
        next(iter((*unfilled, *inputs)), self._adder).setFocus()


def parts_field(name: str, add_label: str, kinds: Sequence[PartKind], when_empty: str) -> Field:
    return Field(name, add_label, blank=when_empty, control=partial(PartsInput, kinds=kinds))
