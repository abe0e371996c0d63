"""Draws light and fog: a coarse image of how well each spot is seen, then the players' exact cover."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, dist, floor

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from tdgs_desktop.rules.battlefield.lighting import Glow
from tdgs_desktop.rules.grid.masks import Mask, box_mask, runs_in
from tdgs_desktop.rules.grid.outlines import Outline
from tdgs_desktop.rules.model.battle_map import MAX_SIDE, Light
from tdgs_desktop.rules.views.shading import Eye, Fog, Shading, SightShape, shape_of
from tdgs_desktop.ui.canvas.drawing import CELL, cell_pixels

FOG_COLOUR = "#0b0e14"  # Around the players' map, and their fog.
FINEST = 6  # Pixels of the coarse image to a square. Scaling it up is what softens the edges.
GRAIN = 5  # Pixels of the screen to one of those, until it is at its finest.
SOFT = 0.1  # Squares, by which a wall's face is widened so that the softening does not dim it.
TINT = 0.3  # How much of its colour a light gives.
# What each colour on the map is multiplied by.
BRIGHT, DIM, REMEMBERED, BLACK = QColor("#ffffff"), QColor("#9c9aa6"), QColor("#474c5e"), QColor("#000000")
SENSED = QColor("#ead9bf")  # Dim light to one who sees well in it.
GM_SEES = QColor("#707074")  # The least for the GM, who must be able to work in the dark.
_LEVELS = {Light.BRIGHT: BRIGHT, Light.DIM: DIM}
_WHOLE = box_mask(0, 0, MAX_SIDE - 1, MAX_SIDE - 1)
_Mode = QPainter.CompositionMode
_MOST, _SCREEN = _Mode.CompositionMode_Lighten, _Mode.CompositionMode_Screen


class Shade:
    """One state of a map's light and fog. Its paths are in squares. `face` is how much of a wall shows."""

    def __init__(self, shading: Shading, face: float, for_players: bool) -> None:
        self._shading, self._face, self._for_players = shading, face, for_players
        self._known: dict[float, QPainterPath] = {}

    def draw(self, painter: QPainter, seen: QRectF) -> None:
        scale = max(1, min(FINEST, round(cell_pixels(painter) / GRAIN)))
        # In whole squares, so that the parts of a view that are drawn apart meet without a seam.
        west, north = floor(seen.left() / CELL) - 1, floor(seen.top() / CELL) - 1
        box = QRect(west, north, ceil(seen.right() / CELL) + 1 - west, ceil(seen.bottom() / CELL) + 1 - north)
        painter.save()
        painter.setClipRect(seen, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setCompositionMode(_Mode.CompositionMode_Multiply)
        image = self._coarse(box, scale)
        target = QTransform.fromScale(CELL, CELL).mapRect(QRectF(box))
        painter.drawImage(target, image)
        painter.restore()
        if self._for_players and self._shading.fog:
            self._cover(painter, self._shading.fog, seen)

    def _coarse(self, box: QRect, scale: int) -> QImage:
        fog, eyes, _, _ = self._shading
        image = QImage(box.size() * scale, QImage.Format.Format_RGB32)
        to_pixels = QTransform.fromScale(scale, scale).translate(-box.left(), -box.top())
        light = self._light(image.copy(), to_pixels, QRectF(box))
        image.fill(BLACK)
        with QPainter(image) as painter:
            painter.setTransform(to_pixels)
            lit = _brush(light, to_pixels)
            if fog is None or eyes is None:
                painter.fillRect(box, lit)
            else:
                painter.fillPath(_squares(fog.faces), lit)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setCompositionMode(_MOST)
            for eye in eyes or ():
                sensed = _brush(self._sensed(light, to_pixels, eye), to_pixels) if any(eye.senses) else lit
                painter.fillPath(_path(eye.shape, self._face + SOFT), sensed)
            if fog:
                painter.setCompositionMode(_Mode.CompositionMode_SourceOver)
                painter.fillPath(_squares(_WHOLE & ~fog.open), BLACK)
                painter.setCompositionMode(_MOST)
            if fog and (fog.follows or not self._for_players):
                painter.fillPath(self._known_path(fog, self._face + SOFT), REMEMBERED)
            else:
                painter.fillRect(box, REMEMBERED)
            if not self._for_players:
                painter.setCompositionMode(_SCREEN)
                painter.fillRect(box, GM_SEES)
                # The GM sees where the lights fall beyond the party's sight too.
                if fog and self._shading.glows:
                    painter.setOpacity(0.2)
                    painter.fillRect(box, lit)
        return image

    def _light(self, image: QImage, to_pixels: QTransform, box: QRectF) -> QImage:
        levels = dict(self._shading.levels)
        # The level that has most squares is a plain fill, which also lights the walls on the map's edge.
        most = max(levels, key=lambda level: levels[level].bit_count(), default=Light.DARK)
        image.fill(_LEVELS.get(most, BLACK))
        with QPainter(image) as painter:
            painter.setTransform(to_pixels)
            for level in levels.keys() - {most}:
                painter.fillPath(_squares(levels[level]), _LEVELS.get(level, BLACK))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setCompositionMode(_MOST)
            for glow in self._shading.glows:
                (x, y), reach = glow.source.at, glow.source.dim + 1
                if box.intersects(QRectF(x - reach, y - reach, 2 * reach, 2 * reach)):
                    painter.fillPath(*_glow(glow, self._face + SOFT))
            painter.setCompositionMode(_Mode.CompositionMode_SourceOver)
            painter.fillPath(_squares(levels.get(Light.MAGICAL_DARKNESS, 0)), BLACK)
        return image

    def _sensed(self, light: QImage, to_pixels: QTransform, eye: Eye) -> QImage:
        """The light as it is to one who sees in dim light or in the dark."""
        sensed, (x, y, size), (low_light, dark, magical) = light.copy(), eye.place, eye.senses
        near, nearest = (QRect(x - n, y - n, size + 2 * n, size + 2 * n) for n in (dark, magical))
        with QPainter(sensed) as painter:
            painter.setCompositionMode(_Mode.CompositionMode_Plus)
            doubled = light.rect() if low_light else to_pixels.mapRect(near)
            painter.drawImage(doubled, light, doubled)
            painter.setCompositionMode(_Mode.CompositionMode_Darken)
            painter.fillRect(doubled, SENSED)
            painter.setCompositionMode(_MOST)
            painter.drawImage(doubled, light, doubled)
            painter.setTransform(to_pixels)
            if dark:
                unlit = dict(self._shading.levels).get(Light.MAGICAL_DARKNESS, 0)
                reached = box_mask(near.left(), near.top(), near.right(), near.bottom())
                painter.fillPath(_squares(reached & ~unlit), DIM)
            if magical:
                painter.fillRect(nearest, DIM)
        return sensed

    def _cover(self, painter: QPainter, fog: Fog, seen: QRectF) -> None:
        """Blacks out all that is not known, to the pixel, as the soft edge would let a little through."""
        ratio = painter.device().devicePixelRatioF()
        to_device = painter.worldTransform() * QTransform.fromScale(ratio, ratio)
        pixels = to_device.mapRect(seen).toAlignedRect().adjusted(-1, -1, 1, 1)
        cover = QImage(pixels.size(), QImage.Format.Format_ARGB32_Premultiplied)
        cover.fill(FOG_COLOUR)
        with QPainter(cover) as cutter:
            shift = QTransform.fromTranslate(-pixels.left(), -pixels.top())
            cutter.setTransform(QTransform.fromScale(CELL, CELL) * to_device * shift)
            if fog.follows:
                cutter.setCompositionMode(_Mode.CompositionMode_Clear)
                for eye in self._shading.eyes or ():
                    cutter.fillPath(_path(eye.shape, self._face), BLACK)
                cutter.setCompositionMode(_Mode.CompositionMode_Source)
                cutter.fillPath(_squares(_WHOLE & ~fog.open), QColor(FOG_COLOUR))
            cutter.setCompositionMode(_Mode.CompositionMode_Clear)
            cutter.fillPath(self._known_path(fog, self._face), BLACK)
        painter.save()
        painter.setRenderHints(painter.renderHints(), False)
        painter.setCompositionMode(_MOST)  # So that what is dark is no blacker than the fog.
        painter.fillRect(seen, QColor(FOG_COLOUR))
        painter.setCompositionMode(_Mode.CompositionMode_SourceOver)
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        painter.drawImage(pixels.topLeft(), cover)
        painter.restore()

    def _known_path(self, fog: Fog, face: float) -> QPainterPath:
        if face not in self._known:
            self._known[face] = _joined([_squares(fog.squares), *(_path(x, face) for x in fog.shapes)])
        return self._known[face]


def _brush(image: QImage, to_pixels: QTransform) -> QBrush:
    brush = QBrush(image)
    brush.setTransform(to_pixels.inverted()[0])
    return brush


def _joined(paths: Iterable[QPainterPath]) -> QPainterPath:
    """One path that covers them all. Each must run clockwise, or where two overlap they would cancel."""
    joined = QPainterPath()
    joined.setFillRule(Qt.FillRule.WindingFill)
    for path in paths:
        joined.addPath(path)
    return joined


def _polygon(outline: Outline) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in outline]))
    path.closeSubpath()
    return path


