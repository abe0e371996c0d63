"""Draws floors, rock and heavy walls. No square's look depends on another, so none tells of one under fog."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen

from tdgs_desktop.rules.core.squares import Run, runs_of
from tdgs_desktop.rules.grid.enclosures import floored
from tdgs_desktop.rules.model.battle_map import BattleMap, Wall, WallKind
from tdgs_desktop.ui.canvas.drawing import CELL, cell_pixels, scene_point, screen_pen
from tdgs_desktop.ui.canvas.floors.textures import COLOURS, MASONRY, ROCK, texture
from tdgs_desktop.ui.canvas.palette import INK
from tdgs_desktop.ui.widgets.painting import faded

BAND = 8  # Rows. Floors are kept by band, so that those out of view cost nothing.
TEXTURED = 8  # Pixels to a square, below which floors are plain colours and walls are thin.
SHADED = 18  # Below this, walls cast no shadow.
WALL, OUTLINE = 0.28, 0.035  # Squares.
SHADOWS = (0.7, 0.54, 0.4)  # The widths of the faint strokes that add up to a wall's shadow.


class Floors:
    """The floors of one map, and the rock between them."""

    def __init__(self, battle_map: BattleMap) -> None:
        self.made_of = battle_map.floors, battle_map.width, battle_map.height
        everywhere = product(range(battle_map.width), range(battle_map.height))
        areas: dict[str, Iterable[Run]] = {area.floor: area.runs for area in battle_map.floors}
        areas[ROCK] = runs_of(set(everywhere) - floored(battle_map.floors))
        self._bands: defaultdict[tuple[str, int], QPainterPath] = defaultdict(QPainterPath)
        self._plain = QImage(battle_map.width, battle_map.height, QImage.Format.Format_RGB32)
        with QPainter(self._plain) as painter:
            for name, runs in areas.items():
                for y, first, last in runs:
                    wide = last - first + 1
                    self._bands[name, y // BAND].addRect(first * CELL, y * CELL, wide * CELL, CELL)
                    painter.fillRect(first, y, wide, 1, QColor(COLOURS[name]))

    def draw(self, painter: QPainter, seen: QRectF, *, rock: bool) -> None:
        """Draws the floors; or the rock, which goes over the grid."""
        cell = cell_pixels(painter)
        if cell >= TEXTURED:
            for (name, _), path in self._bands.items():
                if (name == ROCK) == rock and path.controlPointRect().intersects(seen):
                    painter.fillPath(path, texture(name, cell * painter.device().devicePixelRatioF()))
        elif rock:
            painter.save()
            painter.setRenderHints(painter.renderHints(), False)
            painter.drawImage(
                QRectF(0, 0, self._plain.width() * CELL, self._plain.height() * CELL), self._plain
            )
            painter.restore()


class HeavyWalls:
    """The walls of a map that has floors. A wall looks the same however it is cut into segments."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        plain = [wall for wall in walls if wall.kind is WallKind.WALL]
        self._all = _path(plain)
        self._on_lines = [_box(wall) for wall in plain if _on_a_grid_line(wall)]
        self._others = [
            (_box(wall).adjusted(-1, -1, 1, 1), wall) for wall in plain if not _on_a_grid_line(wall)
        ]
        self._shapes: dict[float, QPainterPath] = {}

    def draw(self, painter: QPainter, seen: QRectF) -> None:
        cell = cell_pixels(painter)
        # Smoothed edges would darken where two segments overlap, and so show a secret door.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if cell < TEXTURED:
            painter.strokePath(self._all, screen_pen(INK, 1))
            return
        # The shadow of a wall off the grid lines could fall from a square under fog into one that is not.
        for width in SHADOWS if cell >= SHADED else ():
            painter.fillPath(self._shape(width), faded(INK, 19))
        others = _path(wall for box, wall in self._others if box.intersects(seen))
        masonry = texture(MASONRY, cell * painter.device().devicePixelRatioF())
        inner = round(WALL - 2 * max(OUTLINE, 1 / cell), 2)
        for fill, width in ((QBrush(QColor(INK)), WALL), (masonry, inner)):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.fillPath(self._shape(width), fill)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.strokePath(others, QPen(fill, width * CELL, c=Qt.PenCapStyle.RoundCap))

    def _shape(self, width: float) -> QPainterPath:
        """The walls on grid lines as one shape, so that no pixel is painted twice."""
        if width not in self._shapes:
            shape, half = self._shapes.setdefault(width, QPainterPath()), width * CELL / 2
            shape.setFillRule(Qt.FillRule.WindingFill)
            for box in self._on_lines:
                shape.addRect(box.adjusted(-half, -half, half, half))
        return self._shapes[width]


def _box(wall: Wall) -> QRectF:
    return QRectF(scene_point(wall.start), scene_point(wall.end)).normalized()


def _on_a_grid_line(wall: Wall) -> bool:
    return any(start == end == round(start) for start, end in zip(wall.start, wall.end, strict=True))


def _path(walls: Iterable[Wall]) -> QPainterPath:
    path = QPainterPath()
    for wall in walls:
        path.moveTo(scene_point(wall.start))
        path.lineTo(scene_point(wall.end))
    return path
