"""A PDF sheet is the character's file, and its fields come back."""

import json
import zlib
from io import BytesIO

import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

from tdgs_desktop.exchange.reading import pdf as reader
from tdgs_desktop.printing.documents import Layout, laid_out
from tdgs_desktop.printing.export import character_files, save_pdf
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.characters.experience import award_xp
from tests.exchange.desk import Desk, line_for
from tests.printing.reading import Pdf

pytestmark = pytest.mark.usefixtures("qapp")
NAME = "Żaneta St. Clair"


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.add(NAME, {"Web": 1}, ["Longbow"], purse=120, notes="Owes Odo a drink.")
    desk.add("Bo", purse=7)
    desk.do(award_xp, NAME, 40, "The mill")
    return desk


def sheet(desk, *names, layout=Layout.SHEET, attach=True, fillable=False):
    entities, path = [desk.who(each) for each in names], desk.folder / "sheet.pdf"
    document = laid_out(desk.campaign, entities, layout, Paper.A4, desk.pictures.get)
    files = character_files(desk.campaign, entities, desk.pictures.get) if attach else None
    save_pdf(document, path, files, fillable=fillable)
    return Pdf(path)


def test_importing_the_sheet_does_what_the_json_does(desk, tmp_path):
    pdf, by_pdf, by_json = sheet(desk, NAME, "Bo", fillable=True), Desk(tmp_path), Desk(tmp_path)
    by_pdf.take(pdf.path)
    by_json.take([desk.export(NAME), desk.export("Bo")])
    assert sorted(pdf.attached) == ["Bo.json", f"{NAME}.json"]
    assert [by_pdf.who(each) for each in (NAME, "Bo")] == [by_json.who(each) for each in (NAME, "Bo")]
    assert by_pdf.who(NAME).notes == "Owes Odo a drink."


def test_what_is_typed_in_a_viewer_comes_back_once_and_only_for_its_own_character(desk):
    pdf = sheet(desk, NAME, "Bo", fillable=True)
    assert "40 XP" not in pdf.text  # It would show through the field.
    widgets = {each["/TU"]: each for each in PdfReader(pdf.path).pages[0].annotations}
    assert {"HP", "XP", "Purse", "Web use 2", "Poisoned", "Natural 20 1", "Jottings"} <= set(widgets)
    assert all("/AP" in each for each in widgets.values())
    pdf.type_in({"HP": "31", "XP": "+30", "Purse": "120-50", "Jottings": "Ωμέγα"})
    assert "Typed on the sheet: HP 31, XP 70, Purse 70." in line_for(desk.take(pdf.path), NAME).remarks
    desk.take(pdf.path)
    assert [(x.hp, x.xp, x.purse) for x in map(desk.who, (NAME, "Bo"))] == [(31, 70, 70), (50, 0, 7)]

    desk.do(award_xp, NAME, 5, "Since")
    pdf.type_in({"HP": "-60", "XP": "80"})
    desk.take(pdf.path)
    assert (desk.who(NAME).hp, desk.who(NAME).xp, desk.who(NAME).purse) == (0, 85, 70)

    pdf.type_in({"HP": "31/50", "XP": "1.5", "Purse": "-121"})
    assert desk.problems(pdf.path) == [
        f"sheet.pdf, HP of {NAME}: “31/50” is not a number. Correct it in the PDF, and save that again.",
        f"sheet.pdf, XP of {NAME}: “1.5” is not a whole number.",
        f"sheet.pdf, Purse of {NAME}: “-121” comes to -1, and a purse holds from 0 to 999,999,999.",
    ]


def test_a_pdf_that_cannot_be_imported_says_why(desk, monkeypatch):
    bare = sheet(desk, "Bo", attach=False).path.read_bytes()
    whole = sheet(desk, "Bo").path.read_bytes()

    def carrying(packed, password=""):
        writer = PdfWriter(clone_from=BytesIO(bare))
        stream = writer.add_attachment("Bo.json", packed).pdf_object["/EF"]["/F"]
        stream[NameObject("/Filter")] = NameObject("/FlateDecode")
        if password:
            writer.encrypt(password, algorithm="RC4-128")
        writer.write(made := BytesIO())
        return made.getvalue()

    monkeypatch.setattr(reader, "MAX_FILE", 1_000_000)
    monkeypatch.setattr(reader, "_MOST_READS", 50_000)
    stored = zlib.compress(json.dumps(desk.export("Bo")).encode(), 0)
    assert desk.problems(carrying(stored)) == []
    for data, words in (
        (bare, "no character file in it"),
        (whole[: len(whole) // 2], "damaged"),
        (b"%PDF-1.4\nstartxref\n9\n%%EOF", "damaged"),
        (carrying(stored.replace(b'"purse": 7', b'"purse": 9')), "damaged"),
        (whole.replace(b"\ntrailer", b"\n" + b" " * 60_000 + b"trailer"), "damaged"),
        (carrying(stored, "secret"), "encrypted"),
        (carrying(zlib.compress(b" " * 1_000_001)), "larger than"),
    ):
        (problem,) = desk.problems(data)
        assert words in problem


def test_the_phone_layout_is_narrow_and_has_a_bookmark_for_each_part(desk):
    pdf = sheet(desk, NAME, "Bo", layout=Layout.PHONE)
    pdf.assert_tidy(margin=13)
    assert pdf.sizes == {(324, 648)}
    assert [title for level, title, _ in pdf.bookmarks if level == 0] == [NAME, "Bo"]
    assert all(title in pdf.pages[page] for _, title, page in pdf.bookmarks)
    assert {"Defence", "On your turn", "Abilities", "Inventory", "Notes"} < {x[1] for x in pdf.bookmarks}
    assert "Web INT 10 +0 vs REF Any (–2 past 10)" in pdf.text
    assert desk.problems(pdf.path) == []
