"""The foes' portraits, on red grounds."""

from sample_art import faces
from sample_art.easel import INK, Easel, faded
from sample_art.faces import both_sides, mirrored, part, sitting
from sample_art.shapes import arc, box, curve, line, oval, polygon

GROUND, BONE = "#a5362c", "#ece3c8"


def goblin(easel: Easel) -> None:
    skin = "#7f9c40"
    with sitting(easel, GROUND):
        faces.shoulders(easel, "#4d3a2a", skin, 0.7)
        faces.pointed_ears(easel, skin, (4.7, 4.3), 0.7)
        faces.head(easel, skin, 2.25, 1.5, 7.7)
        faces.eyes(easel, "#c2301c", "#34421a", 0.4, 1.15, "#f6e27a")
        faces.grin(easel, 1.35, 6.35, 6)
        part(easel, mirrored((0, 4.9), (0.25, 5.2), (0.45, 5.9), (0, 6.45)), "#8fa848")
        with easel.at(0, 3.4, -9):
            part(easel, box(2, -0.75, 2, 0.36, 0.18), "#4a4c55")
            part(easel, box(-2.05, -2.1, 4.1, 2.1, 0.6), "#757983")
            part(easel, box(-2.4, -0.25, 4.8, 0.48, 0.22), "#8f939c")


def captain(easel: Easel) -> None:
    skin, hair = "#e6b48e", "#2e2220"
    with sitting(easel, GROUND):
        part(easel, mirrored((0, 2), (2.2, 3), (2.6, 6.8), (0, 7.4)), hair)
        faces.shoulders(easel, "#3a2a4e", skin)
        for y, radius in ((9.3, 0.6), (8.7, 0.8), (8.1, 0.95)):
            part(easel, oval(0, y, radius, 0.5), "#f3ecd9")
        faces.head(easel, skin, 1.9, 1.2, 7.7)
        part(easel, mirrored((0, 4.4), (1.1, 4.1), (2, 4.4), (1.5, 5.45), (0, 5.2)), "#24202a")
        faces.eyes(easel, "#6a4a28", "#24202a", 0.2, 0.9)
        faces.nose(easel)
        faces.smile(easel, "#b8685a", 0.2)
        for _ in both_sides(easel):
            part(easel, curve([(0, 6.05), (0.9, 6.1), (1.7, 5.7), (1.7, 5.7), (1, 6.45), (0, 6.3)]), hair)
        part(easel, polygon([(-0.3, 7.05), (0.3, 7.05), (0, 8)]), hair)
        part(easel, curve([(0.8, 2.4), (1.6, 0.9), (3.7, 0.7), (3.7, 0.7), (2.7, 1.9)]), "#f3ecd9")
        hat = mirrored((0, 1), (1.5, 1.4), (2.3, 2.3), (3.8, 2.5), (3.8, 2.5), (2.3, 3.6), (0, 4))
        part(easel, hat, "#33303f")
        easel.stroke(arc((-3.6, 2.6), (-2.2, 3.4), (0, 3.8), (2.2, 3.4), (3.6, 2.6)), "#e0b44a", 0.16)
        part(easel, oval(0, 2.6, 0.48), "#d8dce2")


def kobold(easel: Easel) -> None:
    skin = "#e0923a"
    with sitting(easel, "#8a2a2a"):
        faces.shoulders(easel, "#45403c", skin, 0.8)
        for _ in both_sides(easel):
            part(easel, curve([(0.8, 2.6), (1.7, 1.3), (2.9, 0.8), (2.9, 0.8), (2.2, 2), (1.8, 3.3)]), BONE)
            frill = [(1.8, 4), (3.6, 3.5), (3, 4.5), (3.8, 5), (2.9, 5.4), (3.2, 6.2), (1.7, 5.9)]
            part(easel, polygon(frill), "#c8632a")
        faces.head(easel, skin, 2.1, 1.2)
        faces.eyes(easel, "#4a7a1c", "#7a3c16", 0.3, 1.15, "#f8ee9a")
        part(easel, mirrored((0, 5.2), (0.8, 5.5), (1.45, 6.8), (1, 7.8), (0, 8.05)), "#efb05a")
        faces.grin(easel, 1.15, 6.85, 6)
        for _ in both_sides(easel):
            easel.fill(oval(0.38, 6.1, 0.13, 0.2), INK)
        faces.goggles(easel, 2.95, "#4a5a58")


