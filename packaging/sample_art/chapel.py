"""The chapel, by moonlight and candles."""

from itertools import pairwise
from math import tau

from sample_art import buildings, nature, props
from sample_art.easel import INK, Easel, faded
from sample_art.shapes import arc, around, band, box, line, oval, polygon, toward, within
from tdgs_desktop.exchange.sample.files import Toml

STONE = "#a19e98"
_CANDLES = (
    (4.6, 3.6), (4.6, 10.4), (8.5, 3.5), (8.5, 10.5), (11.6, 10.5), (14.6, 3.5),
    (17.6, 3.6), (17.6, 10.4), (20.3, 5.4), (20.3, 8.6), (16.4, 12.9),
)  # fmt: skip


def draw(easel: Easel, plan: Toml) -> None:
    _churchyard(easel, plan)
    _floor(easel)
    _furniture(easel, plan)
    buildings.walls(easel, plan, "#85858c")
    for x, y in props.centres(plan, ","):
        nature.stones(easel, x, y, 0.5, 15, STONE)
    for x, y, reach in ((15.3, 1.2, 1.3), (13, 1.7, 1.6), (9.8, 1.2, 0.8)):
        with easel.inside(box(9.15, 0.65, 6.7, 2.3)):
            cobweb(easel, x, y, reach)
    for x, y, size in (
        (-0.1, -0.1, 1.5),
        (21.6, 0.4, 1.9),
        (21.5, 13.5, 1.9),
        (-0.3, 14, 1.3),
        (6, -0.4, 1.2),
    ):
        nature.foliage(easel, x, y, size, "#3f6b4c")
    easel.grain(0.03, 0.07)
    lamps = [(x, y, 3.6, "#ffc273") for x, y in _CANDLES]
    easel.light("#7683b4", [*lamps, (15, 9, 4.5, "#7dffc0"), (19, 7, 5, "#ffd9a0"), (8, 7, 7, "#d8cfc4")])
    open_crypt(easel, *props.centres(plan, "*")[0])
    for x, y in _CANDLES:
        for spot in around(easel.chance, x, y, 0.13, 3, 0.3):
            props.candle(easel, *spot)
    for y in (6.25, 7.75):
        props.candle(easel, 19.5, y)
    for _ in range(16):
        x, y = easel.chance.uniform(0, 11), easel.chance.uniform(12, 14)
        easel.haze(oval(x, y, 1.5, 0.35), faded("#c4d4f0", 0.1), 0.35)


def _churchyard(easel: Easel, plan: Toml) -> None:
    nature.meadow(easel, "#587a4c", "#7f9060")
    nature.earth(easel, band(arc((-1, 7.6), (2, 7.1), (5, 7)), 2), "#9a8c74")
    graves = [*props.centres(plan, "g"), (6.3, 12.5), (9.2, 12.6), (3.2, 1.3)]
    for x, y in graves:
        easel.haze(box(x, y - 0.45, 1.55, 0.9, 0.3), "#7a6348", 0.08)
        for step in range(6):
            for side in (-0.32, 0.32):
                nature.stones(easel, x + 0.3 + step * 0.21, y + side, 0.1, 1, "#7a6348")
        easel.solid(box(x + 0.2, y - 0.23, 1.15, 0.46, 0.05), "#4a3a2a")
        easel.haze(box(x + 0.25, y - 0.2, 1, 0.33), "#14100e", 0.05)
        easel.shadow(box(x - 0.3, y - 0.32, 0.4, 0.64), 0.05)
        with easel.at(x - 0.1, y, easel.chance.uniform(-12, 12)):
            easel.solid(box(-0.22, -0.36, 0.44, 0.72, 0.12), easel.varied(STONE), 25, 0.06)
            for stroke in (line((-0.13, 0), (0.13, 0)), line((-0.04, -0.13), (-0.04, 0.13))):
                easel.stroke(stroke, faded(INK, 0.5), 0.035)
    props.cart(easel, 1.5, 7.3, -6)
    props.bell(easel, 1.5, 7.3, 0.5)


