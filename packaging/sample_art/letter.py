"""The Precentor's letter: the bell, marked flat, over a choir in which one mouth is shut."""

from itertools import pairwise

from sample_art import buildings
from sample_art.easel import Easel, faded
from sample_art.faces import mirrored
from sample_art.shapes import arc, around, box, curve, line, oval, polygon

SIZE = 10, 13
PEN, RED, PAPER = "#3a2616", "#a5271f", "#e9dab0"


def draw(easel: Easel) -> None:
    with easel.at(0, 0, size=4):
        buildings.planks(easel, 0, 0, 2.5, 3.25, "#4d3120", 9)
    corners = [(0.6, 0.6), (9.4, 0.5), (9.5, 12.4), (0.5, 12.5), (0.6, 0.6)]
    edge = [
        (
            a + (c - a) * step / 22 + easel.chance.gauss(0, 0.04),
            b + (d - b) * step / 22 + easel.chance.gauss(0, 0.04),
        )
        for (a, b), (c, d) in pairwise(corners)
        for step in range(22)
    ]
    sheet = polygon(edge)
    easel.shadow(sheet, 0.12, 0.15)
    easel.solid(sheet, PAPER, 6)
    with easel.inside(sheet):
        for _ in range(14):
            easel.haze(oval(*easel.anywhere(), easel.chance.uniform(0.4, 1.4)), faded("#a07838", 0.12), 0.4)
        for fold in (4.4, 8.6):
            easel.stroke(line((0, fold), (10, fold - 0.06)), faded(PEN, 0.12), 0.05)
    easel.solid(oval(5, 0.95, 0.16), "#5a5c66", 45)
    _bell(easel)
    _choir(easel)
    easel.stroke(
        arc((1.4, 11.5), (2, 10.8), (1.9, 11.7), (2.8, 11.1), (3.2, 11.5), (4, 11.1), (5.6, 11.4)), PEN, 0.06
    )
    easel.solid(curve(around(easel.chance, 8, 11.3, 0.75, 12, 0.1)), "#3f8a62", 25, 0.08)
    easel.stroke(arc((7.8, 10.9), (7.82, 11.3), (8, 11.4), (8.18, 11.3), (8.2, 10.9)), "#1c4a32", 0.08)
    easel.stroke(line((8, 11.4), (8, 11.75)), "#1c4a32", 0.08)
    easel.grain(0.06, 0.05)


def _bell(easel: Easel) -> None:
    with easel.at(3.8, 0.6, -6):
        easel.stroke(oval(0, 1.3, 0.3), PEN, 0.09)
        easel.solid(oval(0.2, 5.15, 0.32), PEN)
        bell = mirrored((0, 1.5), (0.95, 1.9), (1.3, 3.6), (2, 4.8), (2, 4.8), (0, 5))
        easel.fill(bell, "#d2b46c")
        with easel.inside(bell):
            for step in range(20):
                easel.stroke(
                    line((0.5, 1.8 + step * 0.18), (2.2, 1.1 + step * 0.18)), faded(PEN, 0.45), 0.025
                )
            for y in (2.4, 4.1, 4.3):
                easel.stroke(arc((-2, y - 0.1), (0, y + 0.15), (2, y - 0.1)), PEN, 0.05)
        easel.stroke(bell, PEN, 0.09)
    easel.stroke(line((7.1, 1.7), (7.05, 4.7)), RED, 0.16)
    easel.stroke(arc((7.08, 3.6), (7.7, 3.2), (8.1, 3.7), (7.05, 4.7)), RED, 0.16)
    for y in (5.05, 5.3, 5.55):
        easel.stroke(arc((6.5, y), (7.5, y - 0.1), (8.7, y - easel.chance.uniform(0, 0.15))), RED, 0.07)


def _choir(easel: Easel) -> None:
    for step in range(5):
        easel.stroke(line((1, 7.2 + step * 0.6), (9, 7.17 + step * 0.6)), faded(PEN, 0.7), 0.035)
    for step, y in enumerate((8.9, 8.3, 7.7, 8.6, 8)):
        with easel.at(1.9 + step * 1.55, y, easel.chance.uniform(-7, 7)):
            shut = step == 3
            easel.stroke(line((0.56, 0), (0.56, -1.4)), PEN, 0.06)
            for shape in (box(-0.33, 0.1, 0.66, 0.6 if shut else 0.95, 0.22), oval(0, 0, 0.56, 0.48)):
                easel.fill(shape, "#f6eed6")
                easel.stroke(shape, PEN, 0.06)
            for side in (-0.22, 0.22):
                easel.fill(oval(side, 0.02, 0.14), PEN)
            easel.fill(polygon([(0, 0.18), (0.07, 0.34), (-0.07, 0.34)]), PEN)
            if not shut:
                easel.fill(oval(0, 0.72, 0.17, 0.2), PEN)
