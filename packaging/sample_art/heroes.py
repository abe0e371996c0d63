"""The party's portraits, on cool and bright grounds."""

from sample_art import faces
from sample_art.easel import INK, Easel, faded
from sample_art.faces import both_sides, mirrored, part, sitting
from sample_art.shapes import arc, box, curve, line, oval, polygon, within


def wren(easel: Easel) -> None:
    skin, hair, hood = "#f0c39c", "#b5502a", "#3f7a45"
    with sitting(easel, "#5f9fc0"):
        for x, y in ((3.1, 4.4), (3.8, 5.1)):
            easel.stroke(line((2.2, 9), (x, y)), "#5d4028", 0.14)
            part(
                easel,
                polygon([(x - 0.25, y + 1.2), (x - 0.35, y), (x + 0.1, y - 0.4), (x + 0.35, y + 0.3)]),
                "#f3ecd9",
            )
        part(easel, mirrored((0, 0.6), (2, 1.5), (3, 4.6), (2.6, 7.6), (0, 9)), hood)
        part(easel, mirrored((0, 1.6), (1.8, 2.3), (2.4, 4.8), (1.8, 7.4), (0, 8)), "#20391f")
        faces.shoulders(easel, hood, skin, 0.7)
        faces.head(easel, skin, 1.85, 1.15)
        faces.eyes(easel, "#4d8a3c", "#80371c", 0.08)
        faces.nose(easel)
        faces.smile(easel, "#cf7466", 0.16)
        for side in (-1.1, 1.1) * 7:
            easel.fill(oval(*within(easel.chance, side, 5.65, 0.36), 0.04), faded("#9a4c26", 0.7))
        for step in range(6):
            part(easel, oval(-1.95 - 0.12 * (step % 2), 9.3 - step * 0.68, 0.45, 0.5), hair)
        part(easel, curve([(0.5, 1.8), (1.7, 2.5), (2.1, 5.2), (2.1, 5.2), (1.4, 3.6), (0.5, 2.8)]), hair)
        part(
            easel,
            curve([(0.8, 2.3), (0, 1.75), (-1.7, 2.5), (-2.1, 5.5), (-2.1, 5.5), (-1.4, 4), (0, 3.3)]),
            hair,
        )
        easel.stroke(arc((0.2, 2.3), (-1, 2.9), (-1.7, 4)), faded("#f09a58", 0.7), 0.08)
        part(easel, oval(0, 8.9, 0.42), "#e0b44a")


def odo(easel: Easel) -> None:
    skin, beard, steel = "#e2a983", "#d9d4c8", "#8f9aa8"
    with sitting(easel, "#3f6fb0"):
        faces.shoulders(easel, "#2c4470", skin, 1.3)
        for _ in both_sides(easel):
            part(easel, oval(3.5, 9.2, 1.4, 1.1), steel)
            part(easel, oval(2.25, 5.1, 0.42, 0.6), skin)
        faces.head(easel, skin, 2.2, 1.8)
        part(easel, mirrored((0, 6), (1.4, 5.9), (2.2, 5.2), (2.5, 7), (1.6, 9), (0, 10.2)), beard)
        for _ in both_sides(easel):
            for x in (0.5, 1.2, 1.8):
                easel.stroke(arc((x, 7.2), (x * 0.95, 8), (x * 0.6, 9.3 - x / 3)), faded(INK, 0.3), 0.07)
        easel.fill(oval(0, 6.85, 0.5, 0.25), "#5a2820")
        for _ in both_sides(easel):
            part(easel, curve([(0, 5.9), (1, 5.9), (2.3, 6.6), (2.3, 6.6), (1.1, 6.95), (0, 6.5)]), "#f1ede2")
        faces.eyes(easel, "#4a78a8", "#f1ede2", 0.2, 0.95)
        part(easel, mirrored((0, 4.9), (0.25, 5.1), (0.58, 5.85), (0, 6.2)), "#de9474")
        part(easel, mirrored((0, 0.9), (1.7, 1.6), (2.4, 3.6), (2.4, 3.6), (0, 3.6)), steel)
        part(easel, box(-0.28, 0.75, 0.56, 2.6, 0.2), "#d0a040")
        part(easel, box(-2.55, 3.15, 5.1, 0.72, 0.3), "#d0a040")
        for step in range(-3, 4):
            easel.fill(oval(step * 0.7, 3.5, 0.1), "#6d4c1c")


