"""An encounter's kit and the party's overview, read back from their PDFs."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import mean

import pypdfium2
import pytest
from pypdfium2 import raw
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter

from tdgs_desktop.cli.main import main
from tdgs_desktop.printing import documents
from tdgs_desktop.printing.export import save_pdf
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.combat.setup.encounters import new_encounter
from tdgs_desktop.rules.core.squares import between, runs_of
from tdgs_desktop.rules.model.battle_map import BattleMap, Floor, FloorArea, Wall, WallKind
from tdgs_desktop.rules.model.campaign import Note, named
from tdgs_desktop.rules.model.outcomes import Summon
from tdgs_desktop.rules.model.things import Container, Door, Room, ThingState, Trap
from tdgs_desktop.ui.printing.paper_map import kit_of
from tests.cards import spell
from tests.printing.reading import Pdf
from tests.ring import Ring, add_combatant

HALL, VAULT = between((1, 1), (7, 6)), between((8, 1), (10, 3))


def walled(*corners):
    return [Wall(0, start, end) for start, end in pairwise(corners)]


def dungeon(table, *, secrets=True, width=12, height=11, floors=True, alcove=None):
    """A hall with Bo in it. With `secrets`, it has foes, a trap, and a vault behind a secret door."""
    ring = Ring(table, on_grid=True)
    walls = walled((8, 7), (1, 7), (1, 1), (8, 1), (8, 7))
    if secrets:
        walls = walled((8, 3), (8, 7), (1, 7), (1, 1), (11, 1), (11, 4), (8, 4)) + walled((8, 1), (8, 2))
        walls.insert(0, Wall(0, (8, 2), (8, 3), WallKind.DOOR))
    walls = tuple(replace(each, id=number) for number, each in enumerate(walls))
    floor = FloorArea(Floor.STONE, runs_of([*HALL, *VAULT * secrets, alcove or (width - 1, height - 1)]))
    table.put(
        BattleMap(
            id=ring.encounter.map_id,
            name="Crypt",
            width=width,
            height=height,
            walls=walls,
            floors=(floor,) * floors,
        )
    )
    ring.hero("Bo", at=(2, 2))
    if secrets:
        ring.add("2 goblins")
        ring.add("ogre")
        for name, square in {"Goblin 1": (5, 2), "Goblin 2": (9, 1), "Ogre": (5, 4)}.items():
            ring.set(name, square=square, hidden=name == "Goblin 2")
        hall = Room(
            id="r", name="Hall", area=runs_of(HALL), read_aloud="It *drips*.", notes="<b>[[Ogre]]</b> naps."
        )
        table.put(
            replace(
                ring.encounter,
                rooms=(hall,),
                doors=(
                    Door(id="d", wall_ids=(0,), search=14, at_first=ThingState(hidden=True, locked=True)),
                ),
                traps=(Trap(id="t", name="Pit", squares=((3, 4),)),),
                containers=(Container(id="c", square=(10, 2), coin=70),),
            )
        )
    return ring


def printed(ring, path, paper=Paper.A4, picture=None):
    kit = kit_of(ring.fight.campaign, ring.encounter.id, paper, lambda _: picture)
    save_pdf(kit, path)
    return Pdf(path), kit


def shapes(path, number):
    """The left, bottom, width and height in points of each path on a page, without its pen's width."""
    with pypdfium2.PdfDocument(path) as document:
        found = []
        for each in document[number].get_objects([raw.FPDF_PAGEOBJ_PATH]):
            points = []
            for n in range(raw.FPDFPath_CountSegments(each)):
                x, y = raw.c_float(), raw.c_float()
                raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(each, n), x, y)
                points.append(each.get_matrix().on_point(x.value, y.value))
            xs, ys = zip(*points, strict=True)
            found.append((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
        return found


def pixels(path, number, crop=(0, 0, 0, 0)):
    with pypdfium2.PdfDocument(path) as document:
        return bytes(document[number].render(crop=crop).buffer)


@pytest.mark.parametrize(("paper", "sheets"), [(Paper.A4, 4), (Paper.LETTER, 4)])
def test_the_kit_has_the_gms_pages_true_standees_and_a_map_of_inch_squares(
    qapp, table, tmp_path, paper, sheets
):
    pdf, kit = printed(dungeon(table), tmp_path / "kit.pdf", paper)
    assert (pdf.sizes, kit.warnings) == ({paper.points}, [])
    gm = " ".join(page for page in pdf.pages if "for the GM" in page)
    for words in (
        "#1 Hall at B2 Read aloud: It drips. <b>Ogre</b> naps.",
        "Secret, locked door. Search 14. Pick Lock 10.",
        "#3 Pit at D5 Hidden trap. Search 10. Disable Trap 10.",
        "Holds 70 coin.",
        "J2 Hidden",
        "Goblin ×2",
    ):
        assert words in gm
    (cut,) = (n for n, page in enumerate(pdf.pages) if "Standees" in page)
    outlines = [wide for _, _, wide, tall in shapes(pdf.path, cut) if tall > 3 * wide > 200]
    assert outlines == pytest.approx([144, 72, 72, 72], abs=0.1)
    lefts = {round(x) for x, _, wide, tall in shapes(pdf.path, cut) if tall > 3 * wide > 200}
    assert len(lefts) == 3  # Two small ones stand in the height of the large one.
    tiles = [n for n, page in enumerate(pdf.pages) if page.startswith("Players’ map, sheet")]
    assert len(tiles) == sheets
    squares = 0
    for number in tiles:
        lines = shapes(pdf.path, number)
        xs = sorted({round(x + wide / 2, 2) for x, _, wide, _ in lines if wide < 1})
        ys = sorted({round(y + tall / 2, 2) for _, y, _, tall in lines if tall < 1})
        assert all(b - a == pytest.approx(72, abs=0.02) for run in (xs, ys) for a, b in pairwise(run))
        assert all(x > 34 and y > 34 and x + wide < paper.points[0] - 34 for x, y, wide, _ in lines)
        squares += (len(xs) - 1) * (len(ys) - 1)
    assert squares == 12 * 11
    overlaps = [min(wide, tall) for _, _, wide, tall in shapes(pdf.path, tiles[0]) if min(wide, tall) > 2]
    assert overlaps == pytest.approx([18, 18], abs=0.1)
    corners = [pixels(pdf.path, n, (40, paper.points[1] - 100, paper.points[0] - 60, 80)) for n in tiles[::2]]
    assert abs(mean(corners[0]) - mean(corners[1])) < 15  # Rock, which is as dark on one sheet as on another.
    assert pdf.pages[-1].startswith("Secret: lay it on when it is found, sheet 1 of 1 I2 to K4")


@pytest.mark.parametrize("floors", [True, False])
def test_the_players_map_is_the_same_with_and_without_the_secrets(qapp, table, tmp_path, floors):
    start, maps = table.campaign, []
    for secrets in (True, False):
        table.campaign = start
        pdf, _ = printed(
            dungeon(table, secrets=secrets, floors=floors, height=7), tmp_path / f"{secrets}.pdf"
        )
        maps.append(
            [pixels(pdf.path, n) for n, x in enumerate(pdf.pages) if x.startswith("Players’ map, sheet")]
        )
    assert len(maps[0]) == 2
    assert [one == other for one, other in zip(*maps, strict=True)] == [True, True]


def test_a_dark_picture_is_lightened_and_keeps_no_outline_of_a_secret_room(qapp, table, tmp_path):
    ring = dungeon(table, height=7)
    table.put(replace(ring.fight.board.map, picture_id="p", pixels_per_square=20))
    picture = QImage(240, 140, QImage.Format.Format_RGB32)
    picture.fill(QColor(30, 30, 30))
    with QPainter(picture) as painter:
        painter.fillRect(QRect(164, 14, 62, 72), QColor("red"))  # The vault, and its walls' outer halves.
    picture.save(str(tmp_path / "map.png"))
    pdf, _ = printed(ring, tmp_path / "kit.pdf", picture=(tmp_path / "map.png").read_bytes())

    def colours(title):
        number = next(n for n, page in enumerate(pdf.pages) if page.startswith(title))
        with pypdfium2.PdfDocument(pdf.path) as document:
            seen = bytes(document[number].render(0.25, rev_byteorder=True, prefer_bgrx=True).buffer)
        return Counter(zip(seen[::4], seen[1::4], strict=True))

    east, vault = colours("Players’ map, sheet 2"), colours("Secret")
    assert max(red - green for red, green in east) < 30 < max(red - green for red, green in vault)
    ground = next(red for (red, _), _ in east.most_common() if red < 250)
    assert ground == pytest.approx(87, abs=3)


def test_the_kit_has_linked_notes_and_summoned_creatures(qapp, table, tmp_path):
    ring = dungeon(table)
    wolf = named(table.campaign.entities.values(), "Wolf")
    table.put(spell("Howl", Summon(creature_id=wolf.id, count=3)))
    ring.foe("Witch", {"Howl": 1})
    ring.add("wolf")
    hall = replace(ring.encounter.rooms[0], name="1. Hall", notes="On the table is [[Letter|a letter]].")
    notes = (Note(id="n", name="Letter", text="Mind *the* step."), Note(id="o", name="Plot", text="Unlinked"))
    table.put(replace(ring.encounter, rooms=(hall,)), *notes)
    pdf, _ = printed(ring, tmp_path / "kit.pdf")
    assert "#1 Hall at" in pdf.text and "From the journal Letter Mind the step." in pdf.text
    assert "Unlinked" not in pdf.text and "Wolf ×4 Medium" in pdf.text
    assert sum(page.count("Wolf") for page in pdf.pages if "Standees" in page) == 4


def test_no_sheet_is_only_rock(qapp, table):
    ring = dungeon(table, secrets=False, width=40, height=30, alcove=(25, 2))
    kit = kit_of(ring.fight.campaign, ring.encounter.id, Paper.A4, lambda _: None)
    assert len(kit.pages) == 2 + 3  # Two sheets for the hall and one for the alcove, of the map's 18.


def test_a_huge_map_is_left_out_with_the_reason(qapp, table, tmp_path):
    pdf, kit = printed(dungeon(table, width=200, height=200, floors=False), tmp_path / "kit.pdf")
    assert "200 × 200 squares would take 580 sheets, and the most is 60" in kit.warnings[0]
    assert "Standees" in pdf.pages[-1]


def test_the_window_and_the_command_print_the_same_kit(app, tmp_path, capsys):
    app.add("Bo")
    app.arrange(new_encounter, "ambush", "Ambush")
    app.arrange(add_combatant, "ambush", app.entity("Wolf").id)
    app.go("Encounter")
    app.click("Encounter options")
    app.menu("Print the paper kit")
    app.choose("Paper", "Letter")
    app.next_file(tmp_path / "window.pdf")
    app.click("Save PDF")
    asked = ["print", str(app.session.workspace.path), "ambush", "--pdf", str(tmp_path / "command.pdf")]
    assert main([*asked, "--paper", "letter"]) == 0
    window, command = Pdf(tmp_path / "window.pdf"), Pdf(tmp_path / "command.pdf")
    assert (window.pages, window.sizes) == (command.pages, command.sizes)
    assert "Bo 10 50" in window.text
    assert "Wolf Medium" in window.text
    asked[2] = "Picnic"
    assert main(asked) == 1
    assert "No encounter is called Picnic. This campaign has: Ambush." in capsys.readouterr().err


@pytest.mark.parametrize(("count", "pages"), [(1, 1), (8, 1), (9, 2)])
def test_the_overview_has_up_to_eight_on_a_page(qapp, table, tmp_path, count, pages):
    for number in range(count):
        table.add(f"Hero{number}", {"Shooter": 4, "Fireball": 1}, ["Longbow", "Chain Mail"], WIS=10 + number)
    party = table.campaign.party
    overview = documents.laid_out(
        table.campaign, party, documents.Layout.OVERVIEW, Paper.LETTER, lambda _: None
    )
    save_pdf(overview, tmp_path / "party.pdf")
    pdf = Pdf(tmp_path / "party.pdf")
    pdf.assert_tidy()
    assert (len(pdf.pages), pdf.text.count("Longbow")) == (pages, count)
    assert "Longbow DEX 12, 16 Piercing" in pdf.text
    assert "Insight " + " ".join(f"WIS {10 + n}" for n in range(count // pages)) in pdf.pages[0]
