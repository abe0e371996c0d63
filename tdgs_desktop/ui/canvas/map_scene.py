"""Draws an `EncounterView`, for the GM's map, the player screen and exported pictures."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import reduce
from math import floor

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPixmapItem,
    QGraphicsScene,
    QStyleOptionGraphicsItem,
    QWidget,
)

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.grid.segments import Point, centre
from tdgs_desktop.rules.model.battle_map import MAX_SIDE, Wall
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.views.encounter_view import EncounterView, Token
from tdgs_desktop.rules.views.thing_marks import MarkKind
from tdgs_desktop.ui.canvas.covered_doors import doors_under_tokens
from tdgs_desktop.ui.canvas.drawing import CELL, cell_rect, cell_size
from tdgs_desktop.ui.canvas.map_background import MapBackground
from tdgs_desktop.ui.canvas.overlay import Overlay, overhang
from tdgs_desktop.ui.canvas.palette import DANGER, FIRE, INK, PINNED, SAFE, SHOT
from tdgs_desktop.ui.canvas.pictures import PictureCache
from tdgs_desktop.ui.canvas.thing_art import badge_of
from tdgs_desktop.ui.canvas.token_art import DOT, bomb_art, token_art
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.painting import SMOOTH

ART_SIZES = ((11, DOT), (40, 48), (80, 96), (10_000, 192))  # Up to so many pixels a square, art of this size.
TINY = 0.58
ACROSS_A_ROOM = 1.25  # How much larger the players' labels are.
LARGEST_EXPORT = 8000  # Pixels on a side.


class _OverlayFills(QGraphicsItem):
    """The overlays' fills and the rooms' names, which go under the tokens so as not to tint or hide them."""

    def __init__(self, layers: Callable[[], list[Overlay]], names: Overlay) -> None:
        super().__init__()
        self._layers, self._names = layers, names
        self.setZValue(-10_000)

    def boundingRect(self) -> QRectF:
        return cell_rect((-MAX_SIDE, -MAX_SIDE), 3 * MAX_SIDE)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        for layer in self._layers():
            layer.draw_fills(painter)
        self._names.draw_labels(painter)


class MapScene(QGraphicsScene):
    """The scene of one map. Tokens are pixmap items, as hundreds painted in Python would be slow."""

    def __init__(self, session: Session, parent: QObject | None = None, *, for_players: bool = False) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._session, self.pictures = session, PictureCache.of(session)
        self.background, self.encounter_view = MapBackground(for_players), EncounterView()
        layers = (Overlay(self._repaint, ACROSS_A_ROOM if for_players else 1) for _ in range(6))
        self._room_names, self.markers, self.trace, self.selection, self.suggestion, self.gesture = layers
        self.boxes: dict[Id, QRectF] = {}  # Where each token belongs.
        self._items: dict[Id, QGraphicsPixmapItem] = {}
        self._badges: list[QGraphicsPixmapItem] = []
        self.tokens: dict[Id, Token] = {}
        self._covered_doors: list[tuple[QRectF, list[Wall]]] = []
        self._stale_art: set[Id] = set()  # Their art is out of date, and is made when they come into view.
        self._dots: dict[tuple[Side, bool, bool, bool], QPixmap] = {}
        self._art, self._window, self._overlay_bounds = DOT, QRectF(), QRectF()
        self._degrees = 0
        self._fills = _OverlayFills(lambda: self.layers, self._room_names)
        self.addItem(self._fills)
        self.pictures.ready.connect(self._show_background)

    @property
    def layers(self) -> list[Overlay]:
        # What is being aimed now would be hard to tell from how the last throw went.
        trace = [] if self.gesture.shaded or self.suggestion.shaded else [self.trace]
        return [self.markers, *trace, self.selection, self.suggestion, self.gesture]

    def show(self, encounter_view: EncounterView) -> None:
        before, self.encounter_view = self.encounter_view, encounter_view
        self._show_background()
        self._show_tokens()
        self._covered_doors = [
            (self.boxes[id], doors)
            for id, doors in doors_under_tokens(encounter_view, for_players=self.background.for_players)
        ]
        if _markers_of(before) != _markers_of(encounter_view):
            self._show_markers()
        if before.trace or encounter_view.trace:
            self._show_trace()

    def set_visible_area(self, window: QRectF, cell: float) -> None:
        """Records the part in view and its pixels per square, and draws the tokens that this needs."""
        art = next(size for most, size in ART_SIZES if cell <= most)
        if art != self._art:
            self._art, self._stale_art = art, set(self._items)
        self._window = window
        left, top = window.left() / CELL, window.top() / CELL
        right, bottom = window.right() / CELL, window.bottom() / CELL
        for id in tuple(self._stale_art):
            place = self.tokens[id].place
            if place and left - place.size < place.x < right and top - place.size < place.y < bottom:
                self._draw(id)

    def offset_token(self, id: Id, by: Point, opacity: float = 1) -> None:
        """Shows a token so many squares from where it belongs, while it is dragged or animated."""
        if id in self._items:
            self._items[id].setPos(self.boxes[id].center() + QPointF(*by) * CELL)
            self._items[id].setOpacity(opacity)

    def turn_tokens(self, degrees: int) -> None:
        """Turns tokens and badges, to keep them upright in a view that is turned."""
        self._degrees = degrees
        for item in (*self._items.values(), *self._badges):
            item.setRotation(degrees)

    def name_squares(self, named: bool) -> None:
        if self.background.name_squares(named):
            self._redraw_background()

    def image(self) -> QImage:
        """A picture of the whole map."""
        bounds, board = self.background.bounds, self.encounter_view.board
        wanted = max(40, board.map.pixels_per_square) if board else CELL
        cell = int(min(wanted, LARGEST_EXPORT * CELL / max(bounds.width(), bounds.height())))
        image = QImage((bounds.size() * cell / CELL).toSize(), QImage.Format.Format_RGB32)
        self.set_visible_area(bounds, cell)
        with QPainter(image) as painter:
            painter.setRenderHints(SMOOTH)
            self.render(painter, QRectF(image.rect()), bounds)
        return image

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self.background.draw(painter, QRectF(rect))

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        for box, doors in self._covered_doors:
            if box.intersects(QRectF(rect)):
                self.background.draw_doors(painter, doors, box)
        for layer in self.layers:
            layer.draw_lines(painter)
        for layer in self.layers:
            layer.draw_labels(painter)

    def _repaint(self) -> None:
        """Repaints only where the overlays were and are, as the rest may hold hundreds of tokens."""
        before = self._overlay_bounds
        self._overlay_bounds = reduce(QRectF.united, (x.bounds for x in (*self.layers, self._room_names)))
        # Not the scene's own `update`, which Qt can drop when a view has just been painted in part.
        for view in self.views():
            pixels = view.mapFromScene(before | self._overlay_bounds).boundingRect()
            view.viewport().update(pixels + overhang(cell_size(view.transform())))

    def _show_background(self) -> None:
        board, showing = self.encounter_view.board, self.background.board
        id = board.map.picture_id if board else None
        kept = self.background.picture if showing and showing.map.picture_id == id else None
        if self.background.show(board, kept or self.pictures.get(id), self.encounter_view.shading):
            self._redraw_background()

    def _redraw_background(self) -> None:
        for view in self.views():
            view.resetCachedContent()
        self.update()

    def _show_tokens(self) -> None:
        tokens, sharing = {x.id: x for x in self.encounter_view.tokens if x.place}, Counter[Footprint]()
        for id in self._items.keys() - tokens.keys():
            self.removeItem(self._items.pop(id))
            self._stale_art.discard(id)
            del self.boxes[id]
        before, self.tokens = self.tokens, tokens
        for id, token in tokens.items():
            old = before.get(id)
            if token.place is None or (token == old and not token.tiny):
                continue
            box = cell_rect((token.place.x, token.place.y), token.place.size)
            if token.tiny:  # Each takes a corner, so that several can share a square.
                corner, room = sharing[token.place] % 4, CELL * (1 - TINY)
                sharing[token.place] += 1
                left, top = box.left() + room * (corner in (1, 2)), box.top() + room * (corner in (1, 3))
                box = QRectF(left, top, CELL * TINY, CELL * TINY)
            if id not in self._items:
                self._items[id] = self.addPixmap(QPixmap())
                self._items[id].setRotation(self._degrees)
                self._items[id].setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
                self._items[id].setTransformationMode(Qt.TransformationMode.SmoothTransformation)
            if old is None or token._replace(place=old.place) != old or box.size() != self.boxes[id].size():
                self._stale_art.add(id)
            self.boxes[id] = box
            self._items[id].setPos(box.center())
            self._items[id].setZValue(-box.width() - 1000 * token.dead)
            if id in self._stale_art and box.intersects(self._window):
                self._draw(id)

    def _draw(self, id: Id) -> None:
        token, box = self.tokens[id], self.boxes[id]
        if self._art == DOT:
            key = (token.side, token.current, token.hidden, token.dead)
            art = self._dots[key] = self._dots.get(key) or token_art(token, DOT, None)
        else:
            pixels = self._art * max(1, round(box.width() / CELL))
            art = token_art(token, pixels, self._session.workspace.picture(token.portrait_id))
        self._items[id].setPixmap(art)
        self._items[id].setOffset(-art.width() / 2, -art.height() / 2)
        self._items[id].setScale(box.width() / art.width())
        self._stale_art.discard(id)

    def _show_markers(self) -> None:
        self.markers.clear()
        self._room_names.clear()
        while self._badges:
            self.removeItem(self._badges.pop())
        for zone in self.encounter_view.zones:
            colour, aura = FIRE if zone.harmful else SAFE, zone.bearer_id is not None
            self.markers.shade(zone.squares, colour, 30 if aura else 85, 1 if aura else 2)
            self.markers.label(
                _top_middle(zone.squares),
                zone.name,
                INK if aura else colour,
                low=-0.5,
                small=aura,
                apart=True,
            )
        for mark in self.encounter_view.marks:
            if mark.kind is MarkKind.ROOM:
                corner = floor(mark.at[0]), floor(mark.at[1])
                self._room_names.label(corner, mark.name, low=-0.2, left=-0.5, small=True, always=True)
                continue
            if len(mark.squares) > 1 and not mark.spent:
                self.markers.shade(mark.squares, PINNED if mark.secret else DANGER, 45, dashed=mark.secret)
            self._badges.append(badge_of(mark))
            self.addItem(self._badges[-1])
        for pin in self.encounter_view.pins:
            self.markers.shade(pin.squares, PINNED, 55 if pin.shown else 25, dashed=True)
            self.markers.label(
                _top_middle(pin.squares), pin.label + " (GM)" * (not pin.shown), PINNED, low=-0.5
            )
        for fuse in self.encounter_view.fuses:
            self.markers.shade(fuse.area, DANGER, 45, dashed=True)
            self._badges.append(item := self.addPixmap(bomb_art()))
            item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
            item.setScale(CELL * TINY / item.pixmap().width())
            # The top right of the screen's square however the map is turned, clear of a token's number.
            half = item.pixmap().width() / TINY / 2
            item.setOffset(half - item.pixmap().width(), -half)
            item.setPos(cell_rect(fuse.square).center())
            self.markers.label(_top_middle(fuse.area or [fuse.square]), fuse.label, DANGER, low=-0.5)
        for badge in self._badges:
            badge.setRotation(self._degrees)

    def _show_trace(self) -> None:
        self.trace.clear()
        if not (trace := self.encounter_view.trace):
            return
        self.trace.shade(trace.area, FIRE, 45, dashed=True)
        self.trace.shade(trace.path, SHOT, 45, dashed=True)
        if len(set(trace.line)) > 1:
            self.trace.line([centre(square) for square in trace.line], FIRE, dashed=True)
        if trace.line and all(fuse.square != trace.line[-1] for fuse in self.encounter_view.fuses):
            self.trace.label(trace.line[-1], "×", FIRE)
        for id, share in trace.shares:
            if (token := self.tokens.get(id)) and token.place:
                text = f"{share}/{trace.pool}" if trace.pool else f"−{share}"
                self.trace.label((token.place.x, token.place.y), text, SHOT, size=token.place.size, low=-0.35)


def _markers_of(view: EncounterView) -> object:
    return view.pins, view.fuses, view.zones, view.marks


def _top_middle(squares: Collection[Square]) -> Square:
    top = min(y for _, y in squares)
    row = sorted(square for square in squares if square[1] == top)
    return row[len(row) // 2]
