"""A sheet for a phone: one narrow column in large type, with a bookmark for each part."""

from dataclasses import replace

from PySide6.QtGui import QImage

from tdgs_desktop.printing.contents import Attack, SheetContents
from tdgs_desktop.printing.front_page import detail_row, picture, stat_shields
from tdgs_desktop.printing.later_pages import add_reference
from tdgs_desktop.printing.layout.flow import PageFlow, short_name
from tdgs_desktop.printing.layout.marks import Bookmark
from tdgs_desktop.printing.layout.parts import WRITING_LINE, Column, column_titles, table_row, writing_room
from tdgs_desktop.printing.layout.sections import Section
from tdgs_desktop.printing.layout.strips import MUTED, Strip, beside, height_of, kept_together, stack
from tdgs_desktop.printing.layout.text import PLAIN, STRONG, TITLE, fitted, lines
from tdgs_desktop.printing.sheet_sections import (
    action_section,
    cooldown_section,
    defence_section,
    equipment_section,
    health_tiles,
    side_sections,
)

_PORTRAIT = 50.0
_TALLEST_KEPT = 150.0
_HEADING = 32.0
_COLUMNS = (Column("Roll", 38, STRONG), Column("Squares", 25, PLAIN.sized(7.8)), Column("Damage", 37, STRONG))


def add_phone_pages(flow: PageFlow, contents: SheetContents, portrait: QImage) -> None:
    width = flow.width
    flow.put(Bookmark(short_name(contents.name, 60)).strip, _head(contents, portrait, width), Strip(5))
    flow.put(detail_row(contents.details, width), Strip(8))
    flow.put(stat_shields(contents.stats[:5], width), Strip(3))
    step = width / 5 + 1.2
    flow.put(beside((step / 2, stat_shields(contents.stats[5:], width - step))), Strip(0))
    flow.add_columns("Hit points", [stack([Strip(3), health_tiles(contents.health, width)])], 1)
    _add(flow, defence_section(contents))
    attacks = [strip for each in contents.attacks for strip in _attack(each, width)]
    flow.add_columns("Attacks and spells", attacks, 1, [column_titles(_COLUMNS, width)])
    lists = (cooldown_section(contents), *side_sections(contents), action_section(contents, 1))
    for section in (*lists, equipment_section(contents, 1)):
        _add(flow, replace(section, across=1))
    add_reference(flow, contents, 1)
    room = max(2 * WRITING_LINE, flow.room - _HEADING)  # What is left, to spare them a screen of their own.
    flow.add_columns("Jottings", [writing_room("Jottings", width, room)], 1)


def _head(contents: SheetContents, portrait: QImage, width: float) -> Strip:
    room = width - _PORTRAIT - 7
    about = short_name(" · ".join(filter(None, (contents.subtitle, contents.player))), 120)
    name = fitted(short_name(contents.name, 120), TITLE.sized(16), room, 38)
    words = stack([name, fitted(about, replace(PLAIN, colour=MUTED), room, 24)])
    top = Strip(max(0, _PORTRAIT - words.height) / 2)
    return beside((_PORTRAIT + 7, stack([top, words])), (0, picture(contents.look, portrait, _PORTRAIT)))


def _add(flow: PageFlow, section: Section) -> None:
    """Adds a section. A short one stays on one screen."""
    strips = section.strips(flow.width)
    short = height_of(strips) <= _TALLEST_KEPT
    flow.add_columns(section.title, kept_together(strips) if short else strips, 1, aside=section.aside)


def _attack(attack: Attack, width: float) -> list[Strip]:
    name, stat, hit, against, squares, damage = attack.cells
    roll = f"{stat} {hit}" + f" vs {against}" * bool(against) if hit else "No roll"
    row = table_row(_COLUMNS, (roll, squares, damage), width, attack.note)
    return kept_together([Strip(3), *lines(name, TITLE.sized(10), width), row[0]]) + row[1:]
