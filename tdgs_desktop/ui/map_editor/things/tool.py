"""The tool that adds rooms, traps and containers."""

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.things import AddContainer, AddRoom, AddTrap
from tdgs_desktop.rules.core.squares import Square, between
from tdgs_desktop.rules.maps.rooms import thing_at
from tdgs_desktop.rules.model.things import Container, Room, Thing, Trap
from tdgs_desktop.ui.canvas.palette import SHOT
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.things.cards import open_card
from tdgs_desktop.ui.map_editor.tool import Pointer, Tool
from tdgs_desktop.ui.widgets.controls import Choice
from tdgs_desktop.workspace.workspace import new_id

_HINTS: dict[type[Thing], str] = {
    Room: "Click inside its walls, or drag a box",
    Trap: "Click its square, or drag over several",
    Container: "Click its square",
}


def add_thing(editor: MapEditor, kind: type[Thing], start: Square, end: Square) -> None:
    """Adds a thing, and opens its card."""
    encounter_id, id = editor.fight.encounter.id, new_id()
    command = {
        Room: AddRoom(encounter_id, id, start, None if start == end else end),
        Trap: AddTrap(encounter_id, id, tuple(between(start, end))),
    }.get(kind, AddContainer(encounter_id, id, end))
    if editor.perform(command):
        open_card(editor, id, naming=True)


class ThingTool(Tool):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self._kind = Choice("What to add", ((kind.__name__, kind) for kind in _HINTS))
        self._kind.activated.connect(self.begin)
        self._start: Square = (0, 0)

    def options(self) -> list[QWidget]:
        return [self._kind]

    def begin(self) -> None:
        doors = [("", "Right-click a door to lock it or make it secret")]
        self.legend.say(self._kind.currentText(), doors, _HINTS[self._kind.value])

    def hover(self, at: Pointer) -> None:
        self.press(at)

    def press(self, at: Pointer) -> bool:
        self._start = at.square
        self.drag(at)
        return True

    def drag(self, at: Pointer) -> None:
        self.overlay.clear()
        squares = between(at.square if self._kind.value is Container else self._start, at.square)
        self.overlay.shade(filter(self.editor.board.contains, squares), SHOT, 60, 1.5)

    def release(self, at: Pointer) -> None:
        self.overlay.clear()
        there = thing_at(self.editor.fight.encounter, at.square, self._kind.value)
        if there and at.square == self._start:
            open_card(self.editor, there.id)
        else:
            add_thing(self.editor, self._kind.value, self._start, at.square)