def _floor(easel: Easel) -> None:
    nave = polygon([(4, 3), (18, 3), (21, 5), (21, 9), (18, 11), (4, 11)])
    buildings.flagstones(easel, nave.united(box(9, 0.5, 7, 2.6)), STONE)
    buildings.planks(easel, 12, 11, 5, 2.5, "#7d5c3c")
    easel.shadow(oval(19, 7, 2.3), 0, 0.1)
    with easel.inside(nave):
        for radius, colour in ((2.3, "#b3ab9a"), (1.95, "#c4bba6")):
            easel.solid(oval(19, 7, radius), colour, 10, 0.06)
        for step in range(16):
            angle = tau * step / 16
            ray = [toward(19, 7, angle + turn, far) for turn, far in ((-0.2, 0.9), (0, 1.8), (0.2, 0.9))]
            easel.solid(polygon(ray), "#c9a04a" if step % 2 else "#4d6a94", 8)
    buildings.rug(easel, 4.4, 6.2, 12.1, 1.6, "#2f5266")
    for x, y in ((5, 4), (11, 2), (12.4, 3.6), (5.4, 10), (14.6, 2), (11, 10.2), (16.6, 4)):
        buildings.stain(easel, x, y, 0.9, "#4f5c42")


def _furniture(easel: Easel, plan: Toml) -> None:
    pews = props.centres(plan, "p")
    for x, y in (each for each in pews if (each[0], each[1] + 1) in pews):
        props.pew(easel, x, y)
    x, y = props.centres(plan, "a")[0]
    easel.shadow(box(x - 0.45, y - 0.45, 0.9, 1.9), 0.13)
    easel.solid(box(x - 0.45, y - 0.45, 0.9, 1.9, 0.05), "#d9d3c4", bevel=0.07)
    easel.solid(box(x - 0.45, y + 0.1, 0.9, 0.8), "#5a3a86")
    props.paper(easel, x, y + 0.5)
    for x, y, degrees in ((13.9, 4.6, 24), (16.2, 4.3, -12), (11.3, 9.7, 152)):
        props.splinters(easel, x, y, degrees)
    props.table(easel, 15, 12.5, 1.7, 0.7)
    props.paper(easel, 15.5, 12.85)
    props.chest(easel, 12.75, 12.95)
    for x, y in ((11.6, 4.7), (13.4, 5.3), (10.6, 9.2), (12.4, 8.8)):
        props.paper(easel, x, y)


def cobweb(easel: Easel, x: float, y: float, reach: float) -> None:
    tips, silk = around(easel.chance, x, y, reach, 11, 0.2), faded("white", 0.6)
    for (a, b), (c, d) in pairwise([*tips, tips[0]]):
        easel.stroke(line((x, y), (a, b)), silk, 0.016)
        for ring in range(1, 7):
            spots = ((a, b, ring / 7), ((a + c) / 2, (b + d) / 2, ring / 7.7), (c, d, ring / 7))
            easel.stroke(arc(*((x + (u - x) * far, y + (v - y) * far) for u, v, far in spots)), silk, 0.012)


def open_crypt(easel: Easel, x: float, y: float) -> None:
    """Two squares each way, from the centre of the north-west one."""
    x, y = x + 0.5, y + 0.5
    hole = polygon(around(easel.chance, x, y, 0.95, 15, 0.14))
    buildings.stain(easel, x, y, 1.6, "#14241e")
    easel.solid(hole, "#06140f")
    with easel.inside(hole):
        easel.glow(x, y, 1.15, "#3df0a0")
        for _ in range(26):
            wisp = arc(*(within(easel.chance, x, y, 0.8) for _ in range(3)))
            easel.haze(band(wisp, 0.03), faded("#c4ffe0", 0.3), 0.04)
    for spot in around(easel.chance, x, y, 0.97, 20, 0.08):
        nature.rock(easel, *spot, easel.chance.uniform(0.07, 0.16), "#6f8a82")
    easel.glow(x, y, 2.3, "#3df0a0", 0.3)
