"""The turn order, and the board of cards that stands in for a map. Both show one model."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QCursor, QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QAbstractItemView, QListView

from tdgs_desktop.rules.commands.combatants import MoveInOrder
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.views.turn_options import listed_order
from tdgs_desktop.ui.encounter.combatants.cards import CombatantDelegate, card_row
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.map_editor.editor import COMBATANTS
from tdgs_desktop.ui.widgets.rows import Index, PressGuard, Row, RowModel

# All that a row is made from, besides the library: then whether it is active, whether it has acted,
# and whether the fight is yet to begin, in round 1 or past it.
_RowInput = tuple[Combatant, Entity, bool, bool, int]

NEXT_IN_VIEW = 3  # Rows after whoever acts.


class OrderModel(RowModel):
    odds_changed = Signal()

    def __init__(self, selection: EncounterSelection) -> None:
        super().__init__(("Combatant",), selection)
        self._selection = selection
        self.odds: dict[Id, str] = {}  # The text beside each name while aiming.
        self._library: Mapping[Id, Record] | None = None
        self._cache: dict[Id, tuple[_RowInput, Row]] = {}

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else flags

    def refresh(self, odds: dict[Id, str]) -> None:
        """Rebuilds only the rows that have changed, as rebuilding a crowd's would be slow."""
        cached, self._cache = self._cache, {}
        if fight := self._selection.fight:
            if self._library is not fight.campaign.library:
                self._library, cached = fight.campaign.library, {}
            encounter = fight.encounter
            active, acted = set(encounter.active), set(encounter.acted)
            for id in listed_order(fight):
                combatant, turn = fight.combatant(id), (id in active, id in acted)
                state = (
                    combatant,
                    fight.entity(combatant),
                    *turn,
                    encounter.round if encounter.round <= 1 else 2,
                )
                old = cached.get(id)
                self._cache[id] = (
                    old if old and old[0] == state else (state, card_row(fight, combatant, *turn))
                )
        self.set_rows(row for _, row in self._cache.values())
        if odds != self.odds:  # Kept apart from the rows, as every action brings them and takes them away.
            self.odds = odds
            self.odds_changed.emit()


class CombatantList(QListView):
    chosen = Signal(str)  # A click on a combatant.
    pointed = Signal(str)
    menu_wanted = Signal(QPoint)

    def __init__(
        self, selection: EncounterSelection, model: OrderModel, name: str, *, as_cards: bool = False
    ) -> None:
        super().__init__(uniformItemSizes=True)
        self._selection, self._order = selection, model
        self.setAccessibleName(name)
        self.setModel(model)
        PressGuard(self, model)
        self.setItemDelegate(
            CombatantDelegate(selection.session, self, lambda: model.odds, as_cards=as_cards)
        )
        model.odds_changed.connect(self.viewport().update)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        if as_cards:
            self.setFlow(QListView.Flow.LeftToRight)
            self.setWrapping(True)
            self.setSpacing(4)
            self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.customContextMenuRequested.connect(
            lambda point: self.menu_wanted.emit(self.viewport().mapToGlobal(point))
        )
        self.clicked.connect(lambda index: self.chosen.emit(model.rows[index.row()].key))
        self.entered.connect(lambda index: self.pointed.emit(model.rows[index.row()].key))
        self.selectionModel().selectionChanged.connect(self._report_selection)
        self.set_picking(False)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Only repaints. A list would lay out every row again, and that costs a second frame."""
        QAbstractItemView.dataChanged(self, first, last, roles)

    def set_picking(self, picking: bool) -> None:
        """While `picking`, a click names an action's target and leaves the selection alone."""
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.NoSelection if picking else modes.ExtendedSelection)

    def under_mouse(self) -> Id | None:
        index = self.indexAt(self.viewport().mapFromGlobal(QCursor.pos()))
        return self._order.rows[index.row()].key if self.viewport().underMouse() and index.isValid() else None

    def show_selection(self) -> None:
        wanted = {each.id for each in self._selection.selected}
        if wanted != set(self._selected_ids()):
            ranges = QItemSelection()
            for number, row in enumerate(self._order.rows):
                if row.key in wanted:
                    ranges.select(self._order.index(number, 0), self._order.index(number, 0))
            self.selectionModel().select(ranges, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def reveal(self, id: Id | None, fighting: int) -> None:
        """Scrolls to whoever acts, and the next of the first `fighting` rows. With nobody, to the top."""
        if (number := self._order.position(id)) is None:
            self.scrollToTop()
        elif self.isVisible():
            for each in (min(number + NEXT_IN_VIEW, fighting - 1), number):
                self.scrollTo(self._order.index(each, 0))

    def startDrag(self, actions: Qt.DropAction) -> None:
        data, drag = QMimeData(), QDrag(self)
        data.setData(COMBATANTS, "\n".join(self._selected_ids()).encode())
        drag.setMimeData(data)
        drag.exec(Qt.DropAction.MoveAction | Qt.DropAction.CopyAction)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(COMBATANTS))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(COMBATANTS))

    def dropEvent(self, event: QDropEvent) -> None:
        point, rows = event.position().toPoint(), self._order.rows
        index = self.indexAt(point)
        lower_half = point.y() > self.visualRect(index).center().y()
        number = index.row() + lower_half if index.isValid() else len(rows)
        moved = bytes(event.mimeData().data(COMBATANTS).data()).decode().split("\n")[0]
        before_id = rows[number].key if number < len(rows) else None
        self._selection.session.perform(
            MoveInOrder(self._selection.encounter_id or "", moved, before_id), self
        )

    def _selected_ids(self) -> list[Id]:
        return [self._order.rows[n].key for n in sorted(index.row() for index in self.selectedIndexes())]

    def _report_selection(self) -> None:
        if not self._order.filling and set(self._selected_ids()) != {x.id for x in self._selection.selected}:
            self._selection.select(self._selected_ids())
