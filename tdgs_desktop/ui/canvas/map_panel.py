"""The map of one encounter: tokens to drag, and deeds to aim."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsPixmapItem

from tdgs_desktop.rules.combat.acting import attempt_of
from tdgs_desktop.rules.combat.declaration import Declaration
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.combat.placing import place
from tdgs_desktop.rules.combat.preview import preview
from tdgs_desktop.rules.grid.squares import Square
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.resolution import percent
from tdgs_desktop.ui.canvas.grid_view import CELL, GridView, cell_rect
from tdgs_desktop.ui.canvas.overlay import Overlay
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.theme.colours import SIDE_COLOURS
from tdgs_desktop.ui.widgets.emblem import emblem
from tdgs_desktop.ui.widgets.layouts import column
from tdgs_desktop.workspace.notice import Notice

FIRE, SHOT = "#e0702a", "#2f8fbd"


class MapPanel(View):
    """The Encounter page uses the three signals, `show_encounter`, `select` and `aim`, and nothing else."""

    selected = Signal(tuple)  # The user chose these combatants.
    aim_moved = Signal(Declaration)  # The deed being aimed, as it would be declared by a click now.
    aimed = Signal(Declaration)  # The click. The page performs it.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = GridView()
        self.aim_overlay, self.trace_overlay = Overlay(self.view.scene()), Overlay(self.view.scene())
        self._encounter_id: Id | None = None
        self._tokens: dict[Id, QGraphicsPixmapItem] = {}
        self._aiming: Declaration | None = None
        self._dragged: Id | None = None
        self._selection: tuple[Id, ...] = ()
        self.view.viewport().installEventFilter(self)
        self.setLayout(column(self.view))

    def show_encounter(self, id: Id | None) -> None:
        self._encounter_id = id
        self.refresh_all()

    def select(self, ids: Sequence[Id]) -> None:
        self._selection = tuple(ids)

    def aim(self, declaration: Declaration | None) -> None:
        """Start aiming this deed, keeping its modifiers; or stop."""
        self._aiming = declaration
        self.aim_overlay.clear()
        self.view.viewport().setCursor(
            Qt.CursorShape.CrossCursor if declaration else Qt.CursorShape.ArrowCursor
        )

    def refresh(self, notice: Notice) -> None:
        for token in self._tokens.values():
            self.view.scene().removeItem(token)
        self._tokens = {}
        self.trace_overlay.clear()
        fight = self._fight()
        if not (fight and fight.board):
            return
        self.view.set_size(fight.board.width, fight.board.height)
        for id, spot in fight.footprints.items():
            combatant = fight.combatant(id)
            picture = emblem(fight.name(combatant), SIDE_COLOURS[combatant.side], spot.size * CELL)
            self._tokens[id] = token = self.view.scene().addPixmap(picture)
            token.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
            token.setPos(spot.x * CELL, spot.y * CELL)
        if trace := fight.encounter.trace:
            self.trace_overlay.shade(trace.area, FIRE)
            self.trace_overlay.shade(trace.path, SHOT)
            if trace.line:
                self.trace_overlay.line(trace.line[0], trace.line[-1], FIRE)
                self.trace_overlay.label(trace.line[-1], "×")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or not (fight := self._fight()):
            return False
        square = self.view.square_at(event.position().toPoint())
        under = next((id for id, spot in fight.footprints.items() if spot.covers(square)), None)
        pressed = event.type() is QEvent.Type.MouseButtonPress and event.button() is Qt.MouseButton.LeftButton
        if self._aiming and (pressed or not event.buttons()):
            aim = replace(self._aiming.aim, targets=(under,) if under else (), square=square)
            declaration = replace(self._aiming, aim=aim)
            self._preview(fight, declaration)
            (self.aimed if pressed else self.aim_moved).emit(declaration)
            return pressed
        if pressed and under:
            self._dragged = under
            self.selected.emit((under,))
        elif self._dragged:
            self._drag(self._dragged, square, dropped=event.type() is QEvent.Type.MouseButtonRelease)
        return self._dragged is not None

    def _fight(self) -> Fight | None:
        id = self._encounter_id
        return Fight(self.campaign, id) if id and id in self.campaign.encounters else None

    def _drag(self, id: Id, square: Square, *, dropped: bool) -> None:
        self._tokens[id].setPos(cell_rect(square).topLeft())
        if dropped:
            self._dragged = None
            if not self.session.perform("Move", lambda draft: place(draft, id, square), self):
                self.refresh_all()

    def _preview(self, fight: Fight, declaration: Declaration) -> None:
        shown, overlay = preview(attempt_of(self.campaign, declaration)), self.aim_overlay
        overlay.clear()
        overlay.shade(shown.area, FIRE)
        overlay.shade(shown.band, SHOT)
        overlay.shade(shown.path, SHOT)
        for face, square in shown.ring.items():
            overlay.label(square, str(face))
        for id, chance in shown.chances.items():
            if spot := fight.footprints.get(id):
                overlay.label((spot.x, spot.y), percent(chance))
