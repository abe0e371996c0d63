"""The encounter's log with its sums: filtering, exporting, taking a result back, and the free dice box."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QMenu

from tdgs_desktop.exchange.saving import save_text
from tdgs_desktop.rules.combat.setup.corrections import can_take_back
from tdgs_desktop.rules.commands.encounters import RollForLog, TakeBack
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.events import Topic
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.encounter.log_corrections import add_bonus_menus, correct
from tdgs_desktop.ui.encounter.log_text import LogText
from tdgs_desktop.ui.encounter.worded_log import PAGE, WordedLog, happenings, worded
from tdgs_desktop.ui.session import View
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import (
    add_action,
    each_of,
    line_edit,
    tip,
    tool,
)
from tdgs_desktop.ui.widgets.file_dialogs import ask_save
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.menus import pop_up
from tdgs_desktop.ui.widgets.quick_field import QuickField
from tdgs_desktop.workspace.notice import ChangeNotice

_TAKE_BACK = "Take this result back"


class LogPanel(View):
    def __init__(self, selection: EncounterSelection) -> None:
        super().__init__(selection.session)
        self._selection, self._log = selection, WordedLog(selection.session.workspace, None)
        self._searching = QTimer(self, singleShot=True, interval=0)
        self._searching.timeout.connect(self._search_on)
        self._text = LogText()
        self._text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._text.customContextMenuRequested.connect(
            lambda point: pop_up(self._text.viewport(), point, partial(self._fill_menu, point))
        )
        self._topic: Topic | None = None
        self.search = line_edit("Filter", "Filter")  # For the page to place.
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._fill)
        topics = self.search.addAction(icon("list", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        topics.setToolTip(tip("Show only one kind of line"))
        topics.triggered.connect(
            lambda: pop_up(self.search, self.search.rect().bottomLeft(), self._add_topics)
        )
        self.dice = QuickField("Dice box", "Roll any dice: 2d6+1")
        self.dice.returnPressed.connect(self._roll)
        self._secret = tool("hidden", "Roll in secret")
        self._secret.setCheckable(True)
        box = row((self.dice, 1), self._secret, tool("dice", "Roll the dice", self._roll), gap=2)
        self.setLayout(column((self._text, 1), box, gap=3))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.everything or notice.unlogged:
            self._log = WordedLog(self.session.workspace, self._selection.encounter_id)
            self._log.read_page()
            self._fill()
        elif lines := [line for line in self._log.add(notice.logged) if line.matches(*self._filter)]:
            self._text.add(happenings(lines), self._filter[0])

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange:  # A new theme or text size; the lines hold the old.
            QTimer.singleShot(0, self, self.refresh_all)

    @property
    def _filter(self) -> tuple[str, Topic | None]:
        return self.search.text().casefold(), self._topic

    def _fill(self) -> None:
        lines = self._log.latest(*self._filter)
        self._text.show_only(happenings(lines), self._filter[0])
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

    def _add_topics(self, menu: QMenu) -> None:
        for text, topic in (("All lines", None), *each_of(Topic)):
            add_action(menu, text, partial(self._show_topic, topic), checked=topic is self._topic)

    def _show_topic(self, topic: Topic | None) -> None:
        self._topic = topic
        self.search.setPlaceholderText(topic or "Filter")
        self._fill()

    def _fill_menu(self, point: QPoint, menu: QMenu) -> None:
        happening, near = self._text.happening_at(point), (self._text, point)
        told = {each.id: each.text for each in happening.lines} if happening else {}
        read = partial(self.session.workspace.log, self._selection.encounter_id, 1)
        lines = [each for id in told for each in read(id + 1) if each.id == id]
        reversible = [each for each in lines if can_take_back(self.campaign, each)]
        for line in reversible:
            text = _TAKE_BACK + f": {shortened(told[line.id], 60)}" * (len(reversible) > 1)
            add_action(menu, text, partial(correct, self.session, TakeBack(line), near), icon_name="undo")
        if not reversible:
            add_action(menu, _TAKE_BACK, lambda: None, icon_name="undo").setEnabled(False)
        add_bonus_menus(menu, self.session, lines, near)
        copy = add_action(menu, "Copy", self._text.copy, icon_name="copy")
        copy.setEnabled(self._text.textCursor().hasSelection())
        self._add_topics(menu.addMenu("Show only"))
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
            with self.session.showing_refusal(self.search):
                save_text(path, text)
                self.session.tell(self.search, f"The log is in {path.name}.")
