"""The encounter's log with its sums: filtering, exporting, taking a result back, and the free dice box."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from tdgs_desktop.exchange.saving import save_text
from tdgs_desktop.rules.combat.setup.rulings import can_take_back
from tdgs_desktop.rules.commands.encounters import RollForLog, TakeBack
from tdgs_desktop.rules.model.events import LogLine, Topic, changes_of
from tdgs_desktop.rules.views.log import details_of, text_of, topic_of
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.session import View
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.controls import Choice, add_action, each_of, search_box, set_role, tool
from tdgs_desktop.ui.widgets.file_dialogs import ask_save
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.menus import pop_up
from tdgs_desktop.ui.widgets.quick_field import QuickField
from tdgs_desktop.workspace.notice import ChangeNotice

SHOWN = 150  # The filter and the export reach all the rest.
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
        self._selection = selection
        self._text = QPlainTextEdit(
            readOnly=True, undoRedoEnabled=False, placeholderText="Every roll and its sum will be here."
        )
        self._text.setAccessibleName("Log")
        self._text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextBrowserInteraction | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._text.setMaximumBlockCount(2 * SHOWN)
        self._text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._text.customContextMenuRequested.connect(
            lambda point: pop_up(self._text.viewport(), point, partial(self._fill_menu, point))
        )
        set_role(self._text, "log")
        self._search = search_box("Filter")
        self._topic = Choice("Log topic", [("All", None), *each_of(Topic)])
        self._topic.setMaximumWidth(86)
        self._topic.view().setMinimumWidth(170)
        self._search.textChanged.connect(self.refresh_all)
        self._topic.activated.connect(self.refresh_all)
        self.dice = QuickField("Dice box", "Roll any dice: 2d6+1")
        self.dice.returnPressed.connect(self._roll)
        self._secret = tool("hidden", "Roll in secret")
        self._secret.setCheckable(True)
        filters = row((self._search, 1), self._topic, tool("export", "Export the log", self._export), gap=4)
        box = row((self.dice, 1), self._secret, tool("dice", "Roll the dice", self._roll), gap=2)
        self.setLayout(column(filters, (self._text, 1), box, gap=6))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.everything or notice.unlogged:
            self._text.clear()
            filtered = self._search.text() or self._topic.value
            self._append(self._read(None if filtered else SHOWN)[-2 * SHOWN :])
        else:
            self._append([line for line in notice.logged if self._matches(line)])

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange:  # A new theme or text size; the lines hold the old.
            QTimer.singleShot(0, self, self.refresh_all)

    def _read(self, limit: int | None) -> list[LogLine]:
        id = self._selection.encounter_id
        return [line for line in self.session.workspace.log(id, limit) if self._matches(line)] if id else []

    def _matches(self, line: LogLine) -> bool:
        event, wanted = line.event, self._search.text().casefold()
        return (
            event.encounter_id == self._selection.encounter_id
            and self._topic.value in (None, topic_of(event))
            and any(wanted in text.casefold() for text in (text_of(event), *details_of(event)))
        )

    def _append(self, lines: Iterable[LogLine]) -> None:
        cursor, tones = QTextCursor(self._text.document()), colours()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        small = QTextCharFormat()
        small.setForeground(QColor(tones.muted))
        small.setProperty(QTextCharFormat.Property.FontPixelSize, round(self.font().pixelSize() * 0.85))
        cursor.beginEditBlock()
        for line in lines:
            event, main = line.event, QTextCharFormat()
            healed = any(mark.hp > 0 for mark in changes_of(event))
            tone = "good" if healed else _TONES.get(topic_of(event), "text")
            main.setForeground(QColor(getattr(tones, tone)))
            main.setFontWeight(QFont.Weight.Bold if topic_of(event) is Topic.TURN else QFont.Weight.Normal)
            if cursor.position():
                cursor.insertBlock(QTextBlockFormat())
            cursor.insertText(text_of(event).replace("\n", _NEW_LINE), main)
            cursor.insertText(
                "".join(_NEW_LINE + each.replace("\n", " ") for each in details_of(event)), small
            )
            cursor.block().setUserState(line.id)
        cursor.endEditBlock()
        self._text.moveCursor(QTextCursor.MoveOperation.End)

    def _fill_menu(self, point: QPoint, menu: QMenu) -> None:
        id = self._text.cursorForPosition(point).block().userState()
        line = next((each for each in self._read(None) if each.id == id), None)
        take_back = (
            partial(self.session.perform, TakeBack(line), (self._text, point)) if line else lambda: None
        )
        reversible = line is not None and can_take_back(self.campaign, line)
        add_action(menu, "Take this result back", take_back, icon_name="undo").setEnabled(reversible)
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
            text = "".join(
                "\n    ".join((text_of(x.event), *details_of(x.event))) + "\n" for x in self._read(None)
            )
            with self.session.showing_refusal(self._search):
                save_text(path, text)
                self.session.tell(self._search, f"The log is in {path.name}.")
