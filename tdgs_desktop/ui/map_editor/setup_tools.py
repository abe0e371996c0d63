"""A map's name and size, and lining its grid up with its picture."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from tdgs_desktop.rules.commands.maps import AlignPicture, RenameMap, ResizeMap
from tdgs_desktop.rules.grid.segments import Point, box_corners
from tdgs_desktop.rules.model.battle_map import MAX_SIDE
from tdgs_desktop.ui.canvas.measures import FIRE
from tdgs_desktop.ui.map_editor.tool import Pointer, Tool
from tdgs_desktop.ui.widgets.controls import Number, button, label, line_edit

SMALLEST_BOX = 8  # Pixels of the picture. Anything less was a click.


class SizeTool(Tool):
    cursor = Qt.CursorShape.ArrowCursor

    def options(self) -> list[QWidget]:
        self._name = line_edit("Map name")
        self._name.setMinimumWidth(200)
        self._width, self._height = Number("Map width", 1, MAX_SIDE), Number("Map height", 1, MAX_SIDE)
        self._name.editingFinished.connect(self._rename)
        self.editor.session.saving.connect(self._name.editingFinished)
        for side in (self._width, self._height):
            side.valueChanged.connect(self._resize)
        done = button("Done", self.editor.dismissed.emit, role="primary")
        return [self._name, self._width, label("×"), self._height, label("squares", "muted"), done]

    def begin(self) -> None:
        self.show_campaign()
        self._name.setFocus()
        self._name.selectAll()

    def press(self, at: Pointer) -> bool:
        return False

    def show_campaign(self) -> None:
        battle_map = self.editor.board.map
        self._map_id = battle_map.id
        if not self._name.isModified():
            self._name.setText(battle_map.name)
        self._width.show_value(battle_map.width)
        self._height.show_value(battle_map.height)

    def _rename(self) -> None:
        if self._name.isModified():
            self._name.setModified(False)
            id, name = self._map_id, self._name.text()
            self.editor.session.perform(RenameMap(id, name), self._name)

    def _resize(self) -> None:
        id, size = self._map_id, (self._width.value(), self._height.value())
        self.editor.session.perform(ResizeMap(id, *size))


class AlignTool(Tool):
    spans = True
    _start: Point = (0, 0)

    def options(self) -> list[QWidget]:
        self._span, self._across = (
            Number("Squares in the box", 1, MAX_SIDE, 3),
            Number("Squares across", 1, MAX_SIDE),
        )
        self._figures = [
            _figure("Pixels per square", 1),
            _figure("Shift east", -9999),
            _figure("Shift south", -9999),
        ]
        self._across.valueChanged.connect(self._fit_across)
        for figure in self._figures:
            figure.valueChanged.connect(self._typed)
        scale, east, south = self._figures
        return [
            label("Box", "caption"), self._span, label("Across", "caption"), self._across,
            label("Pixels", "caption"), scale, label("Shift", "caption"), east, south,
            button("Done", self.editor.dismissed.emit, role="primary"),
        ]  # fmt: skip

    def begin(self) -> None:
        self.show_campaign()
        ways = ["Drag a box over 3 × 3 of the picture’s squares,", "or type how many squares it is across."]
        self.legend.say(
            "Line up the grid", [("", way) for way in ways], "A box of more squares is more exact"
        )

    def show_campaign(self) -> None:
        battle_map = self.editor.board.map
        self._across.show_value(battle_map.width)
        for figure, value in zip(
            self._figures, (battle_map.pixels_per_square, *battle_map.picture_origin), strict=True
        ):
            with QSignalBlocker(figure):
                figure.setValue(value)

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
        (x, y), (end_x, end_y), picture = (
            self._pixel(self._start),
            self._pixel(at.point),
            self.editor.map_scene.backdrop.picture,
        )
        if picture and min(abs(end_x - x), abs(end_y - y)) >= SMALLEST_BOX:
            scale = (abs(end_x - x) + abs(end_y - y)) / 2 / self._span.value()
            self._align(*_tidied(scale, (x, y), picture.size))

    def _pixel(self, point: Point) -> Point:
        battle_map = self.editor.board.map
        (x, y), scale = battle_map.picture_origin, battle_map.pixels_per_square
        return x + point[0] * scale, y + point[1] * scale

    def _fit_across(self, squares: int) -> None:
        if picture := self.editor.map_scene.backdrop.picture:
            self._align(picture.size[0] / squares, (0, 0))

    def _typed(self) -> None:
        scale, east, south = (figure.value() for figure in self._figures)
        self._align(scale, (east, south))

    def _align(self, scale: float, corner: Point) -> None:
        id, picture = self.editor.board.map.id, self.editor.map_scene.backdrop.picture
        if picture:
            self.editor.perform(AlignPicture(id, picture.size, scale, corner))
        self.show_campaign()


def _figure(name: str, lowest: int) -> QDoubleSpinBox:
    made = QDoubleSpinBox(minimum=lowest, maximum=9999, decimals=2, singleStep=0.5)
    made.setAccessibleName(name)
    made.setKeyboardTracking(False)
    made.setMinimumWidth(70)
    return made


def _tidied(scale: float, corner: Point, size: tuple[int, int]) -> tuple[float, Point]:
    """Most pictures are a whole number of squares. A box that nearly says so is taken to mean it."""
    whole = size[0] / max(1, round(size[0] / scale))
    offsets = (abs(at / whole - round(at / whole)) for at in (*corner, size[1]))
    return (
        (whole, (0, 0))
        if abs(whole / scale - 1) < 0.03 and max(offsets) < 0.08
        else (round(scale, 2), corner)
    )
