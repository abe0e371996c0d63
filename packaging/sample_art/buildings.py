"""Floors and walls."""

from itertools import pairwise
from math import atan2, degrees, dist

from PySide6.QtGui import QColor, QPainterPath

from sample_art.easel import INK, Easel, faded
from sample_art.shapes import Point, arc, band, box, line, oval, polygon, within
from tdgs_desktop.exchange.sample.files import Toml

THICK = 0.36


def planks(
    easel: Easel, x: float, y: float, wide: float, tall: float, colour: str, long: float = 2.6
) -> None:
    chance, rows = easel.chance, round(tall / 0.29)
    board = tall / rows
    with easel.inside(box(x, y, wide, tall)):
        for row in range(rows):
            left, top = x - chance.uniform(0, long / 2), y + row * board
            while left < x + wide:
                length = long * chance.uniform(0.7, 1.3)
                easel.solid(box(left, top, length, board), easel.varied(colour, 13), 5, 0.022)
                for _ in range(7):
                    start, level = (
                        left + chance.uniform(0, length * 0.6),
                        top + chance.uniform(0.04, board - 0.04),
                    )
                    vein = (
                        (start + length * step / 8, level + chance.uniform(-0.012, 0.012))
                        for step in range(4)
                    )
                    easel.stroke(arc(*vein), faded(INK, chance.uniform(0.06, 0.2)), 0.012)
                if chance.random() < 0.3:
                    knot = oval(left + length * chance.random(), top + board / 2, 0.06, 0.03)
                    easel.fill(knot, faded(INK, 0.28))
                for level in (0.28, 0.72):
                    easel.fill(oval(left + 0.07, top + board * level, 0.014), faded(INK, 0.7))
                left += length


def flagstones(easel: Easel, shape: QPainterPath, colour: str, size: float = 0.62) -> None:
    """In uneven courses, so that nobody takes them for the grid."""
    chance, edges = easel.chance, shape.boundingRect()
    with easel.inside(shape):
        easel.cover(QColor(colour).darker(190))
        top = edges.top()
        while top < edges.bottom():
            left, tall = edges.left() - chance.random(), size * chance.uniform(0.7, 1.25)
            while left < edges.right():
                wide = size * chance.uniform(0.8, 1.7)
                slab = box(left + 0.012, top + 0.012, wide - 0.024, tall - 0.024, chance.uniform(0.04, 0.1))
                easel.solid(slab, easel.varied(colour, 10), 6, 0.035)
                if chance.random() < 0.16:
                    crack = (
                        (left + wide * chance.uniform(0.3, 0.7), top + tall * step / 4) for step in range(4)
                    )
                    easel.stroke(line(*crack), faded(INK, 0.45), 0.014)
                left += wide
            top += tall
        easel.weather(0.11)


def masonry(easel: Easel, points: list[Point], colour: str, thick: float = THICK) -> None:
    for start, end in pairwise(points):
        length = dist(start, end) + thick
        with easel.at(start[0], start[1], _bearing(start, end)):
            count = max(1, round(length / 0.5))
            joints = [(step + easel.chance.uniform(-0.2, 0.2)) * length / count for step in range(1, count)]
            for near, far in pairwise([0, *joints, length]):
                block = box(near - thick / 2, -thick / 2, far - near, thick, 0.04)
                easel.solid(block, easel.varied(colour, 13), 10, 0.045)


def walls(easel: Easel, plan: Toml, colour: str, door: str = "#7a4c28") -> None:
    """From the same lines that the rules use."""
    for points in plan["walls"]:
        easel.shadow(band(line(*points), THICK + 0.5), 0, 0.25, 0.4)
        easel.shadow(band(line(*points), THICK), 0.15, 0.09, 0.55)
    for points in plan["walls"]:
        masonry(easel, points, colour)
    for openings, filling in ((plan["doors"], door), (plan.get("windows", ()), "#9fd3de")):
        for start, end in openings:
            with easel.at(start[0], start[1], _bearing(start, end)):
                easel.solid(box(0, -THICK / 2, dist(start, end), THICK), QColor(colour).darker(150))
                easel.solid(box(0.03, -0.07, dist(start, end) - 0.06, 0.14), filling, bevel=0.03)


def rug(easel: Easel, x: float, y: float, wide: float, tall: float, colour: str) -> None:
    easel.shadow(box(x, y, wide, tall), 0.02, 0.04)
    easel.solid(box(x, y, wide, tall), colour, 8)
    for inset, width in ((0.1, 0.05), (0.2, 0.018)):
        easel.stroke(
            box(x + inset, y + inset, wide - 2 * inset, tall - 2 * inset), faded("#d9b45e", 0.8), width
        )
    count, middle = round(wide / 0.9), y + tall / 2
    for step in range(1, count):
        at = x + wide * step / count
        diamond = polygon([(at - 0.3, middle), (at, middle - 0.3), (at + 0.3, middle), (at, middle + 0.3)])
        easel.stroke(diamond, faded("#d9b45e", 0.5), 0.03)
        easel.fill(oval(at, middle, 0.07), faded("#d9b45e", 0.5))


def stain(easel: Easel, x: float, y: float, radius: float, colour: str) -> None:
    """Soot, moss or spilled powder."""
    for _ in range(6):
        easel.haze(oval(*within(easel.chance, x, y, radius * 0.5), radius * 0.5), faded(colour, 0.2), 0.16)
    for _ in range(round(radius * 220)):
        speck = within(easel.chance, x, y, radius * easel.chance.uniform(0.4, 1.2))
        easel.fill(oval(*speck, easel.chance.uniform(0.008, 0.028)), faded(easel.varied(colour, 25), 0.5))


def _bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))
