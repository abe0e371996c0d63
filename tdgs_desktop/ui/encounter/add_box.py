"""The box that is always there for whoever turns up."""

from PySide6.QtCore import QStringListModel, Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from tdgs_desktop.rules.combat.roster import add_typed, joinable
from tdgs_desktop.ui.encounter.stage import Stage
from tdgs_desktop.ui.widgets.controls import tip


class AddBox(QLineEdit):
    def __init__(self, stage: Stage) -> None:
        super().__init__(placeholderText="Add: goblin x4, Thug 12 …")
        self._stage, self._names = stage, QStringListModel(self)
        self.setAccessibleName("Add combatants")
        self.setToolTip(
            tip(
                "goblin x4: numbered copies",
                "party, or a name: characters",
                "Thug 12: made up now, with 12 in every stat",
            )
        )
        completer = QCompleter(self._names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        if popup := completer.popup():
            popup.setObjectName("completions")
        self.setCompleter(completer)
        self.returnPressed.connect(self._add)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            self._names.setStringList(
                ["Party", *(each.name for each in joinable(self._stage.session.campaign))]
            )
        super().focusInEvent(event)

    def _add(self) -> None:
        text = self.text().strip()
        self._stage.do(f"Add {text}", self, add_typed, self._stage.encounter_id, text, then=self._empty)

    def _empty(self) -> None:
        self.clear()
        QTimer.singleShot(0, self, self.clear)  # The completer writes its choice back after Return.
