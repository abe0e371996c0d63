"""The parts of a portrait. It is ten units square, and drawn about its centre line."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import tau

from PySide6.QtGui import QColor, QPainterPath

from sample_art.easel import INK, Easel, faded
from sample_art.shapes import Point, arc, curve, line, oval, polygon, toward


@contextmanager
def sitting(easel: Easel, colour: str) -> Iterator[None]:
    """Against a sunburst, which fills the corners that a token cuts off."""
    easel.cover(colour)
    for step in range(14):
        ray = [toward(5, 4.6, tau * (step + half) / 14, 9) for half in (0, 0.5)]
        easel.fill(polygon([(5, 4.6), *ray]), faded("white", 0.07))
    easel.glow(5, 4.4, 6.5, QColor(colour).lighter(150), 0.8)
    with easel.at(5, 0):
        yield
    easel.grain(0.06, 0.05)
    easel.grain(0.6, 0.04)


def both_sides(easel: Easel) -> Iterator[int]:
    for flip in (1, -1):
        with easel.at(0, 0, flip=flip):
            yield flip


def mirrored(*half: Point) -> QPainterPath:
    """The right half is given, from the top of the centre line to its foot."""
    return curve([*half, *((-x, y) for x, y in reversed(half[1:-1]))])


def part(easel: Easel, shape: QPainterPath, colour: str) -> None:
    """With a crescent of shade, and a shadow on what is behind it."""
    easel.shadow(shape, 0.08, 0.14, 0.35)
    easel.fill(shape, QColor(colour).darker(128))
    with easel.inside(shape):
        inset = min(0.42, shape.boundingRect().width() / 9)
        easel.fill(shape.translated(-inset, -inset / 2), colour)
        edges = shape.boundingRect()
        shine = oval(
            edges.left() + edges.width() * 0.3, edges.top() + edges.height() * 0.25, edges.width() / 4
        )
        easel.haze(shine, faded("#fff6e0", 0.16), 0.5)
    easel.stroke(shape, INK, easel.line)


def shoulders(easel: Easel, colour: str, skin: str, neck: float = 0.8) -> None:
    part(easel, mirrored((0, 7.5), (1.6, 7.7), (3.7, 8.7), (4.6, 11), (0, 11.5)), colour)
    part(easel, mirrored((0, 6), (neck, 6.2), (neck + 0.1, 7.9), (0, 8.8)), QColor(skin).darker(112).name())


def head(easel: Easel, skin: str, wide: float = 1.95, jaw: float = 1.3, chin: float = 7.5) -> None:
    part(easel, mirrored((0, 2), (wide * 0.8, 2.6), (wide, 4.6), (jaw + 0.25, chin - 1.05), (0, chin)), skin)
    for side in (-1, 1):
        easel.haze(oval(side * wide * 0.6, 5.7, 0.42, 0.28), faded("#d8483a", 0.24), 0.2)


def pointed_ears(easel: Easel, skin: str, tip: Point, broad: float) -> None:
    for _ in both_sides(easel):
        part(easel, curve([(1.7, 4.3), tip, tip, (2.3 + broad / 2, 4.9 + broad), (1.7, 5.7)]), skin)
        inner = (tip[0] * 0.8 + 0.3, tip[1] * 0.7 + 1.5)
        easel.fill(curve([(2, 4.8), inner, inner, (2.2, 5.3)]), faded("#a8453c", 0.4))


def eyes(
    easel: Easel, iris: str, brow: str, frown: float = 0, size: float = 1, white: str = "#fbf6ea"
) -> None:
    for flip in both_sides(easel):
        with easel.at(0.88, 4.85, size=size):
            lid = [(-0.45, 0.08), (-0.1, -0.25 + frown / 3), (0.25, -0.22), (0.5, -0.02)]
            eye = curve([lid[0], *lid, lid[-1], (0.1, 0.25)])
            easel.fill(eye, white)
            with easel.inside(eye):
                easel.fill(oval(0, -0.02, 0.25), iris)
                easel.fill(oval(0, -0.02, 0.13), INK)
                easel.fill(oval(-0.09 * flip, -0.09, 0.06), "white")
            easel.stroke(eye, faded(INK, 0.6), 0.04)
            easel.stroke(arc(*lid), INK, 0.1)
            easel.stroke(arc((-0.48, -0.58 + frown), (0.1, -0.7 + frown / 3), (0.58, -0.58)), brow, 0.17)


def nose(easel: Easel) -> None:
    easel.stroke(arc((0.14, 5.2), (0.3, 5.8), (-0.08, 5.95)), faded("#5a2c1c", 0.65), 0.08)


def smile(easel: Easel, colour: str, lift: float = 0.1) -> None:
    easel.fill(curve([(-0.45, 6.5), (0, 6.46), (0.5, 6.46), (0, 6.8)]), colour)
    easel.stroke(arc((-0.6, 6.45), (0, 6.56), (0.65, 6.45 - lift)), "#4a2018", 0.08)


def grin(easel: Easel, wide: float, y: float, teeth: int) -> None:
    corner, other = (-wide, y), (wide, y - 0.12)
    mouth = curve([corner, corner, (0, y + 0.18), other, other, (0, y + 0.85)])
    easel.fill(mouth, "#43141a")
    with easel.inside(mouth):
        for step in range(teeth):
            x, half = wide * (2 * (step + 0.5) / teeth - 1), wide / teeth
            easel.fill(
                polygon([(x - half * 1.5, y - 0.1), (x + half * 1.5, y - 0.1), (x, y + 0.58)]), "#f6edd0"
            )
    easel.stroke(mouth, INK, easel.line)


def goggles(easel: Easel, y: float, glass: str) -> None:
    easel.stroke(arc((-2.05, y + 0.35), (0, y), (2.05, y + 0.35)), "#4a2e1c", 0.45)
    for side in (-0.85, 0.85):
        part(easel, oval(side, y, 0.75), "#d0a040")
        easel.solid(oval(side, y, 0.5), glass, 45)
        easel.stroke(line((side - 0.25, y), (side, y - 0.25)), faded("white", 0.85), 0.1)
