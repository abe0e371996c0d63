"""The encounter's log with its sums: filtering, exporting, taking a result back, and the free dice box."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from tdgs_desktop.exchange.saving import save_text
from tdgs_desktop.rules.combat.setup.corrections import can_take_back
from tdgs_desktop.rules.commands.encounters import RollForLog, TakeBack
from tdgs_desktop.rules.model.events import Topic
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.encounter.log_corrections import add_bonus_menu, correct
from tdgs_desktop.ui.encounter.worded_log import PAGE, WordedLine, WordedLog, worded
from tdgs_desktop.ui.session import View
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import (
    Choice,
    add_action,
    each_of,
    read_left_to_right,
    search_box,
    set_role,
    tool,
)
from tdgs_desktop.ui.widgets.file_dialogs import ask_save
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.menus import pop_up
from tdgs_desktop.ui.widgets.quick_field import QuickField
from tdgs_desktop.workspace.notice import ChangeNotice

_NEW_LINE = "\u2028"  # Keeps an event in one block, whose state is the event's id.
_TONES = {
    Topic.HARM: "bad",
    Topic.CONDITION: "warning",
    Topic.TURN: "accent",
    Topic.MOVE: "muted",
    Topic.NOTE: "muted",
}


class LogPanel(View):
    def __init__(self, selection: EncounterSelection) -> None:
        super().__init__(selection.session)
        self._selection, self._log = selection, WordedLog(selection.session.workspace, None)
        self._searching = QTimer(self, singleShot=True, interval=0)
        self._searching.timeout.connect(self._search_on)
        self._text = QPlainTextEdit(
            readOnly=True, undoRedoEnabled=False, placeholderText="Every roll and its sum will be here."
        )
        self._text.setAccessibleName("Log")
        self._text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextBrowserInteraction | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._text.setMaximumBlockCount(2 * PAGE)  # The filter and the export reach all the rest.
        self._text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._text.customContextMenuRequested.connect(
            lambda point: pop_up(self._text.viewport(), point, partial(self._fill_menu, point))
        )
        set_role(self._text, "log")
        read_left_to_right(self._text.document())
        self._search = search_box("Filter")
        self._topic = Choice("Log topic", [("All", None), *each_of(Topic)])
        self._topic.setMaximumWidth(86)
        self._topic.view().setMinimumWidth(170)
        self._search.textChanged.connect(self._fill)
        self._topic.activated.connect(self._fill)
        self.dice = QuickField("Dice box", "Roll any dice: 2d6+1")
        self.dice.returnPressed.connect(self._roll)
        self._secret = tool("hidden", "Roll in secret")
        self._secret.setCheckable(True)
        filters = row((self._search, 1), self._topic, tool("export", "Export the log", self._export), gap=4)
        box = row((self.dice, 1), self._secret, tool("dice", "Roll the dice", self._roll), gap=2)
        self.setLayout(column(filters, (self._text, 1), box, gap=3))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.everything or notice.unlogged:
            self._log = WordedLog(self.session.workspace, self._selection.encounter_id)
            self._log.read_page()
            self._fill()
        else:
            self._append(line for line in self._log.add(notice.logged) if line.matches(*self._filter))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange:  # A new theme or text size; the lines hold the old.
            QTimer.singleShot(0, self, self.refresh_all)

    @property
    def _filter(self) -> tuple[str, Topic | None]:
        return self._search.text().casefold(), self._topic.value

    def _fill(self) -> None:
        lines = self._log.latest(*self._filter)
        self._text.clear()
        self._append(lines)
        if len(lines) < PAGE and not self._log.complete:
            self._searching.start()
        else:
            self._searching.stop()

    def _search_on(self) -> None:
        """Looks for more matches in one older page, between the window's other work."""
        if not self.isVisible():  # The campaign may have been closed.
            self.refresh_all()
        elif any(line.matches(*self._filter) for line in self._log.read_page()):
            self._fill()
        elif not self._log.complete:
            self._searching.start()

    def _append(self, lines: Iterable[WordedLine]) -> None:
        cursor, tones = QTextCursor(self._text.document()), colours()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        small = QTextCharFormat()
        small.setForeground(QColor(tones.muted))
        small.setProperty(QTextCharFormat.Property.FontPixelSize, round(self.font().pixelSize() * 0.85))
        cursor.beginEditBlock()
        for line in lines:
            main = QTextCharFormat()
            tone = "good" if line.heals else _TONES.get(line.topic, "text")
            main.setForeground(QColor(getattr(tones, tone)))
            main.setFontWeight(QFont.Weight.Bold if line.topic is Topic.TURN else QFont.Weight.Normal)
            if cursor.position():
                cursor.insertBlock(QTextBlockFormat())
            cursor.insertText(line.text.replace("\n", _NEW_LINE), main)
            cursor.insertText("".join(_NEW_LINE + each.replace("\n", " ") for each in line.details), small)
            cursor.block().setUserState(line.id)
        cursor.endEditBlock()
        self._text.moveCursor(QTextCursor.MoveOperation.End)

    def _fill_menu(self, point: QPoint, menu: QMenu) -> None:
        id = self._text.cursorForPosition(point).block().userState()
        lines = self.session.workspace.log(self._selection.encounter_id, 1, id + 1)
        line = next((each for each in lines if each.id == id), None)
        take_back = (
            partial(correct, self.session, TakeBack(line), (self._text, point)) if line else lambda: None
        )
        reversible = line is not None and can_take_back(self.campaign, line)
        add_action(menu, "Take this result back", take_back, icon_name="undo").setEnabled(reversible)
        if line:
            add_bonus_menu(menu, self.session, line, (self._text, point))
        copy = add_action(menu, "Copy", self._text.copy, icon_name="copy")
        copy.setEnabled(self._text.textCursor().hasSelection())
        add_action(menu, "Export the log…", self._export, icon_name="export")

    def _roll(self) -> None:
        if id := self._selection.encounter_id:
            command = RollForLog(id, self.dice.text().strip() or "d20", self._secret.isChecked())
            self.session.perform(command, self.dice, then=self.dice.selectAll)

    def _export(self) -> None:
        fight = self._selection.fight
        if fight and (
            path := ask_save(self, "Export the log", f"{fight.encounter.name}.txt", "Text (*.txt)")
        ):
            lines = map(worded, self.session.workspace.log(fight.encounter.id))
            text = "".join(
                "\n    ".join((x.text, *x.details)) + "\n" for x in lines if x.matches(*self._filter)
            )
            with self.session.showing_refusal(self._search):
                save_text(path, text)
                self.session.tell(self._search, f"The log is in {path.name}.")
