"""An "only when" list. Each requirement is one line that reads as a sentence."""

from difflib import get_close_matches
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.library.tags import tags_held, tags_in_use
from tdgs_desktop.rules.model.requirements import Subject
from tdgs_desktop.rules.sheet.requirements import has_tag
from tdgs_desktop.rules.validation.placement import has_source, has_target
from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.library.form.form import Form, fields_of
from tdgs_desktop.ui.library.form.parts import PartKind, PartRow, PartsInput
from tdgs_desktop.ui.library.form.simple import EnumInput
from tdgs_desktop.ui.widgets.controls import each_of, label, tool
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.picker import Picker


class _RequirementRow(PartRow):
    def build(self, parts: PartsInput, index: int, kind: PartKind) -> tuple[Form, QWidget]:
        # The first has nothing before it to be joined to.
        fields = [x for x in fields_of(kind.lines) if index or x.name != "alternative"]
        form = Form(
            parts.owner, kind.kind, [fields], partial(parts.put, index), parts.context, captions=False
        )
        remove = tool("close", "Remove the test", partial(parts.remove, index))
        line = row((form.widget, 1), form.tools, column(remove, None), gap=0)
        return form, panel(column(line, self.problems, gap=0))


class RequirementsInput(PartsInput):
    """The rows of an "only when" list.

    It takes no room while it is empty, since its button is one of its form's tools.
    """

    captioned = True
    row_type = _RequirementRow

    def lay_out(self) -> QWidget:
        self.tool = self._adder
        return panel(self._list)

    def new_part(self, kind: PartKind) -> Any:
        return kind.kind() if has_target(self.context.form.value) else kind.kind(about=Subject.USER)

    @property
    def is_blank(self) -> bool:
        return not self.value


class SubjectInput(EnumInput):
    """Whom a requirement asks about. A target or a source is offered only where there is one."""

    def options(self) -> list[tuple[str, Subject]]:
        holders = self.context.form.holders
        there = {
            Subject.USER: True,
            Subject.TARGET: has_target(holders[-1]),
            Subject.SOURCE: has_source(holders),
        }
        return [(each.lower(), each) for each in Subject if there[each] or each is self.value]


class TagInput(Control):
    """One tag. Any word will do, but a note says when nothing has it, as it may be misspelt."""

    def build(self) -> None:
        self._picker = Picker(self.label, lambda: each_of(tags_in_use(self.campaign)), self.field.blank, 10)
        self._picker.picked.connect(lambda text: self.set(text.strip()))
        self._note = label("", "muted")
        self.widget = panel(row(self._picker, self._note, gap=6))

    @property
    def marked(self) -> QWidget:
        return self._picker

    def show(self, value: str) -> None:
        self._picker.show_text(value)
        held = tags_held(self.campaign)
        near = get_close_matches(value.casefold(), held, 1, 0.75)
        self._note.setText(f"Nothing has it. Is it “{near[0]}”?" if near else "Nothing has this tag yet.")
        self._note.setVisible(bool(value) and not has_tag(held, value))
