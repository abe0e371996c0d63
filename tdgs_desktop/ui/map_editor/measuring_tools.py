"""The ruler, and areas laid on the map by hand."""

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.battlefield.placed_area import PlacedArea
from tdgs_desktop.rules.commands.battlefield import PinArea
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Band, Direction, Footprint, squares_text
from tdgs_desktop.rules.grid.areas import parse_area
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.views.players.mirror import Measured
from tdgs_desktop.ui.canvas.legend import LegendEntry
from tdgs_desktop.ui.canvas.palette import DANGER, PAPER, PINNED, SHOT
from tdgs_desktop.ui.map_editor.tool import Pointer, Tool
from tdgs_desktop.ui.widgets.controls import Choice, line_edit

_SHAPES = {"Circle": "Cir2", "Cone": "Con4", "Line": "Lin6", "Rectangle": "Rec3x4"}


class RulerTool(Tool):
    """Measures distance, sight and cover. Tokens are measured edge to edge, as range is."""

    needs_two_points = True
    _start, _from = Footprint(0, 0), (0, 0)

    def begin(self) -> None:
        self.legend.say("Ruler", hint="Drag from one square or token to another")

    def hover(self, at: Pointer) -> None:
        if not self.overlay.labels:
            self.overlay.clear()
            self.overlay.shade(self._place(at).squares, SHOT, 0)

    def press(self, at: Pointer) -> bool:
        self._start, self._from = self._place(at), at.square
        self.drag(at)
        return True

    def drag(self, at: Pointer) -> None:
        start, end, board = self._start, self._place(at), self.editor.board
        settings, squares = self.editor.fight.campaign.settings, start.gap(end)
        seen, cover = board.sees(start, end), board.cover(start, end)
        text = f"{squares_text(squares)}, {Band.of(squares)}"
        self.overlay.clear()
        self.overlay.shade((*start.squares, *end.squares), SHOT, 50)
        self.overlay.line([start.centre, end.centre], PAPER if seen else DANGER, dashed=not seen)
        self.overlay.label((end.x, end.y), text, size=end.size, low=-0.4 - end.size / 2)
        self.editor.pointing.emit(Measured(self._from, at.square))
        sight = "No line of sight" if not seen else "In sight" if cover is Cover.NONE else f"{cover} cover"
        self.legend.say(
            text, [("", f"{squares * settings.square_size:g} {settings.square_unit}"), ("", sight)]
        )

    def leave(self) -> None:
        """Keeps the measurement on the map."""

    def _place(self, at: Pointer) -> Footprint:
        id = self.editor.token_at(at)
        return self.editor.fight.places[id] if id else Footprint(*at.square)


class AreaTool(Tool):
    _origin: Pointer | None = None
    _direction = Direction.E

    def options(self) -> list[QWidget]:
        shape, self._notation = Choice("Shape", _SHAPES.items()), line_edit("Area", "Cir2")
        self._label = line_edit("Label", "Label, such as Wall of Fire")
        self._notation.setText(shape.value)
        self._notation.setMaximumWidth(5 * self._notation.fontMetrics().height())
        self._label.setMinimumWidth(190)
        shape.activated.connect(lambda: self._notation.setText(shape.value))
        self._notation.textChanged.connect(lambda: self.hover(self.editor.pointer))
        return [shape, self._notation, self._label]

    def begin(self) -> None:
        self.legend.say("Area", hint="Click to pin it. Drag to point a cone or a line")

    def hover(self, at: Pointer) -> None:
        self.overlay.clear()
        try:
            placed_area = self._placed_area(at)
        except Refusal as refusal:
            self.legend.say("Area", [(DANGER, reason) for reason in refusal.reasons])
            return
        fight, entries = self.editor.fight, list[LegendEntry]()
        self.overlay.shade(placed_area.reached(self.editor.board), PINNED)
        self.overlay.shade(placed_area.origin.squares, PAPER, 0, 1)
        for combatant, cover in placed_area.inside(fight):
            entries.append(
                ("", fight.name(combatant) + f": {cover.lower()} cover" * (cover is not Cover.NONE))
            )
        turning = "Drag to point it; let go to pin it" if placed_area.area.projected else "Click to pin it"
        self.legend.say(self._notation.text().strip(), entries or [("", "Nobody is in it")], turning)

    def press(self, at: Pointer) -> bool:
        self._origin = at
        return True

    def drag(self, at: Pointer) -> None:
        if self._origin and at.square != self._origin.square:
            (x, y), (start_x, start_y) = at.square, self._origin.square
            self._direction = Direction.towards(x - start_x, y - start_y)
        self.hover(at)

    def release(self, at: Pointer) -> None:
        id, board = self.editor.fight.encounter.id, self.editor.board
        label = self._label.text().strip() or self._notation.text().strip()
        self.drag(at)
        with self.editor.session.showing_refusal(self.editor.near_pointer):
            self.editor.perform(PinArea(id, label, self._placed_area(at).reached(board)))
        self._origin = None

    def cancel(self) -> None:
        super().cancel()
        self._origin = None

    def _placed_area(self, at: Pointer) -> PlacedArea:
        area = parse_area(self._notation.text())
        origin = self._origin if self._origin and area.projected else at
        return PlacedArea(area, Footprint(*origin.square), area.direction or self._direction)
