"""A list of effects, outcomes, prerequisites or rows, each with a small form of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QMenu, QWidget

from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.ui.library.form.control import Control, Socket
from tdgs_desktop.ui.library.form.form import Form, Lines, fault_label, show_faults, under
from tdgs_desktop.ui.widgets.controls import add_action, button, label, tool
from tdgs_desktop.ui.widgets.layouts import column, panel, row


@dataclass(frozen=True)
class PartKind:
    kind: type
    title: str
    lines: Lines = ()
    group: str = ""  # Its submenu.
    new: Callable[[Any], Any] | None = None  # Given the whole record.
    offered: Callable[[Any], object] | None = None


class _Row:
    def __init__(self, parts: "Parts", index: int, kind: PartKind) -> None:
        self.form = Form(parts.bench, kind.kind, kind.lines, partial(parts.put, index))
        self.faults = fault_label()
        tools = [tool("close", f"Remove {kind.title.lower()}", partial(parts.remove, index))]
        if index and len(parts.kinds) > 1:
            tools.insert(0, tool("arrow-up", "Move up", partial(parts.move_up, index)))
        if len(parts.kinds) > 1:
            body = column(row(label(kind.title, "strong"), None, *tools, gap=0), self.form.widget, gap=0)
        else:
            body = column(row((self.form.widget, 1), column(*tools, None)), gap=0)
        body.addWidget(self.faults)
        body.setContentsMargins(10, 5, 6, 8 if kind.lines and len(parts.kinds) > 1 else 5)
        self.widget = panel(body, "well")
        self.widget.setAccessibleName(kind.title)


class Parts(Control):
    """The field's label is that of the button that adds one."""

    wide, captioned = True, False

    def __init__(self, socket: Socket, kinds: Sequence[PartKind]) -> None:
        self.kinds = {each.kind: each for each in kinds}
        super().__init__(socket)

    def build(self) -> None:
        self._parts: tuple[Any, ...] = ()
        self._rows: list[_Row] = []
        self._list = column(gap=6)
        self._adder = button(self.label, None, "add", "quiet")
        self._advice = label(self.socket.field.blank, "muted", wrap=True)
        if len(self.kinds) > 1:
            menu = QMenu(self._adder)
            menu.aboutToShow.connect(lambda: self._offer(menu))
            self._adder.setMenu(menu)
        else:
            self._adder.clicked.connect(lambda: self._add(*self.kinds.values()))
        self.widget = panel(column(self._list, row(self._adder, (self._advice, 1)), gap=4))

    def show(self, value: tuple[Any, ...]) -> None:
        self._parts = value
        pairs = zip(self._rows, value, strict=False)
        kept = next((n for n, (old, new) in enumerate(pairs) if old.form.kind is not type(new)), len(value))
        for old in self._rows[kept:]:
            self._list.removeWidget(old.widget)
            old.widget.hide()
            old.widget.deleteLater()
        del self._rows[kept:]
        for index in range(len(self._rows), len(value)):
            self._rows.append(_Row(self, index, self.kinds[type(value[index])]))
            self._list.addWidget(self._rows[-1].widget)
            self.bench.rearranged()
        for each, part in zip(self._rows, value, strict=True):
            each.form.show(part)
        self._advice.setText("" if value else self.socket.field.blank)

    def claim(self, problems: list[Problem]) -> list[Problem]:
        for index, each in enumerate(self._rows):
            show_faults(each.faults, [left.message for left in each.form.claim(under(problems, index))])
        return [each for each in problems if not each.path]

    def put(self, index: int, part: Any) -> None:
        self.socket.report((*self._parts[:index], part, *self._parts[index + 1 :]))

    def remove(self, index: int) -> None:
        self._adder.setFocus()
        self.set(self._parts[:index] + self._parts[index + 1 :])

    def move_up(self, index: int) -> None:
        self._adder.setFocus()
        parts = list(self._parts)
        parts.insert(index - 1, parts.pop(index))
        self.set(tuple(parts))

    def _offer(self, menu: QMenu) -> None:
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.clear()
        groups = {"": menu}
        for kind in self.kinds.values():
            if kind.offered is None or kind.offered(self.bench.written):
                if kind.group not in groups:
                    groups[kind.group] = menu.addMenu(kind.group)
                add_action(groups[kind.group], kind.title, partial(self._add, kind))

    def _add(self, kind: PartKind) -> None:
        self.set((*self._parts, kind.new(self.bench.written) if kind.new else kind.kind()))
        added = self._rows[-1].widget
        added.show()
        inputs = (
            x for x in added.findChildren(QWidget) if isinstance(x, QComboBox | QLineEdit | QAbstractSpinBox)
        )
        next((each for each in inputs if each.isVisible()), self._adder).setFocus()
