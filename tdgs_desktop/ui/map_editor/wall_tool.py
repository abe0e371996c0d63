"""Drawing and erasing rooms, walls, doors and windows."""

from math import floor

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.maps import DrawRoom, DrawWalls, EraseWalls
from tdgs_desktop.rules.grid.segments import Point, Segment, box_corners
from tdgs_desktop.rules.model.battle_map import Floor, Wall, WallKind
from tdgs_desktop.ui.canvas.palette import DANGER, SHOT
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.select_tool import NEAR_WALL, wall_at
from tdgs_desktop.ui.map_editor.tool import Pointer, Tool
from tdgs_desktop.ui.widgets.controls import Choice, each_of

ROOM, ERASE = "Room", "Erase"
MARK = 0.06  # Squares: half the width of the dot that shows where a wall would end.
_HINTS = {
    ROOM: "Drag from corner to corner · Start inside a room to open onto it",
    ERASE: "Click or drag over the walls to remove",
    WallKind.WALL: "Drag along it · Shift leaves the grid",
}


class WallTool(Tool):
    needs_two_points = edits_map = on_corners = True

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self._kind = Choice("What to draw", each_of((ROOM, *WallKind, ERASE)))
        self._floor = Choice("Floor", (*((f"{each} floor", each) for each in Floor), ("No floor", None)))
        self._kind.activated.connect(self.begin)
        self._start: Point = (0, 0)
        self._to_erase: set[Wall] = set()

    def options(self) -> list[QWidget]:
        return [self._kind, self._floor]

    def show_campaign(self) -> None:
        self._floor.setVisible(self._can_floor)

    def begin(self) -> None:
        self.show_campaign()
        self.legend.say(
            self._kind.value,
            hint=_HINTS.get(self._kind.value, "Click a side of a square, or drag a wider one"),
        )

    def hover(self, at: Pointer) -> None:
        self.press(at)

    def press(self, at: Pointer) -> bool:
        self._start, self._to_erase = self._snapped(at), set()
        self.drag(at)
        return True

    def drag(self, at: Pointer) -> None:
        self.overlay.clear()
        x, y = self._snapped(at)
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
        elif chosen == ROOM:
            self.editor.perform(DrawRoom(map_id, self._start, self._snapped(at), self._laying))
        else:
            self.editor.perform(DrawWalls(map_id, (self._segment(at),), chosen))

    @property
    def _can_floor(self) -> bool:
        return self._kind.value == ROOM and self.editor.board.map.picture_id is None

    @property
    def _laying(self) -> Floor | None:
        return self._floor.value if self._can_floor else None

    def _points(self, at: Pointer) -> list[Point]:
        if self._kind.value == ROOM:
            return box_corners(self._start, self._snapped(at))
        return list(self._segment(at))

    def _segment(self, at: Pointer) -> Segment:
        """What is dragged. A mere click puts a door or a window on the side of a square that it is near."""
        ends = self._start, self._snapped(at)
        (x, y), (near_x, near_y) = at.point, ends[1]
        across, down = abs(x - near_x), abs(y - near_y)
        if (
            ends[0] != ends[1]
            or self._kind.value is WallKind.WALL
            or not min(across, down) < NEAR_WALL < max(across, down)
        ):
            return ends
        if across < down:
            return (near_x, floor(y)), (near_x, floor(y) + 1)
        return (floor(x), near_y), (floor(x) + 1, near_y)

    def _snapped(self, at: Pointer) -> Point:
        x, y = (float(round(each, 2 if at.shift and not self._laying else 0)) for each in at.point)
        return x, y