def ogre(easel: Easel) -> None:
    skin, hair = "#b5a878", "#6a3420"
    with sitting(easel, GROUND):
        faces.shoulders(easel, "#5d4028", skin, 1.9)
        for _ in both_sides(easel):
            part(easel, oval(2.5, 2.1, 0.95), hair)
            part(easel, oval(2.65, 5, 0.5, 0.7), skin)
            easel.stroke(oval(2.8, 6, 0.4), "#f0c548", 0.13)
        faces.head(easel, skin, 2.55, 2.5, 8.3)
        part(easel, mirrored((0, 1.5), (1.9, 2.1), (2.6, 4), (2.6, 4), (1.4, 3.2), (0, 3.2)), "#3f7090")
        for x, y in ((-1.5, 2.6), (-0.6, 2.1), (0.2, 2.7), (1, 2.2), (1.8, 2.9)):
            easel.fill(oval(x, y, 0.15), "#f3ecd9")
        faces.eyes(easel, "#5a3a1c", hair, 0.25, 0.9)
        part(easel, mirrored((0, 5.1), (0.4, 5.3), (0.8, 5.95), (0, 6.2)), "#b39a6c")
        easel.stroke(arc((-1.6, 7.2), (0, 6.9), (1.6, 7.2)), INK, 0.13)
        easel.stroke(arc((-0.7, 7.5), (0, 7.45), (0.7, 7.5)), faded(INK, 0.4), 0.08)
        for _ in both_sides(easel):
            part(easel, curve([(0.9, 7.05), (1.4, 5.95), (1.4, 5.95), (1.5, 7.15)]), BONE)


def skeleton(easel: Easel) -> None:
    with sitting(easel, "#7c2434"):
        faces.shoulders(easel, "#d9d3c4", "#4a4038", 0.45)
        for step in (-3, 3, -2, 2, -1, 1, 0):
            part(easel, oval(step * 0.75, 8.6 - abs(step) ** 2 * 0.09, 0.5, 0.72), "#f6f1e2")
        _skull(easel, BONE)


def sexton(easel: Easel) -> None:
    with sitting(easel, "#7c2434"):
        easel.stroke(line((3.1, 10), (3.4, 4)), "#6b4a2c", 0.3)
        part(
            easel,
            curve([(2.7, 5.3), (2.7, 5.3), (2.8, 3.8), (3.5, 3), (4.1, 3.9), (4, 5.4), (4, 5.4)]),
            "#8f9aa8",
        )
        part(easel, mirrored((0, 2), (2.2, 3), (2.6, 7.6), (2.6, 7.6), (0, 7)), "#8a8f8c")
        faces.shoulders(easel, "#2a2d33", "#6f8068", 0.6)
        _skull(easel, "#a9bd9a")
        part(easel, polygon([(-1.9, 0.5), (1.9, 0.4), (1.7, 3.2), (-1.7, 3.2)]), "#2a2d33")
        part(easel, box(-1.78, 2.3, 3.56, 0.6), "#5a3a86")
        part(easel, oval(0, 3.25, 3.1, 0.45), "#33363e")


def spider(easel: Easel) -> None:
    hide = "#463a52"
    with sitting(easel, "#b5482f"):
        for _ in both_sides(easel):
            for knee, foot in (
                ((2.8, 1.4), (4.2, 2.2)),
                ((3.8, 3.3), (4.9, 5.4)),
                ((3.9, 5.5), (4.3, 8.2)),
                ((3, 7.2), (2.7, 9.8)),
            ):
                for colour, width in ((INK, 0.62), ("#5d4d6b", 0.42)):
                    easel.stroke(line((1, 5.6), knee, foot), colour, width)
                easel.solid(oval(knee[0], knee[1], 0.3), "#e0a04a")
        part(easel, oval(0, 3.3, 2.2, 2.3), hide)
        easel.solid(polygon([(0, 1.4), (0.6, 2.3), (0, 3.3), (-0.6, 2.3)]), "#e0a04a")
        for _ in both_sides(easel):
            part(easel, curve([(0.3, 7.2), (1.3, 7.2), (1.15, 8.3), (0.4, 9), (0.4, 9), (0.55, 8.1)]), BONE)
        part(easel, oval(0, 5.7, 2.1, 1.9), "#5d4d6b")
        for flip in both_sides(easel):
            for x, y, radius in ((0.65, 5.8, 0.56), (1.55, 5.3, 0.3), (0.45, 4.75, 0.24), (1.1, 4.6, 0.2)):
                easel.solid(oval(x, y, radius), "#a8e04a", 50)
                easel.fill(oval(x - flip * radius / 3, y - radius / 3, radius / 4), "white")


def mouse(easel: Easel) -> None:
    fur, pink = "#9a8c80", "#dc9c98"
    with sitting(easel, GROUND):
        faces.shoulders(easel, "#7c6f64", fur, 1.3)
        for _ in both_sides(easel):
            part(easel, oval(2.35, 2.8, 1.55), fur)
            easel.fill(oval(2.4, 2.85, 1.05), pink)
        part(easel, mirrored((0, 2.6), (1.7, 3.2), (2.2, 5), (1.1, 6.8), (0, 7.4)), fur)
        faces.eyes(easel, "#c2301c", "#4a4038", 0.4, 1.1, "#f6d0c0")
        with easel.at(0.3, 7.2, -12):
            part(easel, polygon([(-1, 0), (1.3, 0), (1.3, 1.8), (0.6, 1.5), (0, 1.9), (-1, 1.6)]), "#eadfbe")
            for y in (0.7, 0.95, 1.2):
                easel.stroke(line((-0.8, y), (1.1, y)), faded(INK, 0.6), 0.04)
            for x, y in ((-0.5, 1.2), (0.1, 0.95), (0.7, 1.08)):
                easel.fill(oval(x, y, 0.14, 0.11), INK)
        for _ in both_sides(easel):
            easel.solid(box(0, 6.9, 0.34, 0.8, 0.1), "#f6e2a0")
            part(easel, oval(0.5, 6.55, 0.62, 0.5), "#c4b8aa")
            for tip in (5.7, 6.5, 7.3):
                easel.stroke(arc((0.8, 6.5), (2, tip * 0.6 + 2.45), (3.4, tip)), "#f3ecd9", 0.05)
        part(easel, oval(0, 6.1, 0.42, 0.32), pink)


