"""A picture in the making, measured in squares. Its light comes from the north-west."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QRadialGradient,
)

from sample_art.shapes import Point

Blend = QPainter.CompositionMode
Colour = str | QColor
Lamp = tuple[float, float, float, str]  # Where it stands, how far it reaches, and its colour.
INK = "#1d1612"


def faded(colour: Colour, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


class Easel:
    def __init__(self, width: int, height: int, scale: int, seed: str, line: float = 0.022) -> None:
        self.width, self.height, self.scale, self.line = width, height, scale, line
        self.chance = Random(seed)
        self.bounds = QRectF(0, 0, width, height)
        self.image, self.painter = self._sheet("black")

    def anywhere(self) -> Point:
        return self.chance.uniform(0, self.width), self.chance.uniform(0, self.height)

    def varied(self, colour: Colour, by: int = 12) -> QColor:
        return QColor(colour).lighter(100 + self.chance.randint(-by, by))

    def cover(self, colour: Colour) -> None:
        self.painter.fillRect(self.bounds, QColor(colour))

    def fill(self, path: QPainterPath, colour: Colour) -> None:
        self.painter.fillPath(path, QColor(colour))

    def stroke(self, path: QPainterPath, colour: Colour, width: float) -> None:
        pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        self.painter.strokePath(path, pen)

    def solid(self, path: QPainterPath, colour: Colour, relief: int = 18, bevel: float = 0.0) -> None:
        """Inked, and lit from one side."""
        edges, colour = path.boundingRect(), QColor(colour)
        light = QLinearGradient(edges.topLeft(), edges.bottomRight())
        light.setStops([(0, colour.lighter(100 + relief)), (1, colour.darker(100 + relief))])
        self.painter.fillPath(path, light)
        if bevel:
            with self.inside(path):
                self.stroke(path.translated(bevel / 2, bevel / 2), faded("#fff6e0", 0.2), bevel)
                self.stroke(path.translated(-bevel / 2, -bevel / 2), faded(INK, 0.26), bevel)
        self.stroke(path, faded(INK, 0.8), self.line)

    def shadow(self, path: QPainterPath, fall: float = 0.08, blur: float = 0.08, depth: float = 0.55) -> None:
        self.haze(path.translated(fall, fall * 1.2), faded("#0c0c18", depth), blur)

    def haze(self, path: QPainterPath, colour: Colour, blur: float) -> None:
        """Blurred by being drawn small and then enlarged in steps."""
        area = path.boundingRect().adjusted(-3 * blur, -3 * blur, 3 * blur, 3 * blur)
        small, painter = _blank(round(area.width() / blur), round(area.height() / blur), "transparent")
        painter.scale(small.width() / area.width(), small.height() / area.height())
        painter.fillPath(path.translated(-area.topLeft()), QColor(colour))
        painter.end()
        self.painter.drawImage(area, _softened(small))

    def glow(self, x: float, y: float, reach: float, colour: Colour, strength: float = 1.0) -> None:
        with self.blending(Blend.CompositionMode_Screen, strength):
            self.painter.fillRect(self.bounds, _halo(x, y, reach, colour))

    def grain(self, size: float, strength: float, stretch: float = 1.0) -> None:
        """Mottles all that is there with blotches of about this size."""
        wide, tall = round(self.width / size / stretch) + 2, round(self.height / size) + 2
        noise = QImage(self.chance.randbytes(wide * tall), wide, tall, wide, QImage.Format.Format_Grayscale8)
        noise = noise.convertToFormat(QImage.Format.Format_RGB32)
        with self.blending(Blend.CompositionMode_Overlay, strength):
            self.painter.drawImage(self.bounds, _softened(noise) if size * self.scale > 6 else noise)

    def weather(self, strength: float) -> None:
        for size in (1.6, 0.6, 0.2, 0.07, 0.025):
            self.grain(size, strength)

    def light(self, ambient: str, lamps: Sequence[Lamp] = ()) -> None:
        """Darkens all but what the lamps reach, and the corners most."""
        lighting, painter = self._sheet(ambient)
        painter.setCompositionMode(Blend.CompositionMode_Screen)
        for lamp in lamps:
            painter.fillRect(self.bounds, _halo(*lamp))
        painter.setCompositionMode(Blend.CompositionMode_SourceOver)
        corners = QRadialGradient(self.bounds.center(), max(self.width, self.height) * 0.68)
        corners.setStops([(0.55, faded("#1a1830", 0)), (1, faded("#1a1830", 0.5))])
        painter.fillRect(self.bounds, corners)
        painter.end()
        with self.blending(Blend.CompositionMode_Multiply):
            self.painter.drawImage(self.bounds, lighting)

    @contextmanager
    def blending(self, mode: Blend, opacity: float = 1.0) -> Iterator[None]:
        self.painter.save()
        self.painter.setCompositionMode(mode)
        self.painter.setOpacity(opacity)
        yield
        self.painter.restore()

    @contextmanager
    def inside(self, path: QPainterPath) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
        yield
        self.painter.restore()

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, size: float = 1, flip: int = 1) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(degrees)
        self.painter.scale(size * flip, size)
        yield
        self.painter.restore()

    @contextmanager
    def patch(self, path: QPainterPath, ragged: float = 0.3, crisp: float = 5) -> Iterator[None]:
        """What is painted meanwhile shows only in this shape, whose edge is worn as ground is."""
        beneath = self.image, self.painter
        self.image, self.painter = self._sheet("black")
        self.haze(path, "white", ragged)
        for size in (0.5, 0.18, 0.06):
            self.grain(size, 0.55)
        self.painter.end()
        grey = self.image.convertToFormat(QImage.Format.Format_Grayscale8)
        steep = bytes(max(0, min(255, round(128 + (level - 128) * crisp))) for level in range(256))
        levels = bytes(grey.constBits()).translate(steep)
        mask = QImage(levels, grey.width(), grey.height(), grey.bytesPerLine(), QImage.Format.Format_Alpha8)
        self.image, self.painter = self._sheet("black")
        yield
        self.painter.setCompositionMode(Blend.CompositionMode_DestinationIn)
        self.painter.drawImage(self.bounds, mask)
        self.painter.end()
        layer, (self.image, self.painter) = self.image, beneath
        self.painter.drawImage(self.bounds, layer)

    def _sheet(self, colour: str) -> tuple[QImage, QPainter]:
        image, painter = _blank(self.width * self.scale, self.height * self.scale, colour)
        painter.scale(self.scale, self.scale)
        return image, painter


def _blank(wide: int, tall: int, colour: str) -> tuple[QImage, QPainter]:
    image = QImage(wide, tall, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(colour))
    painter = QPainter(image)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    return image, painter


def _softened(image: QImage) -> QImage:
    for _ in range(3):
        image = image.scaled(image.size() * 1.7, mode=Qt.TransformationMode.SmoothTransformation)
    return image


def _halo(x: float, y: float, reach: float, colour: Colour) -> QBrush:
    halo = QRadialGradient(QPointF(x, y), reach)
    halo.setStops([(step / 8, faded(colour, (1 - step / 8) ** 1.6)) for step in range(9)])
    return QBrush(halo)
