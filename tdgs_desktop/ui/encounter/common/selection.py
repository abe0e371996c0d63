"""What the parts of the Encounter page share: which encounter, who is selected, and who acts."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.model.encounter import Combatant, Phase
from tdgs_desktop.rules.views.turn_options import actors_of_turn
from tdgs_desktop.ui.session import Session


class EncounterSelection(QObject):
    changed = Signal()  # The encounter shown, the selection or the actors; not the campaign.

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.encounter_id: Id | None = None
        self._selected_ids: tuple[Id, ...] = ()
        self._square: Square | None = None
        self._out_of_turn: tuple[Id, ...] = ()
        self._turn: tuple[Id, int, Phase, tuple[Id, ...]] | None = None
        self._fight: Fight | None = None

    @property
    def fight(self) -> Fight | None:
        campaign, id = self.session.campaign, self.encounter_id
        if id is None or id not in campaign.encounters:
            return None
        if self._fight is None or self._fight.campaign is not campaign or self._fight.encounter.id != id:
            self._fight = Fight(campaign, id)
        return self._fight

    @property
    def selected(self) -> list[Combatant]:
        return self._present(self._selected_ids)

    @property
    def square(self) -> Square | None:
        """The square that the GM has pointed at, where new creatures land. Selecting anyone clears it."""
        board = self.fight.board if self.fight else None
        return self._square if board and self._square and board.contains(self._square) else None

    @property
    def inspected(self) -> list[Combatant]:
        """Whom the GM's controls act on: the selection, or else whoever is acting."""
        return self.selected or self.actors[:1]

    @property
    def actors(self) -> list[Combatant]:
        """Whose actions the action bar shows. In a group's turn, the selection narrows it."""
        if not (fight := self.fight):
            return []
        return self._present(self._out_of_turn) or actors_of_turn(fight, self._selected_ids)

    @property
    def out_of_turn(self) -> bool:
        return bool(self._present(self._out_of_turn))

    def show_encounter(self, id: Id | None) -> None:
        self.encounter_id, self._selected_ids, self._out_of_turn = id, (), ()
        self._square = None
        self.changed.emit()

    def select(self, ids: Sequence[Id]) -> None:
        if tuple(ids) != self._selected_ids:
            self._selected_ids, self._square = tuple(ids), None
            self.changed.emit()

    def point_at(self, square: Square | None) -> None:
        if square != self._square:
            self._selected_ids, self._square = (), square
            self.changed.emit()

    def act_out_of_turn(self, ids: Sequence[Id]) -> None:
        """Shows these combatants' actions although it is not their turn."""
        self._out_of_turn = tuple(ids)
        self.changed.emit()

    def follow_turn(self) -> bool:
        """Clears the selection if a new turn has begun, and returns whether one has."""
        encounter = self.fight.encounter if self.fight else None
        turn = (encounter.id, encounter.round, encounter.phase, encounter.active) if encounter else None
        is_new, self._turn = turn != self._turn, turn
        if is_new:
            self._selected_ids = self._out_of_turn = ()
            self._square = None
        return is_new

    def _present(self, ids: Sequence[Id]) -> list[Combatant]:
        fight = self.fight
        return [fight.combatant(id) for id in ids if id in fight.encounter.members] if fight else []
