"""The text box in which a roll table's rows are typed or pasted."""

from PySide6.QtWidgets import QPlainTextEdit

from tdgs_desktop.rules.library.table_text import table_text, with_text
from tdgs_desktop.rules.model.entries import RollTable, TableRow
from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.ui.library.form.control import Control
from tdgs_desktop.ui.widgets.controls import label, text_box
from tdgs_desktop.ui.widgets.editors import editor_for
from tdgs_desktop.ui.widgets.layouts import column, panel

LINES = 15
MOST_PROBLEMS = 3
_HINT = (
    "Type or paste a row to a line, with or without numbers. Rows give the items, creatures, coin and tables "
    "that they name, as the card shows. Write [[Wolf]] for a name in the middle of a sentence."
)


class RowsInput(Control):
    wide = True
    _read: tuple[str, str, tuple[TableRow, ...]] | None = None  # The table that the text stands for.

    def build(self) -> None:
        self._box = text_box(self.label, self.field.blank)
        self._box.setFixedHeight(self._box.fontMetrics().lineSpacing() * LINES + 20)
        self._editor = editor_for(self._box, self._typed)
        self.widget = panel(column(self._box, label(_HINT, "caption", wrap=True), gap=4))

    @property
    def marked(self) -> QPlainTextEdit:
        return self._box

    def show(self, value: tuple[TableRow, ...]) -> None:
        table: RollTable = self.context.form.value
        # Only for a change made elsewhere, or the text would be tidied under the cursor.
        if self._read != (table.id, table.heading, table.rows):
            self._read = table.id, table.heading, table.rows
            self._editor.show(table_text(table))

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        return problems[:MOST_PROBLEMS]

    def _typed(self, text: str) -> None:
        table = with_text(self.campaign, self.context.form.value, text)
        self._read = table.id, table.heading, table.rows
        self.context.form.change(heading=table.heading, rows=table.rows)
        self.owner.save(self.field.name)
