"""Drawing and erasing walls, doors and windows."""

from itertools import pairwise

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.maps import DrawWalls, EraseWalls
from tdgs_desktop.rules.grid.segments import Point, box_corners
from tdgs_desktop.rules.model.battle_map import Wall, WallKind
from tdgs_desktop.ui.canvas.palette import DANGER, SHOT
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.select_tool import wall_at
from tdgs_desktop.ui.map_editor.tool import Pointer, Tool
from tdgs_desktop.ui.widgets.controls import Choice, each_of

ROOM, ERASE = "Room", "Erase"
MARK = 0.06  # Squares: half the width of the dot that shows where a wall would end.
_HINTS = {
    ROOM: "Drag from corner to corner",
    ERASE: "Click or drag over the walls to remove",
    WallKind.WALL: "Drag along it · Shift leaves the grid",
}


class WallTool(Tool):
    needs_two_points = edits_map = on_corners = True

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self._kind = Choice("What to draw", each_of((*WallKind, ROOM, ERASE)))
        self._kind.activated.connect(self.begin)
        self._start: Point = (0, 0)
        self._to_erase: set[Wall] = set()

    def options(self) -> list[QWidget]:
        return [self._kind]

    def begin(self) -> None:
        self.legend.say(
            self._kind.value, hint=_HINTS.get(self._kind.value, "Drag it, in a gap or over a wall")
        )

    def hover(self, at: Pointer) -> None:
        self.press(at)

    def press(self, at: Pointer) -> bool:
        self._start, self._to_erase = _snapped(at), set()
        self.drag(at)
        return True

    def drag(self, at: Pointer) -> None:
        self.overlay.clear()
        x, y = _snapped(at)
        if self._kind.value == ERASE:
            if pointed := wall_at(self.editor, at):
                self._to_erase.update(self.editor.board.opening(pointed))
            for wall in self._to_erase:
                self.overlay.line([wall.start, wall.end], DANGER, width=5)
        else:
            self.overlay.line(self._points(at), SHOT)
        self.overlay.line(box_corners((x - MARK, y - MARK), (x + MARK, y + MARK)), SHOT)

    def release(self, at: Pointer) -> None:
        self.drag(at)
        self.overlay.clear()
        map_id, chosen = self.editor.board.map.id, self._kind.value
        if chosen == ERASE:
            self.editor.perform(EraseWalls(map_id, tuple(wall.id for wall in self._to_erase)))
        else:
            kind = WallKind.WALL if chosen == ROOM else chosen
            self.editor.perform(DrawWalls(map_id, tuple(pairwise(self._points(at))), kind))

    def _points(self, at: Pointer) -> list[Point]:
        ends = self._start, _snapped(at)
        return box_corners(*ends) if self._kind.value == ROOM else list(ends)


def _snapped(at: Pointer) -> Point:
    x, y = (float(round(each, 2 if at.shift else 0)) for each in at.point)
    return x, y
