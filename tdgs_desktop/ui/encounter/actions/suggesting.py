"""The button that suggests a turn, and then plays it."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.combat import PlayTurn
from tdgs_desktop.rules.forecast.suggestion import Suggestion, suggest, suggested_for
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.theme.icons import set_icon
from tdgs_desktop.ui.widgets.controls import button, tip

SUGGEST, PLAY = "Suggest a turn", "Play it"


class Suggesting(QObject):
    """Keeps a suggestion only for the moment and the actors that it was made for."""

    changed = Signal()

    def __init__(self, selection: EncounterSelection, parent: QWidget) -> None:
        super().__init__(parent)
        self._selection = selection
        self.shown: Suggestion | None = None
        self._made_for: object = None
        self.button = button(SUGGEST, self._press, role="quiet")
        self._escape = QShortcut(Qt.Key.Key_Escape, parent, self.drop)
        self._escape.setWhatsThis("Drop the suggested turn")
        self._show(None)

    def refresh(self) -> None:
        fight, actors = self._selection.fight, self._selection.actors
        offered = fight and not self._selection.out_of_turn and suggested_for(fight, actors)
        self.button.setVisible(bool(offered))
        if self._made_for != (fight, actors):
            self.drop()

    def drop(self) -> None:
        if self.shown:
            self._show(None)

    def _press(self) -> None:
        fight, actors = self._selection.fight, self._selection.actors
        if fight and self.shown and self.shown.choices:
            self._selection.session.perform(PlayTurn(fight.encounter.id, self.shown.choices), self.button)
        elif fight:
            self._made_for = (fight, actors)
            self._show(suggest(fight, suggested_for(fight, actors)))

    def _show(self, suggestion: Suggestion | None) -> None:
        self.shown, playable = suggestion, bool(suggestion and suggestion.choices)
        text = PLAY if playable else SUGGEST
        # The second click lands where the first did.
        self.button.setMinimumWidth(self.button.width() * playable)
        self.button.setText(text)
        self.button.setAccessibleName(text)
        advice = (
            "Esc puts the suggestion away." if playable else "Shows what the forecast’s tactics would do."
        )
        self.button.setToolTip(tip(advice))
        set_icon(self.button, "next" if playable else "star", "accent")
        self._escape.setEnabled(suggestion is not None)
        self.changed.emit()
