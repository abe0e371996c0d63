"""Page 1 of a sheet, which is enough to play from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tdgs_desktop.printing.contents import Detail, SheetContents, StatFigures
from tdgs_desktop.printing.emblems import draw_emblem
from tdgs_desktop.printing.layout.flow import PageFlow, short_name
from tdgs_desktop.printing.layout.marks import FieldKind, FormField
from tdgs_desktop.printing.layout.parts import FRAME_HEIGHT, FRAME_PADDING, writing_lines
from tdgs_desktop.printing.layout.sections import GAP, Section, share_column
from tdgs_desktop.printing.layout.strips import (
    ACCENT,
    MUTED,
    PAPER,
    SHADE,
    Box,
    Drawing,
    Outline,
    Placed,
    PrintedPicture,
    Rule,
    Strip,
    beside,
    stack,
    tint_of,
)
from tdgs_desktop.printing.layout.text import CAPTION, PLAIN, SMALL, STRONG, TITLE, block, figure, fitted
from tdgs_desktop.printing.sheet_sections import (
    action_section,
    defence_section,
    hit_points,
    main_sections,
    side_sections,
)
from tdgs_desktop.rules.sheet.looks import Look

_PORTRAIT = 76.0
_SIDE = 168.0
_TALLEST_DEFENCE, _TALLEST_ACTIONS = 130.0, 165.0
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
    width, half = flow.width, (flow.width - GAP) / 2
    flow.put(_head(contents, portrait, width), Strip(GAP), stat_shields(contents.stats, width), Strip(-2))
    health = hit_points(contents, half - 2 * FRAME_PADDING)
    defence, beyond_defence = share_column([defence_section(contents)], half, _TALLEST_DEFENCE, fill=False)
    tall = max(defence.height, GAP + FRAME_HEIGHT + health.height)
    flow.put(
        beside(
            (0, share_column([Section("Hit points", [lambda _: [health]])], half, tall)[0]),
            (half + GAP, share_column([defence_section(contents)], half, tall)[0]),
        )
    )
    actions, beyond_actions = share_column([action_section(contents, 3)], width, _TALLEST_ACTIONS, fill=False)
    main, room = width - _SIDE - GAP, flow.room - actions.height
    left, beyond_left = share_column(main_sections(contents), main, room)
    right, beyond_right = share_column(side_sections(contents), _SIDE, room)
    flow.put(beside((0, left), (main + GAP, right)), actions)
    return [*beyond_defence, *beyond_left, *beyond_right, *beyond_actions]


def _head(contents: SheetContents, portrait: QImage, width: float) -> Strip:
    room = width - _PORTRAIT - 12
    if contents.name:
        name = fitted(short_name(contents.name), TITLE, room, 31)
        top = stack(
            [name, fitted(short_name(contents.subtitle), replace(PLAIN, size=10.5, colour=MUTED), room, 16)]
        )
    else:
        name = stack([block("NAME", CAPTION, room), *writing_lines(room, 16)])
        blanks = [Detail("Race"), Detail("Classes and levels"), Detail("Size")]
        top = stack([name, Strip(2), detail_row(blanks, room)])
    below = detail_row(contents.player_and_details, room)
    words = stack([top, Strip(max(2, _PORTRAIT - top.height - below.height)), below])
    return beside((_PORTRAIT + 12, words), (0, picture(contents.look, portrait, _PORTRAIT)))


def detail_row(details: Sequence[Detail], width: float) -> Strip:
    """Labelled values side by side, on a line each."""
    step = (width + 10) / len(details)
    room, cells = step - 10, []
    for number, (label, value, field, amount) in enumerate(details):
        written = fitted(short_name(value, 80), STRONG.sized(10), room, 14)
        if field:
            text = "" if amount is None else str(amount)
            written = FormField(field, FieldKind.FIGURE, room, 14, text, written, 10).strip
        line = Strip(1, ((0, 1, Rule(room)),))
        parts = [block(label.upper(), CAPTION, room), written, Strip(max(0, 14 - written.height)), line]
        cells.append((number * step, stack(parts)))
    return beside(*cells)


def picture(look: Look | None, portrait: QImage, side: float) -> Strip:
    """The portrait, or else the emblem. A blank sheet has a die, faint enough to draw over."""
    colour, inner = look.colour if look else ACCENT, side - 3
    items: list[Placed] = []
    if not portrait.isNull():
        pixels = min(portrait.width(), portrait.height())
        square = portrait.copy((portrait.width() - pixels) // 2, 0, pixels, pixels)
        if pixels > _PORTRAIT_PIXELS:
            square = square.scaledToWidth(_PORTRAIT_PIXELS, Qt.TransformationMode.SmoothTransformation)
        items.append((1.5, 1.5, PrintedPicture(square, inner)))
    elif look:
        emblem = partial(draw_emblem, key=look.emblem, ink=colour, ground=tint_of(colour), name=look.name)
        items += [
            (1.5, 1.5, Box(inner, inner, "", tint_of(colour))),
            (side * 0.14, side * 0.14, Drawing(emblem, side * 0.72)),
        ]
    else:
        items += [(side / 2, side / 2, Outline(face, SHADE, weight=0.6)) for face in _D20]
    return Strip(side, (*items, (1.5, 1.5, Box(inner, inner, colour, radius=4, weight=2.6))))


def stat_shields(stats: Sequence[StatFigures], width: float) -> Strip:
    step = (width + _SHIELD_GAP) / len(stats)
    return beside(*((number * step, _shield(stat, step - _SHIELD_GAP)) for number, stat in enumerate(stats)))


def _shield(stat: StatFigures, width: float) -> Strip:
    base = f"base {stat.base}" if stat.base != stat.apparent else "" if stat.base else "base ___"
    items: tuple[Placed, ...] = (
        (0, 0, Outline(((0, 0), (width, 0), (width, 43), (width / 2, 52), (0, 43)), ACCENT)),
        (0, 0, Box(width, 12, ACCENT, ACCENT, radius=0, weight=0.9)),
        (0, 0.3, figure(stat.stat, replace(STRONG, colour=PAPER), width)),
        (2, 12.5 if base else 16.5, figure(stat.apparent, TITLE.sized(21), width - 4)),
        (2, 35.5, figure(base, SMALL, width - 4)),
    )
    return Strip(52, items)
