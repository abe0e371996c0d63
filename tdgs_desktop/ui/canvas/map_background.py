"""What lies under the tokens: picture, ground, grid, walls, light and fog. Only the part in view is drawn."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from math import ceil, floor

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from tdgs_desktop.rules.core.squares import Square, square_name
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.battle_map import BattleMap, Ground, Wall, WallKind
from tdgs_desktop.rules.views.shading import Shading
from tdgs_desktop.ui.canvas.drawing import (
    CELL,
    board_rect,
    cell_pixels,
    cell_rect,
    pixel_font,
    region,
    scene_point,
    screen_pen,
)
from tdgs_desktop.ui.canvas.floors.layers import WALL, Floors, HeavyWalls
from tdgs_desktop.ui.canvas.ground_marks import ground_brush
from tdgs_desktop.ui.canvas.palette import INK, PAPER
from tdgs_desktop.ui.canvas.pictures import Picture
from tdgs_desktop.ui.canvas.shade import FOG_COLOUR, Shade
from tdgs_desktop.ui.theme.colours import colours
from tdgs_desktop.ui.widgets.painting import faded

TILE = 16  # Squares. Shapes are kept by tile, so that those out of view cost nothing.
DETAIL = 12  # Pixels to a square, below which patterns and thick lines are left out.
SMALLEST_GRID, SMALLEST_NAMED = 6, 26
# How far past its line a wall's face shows, in squares: within its own ink, or into a picture's drawn wall.
THIN_FACE, HEAVY_FACE, PICTURED_FACE = 0.04, 0.09, 0.1
WOOD = "#96632f"  # A door on the players' picture, where it should not look like a mark.
SWING = -75  # Degrees.
_OPEN = "Open"
_THICKNESS: dict[str, float] = {WallKind.DOOR: 2, WallKind.WINDOW: 0.8}
_WALL_COLOURS = {
    WallKind.WALL: "#2a2f3a",
    WallKind.DOOR: "#d9932f",
    WallKind.WINDOW: "#6fd3f2",
    _OPEN: "#d9932f",
}


class MapBackground:
    def __init__(self, for_players: bool) -> None:
        self.for_players = for_players
        self.board: Board | None = None
        self.picture: Picture | None = None
        self._shading: Shading | None = None
        self.editing = self._named = False
        self.edition = 0  # Counts the changes to what is drawn.
        self.bare_ground = "#e9e2d0"  # As the players see it.
        self._shade: Shade | None = None
        self._floors: Floors | None = None
        self._heavy_walls: HeavyWalls | None = None
        self._grounds: list[tuple[QRectF, QPainterPath, Ground]] = []
        # For each kind of wall: one path of them all, and a path with its bounds for each tile.
        self._walls: dict[str, tuple[QPainterPath, list[tuple[QRectF, QPainterPath]]]] = {}

    @property
    def bounds(self) -> QRectF:
        return board_rect(self.board)

    @property
    def _subtle(self) -> bool:
        """Whether ground and walls are drawn faintly: over a picture, unless they are being edited."""
        return self.picture is not None and not self.editing

    def show(self, board: Board | None, picture: Picture | None, shading: Shading | None) -> bool:
        """Sets what is drawn, and returns whether that changed."""
        before = self.board
        if (board, picture, shading) == (before, self.picture, self._shading):
            return False
        self.board, self.picture, self._shading = board, picture, shading
        self.edition += 1
        if board and board is not before:
            if not before or board.map.patches is not before.map.patches:
                self._build_ground(board)
            redrawn = not before or board.map is not before.map
            if redrawn:
                self._build_floors(board.map)
            self._build_walls(board, doors_only=not redrawn)
        face = PICTURED_FACE if picture else HEAVY_FACE if self._heavy_walls else THIN_FACE
        self._shade = Shade(shading, face, self.for_players) if shading else None
        return True

    def name_squares(self, named: bool) -> bool:
        """Sets whether the squares show their names, and returns whether that changed."""
        changed, self._named = named != self._named, named
        self.edition += changed
        return changed

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, QColor(FOG_COLOUR if self.for_players else colours().hover))
        seen, cell = self.bounds.intersected(rect), cell_pixels(painter)
        if self.board is None or seen.isEmpty():
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setClipRect(seen, Qt.ClipOperation.IntersectClip)
        painter.fillRect(seen, QColor(self.bare_ground if self.for_players else colours().card))
        if self.picture:
            self._draw_picture(painter, self.board, self.picture, cell)
        elif self._floors:
            self._floors.draw(painter, seen, rock=False)
            self._draw_grid(painter, seen, cell, faded(INK, 88))
            self._floors.draw(painter, seen, rock=True)
        for box, path, ground in self._grounds:
            if box.intersects(seen):
                painter.fillPath(path, ground_brush(ground, cell >= DETAIL, self._subtle, self.for_players))
        if not self._floors:
            plain = not (self.picture or self.for_players)
            self._draw_grid(painter, seen, cell, faded(colours().muted, 70) if plain else faded(INK, 60))
        elif self.editing:  # Rooms are drawn on the rock, which otherwise has no grid.
            self._draw_grid(painter, seen, cell, faded(PAPER, 40))
        self._draw_walls(painter, seen.adjusted(-CELL, -CELL, CELL, CELL), cell)
        if self._heavy_walls:  # Over the doors, whose ends they hold.
            self._heavy_walls.draw(painter, seen.adjusted(-CELL, -CELL, CELL, CELL))
        if self._named and cell >= SMALLEST_NAMED:
            _draw_names(painter, seen, cell)
        painter.restore()
        if self._shade:
            self._shade.draw(painter, seen)

    def draw_doors(self, painter: QPainter, doors: Iterable[Wall], within: QRectF) -> None:
        """Draws doors again, over a token that would hide them."""
        painter.save()
        painter.setClipRect(within, Qt.ClipOperation.IntersectClip)
        for door in doors:
            kind = _OPEN if self.board and door.id in self.board.open_doors else door.kind
            if kind == _OPEN and self.for_players:
                continue
            line = QLineF(scene_point(door.start), scene_point(door.end))
            jamb = WALL / 2 * CELL / max(CELL / 2, line.length()) if self._heavy_walls else 0
            for pen in self._wall_pens(kind, cell_pixels(painter)):
                painter.setPen(pen)
                painter.drawLine(line.pointAt(jamb), line.pointAt(1 - jamb))
        painter.restore()

    def _draw_picture(self, painter: QPainter, board: Board, picture: Picture, cell: float) -> None:
        per_square, (x, y) = board.map.pixels_per_square, board.map.picture_origin
        image = picture.at_scale(cell * painter.device().devicePixelRatioF() / per_square)
        unit = CELL / per_square
        across, down = unit * picture.size[0] / image.width(), unit * picture.size[1] / image.height()
        painter.save()
        painter.setWorldTransform(QTransform(across, 0, 0, down, -x * unit, -y * unit), True)
        painter.drawImage(0, 0, image)
        painter.restore()

    def _draw_grid(self, painter: QPainter, seen: QRectF, cell: float, colour: QColor) -> None:
        step = CELL if cell >= SMALLEST_GRID else 10 * CELL
        xs = range(ceil(seen.left() / step) * step, floor(seen.right()) + 1, step)
        ys = range(ceil(seen.top() / step) * step, floor(seen.bottom()) + 1, step)
        lines = [QLineF(x, seen.top(), x, seen.bottom()) for x in xs]
        lines += (QLineF(seen.left(), y, seen.right(), y) for y in ys)
        painter.setPen(screen_pen(colour, 1))
        painter.drawLines(lines)

    def _draw_walls(self, painter: QPainter, seen: QRectF, cell: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, cell >= DETAIL)
        for kind, (whole, tiles) in self._walls.items():
            # The players see a picture's own walls, and only doors, which can change, are drawn over it.
            if not (self.for_players and self.picture and kind in (WallKind.WALL, WallKind.WINDOW)):
                paths = [whole] if cell < DETAIL else [path for box, path in tiles if box.intersects(seen)]
                for pen in self._wall_pens(kind, cell):
                    for path in paths:
                        painter.strokePath(path, pen)

    def _wall_pens(self, kind: str, cell: float) -> list[QPen]:
        """The pens for a kind of wall: its outline, if it has one, and then its line."""
        plain, width = kind == WallKind.WALL, _THICKNESS.get(kind, 1) * max(2, cell / 11)
        ink = colours().text if plain and not (self.picture or self.for_players) else _WALL_COLOURS[kind]
        if self.for_players and self.picture and kind in (WallKind.DOOR, _OPEN):
            ink = WOOD
        if cell < DETAIL:
            return [screen_pen(ink, 1)]
        if plain and self._subtle:
            return [screen_pen(faded(INK, 130), width / 2)]
        if plain:
            return [screen_pen(faded(PAPER, 150), width + 2)] * bool(self.picture) + [screen_pen(ink, width)]
        pens = [screen_pen(INK, width + 2.5), screen_pen(ink, width)]
        if kind == _OPEN and self.for_players:
            return pens
        for pen in pens:
            pen.setCapStyle(Qt.PenCapStyle.SquareCap if kind == _OPEN else Qt.PenCapStyle.FlatCap)
            if kind == _OPEN:  # Dots, each in its outline. A pattern is measured in widths of its pen.
                pen.setDashPattern([each / pen.widthF() for each in (0.5, width * 2 + 2)])
        return pens

    def _build_floors(self, battle_map: BattleMap) -> None:
        made_of = battle_map.floors, battle_map.width, battle_map.height
        if not (battle_map.has_rock and self._floors and self._floors.made_of == made_of):
            self._floors = Floors(battle_map) if battle_map.has_rock else None
        self._heavy_walls = HeavyWalls(battle_map.walls) if battle_map.has_rock else None

    def _build_ground(self, board: Board) -> None:
        self._grounds = []
        for patch in board.map.patches:
            tiles: defaultdict[Square, list[Square]] = defaultdict(list)
            for x, y in patch.squares:
                tiles[x // TILE, y // TILE].append((x, y))
            self._grounds += (
                (path.boundingRect(), path, patch.ground) for path in map(region, tiles.values())
            )

    def _build_walls(self, board: Board, doors_only: bool) -> None:
        tiles: defaultdict[tuple[str, float, float], QPainterPath] = defaultdict(QPainterPath)
        walls = board.map.walls
        if self.for_players:  # Which way and in what order they run would show where a secret door is filled.
            walls = tuple(sorted(map(_one_way, walls), key=lambda wall: (wall.start, wall.end)))
        for wall in walls:
            if wall.kind is WallKind.WALL and (doors_only or self._heavy_walls):
                continue
            if wall.kind is WallKind.WINDOW and board.doors_of(wall):
                continue
            kind = _OPEN if wall.id in board.open_doors else wall.kind
            path = tiles[kind, wall.start[0] // TILE, wall.start[1] // TILE]
            line = QLineF(scene_point(wall.start), scene_point(wall.end))
            for part in _leaves(line) if kind == _OPEN and self.for_players else [line]:
                path.moveTo(part.p1())
                path.lineTo(part.p2())
        kept = {WallKind.WALL.value: self._walls[WallKind.WALL]} if doors_only else {}
        self._walls = {kind: kept.get(kind, (QPainterPath(), [])) for kind in _WALL_COLOURS}
        for (kind, _, _), path in tiles.items():
            self._walls[kind][0].addPath(path)
            self._walls[kind][1].append((path.boundingRect().adjusted(-1, -1, 1, 1), path))


def _leaves(doorway: QLineF) -> list[QLineF]:
    """An open door as it would look: two leaves, swung back on their hinges."""
    leaves = []
    for hinge, swing in ((doorway.p1(), SWING), (doorway.p2(), 180 - SWING)):
        leaf = QLineF.fromPolar(min(doorway.length(), CELL) * 0.45, doorway.angle() + swing)
        leaves.append(leaf.translated(hinge))
    return leaves


def _one_way(wall: Wall) -> Wall:
    turned = wall.kind is WallKind.WALL and wall.end < wall.start
    return replace(wall, start=wall.end, end=wall.start) if turned else wall


def _draw_names(painter: QPainter, seen: QRectF, cell: float) -> None:
    """Writes each square's name in its corner, upright however the map is turned."""
    to_pixels, pixels = painter.worldTransform(), max(9, cell / 4.4)
    painter.setWorldMatrixEnabled(False)
    painter.setFont(pixel_font(pixels))
    for x in range(floor(seen.left() / CELL), ceil(seen.right() / CELL)):
        for y in range(floor(seen.top() / CELL), ceil(seen.bottom() / CELL)):
            at = to_pixels.mapRect(cell_rect((x, y))).topLeft() + QPointF(pixels / 4, pixels)
            for shift, ink in ((1, faded(INK, 190)), (0, faded(PAPER, 200))):
                painter.setPen(ink)
                painter.drawText(at + QPointF(shift, shift), square_name((x, y)))
    painter.setWorldMatrixEnabled(True)
