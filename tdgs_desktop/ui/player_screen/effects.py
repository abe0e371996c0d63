"""Paints what flies, bursts and floats over the players' map. Sizes are in squares, and all is upright."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import cos, dist, pi, sin, tau
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QRadialGradient, QTransform

from tdgs_desktop.printing.fonts import BODY
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.grid.segments import Point, centre
from tdgs_desktop.rules.views.players.replay import Tone
from tdgs_desktop.ui.canvas.drawing import CELL, cell_pixels, region, scene_point
from tdgs_desktop.ui.canvas.palette import DANGER, FIRE, INK, PAPER, PINNED, SHOT, TURN
from tdgs_desktop.ui.player_screen.clock import progress, slowing
from tdgs_desktop.ui.player_screen.fonts import screen_font
from tdgs_desktop.ui.player_screen.timeline import BURST, FLOAT, ROLL_ON, Timeline, along
from tdgs_desktop.ui.widgets.painting import blank_pixmap, faded

FLAME, GREEN = "#ffe9a8", "#7dffb0"
# The colours of a burst, from its middle out.
_FLAMES, _LIGHT = (PAPER, FLAME, TURN, FIRE, DANGER), (PAPER, "#e3f6ff", "#a8e0ff", SHOT, PINNED)
_INKS = {Tone.HARM: (PAPER, "#b3121b"), Tone.HEALING: (GREEN, INK), Tone.PLAIN: (TURN, INK)}
_SPARKS = [(luck.uniform(0, tau), luck.uniform(0.35, 1)) for luck in [Random(1)] for _ in range(28)]
PELLETS = 16
MOST_FIGURES = 40


def draw_replay(painter: QPainter, timeline: Timeline, now: float) -> None:
    replay, flown = timeline.replay, progress(now, timeline.flies, timeline.flight)
    if replay.aimed_at and now < timeline.lands:
        with _at(painter, replay.aimed_at):
            _ring(painter, 0.56, PAPER, 0.05)
    if replay.throw and timeline.flies < now < timeline.hurts:
        _throw(painter, timeline, now)
    if replay.spray and 0 < (share := progress(now, timeline.flies, 1.7 * timeline.flight)) < 1:
        _spray(painter, replay.spray[0], replay.spray[1], share)
    for strike in replay.strikes:
        start, end = (timeline.at(id, timeline.flies) for id in (strike.by, strike.at))
        if 0 < flown < 1 and not timeline.is_close(strike):
            wide = (end[0] + (end[1] - start[1]) * 0.7 / dist(start, end), end[1] - 0.5)
            way = (start, end if strike.hit else wide)
            _streak(painter, along(way, max(0, flown - 0.3)), along(way, flown), PAPER, 0.08)
    for squares in replay.bursts:
        if 0 < (share := progress(now, timeline.lands, BURST)) < 1:
            _burst(painter, squares, share, _FLAMES if replay.fiery else _LIGHT)
    _figures(painter, timeline, now)


def draw_ping(painter: QPainter, point: Point, share: float) -> None:
    """Rings that close on a point."""
    with _at(painter, point):
        for ring in range(3):
            if 0 < (closed := progress(share, 0.15 * ring, 0.5)) < 1:
                painter.setOpacity(min(1, 4 * closed))
                _ring(painter, 0.6 + 2.4 * (1 - slowing(closed)), SHOT, 0.1)
        painter.setOpacity(1 - progress(share, 0.85, 0.15))
        _ring(painter, 0.6, PAPER, 0.1)


@contextmanager
def _at(painter: QPainter, point: Point) -> Iterator[None]:
    """Draws about a point of the map, in squares, with up being up on the screen."""
    at, cell = painter.transform().map(scene_point(point)), cell_pixels(painter)
    painter.save()
    painter.setTransform(QTransform(cell, 0, 0, cell, at.x(), at.y()))
    yield
    painter.restore()


def _pen(colour: str | QColor, width: float) -> QPen:
    return QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def _ring(painter: QPainter, radius: float, colour: str, width: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (_pen(faded(INK, 140), width + 0.05), _pen(colour, width)):
        painter.setPen(pen)
        painter.drawEllipse(QPointF(), radius, radius)


def _disc(painter: QPainter, at: QPointF, radius: float, colour: str | QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(at, radius, radius)


def _streak(painter: QPainter, start: Point, end: Point, colour: str, width: float) -> None:
    for pen in (_pen(faded(FIRE, 130), 2.2 * width * CELL), _pen(colour, width * CELL)):
        painter.setPen(pen)
        painter.drawLine(QLineF(scene_point(start), scene_point(end)))


def _throw(painter: QPainter, timeline: Timeline, now: float) -> None:
    """A bomb in its arc and then rolling, with its shadow below and sparks behind."""
    way = timeline.replay.throw
    for age in range(12, -1, -1):
        then = now - 0.018 * age
        flown = progress(then, timeline.flies, timeline.flight)
        rolled = slowing(progress(then, timeline.flies + timeline.flight, ROLL_ON))
        height = min(2, 0.3 * dist(*way[:2])) * sin(pi * flown)
        with _at(painter, along(way[1:], rolled) if flown == 1 else along(way[:2], flown)):
            if age:
                _disc(painter, QPointF(0, -height), 0.16 - 0.01 * age, faded(TURN, 235 - 16 * age))
                continue
            _disc(painter, QPointF(), 0.24, faded(INK, 110))
            painter.translate(0, -height)
            painter.scale(1 + height / 4, 1 + height / 4)
            painter.rotate(540 * (flown + rolled))
            _disc(painter, QPointF(), 0.27, PAPER)
            _disc(painter, QPointF(), 0.23, INK)
            _disc(painter, QPointF(-0.08, -0.08), 0.05, "#8a93a6")
            _disc(painter, QPointF(0.2, -0.2), 0.11, FIRE)
            _disc(painter, QPointF(0.2, -0.2), 0.06, FLAME)


def _spray(painter: QPainter, start: Point, end: Point, share: float) -> None:
    with _at(painter, along((start, end), 0.5 / max(0.5, dist(start, end)))):
        painter.setOpacity(1 - progress(share, 0.2, 0.4))
        _glow(painter, 0.5 + share, _FLAMES)
    painter.save()
    painter.setOpacity(1 - progress(share, 0.75, 0.25))
    for turn, far in _SPARKS[:PELLETS]:
        way = (start, (end[0] + 1.3 * far * cos(turn), end[1] + 1.3 * far * sin(turn)))
        head = min(1, share * (1.2 + far / 2 + turn / 12))
        _streak(painter, along(way, max(0, head - 0.16)), along(way, head), FLAME, 0.04)
    painter.restore()


def _glow(painter: QPainter, radius: float, inks: tuple[str, ...]) -> None:
    painter.drawPixmap(QRectF(-radius, -radius, 2 * radius, 2 * radius), _ball(inks), QRectF())


@lru_cache(maxsize=2)
def _ball(inks: tuple[str, ...]) -> QPixmap:
    pixmap, gradient = blank_pixmap(QSize(256, 256)), QRadialGradient(128, 128, 128)
    stops = [*zip((*inks, inks[-1]), (255, 250, 240, 215, 130, 0), strict=True)]
    gradient.setStops([(n / (len(stops) - 1), faded(*stop)) for n, stop in enumerate(stops)])
    with QPainter(pixmap) as painter:
        painter.fillRect(pixmap.rect(), gradient)
    return pixmap


def _burst(painter: QPainter, squares: tuple[Square, ...], share: float, inks: tuple[str, ...]) -> None:
    """The squares flash, and a ball of light and its sparks spread over them."""
    x, y = (sum(parts) / len(squares) for parts in zip(*map(centre, squares), strict=True))
    reach, spread = 0.7 + len(squares) ** 0.5 / 2, slowing(share)
    painter.fillPath(region(squares), faded(inks[3], round(130 * (1 - share))))
    with _at(painter, (x, y)):
        painter.setOpacity(1 - progress(share, 0.25, 0.6))
        _glow(painter, reach * (0.4 + 1.1 * spread), inks)
        painter.setOpacity(1 - share)
        painter.setPen(_pen(inks[1], 0.07))
        for turn, far in _SPARKS:
            tip = QPointF(cos(turn), sin(turn)) * (1.5 * reach * far * spread)
            painter.drawLine(tip * (0.75 + 0.22 * share), tip)


def _figures(painter: QPainter, timeline: Timeline, now: float) -> None:
    """Damage, healing and conditions rise from each token, one above another."""
    share, stacked = progress(now, timeline.hurts, FLOAT), Counter[Id]()
    cell = cell_pixels(painter) * painter.device().devicePixelRatioF()
    pixels = max(28, 0.8 * cell)
    for id, text, tone in timeline.replay.figures[:MOST_FIGURES] if 0 < share < 1 else ():
        if id in timeline.places:
            art = _lettering(text, tone, 4 * round(pixels * (0.45 if tone is Tone.PLAIN else 1) / 4))
            with _at(painter, timeline.at(id, now)):
                pop = min(1, share * 12) + 0.18 * sin(pi * progress(share, 0.04, 0.14))
                size = pop / cell
                if tone is not Tone.PLAIN:  # Or it would run into its neighbour's.
                    size = min(size, pop * max(60 / cell, 1.02 * timeline.places[id].size) / art.width())
                painter.setOpacity(1 - progress(share, 0.8, 0.2))
                painter.translate(0, -0.2 - 0.6 * slowing(share) - 0.62 * stacked[id])
                painter.scale(size, size)
                painter.drawPixmap(QPointF(-art.width() / 2, -art.height() / 2), art)
            stacked[id] += 1


@lru_cache(maxsize=64)
def _lettering(text: str, tone: Tone, pixels: int) -> QPixmap:
    path, font, (ink, edge) = QPainterPath(), screen_font(BODY, pixels, bold=True), _INKS[tone]
    path.addText(0, 0, font, text[:24])
    box = path.boundingRect().adjusted(-pixels / 5, -pixels / 5, pixels / 5, pixels / 5)
    pixmap = blank_pixmap(box.size().toSize())
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-box.topLeft())
        painter.strokePath(path, _pen(faded(INK, 200), pixels / 3.6))
        painter.strokePath(path, _pen(edge, pixels / 5))
        painter.fillPath(path, QColor(ink))
    return pixmap
