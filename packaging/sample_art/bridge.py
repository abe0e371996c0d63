"""The toll bridge, on an autumn morning."""

from math import tau

from sample_art import buildings, nature, props
from sample_art.easel import INK, Easel, faded
from sample_art.shapes import arc, band, box, line, oval, polygon, toward
from tdgs_desktop.exchange.sample.files import Toml

_TREES = (
    (0.6, 0.7, 1.9, "#4f7d35"), (3.3, -0.3, 1.5, "#b8862e"), (-0.4, 3.5, 1.3, "#6a8c33"),
    (7.2, 0.2, 1.45, "#457538"), (0.5, 13, 1.9, "#b4642a"), (3.6, 14.1, 1.5, "#4f7d35"),
    (8.3, 14.2, 1.1, "#6a8c33"), (14, 14.1, 1.3, "#457538"), (21.9, 13.4, 1.7, "#b8862e"),
    (22.3, 0.6, 1.5, "#4f7d35"), (13.4, -0.2, 0.9, "#b4642a"), (22.2, 4, 0.8, "#6a8c33"),
)  # fmt: skip


def draw(easel: Easel, plan: Toml) -> None:
    _land(easel)
    _bridge(easel)
    _toll_house(easel, plan)
    _camp(easel, *props.centres(plan, "*")[0])
    for x, y in props.centres(plan, "x"):
        props.crate(easel, x, y, 0.86)
    for x, y in props.centres(plan, "o"):
        nature.stones(easel, x, y, 0.75, 7)
        nature.rock(easel, x, y, 0.5)
    for x, y in props.centres(plan, ","):
        nature.brambles(easel, x, y)
    for tree in _TREES:
        nature.foliage(easel, *tree)
    easel.grain(0.03, 0.07)
    easel.light("#f4ecdc", [(6, 2, 14, "#fff6dc")])


def _land(easel: Easel) -> None:
    chance = easel.chance
    nature.meadow(easel, "#6b8c42", "#a3a552")
    road = arc((-1, 8.5), (3, 7.9), (8, 7.5), (14, 7.5), (18, 7.6), (23, 8.4))
    course = arc((11.4, -1), (10.9, 2), (11.1, 5), (11, 8), (10.8, 11), (11.3, 15))
    bare = band(road, 2.4)
    for more in (band(line((17.5, 5), (17.5, 7)), 1.1), oval(17.6, 11.3, 2, 1.5), band(course, 3.3)):
        bare = bare.united(more)
    nature.earth(easel, bare, "#b09468")
    for side in (-0.45, 0.45):
        easel.haze(band(road.translated(0, side), 0.13), faded("#5a4428", 0.42), 0.07)
    nature.river(easel, course, 2.35)
    for y in (0.6, 1.9, 3.4, 4.6, 10.2, 11.4, 12.9):
        for x in (9.6, 12.35):
            if chance.random() < 0.55:
                nature.reeds(easel, x, y + chance.uniform(-0.3, 0.3))
            else:
                nature.stones(easel, x, y, 0.35, 5)
    for x, y in ((10.2, 2.4), (10.4, 2.7), (10.15, 2.9), (11.6, 11.6), (11.4, 11.9), (11.65, 12.2)):
        nature.lily(easel, x, y)
    for x, y in ((2, 5), (6.5, 2.8), (8.2, 10.4), (4.6, 11.6), (13.7, 3.4), (1.5, 10.4), (14, 10.6), (21, 6)):
        nature.flowers(easel, x, y, chance.choice(["#f6f1e2", "#f2d250", "#c9a6e8"]))


def _bridge(easel: Easel) -> None:
    easel.shadow(box(9, 6, 4, 3), 0.25, 0.15, 0.65)
    with easel.at(13.3, 6, 90):
        buildings.planks(easel, 0, 0, 3, 4.6, "#a8804e", 12)
    for y in (5.95, 9.05):
        easel.shadow(box(8.6, y - 0.08, 4.8, 0.16), 0.1)
        easel.solid(box(8.6, y - 0.08, 4.8, 0.16), "#77502c", bevel=0.04)
        for x in (8.7, 10.2, 11.8, 13.3):
            easel.solid(oval(x, y, 0.17), "#8c6238", 30, 0.04)
            easel.stroke(oval(x, y, 0.08), faded(INK, 0.4), 0.014)


def _toll_house(easel: Easel, plan: Toml) -> None:
    buildings.planks(easel, 15, 1, 5, 4, "#93693f")
    buildings.rug(easel, 16.2, 3.1, 2.6, 1.3, "#34597a")
    props.table(easel, 15.6, 1.5, 1.7, 0.9)
    for x in (15.95, 16.3):
        props.paper(easel, x, 1.95)
    for x, y in ((16.8, 2.1), (16.92, 2.0), (16.95, 2.17), (16.72, 2.22)):
        easel.solid(oval(x, y, 0.05), "#f0c548")
    props.candle(easel, 17, 1.72)
    props.chest(easel, 18.1, 1.6)
    easel.shadow(box(18.85, 1.3, 0.9, 1.7))
    easel.solid(box(18.85, 1.3, 0.9, 1.7, 0.06), "#d9cdb0", bevel=0.05)
    easel.solid(box(19, 1.4, 0.6, 0.32, 0.12), "#f3ecd9")
    easel.solid(box(18.85, 1.85, 0.9, 1.15, 0.05), "#963a32", bevel=0.05)
    props.barrel(easel, 19.35, 4.35, 0.33)
    buildings.walls(easel, plan, "#a39c8c")
    props.barrel(easel, 19.4, 5.65, 0.32)
    props.sack(easel, 18.7, 5.6)


def _camp(easel: Easel, x: float, y: float) -> None:
    buildings.stain(easel, x, y, 0.9, "#2a221c")
    props.embers(easel, x, y, 0.3)
    for step in range(11):
        nature.rock(easel, *toward(x, y, tau * step / 11, 0.44), 0.12)
    props.flame(easel, x, y, 0.25)
    for across, down, degrees in ((-1.3, 0.1, 80), (0.1, 1.25, -6)):
        with easel.at(x + across, y + down, degrees):
            easel.shadow(box(-0.6, -0.15, 1.2, 0.3))
            easel.solid(box(-0.6, -0.15, 1.2, 0.3, 0.08), "#6b4a2c", 25, 0.07)
            for bark in (-0.06, 0.05):
                easel.stroke(line((-0.45, bark), (0.4, bark + 0.02)), faded(INK, 0.4), 0.015)
    with easel.at(x + 2.3, y - 0.7, -20):
        easel.shadow(box(-0.9, -0.7, 1.8, 1.4), 0.18, 0.12)
        for side, colour in ((-1, "#dcc9a0"), (1, "#a8946c")):
            for end in (-1, 1):
                easel.stroke(line((end * 0.85, side * 0.7), (end * 1.1, side * 0.95)), "#e0d4b4", 0.02)
            easel.solid(polygon([(-0.95, 0), (0.95, 0), (0.85, side * 0.7), (-0.85, side * 0.7)]), colour, 10)
            for stripe in (-0.62, -0.11, 0.4):
                easel.fill(box(stripe, min(0, side * 0.69), 0.22, 0.69), faded("#9a2f26", 0.6))
        easel.solid(box(-1.05, -0.03, 2.1, 0.06), props.WOOD)