def bass(easel: Easel) -> None:
    skin = "#8fa596"
    with sitting(easel, "#7c2434"):
        faces.shoulders(easel, "#d9d3c4", skin, 1.9)
        for step in (-4, 4, -3, 3, -2, 2, -1, 1, 0):
            part(easel, oval(step * 0.75, 8.9 - step**2 * 0.08, 0.5, 0.72), "#f6f1e2")
        for _ in both_sides(easel):
            part(easel, oval(2.5, 5, 0.5, 0.7), skin)
            part(easel, box(2.6, 4.75, 1.1, 0.5, 0.15), "#f0d890")
        part(easel, oval(0, 7.3, 2.3, 1.4), skin)
        faces.head(easel, skin, 2.45, 2.4, 8.1)
        faces.eyes(easel, "#3df0a0", "#3c4640", -0.15, 0.9, "#26302a")
        faces.nose(easel)
        easel.solid(oval(0, 6.95, 0.6, 0.75), "#26141a")
        for x in (-0.5, 0, 0.5):
            easel.stroke(arc((x - 1, 2.9), (x, 2.2), (x + 1.1, 2.5)), "#3c4640", 0.08)


def precentor(easel: Easel) -> None:
    wig = "#dccf9c"
    with sitting(easel, "#5a1c3c"):
        easel.glow(0, 4.5, 6, "#3df0a0", 0.45)
        faces.shoulders(easel, "#3a2458", "#4a4038", 0.45)
        for _ in both_sides(easel):
            part(easel, polygon([(0.05, 8), (0.55, 8), (0.95, 9.9), (0.15, 9.9)]), "#f6f1e2")
            for step in range(6, -1, -1):
                x, y = 2.2 + min(step, 3) * 0.12, 2.7 + step * 0.85
                part(easel, oval(x, y, 0.85, 0.58), wig)
                easel.stroke(oval(x + 0.3, y, 0.22), faded(INK, 0.5), 0.06)
        _skull(easel, BONE)
        for _ in both_sides(easel):
            part(easel, curve([(0, 1.1), (0, 1.1), (1.3, 0.7), (2.5, 2), (1.9, 3), (0, 2.3), (0, 2.3)]), wig)
            easel.stroke(arc((0.3, 1.6), (1.2, 1.4), (2, 2.2)), faded(INK, 0.4), 0.06)
            easel.stroke(line((0.3, 4.15), (1.6, 3.45)), INK, 0.22)
            easel.stroke(oval(0.95, 4.8, 0.78), "#e0b44a", 0.11)
        easel.stroke(arc((-0.2, 4.6), (0, 4.45), (0.2, 4.6)), "#e0b44a", 0.11)
        with easel.at(2.9, 7.4, 16):
            for colour, width in ((INK, 0.4), ("#cfd6e0", 0.24)):
                easel.stroke(line((0, 0.3), (0, 3)), colour, width)
                prongs = arc((-0.42, -2.6), (-0.42, -0.4), (0, 0.3), (0.42, -0.4), (0.42, -2.6))
                easel.stroke(prongs, colour, width)


def _skull(easel: Easel, colour: str) -> None:
    part(easel, mirrored((0, 6), (1.45, 6), (1.25, 7.5), (0, 8.1)), colour)
    easel.fill(oval(0, 7, 0.95, 0.5), INK)
    part(easel, mirrored((0, 1.5), (1.7, 2.1), (2.25, 4), (2, 5.7), (1.25, 6.1), (1, 6.6), (0, 6.7)), colour)
    for step in range(-2, 3):
        easel.solid(box(step * 0.38 - 0.18, 6.4, 0.36, 0.52, 0.12), BONE)
    easel.fill(polygon([(0, 5.25), (0.35, 6.05), (-0.35, 6.05)]), INK)
    easel.stroke(line((0.6, 1.65), (0.9, 2.4), (0.55, 2.8), (0.8, 3.3)), faded(INK, 0.6), 0.07)
    for _ in both_sides(easel):
        easel.fill(curve([(0.3, 4.4), (1.4, 3.95), (1.65, 4.8), (0.9, 5.3), (0.4, 5)]), INK)
        easel.glow(0.95, 4.7, 0.8, "#3df0a0")
        easel.fill(oval(0.95, 4.7, 0.16), "#e0fff0")


PORTRAITS = {
    each.__name__: each
    for each in (goblin, captain, kobold, ogre, skeleton, sexton, spider, mouse, bass, precentor)
}
