"""The crypt. It is painted evenly lit, as the party brings its own light."""

from math import tau

from sample_art import buildings, nature, props
from sample_art.chapel import STONE, cobweb, open_crypt
from sample_art.easel import INK, Easel, faded
from sample_art.foes import BONE
from sample_art.shapes import arc, around, box, curve, line, oval, polygon, toward, within
from tdgs_desktop.exchange.sample.files import Toml

_SCHOOL = polygon([(17, 9), (17, 3), (19, 1), (25, 1), (27, 3), (27, 9)])
_PASSAGES = ((4, 7, 2, 3), (8, 12, 3, 2), (18, 12, 5, 2), (21, 9, 2, 3))


def draw(easel: Easel, plan: Toml) -> None:
    _rock(easel)
    for passage in _PASSAGES:
        buildings.flagstones(easel, box(*passage), "#8f8a80", 0.42)
    _stair(easel)
    _ossuary(easel, plan)
    _robing_room(easel, plan)
    _treasury(easel)
    _song_school(easel, plan)
    for radius in (0.6, 0.72, 0.84, 0.96):  # The dust that the censer has swept, short of the trap itself.
        sweep = arc(*(toward(22, 11.7, tau * step / 12, radius) for step in range(1, 6)))
        easel.stroke(sweep, faded("#f3ecd9", 0.4), 0.05)
    buildings.walls(easel, plan, "#85858c", door="#6a6a70")  # Only a sill, as these doors will be opened.
    easel.grain(0.03, 0.06)
    easel.light("#d6d2dc")
    open_crypt(easel, *props.centres(plan, "*")[0])
    for light in plan["lights"]:
        x, y = light["at"]
        for spot in around(easel.chance, x, y, 0.16, 4, 0.3):
            props.candle(easel, *spot, "#3df0a0")


def _rock(easel: Easel) -> None:
    easel.cover("#2c2825")
    for _ in range(170):
        nature.rock(easel, *easel.anywhere(), easel.chance.uniform(0.12, 0.5), "#36322f")
    for _ in range(16):
        _bone(easel, *easel.anywhere(), "#5c564a")
    easel.grain(1.6, 0.15)


def _stair(easel: Easel) -> None:
    buildings.flagstones(easel, box(1, 10, 7, 6), STONE)
    for step in range(7, 0, -1):
        tread = box(0.6 + step * 0.4, 12, 0.42, 2)
        easel.shadow(tread, 0.07, 0.05)
        easel.solid(tread, easel.varied("#c4bdb0", 4).darker(88 + 7 * step), 6, 0.04)
    for y in (11.9, 14.1):
        easel.shadow(box(1, y - 0.1, 2.9, 0.2))
        buildings.masonry(easel, [(1, y), (3.8, y)], "#85858c", 0.2)
    for x, y in ((2, 15.2), (7, 10.9), (1.8, 10.8)):
        buildings.stain(easel, x, y, 0.8, "#4f5c42")
    nature.stones(easel, 7.1, 15.2, 0.5, 9, STONE)
    _music_stand(easel, 6.6, 11.4, 25)
    with easel.inside(box(1, 10, 7, 6)):
        cobweb(easel, 1.5, 15.5, 1.1)


def _ossuary(easel: Easel, plan: Toml) -> None:
    buildings.flagstones(easel, box(1, 1, 9, 6), "#a89c86")
    for shelf in ((1, 1, 9, 0.66), (1, 1, 0.66, 6), (9.34, 1, 0.66, 6)):
        easel.shadow(box(*shelf), 0.03)
        easel.solid(box(*shelf), "#3d342b", 4)
    for step in range(19):
        _skull(easel, 1.9 + step * 0.4, 1.41, 0)
    for step in range(13):
        _skull(easel, 1.41, 1.83 + step * 0.4, -90)
        _skull(easel, 9.59, 1.83 + step * 0.4, 90)
    for x, y in props.centres(plan, ","):
        easel.haze(oval(x, y, 0.5), faded(INK, 0.35), 0.14)
        for _ in range(11):
            with easel.at(*within(easel.chance, x, y, 0.48), easel.chance.uniform(0, 360), 0.7):
                props.paper(easel, 0, 0)
    for _ in range(14):
        _bone(easel, easel.chance.uniform(2, 9), easel.chance.uniform(2, 6.6), BONE)
    x, y = props.centres(plan, "t")[0]
    easel.shadow(box(x - 0.45, y - 0.42, 1.9, 0.84), 0.13)
    easel.solid(box(x - 0.45, y - 0.42, 1.9, 0.84, 0.05), "#b8b2a4", bevel=0.07)
    easel.solid(box(x + 0.08, y - 0.2, 1.15, 0.4, 0.18), "#cdc7b8", 25, 0.05)
    easel.solid(oval(x - 0.08, y, 0.16), "#cdc7b8", 25, 0.04)
    easel.solid(oval(x + 0.45, y, 0.14, 0.06), "#dcd6c8")


