"""Places on a page that a PDF viewer makes something of: form fields and bookmarks."""

from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtGui import QPainter

from tdgs_desktop.printing.layout.strips import Strip


class FieldKind(Enum):
    FIGURE = auto()
    TEXT = auto()
    TICK = auto()


@dataclass(frozen=True)
class FormField:
    """Somewhere to write. Paper shows `printed` there, and a fillable PDF has a field that holds `value`."""

    name: str  # Also what a viewer says on pointing, and a screen reader speaks.
    kind: FieldKind
    width: float
    height: float
    value: str = ""  # For a tick, anything but nothing.
    printed: Strip | None = None
    size: float = 9
    centred: bool = False

    def paint(self, painter: QPainter) -> None:
        if self.printed:
            self.printed.paint(painter)

    @property
    def strip(self) -> Strip:
        return Strip(self.height, ((0, 0, self),))


@dataclass(frozen=True)
class Bookmark:
    title: str
    level: int = 0  # One of level 1 goes under the last of level 0.

    def paint(self, painter: QPainter) -> None:
        """It shows only in the viewer's list."""

    @property
    def strip(self) -> Strip:
        return Strip(0, ((0, 0, self),), keep=True)
