"""Things that stand about on more than one map."""

from math import tau

from sample_art.buildings import planks
from sample_art.easel import INK, Easel, faded
from sample_art.shapes import around, box, curve, line, oval, polygon, toward, within
from tdgs_desktop.exchange.sample.files import Toml, marked

WOOD, IRON, BRONZE = "#9a6c3c", "#4b4d55", "#c2923a"


def centres(plan: Toml, mark: str) -> list[tuple[float, float]]:
    return [(x + 0.5, y + 0.5) for x, y in marked(plan, mark)]


def barrel(easel: Easel, x: float, y: float, radius: float = 0.38, *, powder: bool = False) -> None:
    easel.shadow(oval(x, y, radius), 0.1)
    easel.solid(oval(x, y, radius), "#7c5430", 30)
    for stave in range(14):
        easel.stroke(line((x, y), toward(x, y, tau * stave / 14, radius)), faded(INK, 0.5), 0.012)
    easel.stroke(oval(x, y, radius * 0.86), "#6c6f78", 0.04)
    lid = oval(x, y, radius * 0.72)
    easel.solid(lid, easel.varied("#b08048"))
    with easel.inside(lid), easel.at(x, y, easel.chance.uniform(0, 180), radius):
        for joint in (-0.36, 0, 0.36):
            easel.stroke(line((-1, joint), (1, joint)), faded(INK, 0.45), 0.04)
        for lean in (-0.32, 0.32) if powder else ():
            easel.stroke(line((-0.32, lean), (0.32, -lean)), "#a5271f", 0.16)


def crate(easel: Easel, x: float, y: float, size: float = 0.8) -> None:
    easel.shadow(box(x - size / 2, y - size / 2, size, size), 0.11)
    with easel.at(x, y, easel.chance.uniform(-9, 9), size):
        planks(easel, -0.5, -0.5, 1, 1, WOOD, 4)
        with easel.at(0, 0, 45):
            easel.solid(box(-0.62, -0.07, 1.24, 0.14), "#b98a50", bevel=0.025)
        for side in range(4):
            with easel.at(0, 0, side * 90):
                easel.solid(box(-0.5, -0.5, 1, 0.14), easel.varied("#b98a50", 6), 6, 0.025)
                easel.fill(oval(-0.43, -0.43, 0.022), INK)


def sack(easel: Easel, x: float, y: float) -> None:
    easel.shadow(oval(x, y, 0.27))
    with easel.at(x, y, easel.chance.uniform(0, 360)):
        colour = easel.varied("#c4ad7e")
        easel.solid(polygon([(0.24, 0), (0.42, -0.1), (0.42, 0.1)]), colour)
        easel.solid(
            curve([(-0.3, -0.17), (0.1, -0.22), (0.31, 0), (0.1, 0.22), (-0.3, 0.17)]), colour, 24, 0.05
        )
        for fold in (-0.09, 0, 0.09):
            easel.stroke(line((0.28, 0), (0.1, fold)), faded(INK, 0.35), 0.014)


def splinters(easel: Easel, x: float, y: float, degrees: float) -> None:
    """What is left of a door or a pew."""
    for step in (-1, 0, 1):
        with easel.at(x + step * 0.15, y + step * 0.24, degrees + easel.chance.uniform(-22, 22)):
            end = easel.chance.uniform(0.2, 0.6)
            broken = [(end, -0.1), (end - 0.14, -0.03), (end + 0.1, 0.02), (end - 0.08, 0.1)]
            board = polygon([(-0.5, -0.1), *broken, (-0.5, 0.1)])
            easel.shadow(board, 0.04, 0.04)
            easel.solid(board, easel.varied("#6f4526"), bevel=0.025)


def table(easel: Easel, x: float, y: float, wide: float, tall: float) -> None:
    easel.shadow(box(x, y, wide, tall), 0.12)
    planks(easel, x, y, wide, tall, "#6f4526", 9)
    easel.stroke(box(x, y, wide, tall), INK, 0.03)


