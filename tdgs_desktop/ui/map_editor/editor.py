"""The GM's map view, which turns mouse and keys into panning, zooming and calls on the active tool."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.commands.battlefield import PlaceTokensNear
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.gathering import square_pointed_at
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.ui.canvas.drawing import CELL, cell_rect
from tdgs_desktop.ui.canvas.grid_view import GridView
from tdgs_desktop.ui.canvas.legend import Legend
from tdgs_desktop.ui.canvas.map_scene import MapScene
from tdgs_desktop.ui.canvas.palette import SAFE, SHOT
from tdgs_desktop.ui.map_editor.tool import STEPS, Pointer, Tool
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.bubble import Near

COMBATANTS = "application/x-tdgs-combatant"  # Their ids, one to a line.
ZOOM_STEP = 1.25
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_ZOOMS: dict[int, float] = {
    Qt.Key.Key_Plus: ZOOM_STEP,
    Qt.Key.Key_Equal: ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / ZOOM_STEP,
}


class MapEditor(GridView):
    selected = Signal(tuple)
    pointed = Signal(object)  # The square where new creatures are to land, or None.
    pointing = Signal(object)  # What the tool is previewing, for the player screen; or None.
    pinged = Signal(Pointer)
    add_wanted = Signal()
    dismissed = Signal()  # Escape with nothing half done: go back to selecting.
    menu_wanted = Signal(Pointer, QPoint)
    tool_changed = Signal()

    def __init__(self, session: Session) -> None:
        map_scene = MapScene(session)
        super().__init__(map_scene, "Map")
        map_scene.setParent(self)
        self.session, self.legend = session, Legend()  # The panel places the legend.
        self.fight = cast(Fight, None)  # The panel sets it, and shows the editor only while there is a map.
        self.selection: tuple[Id, ...] = ()
        self.marked: Square | None = None
        self.pointer = Pointer((0.5, 0.5))
        self.tool = Tool(self)
        self._holding = False  # The tool has a press.
        self._pan_anchor: QPoint | None = None
        self._panned = False
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setMinimumSize(200, 140)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.DefaultContextMenu)

    @property
    def board(self) -> Board:
        return cast(Board, self.fight.board)

    @property
    def near_pointer(self) -> Near:
        """Where a refusal appears."""
        pixel = self.point_of(self.pointer.square)
        return (self, pixel) if self.rect().contains(pixel) else self

    def activate(self, tool: Tool) -> None:
        self._holding = False
        self.tool.cancel()
        self.tool = tool
        self.viewport().setCursor(tool.cursor)
        if self.map_scene.background.editing != tool.edits_map:
            self.map_scene.background.editing = tool.edits_map
            self.resetCachedContent()
            self.viewport().update()
        tool.begin()
        self.tool_changed.emit()

    def perform(self, command: Command) -> bool:
        return self.session.perform(command, self.near_pointer)

    def token_at(self, at: Pointer) -> Id | None:
        """The token under the pointer: the top one, or a Tiny one anywhere in its square."""
        ids, boxes = self.fight.occupants.get(at.square, ()), self.map_scene.boxes

        def rank(id: Id) -> tuple[bool, bool, float]:
            under = boxes[id].contains(at.point[0] * CELL, at.point[1] * CELL)
            return id not in self.fight.footprints, not under, boxes[id].width()

        return min((id for id in ids if id in boxes), key=rank, default=None)

    def show_selection(self, ids: Sequence[Id]) -> None:
        self.selection = tuple(ids)
        self.map_scene.selection.clear()
        if self.marked:
            self.map_scene.selection.shade([self.marked], SAFE, 50, dashed=True)
            self.map_scene.selection.label(self.marked, "+", SAFE, small=True)
        if chosen := set(ids):
            places = [x.place for x in self.map_scene.encounter_view.tokens if x.place and x.id in chosen]
            self.map_scene.selection.shade((square for place in places for square in place.squares), SHOT, 50)

    @contextmanager
    def held_still(self) -> Iterator[None]:
        """Within this, a change of size shows more or less of the map, and does not fit it again.

        A whole map is fitted after all if a token would otherwise be lost from view.
        """
        framed, self._framed, before = self._framed, None, self.seen
        yield
        self._framed, now = framed, self.seen
        middles = (box.center() for box in self.map_scene.boxes.values())
        if framed and now != before and any(before.contains(x) and not now.contains(x) for x in middles):
            self.frame(framed)

    def choose(self, ids: Sequence[Id]) -> None:
        """Selects tokens for the user, and tells the page."""
        self.show_selection(ids)
        self.selected.emit(self.selection)

    def mark(self, at: Pointer) -> None:
        """Tells the page that the user has pointed here."""
        inside = self.board.contains(at.square)
        self.pointed.emit(square_pointed_at(self.board, at.point) if inside else None)

    def sizeHint(self) -> QSize:
        return QSize(640, 420)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            # The page's shortcuts would otherwise take the keys that work a drawing tool.
            mine = (*_ENTER, Qt.Key.Key_Escape, *STEPS) if self.tool.keeps_keys else ()
            if event.key() in mine and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                event.accept()
                return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Only fingers on a trackpad have phases.
        if event.phase() is Qt.ScrollPhase.NoScrollPhase or event.modifiers():
            self.zoom(1.0015 ** event.angleDelta().y(), event.position().toPoint())
        else:
            self.pan(event.pixelDelta())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() is _PINCH:
            self.zoom(1 + event.value(), event.position().toPoint())
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        at = self._point(event)
        if event.button() is Qt.MouseButton.LeftButton:
            if event.modifiers() & Qt.KeyboardModifier.AltModifier:
                self.pinged.emit(at)
                return
            self._holding = self.tool.press(at)
            if self._holding:
                return
        self._pan_anchor, self._panned = event.position().toPoint(), False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        on_mark = self.marked == square_pointed_at(self.board, self.pointer.point)
        if on_mark and event.button() is Qt.MouseButton.LeftButton and not self._holding:
            self._pan_anchor = None
            self.add_wanted.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position().toPoint()
        if self._pan_anchor is not None and event.buttons():
            if (
                self._panned
                or (pixel - self._pan_anchor).manhattanLength() >= QApplication.startDragDistance()
            ):
                self.pan(pixel - self._pan_anchor)
                self._pan_anchor, self._panned = pixel, True
            return
        (self.tool.drag if self._holding else self.tool.hover)(self._point(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, clicked = self._point(event), self._pan_anchor is not None and not self._panned
        self._pan_anchor = None
        if event.button() is Qt.MouseButton.LeftButton:
            if self._holding:
                self._holding = False
                self.tool.release(at)
            elif clicked:
                self.tool.click(at)
        elif event.button() is Qt.MouseButton.RightButton and clicked:
            if self._holding:
                self._escape()
            else:
                self.menu_wanted.emit(at, event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        # The mouse's menu waits for the release, because a drag with the right button pans.
        if event.reason() is not QContextMenuEvent.Reason.Mouse:
            on_token = self.selection and not self.tool.keeps_keys
            place = self.fight.places.get(self.selection[0]) if on_token else None
            at = Pointer(centre((place.x, place.y))) if place else self.pointer
            self.menu_wanted.emit(at, self.mapToGlobal(self.point_of(at.square)))

    def leaveEvent(self, event: QEvent) -> None:
        if not self._holding:
            self.tool.leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, at = event.key(), Pointer(self.pointer.point, *_modifiers(event))
        if key == Qt.Key.Key_Escape:
            self._escape()
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key in STEPS and at.control:
            self.pan(QPoint(*STEPS[key]) * -80)
        elif self.tool.key(key, at.shift):
            return
        elif key in STEPS:
            self._move_cursor(at, *STEPS[key])
        elif key in _ENTER:
            self._enter(at)
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(COMBATANTS))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self.map_scene.gesture.clear()
        self.map_scene.gesture.shade([self.square_at(event.position().toPoint())], SAFE)
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.map_scene.gesture.clear()

    def dropEvent(self, event: QDropEvent) -> None:
        self.map_scene.gesture.clear()
        self.pointer = at = Pointer(self.point_at(event.position().toPoint()))
        listed = bytes(event.mimeData().data(COMBATANTS).data()).decode(errors="replace").split("\n")
        ids = tuple(id for id in listed if id in self.fight.encounter.members)
        # A move would have the list that they came from drop its rows.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.perform(PlaceTokensNear(self.fight.encounter.id, ids, square_pointed_at(self.board, at.point)))

    def _point(self, event: QMouseEvent) -> Pointer:
        self.pointer = Pointer(self.point_at(event.position().toPoint()), *_modifiers(event))
        return self.pointer

    def _escape(self) -> None:
        if self._holding:
            self.activate(self.tool)
        else:
            self.dismissed.emit()

    def _move_cursor(self, at: Pointer, east: int, south: int) -> None:
        x = max(0, min(self.board.width - (not self.tool.on_corners), at.square[0] + east))
        y = max(0, min(self.board.height - (not self.tool.on_corners), at.square[1] + south))
        self.pointer = Pointer((x, y) if self.tool.on_corners else centre((x, y)), at.shift)
        self.bring_into_view(cell_rect((x, y)))
        (self.tool.drag if self._holding else self.tool.hover)(self.pointer)

    def _enter(self, at: Pointer) -> None:
        if not self._holding:
            tool, self._holding = self.tool, self.tool.press(at)
            if not self._holding:
                tool.click(at)
            if not self._holding or tool.needs_two_points or at.shift:
                return
        self._holding = False
        self.tool.release(at)


def _modifiers(event: QInputEvent) -> tuple[bool, bool]:
    keys = Qt.KeyboardModifier
    return bool(event.modifiers() & keys.ShiftModifier), bool(event.modifiers() & keys.ControlModifier)
