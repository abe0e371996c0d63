"""Typing or pasting abilities in the rulebook's templates."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QListWidget, QPlainTextEdit

from tdgs_desktop.exchange.importing.grouping import grouped_messages
from tdgs_desktop.exchange.importing.plan import plan_import
from tdgs_desktop.exchange.importing.sources import read_pasted
from tdgs_desktop.exchange.reading.source_value import ImportMessage
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.ui.files.import_dialog import ImportDialog
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label, set_role
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import column, row

_UNSENT = "unsent_ability_text"
_PAUSE_MS = 300
_TEMPLATES = {
    "Skill": "TIER: 1\nTIMING: Passive\nCOOLDOWN: None\nDESCRIPTION: \nPREREQUISITES: \nEFFECT: \n"
    "STAT BONUS: +4 to DEX\nAPPLIES TO: Ranged attacks\nSCALING: Default",
    "Spell": "TIER: 1\nMAGIC TYPE: Arcane\nTIMING: Action\nCOOLDOWN: Round\nDESCRIPTION: \nPREREQUISITES: \n"
    "EFFECT: \nYOUR STAT: INT\nTHEIR STAT: WIS\nDAMAGE: 2d6\nDAMAGE TYPE: Fire",
    "Trait": "SOURCE: Racial\nCOOLDOWN: None\nDESCRIPTION: \nEFFECT: \nREMOVED WHEN: ",
}


class PasteDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Paste abilities")
        self.session = session
        self._text = QPlainTextEdit(tabChangesFocus=True)
        self._text.setAccessibleName("Ability text")
        self._text.setPlaceholderText(
            "Paste abilities or stat blocks as the rulebook prints them, or rows copied from a "
            "spreadsheet with their header. To type your own, start from a template above."
        )
        self._text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._state = label("", "muted")
        self._problems = QListWidget()
        self._problems.setAccessibleName("Problems")
        self._problems.setWordWrap(True)
        self._problems.setTextElideMode(Qt.TextElideMode.ElideNone)
        self._problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._problems.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self._problems.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._shown: list[ImportMessage] = []
        self._problems.setMaximumHeight(self.fontMetrics().height() * 7)
        self._problems.hide()
        self._problems.currentRowChanged.connect(self._go_to_problem)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self._text.textChanged.connect(self._pause.start)
        self._next = button("Preview…", self._preview, "next", "primary")
        self._next.setShortcut("Ctrl+Return")
        starters = [button(kind, partial(self._insert, kind), "add") for kind in _TEMPLATES]
        self.setLayout(
            column(
                row(label("Paste abilities", "title"), None, label("Template", "caption"), *starters),
                (self._text, 1),
                self._problems,
                row((self._state, 1), button("Cancel", self.reject), self._next),
                gap=10,
                margin=16,
            )
        )
        self.resize(760, 600)
        self._text.setPlainText(session.property(_UNSENT) or "")
        self._text.setFocus()

    def done(self, result: int) -> None:
        """Keeps text that was not imported for next time, so that a stray Escape costs nothing."""
        self.session.setProperty(_UNSENT, "" if result else self._text.toPlainText())
        super().done(result)

    def _insert(self, kind: str) -> None:
        cursor = self._text.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText("\n\n" * bool(self._text.toPlainText().strip()) + "NAME: ")
        name_at = cursor.position()
        cursor.insertText(f"\nTYPE: {kind}\n{_TEMPLATES[kind]}")
        cursor.setPosition(name_at)
        self._text.setTextCursor(cursor)
        self._text.setFocus()

    def _check(self) -> bool:
        self._pause.stop()
        text = self._text.toPlainText()
        plan = plan_import(self.session.campaign, read_pasted(text))
        problems = plan.problems if text.strip() else []
        self._problems.clear()
        self._shown = grouped_messages(problems)
        self._problems.addItems(
            [
                ": ".join(filter(None, (x.place.position.replace("line", "Line", 1), x.text)))
                for x in self._shown
            ]
        )
        self._problems.setVisible(bool(problems))
        found = f"{len(plan.proposals):,} ready to preview." if plan.proposals else "Nothing to import yet."
        self._state.setText(f"{counted(len(problems), 'problem')} to fix." if problems else found)
        set_role(self._state, "problem" if problems else "good" if plan.proposals else "muted")
        return not plan.problems

    def _go_to_problem(self, number: int) -> None:
        if 0 <= number < len(self._shown) and (line := self._shown[number].place.line):
            cursor = QTextCursor(self._text.document().findBlockByNumber(line - 1))
            cursor.select(QTextCursor.SelectionType.LineUnderCursor)
            self._text.setTextCursor(cursor)

    def _preview(self) -> None:
        if self._check():
            text = self._text.toPlainText()
            preview = ImportDialog(self.session, "the pasted text", lambda _: read_pasted(text), self)
            preview.accepted.connect(self.accept)
            preview.preview()