def pew(easel: Easel, x: float, y: float) -> None:
    """Two squares long and facing east, from the centre of the north one."""
    easel.shadow(box(x - 0.3, y - 0.45, 0.6, 1.9), 0.1)
    with easel.at(x + 0.3, y - 0.45, 90):
        planks(easel, 0, 0, 1.9, 0.6, "#8a5a32", 9)
    easel.solid(box(x - 0.34, y - 0.45, 0.15, 1.9, 0.04), "#5d3a20", bevel=0.04)
    for end in (-0.48, 1.38):
        easel.solid(box(x - 0.34, y + end, 0.68, 0.1, 0.04), "#5d3a20", bevel=0.03)


def paper(easel: Easel, x: float, y: float) -> None:
    with easel.at(x, y, easel.chance.uniform(-35, 35)):
        easel.solid(box(-0.13, -0.17, 0.26, 0.34), "#eadfbe", 5)
        for level in (-0.09, -0.03, 0.03, 0.09):
            easel.stroke(line((-0.08, level), (easel.chance.uniform(0, 0.09), level)), faded(INK, 0.5), 0.012)


def chest(easel: Easel, x: float, y: float) -> None:
    easel.shadow(box(x - 0.38, y - 0.25, 0.76, 0.5))
    easel.solid(box(x - 0.38, y - 0.25, 0.76, 0.5, 0.05), "#6d3a24", 25, 0.05)
    for strap in (-0.27, 0.19):
        easel.solid(box(x + strap, y - 0.25, 0.08, 0.5), BRONZE)
    easel.solid(box(x - 0.06, y + 0.16, 0.12, 0.13), BRONZE)


def cart(easel: Easel, x: float, y: float, degrees: float) -> None:
    with easel.at(x, y, degrees):
        easel.shadow(box(-0.85, -0.6, 1.7, 1.2), 0.13)
        for side in (-1, 1):
            easel.solid(box(-0.5, side * 0.66 - 0.06, 0.95, 0.12, 0.05), IRON, 30)
            easel.solid(box(0.7, side * 0.34 - 0.04, 1, 0.08, 0.03), WOOD)
        planks(easel, -0.85, -0.55, 1.7, 1.1, WOOD, 6)
        easel.stroke(box(-0.85, -0.55, 1.7, 1.1), INK, 0.11)
        easel.stroke(box(-0.85, -0.55, 1.7, 1.1), "#7c5430", 0.07)


def bell(easel: Easel, x: float, y: float, radius: float) -> None:
    easel.shadow(oval(x, y, radius), 0.14, 0.12)
    for share in (1, 0.88, 0.62, 0.5):
        easel.solid(oval(x, y, radius * share), BRONZE, 48, 0.035)
    for stud in range(18):
        easel.fill(oval(*toward(x, y, tau * stud / 18, radius * 0.75), 0.022), "#6d4c1c")
    easel.solid(box(x - radius * 0.28, y - 0.06, radius * 0.56, 0.12, 0.05), "#8a6426")


def embers(easel: Easel, x: float, y: float, radius: float) -> None:
    """Dark coals, with the heat showing between them."""
    easel.haze(oval(x, y, radius * 1.3), faded("#1c1210", 0.8), 0.14)
    easel.haze(oval(x, y, radius), "#d8400f", 0.14)
    easel.haze(oval(x, y, radius * 0.6), "#ffb038", 0.14)
    for number in range(round(radius**2 * 330)):
        spot = within(easel.chance, x, y, radius * (1.1 if number % 4 else 1.6))
        coal = polygon(around(easel.chance, *spot, easel.chance.uniform(0.025, 0.07), 6, 0.3))
        easel.stroke(coal, faded("#ff7a20", 0.6), 0.025)
        easel.fill(coal, easel.chance.choice(["#241614", "#33201c", "#5a2014", "#8c2c12"]))


def flame(easel: Easel, x: float, y: float, radius: float) -> None:
    for share, colour in ((1, "#e8551c"), (0.7, "#ffa530"), (0.38, "#fff0a8")):
        easel.fill(curve(around(easel.chance, x, y, radius * share, 13, 0.4)), faded(colour, 0.9))
    easel.glow(x, y, radius * 4.5, "#ff9a3a", 0.55)


def candle(easel: Easel, x: float, y: float, colour: str = "#ffb84d") -> None:
    easel.solid(oval(x, y, 0.065), "#efe4c4")
    easel.glow(x, y, 0.5, colour, 0.6)
    easel.fill(oval(x, y, 0.028), "#fffbe0")