def pip(easel: Easel) -> None:
    skin = "#93bd58"
    with sitting(easel, "#2f9c9c"):
        faces.shoulders(easel, "#6a4a30", skin, 0.6)
        part(easel, mirrored((0, 7.6), (1.6, 7.3), (1.7, 8.2), (0, 9.4)), "#f0b63a")
        faces.pointed_ears(easel, skin, (4.6, 3.3), 0.5)
        for x, y in ((-1.3, 1.1), (1.2, 1), (-0.5, 0.6), (0.4, 0.5)):
            part(easel, curve([(x * 0.6 - 0.6, 2.7), (x, y), (x, y), (x * 0.6 + 0.6, 2.7)]), "#e8742a")
        faces.head(easel, skin, 2.2, 1.35)
        easel.haze(oval(-1.4, 5.8, 0.5, 0.3), faded(INK, 0.45), 0.15)
        faces.eyes(easel, "#d98a1c", "#6b5a48", -0.08, 1.25)
        faces.grin(easel, 1.25, 6.15, 5)
        part(easel, oval(0, 5.65, 0.36, 0.28), "#86ad4c")
        faces.goggles(easel, 2.95, "#7fd8e8")
        easel.stroke(arc((2.7, 7.4), (2.9, 6.8), (3.3, 6.6)), "#eadfbe", 0.12)
        part(easel, oval(2.5, 8.2, 0.95), "#3a3c48")
        easel.glow(3.3, 6.55, 1.2, "#ffc040")
        easel.fill(oval(3.3, 6.55, 0.16), "#fffbe0")


def ilse(easel: Easel) -> None:
    skin, hair = "#a8714f", "#e9e8f4"
    with sitting(easel, "#7660b8"):
        easel.stroke(oval(0, 4.3, 3.6), faded("#ffe9a8", 0.8), 0.14)
        part(easel, mirrored((0, 1.3), (1.9, 2), (2.5, 5), (2.9, 9), (0, 9.5)), "#c9c8de")
        faces.shoulders(easel, "#33407e", skin, 0.62)
        faces.pointed_ears(easel, skin, (3.5, 3.3), 0.1)
        faces.head(easel, skin, 1.8, 1.05, 7.55)
        faces.eyes(easel, "#c9a03a", hair, -0.02)
        faces.nose(easel)
        faces.smile(easel, "#8a4040", 0.02)
        easel.stroke(arc((-1.7, 3.1), (0, 3.55), (1.7, 3.1)), "#f0c548", 0.14)
        for _ in both_sides(easel):
            lock = [
                (0, 1.55),
                (0, 1.55),
                (1.6, 2.1),
                (2.05, 4.2),
                (2.1, 7),
                (2.3, 9.4),
                (2.3, 9.4),
                (1.6, 7),
                (1.55, 4),
                (0, 2.5),
                (0, 2.5),
            ]
            part(easel, curve(lock), hair)
            easel.stroke(line((0.7, 7.9), (0, 8.9)), "#f0c548", 0.07)
        easel.solid(polygon([(0, 3.2), (0.24, 3.56), (0, 3.95), (-0.24, 3.56)]), "#6fd8e8")
        part(easel, mirrored((0, 8.7), (0.3, 8.9), (0.55, 9.6), (0.55, 9.6), (0, 9.6)), "#f0c548")


PORTRAITS = {"wren": wren, "odo": odo, "pip": pip, "ilse": ilse}
