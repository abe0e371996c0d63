"""A map's name and size, and lining its grid up with its picture."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.maps import AlignPicture, RenameMap, ResizeMap
from tdgs_desktop.rules.grid.segments import Point, box_corners
from tdgs_desktop.rules.model.battle_map import MAX_SIDE, BattleMap
from tdgs_desktop.ui.canvas.palette import FIRE
from tdgs_desktop.ui.canvas.pictures import Picture
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.tool import Pointer, Tool
from tdgs_desktop.ui.widgets.controls import button, label, line_edit
from tdgs_desktop.ui.widgets.number_fields import Decimal, Number

SMALLEST_BOX = 8  # Pixels of the picture. Anything less was a click.


class _MapFormTool(Tool):
    """A tool whose options edit the map's own record."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self._form = Binding(editor.session, editor, BattleMap)
        self._done = button("Done", editor.dismissed.emit, role="primary")

    def show_campaign(self) -> None:
        self._form.show(self.editor.board.map.id)


class SizeTool(_MapFormTool):
    cursor = Qt.CursorShape.ArrowCursor

    def options(self) -> list[QWidget]:
        self._name = line_edit("Map name")
        self._form.bind(self._name, lambda x: x.name, lambda x, new: RenameMap(x.id, new))
        self._name.setMinimumWidth(200)
        width, height = Number("Map width", 1, MAX_SIDE), Number("Map height", 1, MAX_SIDE)
        self._form.bind(width, lambda x: x.width, lambda x, new: ResizeMap(x.id, new, x.height))
        self._form.bind(height, lambda x: x.height, lambda x, new: ResizeMap(x.id, x.width, new))
        return [self._name, width, label("×"), height, label("squares", "muted"), self._done]

    def begin(self) -> None:
        self.show_campaign()
        self._name.setFocus()
        self._name.selectAll()

    def press(self, at: Pointer) -> bool:
        return False


class AlignTool(_MapFormTool):
    needs_two_points = True
    _start: Point = (0, 0)
    _picture: Picture | None = None  # Of the map in the form, which may be one that has just been left.

    def options(self) -> list[QWidget]:
        self._span = Number("Squares in the box", 1, MAX_SIDE, 3)
        across, scale = Number("Squares across", 1, MAX_SIDE), _decimal_box("Pixels per square", 1)
        east, south = _decimal_box("Shift east", -9999), _decimal_box("Shift south", -9999)
        bind, align = self._form.bind, self._align
        bind(across, lambda x: x.width, lambda x, new: align(x, self._size[0] / new, (0, 0)))
        bind(scale, lambda x: x.pixels_per_square, lambda x, new: align(x, new, x.picture_origin))
        bind(east, lambda x: x.picture_origin[0], lambda x, new: align(x, None, (new, x.picture_origin[1])))
        bind(south, lambda x: x.picture_origin[1], lambda x, new: align(x, None, (x.picture_origin[0], new)))
        return [
            label("Box", "caption"), self._span, label("Across", "caption"), across,
            label("Pixels", "caption"), scale, label("Shift", "caption"), east, south, self._done,
        ]  # fmt: skip

    def begin(self) -> None:
        self.show_campaign()
        ways = ["Drag a box over 3 × 3 of the picture’s squares,", "or type how many squares it is across."]
        self.legend.say(
            "Line up the grid", [("", way) for way in ways], "A box of more squares is more exact"
        )

    def show_campaign(self) -> None:
        super().show_campaign()
        self._picture = self.editor.map_scene.background.picture

    def press(self, at: Pointer) -> bool:
        self._start = at.point
        return True

    def drag(self, at: Pointer) -> None:
        (x, y), (end_x, end_y), count = self._start, at.point, self._span.value()
        self.overlay.clear()
        self.overlay.line(box_corners(self._start, at.point), FIRE, width=1.5)
        for share in (number / count for number in range(1, count)):
            across, down = x + (end_x - x) * share, y + (end_y - y) * share
            self.overlay.line([(across, y), (across, end_y)], FIRE, width=1)
            self.overlay.line([(x, down), (end_x, down)], FIRE, width=1)

    def release(self, at: Pointer) -> None:
        self.overlay.clear()
        (x, y), (end_x, end_y) = self._pixel(self._start), self._pixel(at.point)
        if all(self._size) and min(abs(end_x - x), abs(end_y - y)) >= SMALLEST_BOX:
            scale = (abs(end_x - x) + abs(end_y - y)) / 2 / self._span.value()
            self.editor.perform(self._align(self.editor.board.map, *_snapped(scale, (x, y), self._size)))

    def _pixel(self, point: Point) -> Point:
        battle_map = self.editor.board.map
        (x, y), scale = battle_map.picture_origin, battle_map.pixels_per_square
        return x + point[0] * scale, y + point[1] * scale

    @property
    def _size(self) -> tuple[int, int]:
        picture = self._picture or self.editor.map_scene.background.picture
        return picture.size if picture else (0, 0)

    def _align(self, battle_map: BattleMap, scale: float | None, corner: Point) -> AlignPicture:
        return AlignPicture(battle_map.id, self._size, scale or battle_map.pixels_per_square, corner)


def _decimal_box(name: str, lowest: int) -> Decimal:
    made = Decimal(name, lowest, 9999)
    made.setKeyboardTracking(False)
    made.setMinimumWidth(70)
    return made


def _snapped(scale: float, corner: Point, size: tuple[int, int]) -> tuple[float, Point]:
    """Rounds a scale that nearly makes the picture a whole number of squares, as most pictures are."""
    whole = size[0] / max(1, round(size[0] / scale))
    offsets = (abs(at / whole - round(at / whole)) for at in (*corner, size[1]))
    is_close = abs(whole / scale - 1) < 0.03 and max(offsets) < 0.08
    return (whole, (0, 0)) if is_close else (round(scale, 2), corner)