def _robing_room(easel: Easel, plan: Toml) -> None:
    buildings.flagstones(easel, box(11, 10, 7, 6), "#9c98a0")
    buildings.planks(easel, 13, 8, 3, 2, "#7d5c3c")
    buildings.rug(easel, 11.6, 12.25, 5.8, 1.5, "#6a2f3a")
    for start, count, y in ((11.6, 6, 10.55), (15.6, 5, 10.55), (11.6, 14, 15.5), (13.5, 3, 8.5)):
        for step in range(count):
            with easel.at(start + step * 0.44, y, easel.chance.uniform(-12, 12)):
                robe = curve([(0, -0.3), (0.15, -0.15), (0.17, 0.22), (0, 0.3), (-0.17, 0.2), (-0.14, -0.15)])
                easel.shadow(robe, 0.05, 0.05)
                easel.solid(robe, easel.varied("#8a3440" if step % 4 == 2 else "#d9d3c4", 8), 22, 0.04)
        easel.solid(box(start - 0.25, y - 0.03, count * 0.44 + 0.06, 0.06), "#5d3a20")
    x, y = props.centres(plan, "p")[-2]
    props.table(easel, x - 0.45, y - 0.3, 1.9, 0.6)
    for step in range(4):
        easel.solid(oval(x + step * 0.33, y + easel.chance.uniform(-0.1, 0.1), 0.07), "#efe4c4")


def _treasury(easel: Easel) -> None:
    buildings.planks(easel, 10, 2, 4, 4, "#8a6640")
    buildings.rug(easel, 10.8, 2.9, 2, 1.3, "#2f5266")
    props.table(easel, 11, 5, 1.8, 0.7)
    for x in (11.4, 11.7):
        props.paper(easel, x, 5.35)
    for spot in ((13.4, 5.3), (13.35, 4.7), (13.3, 2.55)):
        props.sack(easel, *spot)
    for x, y, count in ((12.4, 5.35, 9), (13.2, 3.7, 22)):
        for _ in range(count):
            easel.solid(oval(*within(easel.chance, x, y, count / 45), 0.045), "#e8bc48", 30)


def _song_school(easel: Easel, plan: Toml) -> None:
    buildings.flagstones(easel, _SCHOOL, "#929c9c", 0.8)
    buildings.rug(easel, 21.1, 5.2, 1.8, 3.5, "#4a2f6a")
    easel.shadow(oval(22, 3.2, 2.1), 0, 0.1)
    for radius, colour in ((2.1, "#a8a498"), (1.8, "#bcb6a6")):
        easel.solid(oval(22, 3.2, radius), colour, 10, 0.06)
    for step in range(5):  # A stave, inlaid in brass.
        easel.stroke(oval(22, 3.2, 1.1 + step * 0.13), faded("#7d5f24", 0.8), 0.022)
    for step in range(14):
        with easel.at(22, 3.2, step * 360 / 14):
            far = 1.1 + 0.065 * easel.chance.randint(0, 4)
            easel.solid(oval(0, -far, 0.09, 0.065), "#3a3340")
            easel.stroke(line((0.08, -far), (0.08, -far - 0.3)), "#3a3340", 0.025)
    props.table(easel, 20, 1.1, 4, 0.75)
    for step in range(-7, 8):
        pipe = 0.15 - abs(step) * 0.008
        easel.solid(oval(22 + step * 0.255, 1.45, pipe), BONE, 25)
        easel.fill(oval(22 + step * 0.255, 1.45, pipe * 0.55), INK)
    for step in range(18):
        easel.solid(box(21.1 + step * 0.1, 1.7, 0.1, 0.26, 0.03), BONE, 6)
    stalls = props.centres(plan, "p")
    for x, y in (each for each in stalls if (each[0], each[1] + 1) in stalls):
        with easel.at(x, y + 0.5, 0 if x < 22 else 180):
            props.pew(easel, 0, -0.5)
    for x, y, degrees in ((18, 4, -80), (26, 4.2, 75), (25.7, 7.4, 130)):
        _music_stand(easel, x, y, degrees)
    for _ in range(7):
        props.paper(easel, *within(easel.chance, 24.6, 7.3, 1.2))
    with easel.inside(_SCHOOL):
        cobweb(easel, 26.4, 8.4, 1.1)


def _skull(easel: Easel, x: float, y: float, degrees: float) -> None:
    with easel.at(x, y, degrees + easel.chance.uniform(-10, 10)):
        colour = easel.varied(BONE, 8)
        easel.solid(box(-0.095, 0.02, 0.19, 0.2, 0.06), colour)
        easel.solid(oval(0, -0.04, 0.16, 0.14), colour, 20)
        for across, down in ((-0.062, -0.01), (0.062, -0.01), (0, 0.14)):
            easel.fill(oval(across, down, 0.042), INK)


def _bone(easel: Easel, x: float, y: float, colour: str) -> None:
    with easel.at(x, y, easel.chance.uniform(0, 180), easel.chance.uniform(0.7, 1.2)):
        shape = box(-0.2, -0.028, 0.4, 0.056)
        for end in (-0.2, 0.2):
            shape = shape.united(oval(end, -0.035, 0.045)).united(oval(end, 0.035, 0.045))
        easel.shadow(shape, 0.03, 0.04)
        easel.solid(shape, colour)


def _music_stand(easel: Easel, x: float, y: float, degrees: float) -> None:
    with easel.at(x, y, degrees):
        for leg in range(3):
            easel.stroke(line((0, 0), toward(0, 0, tau * (leg + 0.75) / 3, 0.4)), "#2c2c33", 0.05)
        easel.shadow(box(-0.3, -0.2, 0.6, 0.4), 0.1)
        easel.solid(box(-0.3, -0.2, 0.6, 0.4, 0.04), "#5d3a20", bevel=0.03)
        props.paper(easel, 0, 0)