@lru_cache(maxsize=32)
def _squares(mask: Mask) -> QPainterPath:
    path = QPainterPath()
    for y, first, last in runs_in(mask):
        path.addRect(first, y, last - first + 1, 1)
    return path


@lru_cache(maxsize=8192)
def _path(shape: SightShape, face: float) -> QPainterPath:
    """A shape, with a strip beyond each of its faces that runs on a little, to fill the corners."""
    strips = []
    for (x1, y1), (x2, y2) in shape.faces:
        share = face / dist((x1, y1), (x2, y2))
        dx, dy = (x2 - x1) * share, (y2 - y1) * share
        x1, y1, x2, y2 = x1 - dx, y1 - dy, x2 + dx, y2 + dy
        strips.append(((x1 + dy, y1 - dx), (x2 + dy, y2 - dx), (x2 - dy, y2 + dx), (x1 - dy, y1 + dx)))
    return _joined(map(_polygon, (shape.outline, *strips)))


@lru_cache(maxsize=512)
def _glow(glow: Glow, face: float) -> tuple[QPainterPath, QBrush]:
    source = glow.source
    reach = (source.dim + 0.5) * 1.42  # To its corners, as a diagonal counts as one.
    gradient = QRadialGradient(QPointF(*source.at), reach)
    flame = QColor.fromRgbF(*(1 - TINT + TINT * part for part in _parts(QColor(source.colour))))
    dim = QColor.fromRgbF(*(a * b for a, b in zip(_parts(flame), _parts(DIM), strict=True)))
    if source.bright:
        gradient.setColorAt(source.bright / reach, flame)
    gradient.setColorAt(min(source.bright + 1.2, source.dim + 0.1) / reach, dim)
    gradient.setColorAt((source.dim + 0.2) / reach, dim.darker(120))
    gradient.setColorAt(1, dim.darker(190))
    return _path(shape_of(glow.view.eye, glow.view.outline, glow.view.reach), face), QBrush(gradient)


def _parts(colour: QColor) -> tuple[float, float, float]:
    return colour.redF(), colour.greenF(), colour.blueF()
