"""Grass, earth, water, rock and whatever grows."""

from math import pi, tau

from PySide6.QtGui import QColor, QPainterPath

from sample_art.easel import INK, Easel, faded
from sample_art.shapes import arc, around, band, curve, line, oval, polygon, toward, within


def meadow(easel: Easel, colour: str, dry: str) -> None:
    chance = easel.chance
    easel.cover(colour)
    for _ in range(34):
        tint = faded(chance.choice([QColor(dry), QColor(colour).darker(135)]), 0.45)
        easel.haze(curve(around(chance, *easel.anywhere(), chance.uniform(0.6, 2), 8, 0.4)), tint, 0.5)
    easel.weather(0.13)
    for _ in range(7000):
        tuft(easel, *easel.anywhere(), faded(easel.varied(chance.choice([colour, colour, dry]), 42), 0.7))


def tuft(easel: Easel, x: float, y: float, colour: QColor, tall: float = 0.13, blades: int = 4) -> None:
    for _ in range(blades):
        tip = toward(x, y, -pi / 2 + easel.chance.uniform(-0.9, 0.9), tall * easel.chance.uniform(0.5, 1.2))
        easel.stroke(line((x + (tip[0] - x) * 0.3, y), tip), colour, 0.017)


def flowers(easel: Easel, x: float, y: float, colour: str) -> None:
    for _ in range(14):
        spot = within(easel.chance, x, y, 0.55)
        easel.fill(oval(spot[0] + 0.015, spot[1] + 0.02, 0.04), faded(INK, 0.3))
        for petal in range(5):
            easel.fill(oval(*toward(*spot, tau * petal / 5, 0.026), 0.018), colour)
        easel.fill(oval(*spot, 0.014), "#e9b93a")


def earth(easel: Easel, shape: QPainterPath, colour: str) -> None:
    with easel.patch(shape, 0.6, 1.3):
        easel.cover(QColor(colour).darker(135))
        easel.weather(0.18)
    with easel.patch(shape, 0.3, 3):
        easel.cover(colour)
        easel.weather(0.12)
        for _ in range(2200):
            (x, y), size = easel.anywhere(), easel.chance.uniform(0.012, 0.045)
            easel.fill(oval(x + 0.012, y + 0.015, size * 1.25, size), faded(INK, 0.3))
            easel.fill(oval(x, y, size * 1.25, size), easel.varied(colour, 32))


def river(easel: Easel, course: QPainterPath, width: float) -> None:
    chance = easel.chance
    with easel.patch(band(course, width + 0.2), 0.2):
        easel.cover("#4b4a34")
    with easel.patch(band(course, width), 0.18, 8):
        easel.cover("#68a79c")
        for _ in range(1600):
            easel.fill(
                oval(*easel.anywhere(), chance.uniform(0.03, 0.1)), faded(easel.varied("#5d8877", 30), 0.7)
            )
        easel.haze(band(course, width * 0.72), faded("#2d7a8c", 0.92), 0.3)
        easel.haze(band(course, width * 0.34), faded("#1c5474", 0.85), 0.35)
        easel.weather(0.07)
        for _ in range(420):
            middle, long = course.pointAtPercent(chance.random()), chance.uniform(0.15, 0.6)
            x, y = middle.x() + chance.uniform(-0.5, 0.5) * width, middle.y()
            ripple = arc(*((x + chance.uniform(-0.03, 0.03), y + long * step / 3) for step in range(4)))
            easel.stroke(ripple, faded("#dff6f2", chance.uniform(0.06, 0.36)), chance.uniform(0.01, 0.035))


def rock(easel: Easel, x: float, y: float, radius: float, colour: str = "#8e8b80") -> None:
    corners = around(easel.chance, x, y, radius, 9, 0.24)
    easel.shadow(polygon(corners), radius * 0.22, max(0.03, radius * 0.2))
    shade = easel.varied(colour)
    easel.solid(polygon(corners), shade, 42)
    top = [(x + (a - x) * 0.6 - radius * 0.1, y + (b - y) * 0.6 - radius * 0.12) for a, b in corners]
    easel.fill(polygon(top), shade.lighter(120))
    with easel.inside(polygon(corners)):
        for _ in range(round(radius**2 * 900)):
            speck = oval(*within(easel.chance, x, y, radius), easel.chance.uniform(0.008, 0.04))
            easel.fill(speck, faded(easel.chance.choice([INK, "white", "#5c7d3a"]), 0.14))
    for outer, inner in zip(corners, top, strict=True):
        easel.stroke(line(outer, inner), faded(INK, 0.2), 0.012)


def stones(easel: Easel, x: float, y: float, spread: float, count: int, colour: str = "#8e8b80") -> None:
    for size in sorted(easel.chance.uniform(0.2, 0.44) ** 2 for _ in range(count)):
        rock(easel, *within(easel.chance, x, y, spread), size, colour)


def foliage(easel: Easel, x: float, y: float, radius: float, colour: str) -> None:
    """A tree or a bush: clumps of leaves, heaped from the dark rim to the lit crown."""
    chance = easel.chance
    easel.shadow(curve(around(chance, x, y, radius, 18, 0.16)), radius * 0.22, 0.14, 0.55)
    easel.fill(curve(around(chance, x, y, radius * 0.85, 14, 0.08)), QColor(colour).darker(260))
    clump = min(0.42, radius * 0.42)
    for reach, brightness in ((0.8, 78), (0.6, 92), (0.38, 105), (0.14, 116)):
        lift = (0.8 - reach) * radius * 0.16
        count = max(2, round(tau * reach * radius / clump * 0.9))
        for a, b in around(chance, x - lift, y - lift, radius * reach, count, 0.16):
            shade = easel.varied(colour, 8).lighter(round(brightness - (a - x + b - y) / radius * 14))
            outline = curve(around(chance, a, b, clump * 0.85, 12, 0.14))
            easel.shadow(outline, 0.04, 0.06, 0.5)
            easel.fill(outline, shade.darker(118))
            for _ in range(round(clump * 230)):
                u, v = within(chance, a, b, clump)
                with easel.at(u, v, chance.uniform(0, 180)):
                    lit = shade.lighter(round(104 - (u - a + v - b) / clump * 20))
                    easel.fill(oval(0, 0, 0.07, 0.036), easel.varied(lit, 16))


def brambles(easel: Easel, x: float, y: float) -> None:
    for spot in (*around(easel.chance, x, y, 0.32, 5, 0.3), (x, y)):
        foliage(easel, *spot, 0.3, "#5c7d3a")
    for _ in range(12):
        easel.fill(oval(*within(easel.chance, x, y, 0.45), 0.028), easel.varied("#b5304a", 25))


def reeds(easel: Easel, x: float, y: float) -> None:
    for _ in range(7):
        spot = within(easel.chance, x, y, 0.22)
        tuft(easel, *spot, easel.varied("#39552a", 20), 0.36)
        tuft(easel, *spot, easel.varied("#a3b356", 20), 0.3)


def lily(easel: Easel, x: float, y: float) -> None:
    with easel.at(x, y, easel.chance.uniform(0, 360), easel.chance.uniform(0.7, 1.1)):
        pad = [toward(0, 0, 0.3 + step * (tau - 0.6) / 14, 0.13) for step in range(15)]
        easel.solid(polygon([(0, 0), *pad]), easel.varied("#6fa04a"))
