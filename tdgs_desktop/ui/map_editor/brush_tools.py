"""Painting ground, and lifting fog."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from tdgs_desktop.rules.commands.battlefield import RevealSquares, SetFog
from tdgs_desktop.rules.commands.maps import GroundPart, PaintFloor, PaintGround
from tdgs_desktop.rules.core.squares import Footprint, Square, between
from tdgs_desktop.rules.grid.segments import centre, crossed
from tdgs_desktop.rules.model.battle_map import Cover, Floor, Ground, Light, Terrain
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.ui.canvas.palette import SHOT
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.tool import Pointer, Tool
from tdgs_desktop.ui.widgets.controls import Choice, button, line_edit, tip
from tdgs_desktop.ui.widgets.number_fields import Number

_SIZES = (("1 square", 1), ("3 × 3", 3), ("5 × 5", 5), ("9 × 9", 9))
_MEANINGS = {
    Terrain.NORMAL: "Costs 1 to enter",
    Terrain.DIFFICULT: "Costs 2 to enter",
    Terrain.VERY_DIFFICULT: "Costs 4 to enter",
    Terrain.HAZARDOUS: "Hurts on entering, or at the start of a turn",
    Terrain.BLOCKING: "Stops movement and sight",
    Terrain.OBSCURING: "Stops sight only",
}
_GROUNDS: dict[str, tuple[Ground, GroundPart | Floor | None, str]] = {
    **{terrain: (Ground(terrain), "terrain", meaning) for terrain, meaning in _MEANINGS.items()},
    "Low cover, partial": (Ground(cover=Cover.PARTIAL), "cover", "+2 REF to those in or behind it"),
    "Low cover, half": (Ground(cover=Cover.HALF), "cover", "+4 REF to those in or behind it"),
    "High ground": (Ground(), "height", "A step of 2 or more is a climb, or a fall"),
    "Bright light": (Ground(light=Light.BRIGHT), "light", "Lit, however dark the map is"),
    "Dim light": (Ground(light=Light.DIM), "light", "−2 to hit whoever stands in it"),
    "Darkness": (Ground(light=Light.DARK), "light", "Whoever stands in it is unseen, unless it is lit"),
    "Magical darkness": (Ground(light=Light.MAGICAL_DARKNESS), "light", "No light lifts it"),
    **{f"{floor} floor": (Ground(), floor, "Only a look. What has no floor is rock") for floor in Floor},
    "Rock": (Ground(), None, "Takes the floor away. Only walls stop anyone"),
    "Erase": (Ground(), "all", "Back to plain, level ground"),
}


class _Brush(Tool):
    """A tool that gathers squares while dragging, and changes them all when the button comes up."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self._size = Choice("Brush size", _SIZES)
        self._stroke: set[Square] = set()
        self._start = self._last = Pointer((0, 0))

    def hover(self, at: Pointer) -> None:
        self._show(self._brush_squares(at.square))

    def press(self, at: Pointer) -> bool:
        self._stroke, self._start, self._last = set(), at, at
        self.drag(at)
        return True

    def drag(self, at: Pointer) -> None:
        if self._start.shift:
            self._stroke = set(between(self._start.square, at.square))
        else:
            for square in crossed(centre(self._last.square), centre(at.square)):
                self._stroke.update(self._brush_squares(square))
        self._last = at
        self._show(self._stroke)

    def release(self, at: Pointer) -> None:
        self.drag(at)
        self.overlay.clear()
        self._apply(self._stroke)

    def _apply(self, squares: set[Square]) -> None:
        raise NotImplementedError

    def _brush_squares(self, square: Square) -> set[Square]:
        size = self._size.value
        return set(Footprint(square[0] - size // 2, square[1] - size // 2, size).squares)

    def _show(self, squares: set[Square]) -> None:
        self.overlay.clear()
        self.overlay.shade(filter(self.editor.board.contains, squares), SHOT, 60, 1.5)


class TerrainTool(_Brush):
    edits_map = True

    def options(self) -> list[QWidget]:
        self._kind = Choice("Ground", _GROUNDS.items())
        self._damage, self._type = line_edit("Hazard damage", "1d6"), line_edit("Hazard damage type", "Type")
        self._height = Number("Height in squares", -50, 50, 1)
        self._height.setPrefix("Height ")
        self._damage.setText("1d6")
        self._kind.show_value(_GROUNDS[Terrain.DIFFICULT])
        self._kind.activated.connect(self.begin)
        for field in (self._damage, self._type):
            field.setMaximumWidth(6 * field.fontMetrics().height())
        return [self._kind, self._damage, self._type, self._height, self._size]

    def begin(self) -> None:
        ground, part, meaning = self._kind.value
        for field in (self._damage, self._type):
            field.setVisible(ground.terrain is Terrain.HAZARDOUS)
        self._height.setVisible(part == "height")
        self.legend.say(self._kind.currentText(), [("", meaning)], "Drag to paint · Shift+drag fills a box")

    def _apply(self, squares: set[Square]) -> None:
        ground, part, _ = self._kind.value
        if part is None or isinstance(part, Floor):
            self.editor.perform(PaintFloor(self.editor.board.map.id, frozenset(squares), part))
            return
        if hazard := ground.terrain is Terrain.HAZARDOUS:
            ground = replace(ground, damage=self._damage.text(), damage_type=self._type.text().strip())
        elif part == "height":
            ground = Ground(height=self._height.value())
        command = PaintGround(self.editor.board.map.id, frozenset(squares), ground, part)
        self.editor.session.perform(command, self._damage if hazard else self.editor)


class FogTool(_Brush):
    def options(self) -> list[QWidget]:
        self._form = Binding(self.editor.session, self.editor, Encounter)
        on, follows = QCheckBox("Fog"), QCheckBox("Follow sight")
        self._form.bind(on, lambda x: x.fog, lambda x, new: SetFog(x.id, "fog", new))
        self._form.bind(follows, lambda x: x.party_sight, lambda x, new: SetFog(x.id, "party_sight", new))
        self._mode = Choice("Fog brush", (("Reveal", True), ("Cover", False)))
        self._size.show_value(3)
        follows.setToolTip(tip("Lift the fog from whatever the party comes to see"))
        seen = button("Party’s view", lambda: self._reveal(None, True), "eye", "quiet")
        seen.setToolTip(tip("Reveal what the party can see now"))
        return [
            on, self._mode, self._size, seen, follows,
            button("Reveal all", lambda: self._all(True), role="quiet"),
            button("Cover all", lambda: self._all(False), role="quiet"),
        ]  # fmt: skip

    def begin(self) -> None:
        self.show_campaign()
        meaning = "The players see nothing of the shaded squares"
        self.legend.say("Fog", [("", meaning)], "Drag to brush · Shift+drag fills a box")

    def show_campaign(self) -> None:
        self._form.show(self.editor.fight.encounter.id)

    def _apply(self, squares: set[Square]) -> None:
        self._reveal(frozenset(squares), self._mode.value)

    def _all(self, shown: bool) -> None:
        self._reveal(frozenset(between((0, 0), (self.editor.board.width, self.editor.board.height))), shown)

    def _reveal(self, squares: frozenset[Square] | None, shown: bool) -> None:
        self.editor.perform(RevealSquares(self.editor.fight.encounter.id, squares, shown))
