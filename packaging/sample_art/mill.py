"""The powder mill, late in the afternoon."""

from math import tau

from sample_art import buildings, nature, props
from sample_art.easel import INK, Easel, faded
from sample_art.shapes import arc, band, box, line, oval, toward, within
from tdgs_desktop.exchange.sample.files import Toml


def draw(easel: Easel, plan: Toml) -> None:
    _yard(easel)
    buildings.planks(easel, 5, 1, 14, 12, "#97795a")
    with easel.inside(box(5, 1, 14, 12)):
        easel.weather(0.08)
    buildings.flagstones(easel, box(13.6, 1, 5.4, 4.6), "#8d8478", 0.5)
    buildings.flagstones(easel, box(14, 9, 5, 4), "#7f7d78", 0.5)
    for x, y, radius in ((16.4, 4, 1.7), (11.4, 7, 0.9), (16.5, 11.3, 1), (9.6, 10, 1), (12.3, 3, 0.6)):
        buildings.stain(easel, x, y, radius, "#221c1a")
    _chalk_cannon(easel)
    props.splinters(easel, 6.1, 5.6, -35)
    props.splinters(easel, 5.9, 8.7, 30)
    _stores(easel, plan)
    _millstone(easel, 10.6, 10.9)
    _wheel(easel)
    easel.fill(box(15, 1, 3, 2), "#1c1210")
    buildings.walls(easel, plan, "#9a8672")
    for tree in ((0.2, 0.4, 1.8, "#b4642a"), (0.4, 13.4, 1.9, "#4f7d35"), (3.2, -0.5, 1.1, "#6a8c33")):
        nature.foliage(easel, *tree)
    easel.grain(0.03, 0.07)
    easel.light("#b9aeb4", [(16.5, 3.5, 9, "#ffb060"), (3, 7, 10, "#ffeccb"), (11, 6, 7, "#ffe2b0")])
    _furnace(easel, plan)


def _yard(easel: Easel) -> None:
    nature.meadow(easel, "#66823f", "#a39a4e")
    lane = arc((-1, 8), (2, 7.2), (6, 7))
    nature.earth(easel, band(lane, 2.6).united(oval(4.4, 7, 2.2, 4)), "#a58b62")
    with easel.patch(oval(4.6, 7, 1.9, 1.7), 0.35):
        buildings.flagstones(easel, box(2, 4.5, 3.2, 5), "#9b9486", 0.26)
    nature.river(easel, arc((21.1, -1), (20.9, 4), (20.9, 9), (21.2, 15)), 2.2)
    for y in (0.5, 2.2, 11.2, 13):
        nature.reeds(easel, 19.7, y)
    nature.flowers(easel, 1, 4, "#f6f1e2")
    nature.flowers(easel, 3.6, 12.6, "#f2d250")
    props.cart(easel, 2.3, 10.2, -28)
    props.sack(easel, 2.1, 10.3)


def _stores(easel: Easel, plan: Toml) -> None:
    for x, y in props.centres(plan, ","):
        buildings.stain(easel, x, y, 0.6, "#d8c45a")
    for x, y in props.centres(plan, ","):
        for _ in range(3):
            props.sack(easel, *within(easel.chance, x, y, 0.33))
    for x, y in props.centres(plan, "k"):
        props.barrel(easel, x, y, 0.42, powder=True)
    for x, y in props.centres(plan, "x"):
        props.crate(easel, x, y, 0.86)
    for x, y in ((5.65, 1.65), (6.3, 1.6), (5.6, 2.3), (18.4, 12.45), (17.75, 12.45)):
        props.barrel(easel, x, y, 0.3)
    props.chest(easel, 16, 12.45)
    props.table(easel, 11.2, 1.3, 2.2, 0.9)
    for x in (11.55, 12, 13.05):
        props.paper(easel, x, 1.75)
    props.candle(easel, 12.55, 1.6)
    for x, y in ((12.4, 2.7), (13.5, 7.3), (14.7, 6.8)):
        props.paper(easel, x, y)
    for x, y in ((18.5, 8.5), (18.2, 8.5), (18.5, 8.2), (17.9, 8.52), (18.38, 8.38)):
        easel.shadow(oval(x, y, 0.15), 0.04, 0.04)
        easel.solid(oval(x, y, 0.15), props.IRON, 60)


def _chalk_cannon(easel: Easel) -> None:
    with easel.at(11.3, 3.5, 8):
        muzzle = line((0.9, -0.3), (-0.9, -0.2), (-0.9, 0.2), (0.9, 0.3))
        breech, fuse = arc((0.9, -0.3), (1.2, 0), (0.9, 0.3)), arc((0.8, -0.3), (0.9, -0.5), (1.1, -0.55))
        spokes = [line(toward(0.4, 0.4, turn, 0.36), toward(0.4, 0.4, turn, -0.36)) for turn in (0, 1, 2)]
        for stroke in (muzzle, breech, fuse, oval(0.4, 0.4, 0.36), oval(-1.4, 0, 0.15), *spokes):
            easel.stroke(stroke, faded("#fbf6ea", 0.6), 0.04)


def _millstone(easel: Easel, x: float, y: float) -> None:
    """Let into the floor, so that it can be walked on."""
    easel.shadow(oval(x, y, 1.25), 0.03)
    easel.solid(oval(x, y, 1.25), "#5d4028", bevel=0.05)
    easel.solid(oval(x, y, 1.08), "#a5a094", 20, 0.07)
    for step in range(24):
        angle = tau * step / 24
        furrow = line(toward(x, y, angle, 0.3 + step % 3 * 0.2), toward(x, y, angle + 0.3, 1))
        easel.stroke(furrow, faded(INK, 0.35), 0.025)
    easel.solid(oval(x, y, 0.22), props.IRON, 40, 0.04)


def _wheel(easel: Easel) -> None:
    for _ in range(90):
        foam = oval(*within(easel.chance, 20.7, 9.2, 0.75), easel.chance.uniform(0.03, 0.13))
        easel.haze(foam, faded("white", 0.28), 0.07)
    easel.shadow(box(20, 5, 1.3, 4), 0.2, 0.14)
    easel.solid(box(19, 6.85, 2.6, 0.3, 0.05), "#5d4028", bevel=0.05)
    easel.fill(box(20, 5, 1.3, 4), faded("#16252b", 0.8))
    for step in range(-6, 7):
        y = toward(0, 7, step * tau / 27, 1.92)[1]
        easel.solid(box(20, y - 0.09, 1.3, 0.2 - abs(step) * 0.015), easel.varied("#86603a"), bevel=0.03)
    for x in (19.95, 21.2):
        easel.solid(box(x, 4.95, 0.15, 4.1, 0.06), "#5d4028", bevel=0.04)


def _furnace(easel: Easel, plan: Toml) -> None:
    with easel.inside(box(15.18, 1.18, 2.64, 1.64)):
        props.embers(easel, 16.5, 2, 1.4)
        for x in (15.6, 17.4):
            props.flame(easel, x, 2.1, 0.3)
    props.bell(easel, 16.5, 2, 0.68)
    easel.solid(box(14.8, 1.92, 3.4, 0.16), props.IRON, 30, 0.04)
    for x, y in props.centres(plan, "*"):
        props.embers(easel, x, y, 0.44)
    easel.glow(16.5, 3.4, 3.4, "#ff7a2a", 0.4)
