"""Page 1 of a sheet, which is enough to play from."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tdgs_desktop.printing.contents import SheetContents, StatFigures
from tdgs_desktop.printing.layout.flow import GUTTER, SECTION_GAP, PageFlow, one_line
from tdgs_desktop.printing.layout.parts import heading, writing_lines
from tdgs_desktop.printing.layout.sections import Section, share_column
from tdgs_desktop.printing.layout.strips import (
    ACCENT,
    MUTED,
    PAPER,
    SHADE,
    Box,
    Outline,
    Placed,
    PrintedPicture,
    Rule,
    Strip,
    beside,
    stack,
)
from tdgs_desktop.printing.layout.text import CAPTION, PLAIN, SMALL, STRONG, TITLE, block, figure, fitted
from tdgs_desktop.printing.sheet_sections import hit_points, main_sections, side_sections

PORTRAIT = 88.0
SIDE = 172.0
_PORTRAIT_PIXELS = 480  # About 400 to the inch: a larger picture would only make a larger file.
_SHIELD_GAP = 6.0
_D20 = (
    ((0, -32), (28, -16), (0, -19), (-28, -16)),
    ((28, -16), (28, 16), (17, 10)),
    ((-28, -16), (-28, 16), (-17, 10)),
    ((28, 16), (0, 32), (17, 10)),
    ((-28, 16), (0, 32), (-17, 10)),
    ((0, -19), (17, 10), (-17, 10), (0, -19), (0, -32)),
)


def front_page(flow: PageFlow, contents: SheetContents, portrait: QImage) -> list[Section]:
    """Lays out page 1, and returns what did not fit."""
    gap = Strip(SECTION_GAP)
    flow.put(_head(contents, portrait, flow.width), gap, _stats(contents.stats, flow.width))
    main = flow.width - SIDE - GUTTER
    health = stack([gap, heading("Hit points", main), Strip(4), hit_points(contents, main)])
    left, rest = share_column(main_sections(contents), main, flow.room - health.height)
    right, more = share_column(side_sections(contents), SIDE, flow.room)
    flow.put(beside((0, stack([health, left])), (main + GUTTER, right)))
    return rest + more


def _head(contents: SheetContents, portrait: QImage, width: float) -> Strip:
    room = width - PORTRAIT - 14
    if contents.name:
        name = fitted(one_line(contents.name), TITLE, room, 36)
        top = stack(
            [name, fitted(one_line(contents.subtitle), replace(PLAIN, size=10.5, colour=MUTED), room, 16)]
        )
    else:
        name = stack([block("NAME", CAPTION, room), Strip(1), *writing_lines(room, 16)])
        kinds = (("Race", ""), ("Classes and levels", ""), ("Size", ""))
        top = stack([name, Strip(3), _facts(kinds, room)])
    facts = _facts(contents.facts, room)
    words = stack([top, Strip(max(4, PORTRAIT - top.height - facts.height)), facts])
    return beside((PORTRAIT + 14, words), (0, _portrait(portrait)))


def _facts(facts: Sequence[tuple[str, str]], width: float) -> Strip:
    step = (width + 10) / len(facts)
    room, cells = step - 10, []
    for number, (label, value) in enumerate(facts):
        written = fitted(one_line(value, 80), STRONG.sized(10), room, 15)
        line = Strip(1, ((0, 1, Rule(room)),))
        parts = [block(label.upper(), CAPTION, room), written, Strip(max(0, 15 - written.height)), line]
        cells.append((number * step, stack(parts)))
    return beside(*cells)


def _portrait(picture: QImage) -> Strip:
    """The framed portrait or, with no picture, a die faint enough to draw over."""
    inner = PORTRAIT - 6
    items: list[Placed] = [(0, 0, Box(PORTRAIT, PORTRAIT, ACCENT, radius=5, weight=1.6))]
    if not picture.isNull():
        side = min(picture.width(), picture.height())
        square = picture.copy((picture.width() - side) // 2, 0, side, side)
        if side > _PORTRAIT_PIXELS:
            square = square.scaledToWidth(_PORTRAIT_PIXELS, Qt.TransformationMode.SmoothTransformation)
        items.append((3, 3, PrintedPicture(square, inner)))
    else:
        items += [(PORTRAIT / 2, PORTRAIT / 2, Outline(face, SHADE, weight=0.6)) for face in _D20]
    return Strip(PORTRAIT, tuple(items))


def _stats(stats: Sequence[StatFigures], width: float) -> Strip:
    step = (width + _SHIELD_GAP) / len(stats)
    return beside(*((number * step, _shield(stat, step - _SHIELD_GAP)) for number, stat in enumerate(stats)))


def _shield(stat: StatFigures, width: float) -> Strip:
    base = f"base {stat.base}" if stat.base != stat.apparent else "" if stat.base else "base ___"
    items: tuple[Placed, ...] = (
        (0, 0, Outline(((0, 0), (width, 0), (width, 49), (width / 2, 59), (0, 49)), ACCENT)),
        (0, 0, Box(width, 13, ACCENT, ACCENT, radius=0, weight=0.9)),
        (0, 0.8, figure(stat.stat, replace(STRONG, colour=PAPER), width)),
        (2, 16 if base else 20, figure(stat.apparent, TITLE.sized(21), width - 4)),
        (2, 41, figure(base, SMALL, width - 4)),
    )
    return Strip(59, items)
