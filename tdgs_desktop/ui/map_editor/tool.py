"""The base class of map tools. The editor hands each gesture to the one tool that is active."""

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
    edits_map = False  # Ground and walls are drawn in full while it is active.
    on_corners = False  # The keyboard's cursor sits on corners, not in squares.
    needs_two_points = False  # From the keyboard, one Enter then presses and the next releases.

    def __init__(self, editor: "MapEditor") -> None:
        self.editor, self.overlay, self.legend = editor, editor.map_scene.gesture, editor.legend

    def options(self) -> list[QWidget]:
        """Makes its controls, when it is first activated."""
        return []

    def begin(self) -> None:
        """Called when it is activated."""

    def show_campaign(self) -> None:
        """Called when the campaign has changed."""

    def hover(self, at: Pointer) -> None:
        """Called when the pointer moves with no button down."""

    def leave(self) -> None:
        """Called when the mouse leaves the map."""
        self.overlay.clear()

    def press(self, at: Pointer) -> bool:
        """Returns whether it takes the press. If not, a drag pans the map."""
        return True

    def drag(self, at: Pointer) -> None:
        """Called when the pointer moves after a press that it took."""

    def release(self, at: Pointer) -> None:
        """Ends a press that it took."""

    def click(self, at: Pointer) -> None:
        """Called when a press that it did not take ends without panning."""

    def key(self, key: int, shift: bool) -> bool:
        """Returns whether it used the key."""
        return False

    def cancel(self) -> None:
        """Drops whatever is half done."""
        self.overlay.clear()
        self.legend.say()
        self.editor.pointing.emit(None)
