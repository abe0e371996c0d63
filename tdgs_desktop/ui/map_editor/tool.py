"""One way of working on the map. The editor hands each gesture to one tool at a time."""

from dataclasses import dataclass
from math import floor
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.grid.segments import Point

if TYPE_CHECKING:
    from tdgs_desktop.ui.map_editor.editor import MapEditor

_K = Qt.Key
# The four keys around the arrows on a number pad are the diagonals.
STEPS: dict[int, Square] = {
    _K.Key_Left: (-1, 0), _K.Key_Right: (1, 0), _K.Key_Up: (0, -1), _K.Key_Down: (0, 1),
    _K.Key_Home: (-1, -1), _K.Key_PageUp: (1, -1), _K.Key_End: (-1, 1), _K.Key_PageDown: (1, 1),
}  # fmt: skip


@dataclass(frozen=True)
class Pointer:
    """Where the mouse, or the keyboard's cursor, is."""

    point: Point
    shift: bool = False
    control: bool = False

    @property
    def square(self) -> Square:
        return floor(self.point[0]), floor(self.point[1])


class Tool:
    cursor = Qt.CursorShape.CrossCursor
    keeps_keys = True  # The arrows, Enter and Escape are its own, and not the page's.
    edits_map = False  # Ground and walls are drawn in full while it is in hand.
    on_corners = False  # The keyboard's cursor sits on corners, not in squares.
    spans = False  # It needs two points, so from the keyboard one Enter presses and the next releases.

    def __init__(self, editor: "MapEditor") -> None:
        self.editor, self.overlay, self.legend = editor, editor.map_scene.gesture, editor.legend

    def options(self) -> list[QWidget]:
        """Its controls, made when it is first taken up."""
        return []

    def begin(self) -> None:
        """It has been taken up."""

    def show_campaign(self) -> None:
        """The campaign has changed."""

    def hover(self, at: Pointer) -> None:
        """With no button down."""

    def leave(self) -> None:
        """The mouse has left the map."""
        self.overlay.clear()

    def press(self, at: Pointer) -> bool:
        """False leaves the drag to pan the map."""
        return True

    def drag(self, at: Pointer) -> None:
        """With the button down, after a press that it took."""

    def release(self, at: Pointer) -> None:
        """Ends a press that it took."""

    def click(self, at: Pointer) -> None:
        """A press that it left, released with no panning."""

    def key(self, key: int, shift: bool) -> bool:
        """True if it used the key."""
        return False

    def cancel(self) -> None:
        """Drop whatever is half done."""
        self.overlay.clear()
        self.legend.say()
