"""An encounter's kit, for a table with no screen: the GM's pages, standees and the players' map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QRect

from tdgs_desktop.printing.documents import Document, Pictures, footer_text
from tdgs_desktop.printing.fonts import load_fonts
from tdgs_desktop.printing.gm.creature_blocks import add_blocks, alike, creature_block
from tdgs_desktop.printing.gm.map_key import (
    key_strips,
    keyed_map,
    keyed_things,
    linked_notes,
    note_strips,
    paragraphs,
)
from tdgs_desktop.printing.gm.map_tiles import (
    INCH,
    MapDrawer,
    MapImage,
    bounds_of,
    index_of,
    tile_pages,
    tiling,
)
from tdgs_desktop.printing.gm.pictures import RoundPictures
from tdgs_desktop.printing.gm.standees import standee_rows
from tdgs_desktop.printing.layout.flow import SECTION_GAP, PageFlow, PrintedPage, short_name
from tdgs_desktop.printing.layout.parts import Column, column_titles, heading, table_row
from tdgs_desktop.printing.layout.strips import Box, Rule, Strip, beside, kept_together, stack
from tdgs_desktop.printing.layout.text import CAPTION, CENTRE, PLAIN, SMALL, STRONG, block, figure
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.secret_places import without_secrets
from tdgs_desktop.rules.combat.costs.paying import STRUCTURES
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square, square_name
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.words import name_and_number
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.enclosures import floored
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.outcomes import Summon
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.looks import Look, look_of
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.sheet.status import status_of
from tdgs_desktop.rules.views.encounter_view import look_in
from tdgs_desktop.rules.views.thing_marks import MarkKind, marks_of

_Member = tuple[Look, Entity, Combatant | None]

MOST_SHEETS = 60  # Of the players' map, which is then about five feet square.
_ORDER = (
    Column("Name", 10, STRONG),
    Column("REF", 2, align=CENTRE),
    Column("HP", 2.4, align=CENTRE),
    Column("At", 2.4, align=CENTRE),
    Column("Notes", 12, SMALL),
)
_ROUNDS, _CELL = 6, 19.0
_JOINING = (
    "Print at actual size, not fitted to the page. Cut each sheet along the north and west edges of its map, "
    "and lay it over the pale strips of its neighbours."
)


def encounter_kit(
    campaign: Campaign, encounter_id: Id, paper: Paper, pictures: Pictures, drawer: MapDrawer
) -> Document:
    load_fonts()
    fight, round_pictures = Fight(campaign, encounter_id), RoundPictures(pictures)
    name, footer = short_name(fight.encounter.name, 80), footer_text(campaign)
    cast: list[_Member] = [(look_in(fight, x), fight.entity(x), x) for x in fight.combatants]
    if not any(each.side is Side.PARTY for each in fight.combatants):  # They will be there on the night.
        cast[:0] = [
            (look_of(campaign, x), x, None)
            for x in campaign.party
            if x.id not in fight.by_entity and not x.absent
        ]

    gm = PageFlow(paper, f"{name}: for the GM", footer)
    keyed, half = keyed_things(fight), gm.column_width(2)
    if board := fight.board:
        image = drawer(board, list(marks_of(fight)), ())
        gm.put(Strip(4), keyed_map(fight, image, keyed, gm.width, gm.room - 8, round_pictures))
    gm.add_columns("Notes", paragraphs(fight.encounter.notes, half))
    gm.add_columns("Key", list(key_strips(keyed, half)))
    notes = linked_notes(campaign, [fight.encounter.notes, *(each.notes for each in keyed)])
    gm.add_columns("From the journal", list(note_strips(campaign, notes, half)))
    _add_order(gm, fight, cast, round_pictures)
    cast += _summoned(campaign, cast)
    creatures = alike(entity for _, entity, _ in cast if not entity.is_player)
    add_blocks(
        gm, [creature_block(campaign, copies, paper, round_pictures) for copies in creatures], "Creatures"
    )

    pieces, left_out = PageFlow(paper, f"{name}: to cut out", footer), list[str]()
    figures = [(look, sheet_of(campaign, entity).size) for look, entity, _ in cast]
    rows = list(standee_rows(figures, pieces.width, round_pictures))
    pieces.add_columns(
        "Standees",
        rows,
        1,
        [Strip(4)],
        "cut the solid lines, fold the dotted, and tape the two flaps together",
    )
    tiles = _players_map(pieces, fight, paper, drawer, left_out) if board else []
    return Document(
        f"{name} kit", [*gm.pages(), *(pieces.pages() if rows or tiles else ()), *tiles], left_out
    )


def _summoned(campaign: Campaign, cast: Sequence[_Member]) -> list[_Member]:
    """The creatures that one use of each summons would bring, numbered after those of their kind."""
    brought: dict[Id, tuple[int, str]] = {}  # How many, and the colour of their side.
    for look, entity, _ in cast:
        uses = (action.use for action in actions_of(sheet_of(campaign, entity)).values())
        for each in (x for use in uses for x in use.outcomes if isinstance(x, Summon)):
            brought.setdefault(each.creature_id, (each.count, look.colour))
    made: list[_Member] = []
    for id, (count, colour) in brought.items():
        if pattern := campaign.entities.get(id):
            names = (name_and_number(entity.name) for _, entity, _ in cast)
            last = max((int(number or 1) for name, number in names if name == pattern.name), default=0)
            for number in range(last + 1, last + count + 1):
                copy = replace(pattern, name=f"{pattern.name} {number}") if last + count > 1 else pattern
                made.append((look_of(campaign, copy)._replace(colour=colour), copy, None))
    return made


def _players_map(
    flow: PageFlow, fight: Fight, paper: Paper, drawer: MapDrawer, left_out: list[str]
) -> list[PrintedPage]:
    """Puts the index in `flow`, and returns the sheets. A place behind a secret door has its own."""
    assert fight.board
    whole = QRect(0, 0, fight.board.width, fight.board.height)
    board, places = without_secrets(fight)
    ground = floored(board.map.floors).union(*(each.squares for each in board.map.patches))
    sheets = tiling(whole, paper, ground if board.map.has_rock else ())
    if (count := len(sheets.tiles)) > MOST_SHEETS:
        left_out.append(
            f"The players’ map is left out: {whole.width()} × {whole.height()} squares would take "
            f"{count} sheets, and the most is {MOST_SHEETS}. Use a smaller map to print it."
        )
        return []
    secret = {square for place in places for square in place}
    marks = [x for x in marks_of(fight) if not x.secret and x.kind is not MarkKind.LIGHT]

    def image_of(shown: Board, covered: set[Square]) -> MapImage:
        return drawer(shown, [each for each in marks if covered.isdisjoint(each.squares)], covered)

    image = image_of(board, secret)
    if secret and board.map.picture_id:
        left_out.append("The players’ map is painted over behind its secret doors, which they may notice.")
    ruler = Strip(16, ((0, 4, Box(INCH, 11, radius=0)), (0, 5, figure("1 inch", CAPTION, INCH))))
    words = stack([block(_JOINING, PLAIN, 150), Strip(4), ruler])
    if flow.room < 150 + 4 * count:
        flow.turn_page()
    index = index_of(image, sheets, flow.width - 165, flow.room - 34)
    flow.put(Strip(SECTION_GAP), heading("The players’ map", flow.width, "its sheets follow"), Strip(4))
    flow.put(beside((0, words), (165, index)))
    pages = list(tile_pages(image, sheets, "Players’ map", paper))
    for place in places:
        found = image_of(without_secrets(fight, place)[0], secret - place)
        pages += tile_pages(
            found, tiling(bounds_of(place), paper), "Secret: lay it on when it is found", paper
        )
    return pages


def _add_order(
    flow: PageFlow,
    fight: Fight,
    cast: Sequence[_Member],
    pictures: RoundPictures,
) -> None:
    """Everyone by REF, with a box for their place in the order each round."""
    width, rows = flow.width - 20 - _ROUNDS * _CELL, []
    boxes = Strip(
        _CELL - 1, tuple((n * _CELL + 3, 2, Box(_CELL - 3, _CELL - 5, weight=0.5)) for n in range(_ROUNDS))
    )
    sheets = [(sheet_of(fight.campaign, each[1]), *each) for each in cast]
    for sheet, look, entity, combatant in sorted(sheets, key=lambda each: -each[0].apparent(Stat.REF).total):
        at = square_name(combatant.square) if combatant and combatant.square else ""
        notes = ", ".join(
            (*(_notes(fight, combatant) if combatant else ()), *status_of(fight.campaign, entity))
        )
        cells = (
            short_name(entity.name, 60),
            str(sheet.apparent(Stat.REF).total),
            str(entity.hp),
            at,
            short_name(notes),
        )
        words = stack(table_row(_ORDER, cells, width, padding=3.3, ruled=False))
        rows.append(beside((0, stack([Strip(1.5), pictures.of(look, 15)])), (20, words), (20 + width, boxes)))
    rows += [beside((20 + width, boxes))] * 2  # For latecomers.
    rounds = ((20 + width + n * _CELL + 3, figure(str(n + 1), CAPTION, _CELL - 3)) for n in range(_ROUNDS))
    head = beside((20, column_titles(_ORDER, width)), *rounds)
    ruled = [stack([row, Strip(0, ((0, 0, Rule(flow.width)),))]) for row in rows]
    structure = fight.encounter.structure
    aside = f"a box for each round · {structure}: {STRUCTURES[structure].summary.partition('. ')[0]}"
    flow.add_columns("Order", kept_together(ruled), 1, [head], aside)


def _notes(fight: Fight, combatant: Combatant) -> Iterator[str]:
    wave = fight.encounter.waves.get(combatant.group_name)
    notes = {
        combatant.group_name: combatant.group_name,
        f"joins in round {wave and wave.round}": wave,
        "Hidden": combatant.hidden or combatant.hiding,
        "Surprised": combatant.surprised,
        f"Flying {combatant.height} up": combatant.height,
    }
    return (note for note, holds in notes.items() if holds)
