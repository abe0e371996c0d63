"""From an empty campaign to a thrown firebomb, by clicks and keys alone."""

import pypdfium2
import pytest

from tests.drivers import canvas, characters, encounter, library

pytestmark = pytest.mark.styled


def test_build_print_and_fight(app, tmp_path):
    app.next_file(tmp_path / "Harbour.tdgs")
    app.menu("New Campaign")
    assert app.campaign.settings.name == "Harbour"
    write_and_learn_a_skill(app)
    build_the_marksman(app, tmp_path / "sheet.pdf")
    fight(app)

    before = app.campaign
    app.undo()
    assert app.campaign != before
    app.redo()
    assert app.campaign == before
    app.reopen()
    assert app.campaign == before
    app.go("Encounter")
    assert "The shot splashes Carol." in encounter.log_text(app)


def write_and_learn_a_skill(app):
    library.write_skill(app, "Trick Shot", 2, "DEX", "Ranged Attack", {"Shooter": 2, "REF": 12})
    characters.make_character(app, "Novice", DEX=14)
    characters.learn(app, "Shooter")
    characters.set_level(app, "Shooter", 3)
    reasons = characters.learn(app, "Sniper")
    assert "Needs Shooter at level 4; has level 3." in reasons
    assert "Needs DEX 15; has DEX 14." in reasons
    assert len(app.entity("Novice").learned) == 1
    characters.set_level(app, "Shooter", 4)
    characters.set_stat(app, "DEX", 15)
    assert not characters.learn(app, "Sniper")
    assert "Needs REF 12; has REF 10." in characters.learn(app, "Trick Shot")
    assert len(app.entity("Novice").learned) == 2


def build_the_marksman(app, pdf):
    characters.make_character(app, "Marksman", REF=20)
    characters.learn(app, "Shooter")
    characters.set_level(app, "Shooter", 8)
    characters.waive_and_learn(app, "Sniper")
    characters.set_level(app, "Sniper", 8)
    assert not characters.learn(app, "Master Sniper")
    characters.set_level(app, "Master Sniper", 8)
    characters.add_item(app, "Longbow")
    cells, in_view = characters.explain_action(app, "Ranged Attack")
    assert "DEX 22" in cells
    assert "Master Sniper (level 8)" in in_view
    cells, in_view = characters.explain_action(app, "Pick Lock")
    assert "DEX 10" in cells
    app.click("Bonuses for other rolls")
    assert "only for Ranged Attack" not in in_view and "only for Ranged Attack" in app.text()
    characters.export_pdf(app, pdf)
    with pypdfium2.PdfDocument(pdf) as document:
        text = "".join(page.get_textpage().get_text_range() for page in document)
    assert all(word in text for word in ("Marksman", "Master Sniper", "22"))


def fight(app):
    # These stats make Alex need 15 on Billie, and Billie 15 on Alex and 10 on Carol.
    characters.make_character(app, "Alex", DEX=11, REF=14)
    characters.add_item(app, "Firebomb")
    characters.make_character(app, "Billie", REF=13)
    characters.add_item(app, "Scattergun")
    characters.make_character(app, "Carol", REF=9)
    encounter.new_encounter(app, "Marksman", "Alex", "Billie", "Carol")
    for name, square in {"Marksman": (2, 14), "Alex": (3, 2), "Billie": (13, 2), "Carol": (3, 3)}.items():
        canvas.drag(app, encounter.combatant(app, name).square, square)
        assert encounter.combatant(app, name).square == square
    encounter.type_all_dice(app)
    app.click("Begin")
    assert not app.refusal
    assert encounter.order(app) == ["Marksman", "Alex", "Billie", "Carol"]

    app.click("Longbow")
    canvas.click_square(app, (13, 2))
    app.roll(2)  # DEX 22 against REF 13 needs a 2, and deals 22 + 4.
    assert app.entity("Billie").hp == 50 - 26
    assert "Billie takes 26 damage" in encounter.log_text(app)
    app.click("End turn")

    app.click("Firebomb")
    canvas.hover(app, (13, 2))
    ring = [(12, 2), (12, 1), (13, 1), (14, 1), (14, 2), (14, 3), (13, 3), (12, 3)]
    assert [canvas.aim_labels(app)[square] for square in ring] == list("12345678")
    canvas.click_square(app, (13, 2))
    app.roll(12)
    app.roll(5)
    assert "lands 3 squares east" in encounter.log_text(app)
    assert (16, 2) in canvas.trace_labels(app)
    app.click("End turn")

    app.click("Scattergun")
    canvas.hover(app, (3, 2))
    assert canvas.aim_labels(app)[3, 2] == "! 30%"  # All four are of one side.
    assert canvas.aim_labels(app)[3, 3] == "! 32%"  # 35%, less the shots that Alex takes whole.
    canvas.click_square(app, (3, 2))
    app.roll(15, 4, 9)
    assert (app.entity("Alex").hp, app.entity("Carol").hp) == (46, 44)
