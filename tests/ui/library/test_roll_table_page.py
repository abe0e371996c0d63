import json

from PySide6.QtWidgets import QApplication, QTabWidget

from tdgs_desktop.exchange.pack import pack_json
from tdgs_desktop.rules.maps.containers import add_container, coin_in, contents_left
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import RollTable
from tdgs_desktop.rules.validation.references import references
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tests.drivers import canvas, encounter, library


def paste(app, text):
    box = app.find("Rows")
    box.setFocus()
    QApplication.clipboard().setText(text)
    app.press("Ctrl+A")
    app.press("Ctrl+V")
    app.find("Name").setFocus()
    app.settle()


def new_table(app, name, text):
    library.shelf(app, "Roll tables")
    app.click("New roll table")
    app.fill("Name", name)
    paste(app, text)


def roll(app, name):
    app.find("Log and notes", QTabWidget).setCurrentIndex(2)
    app.settle()
    app.choose("Roll table", name)
    app.click("Roll")


def test_a_table_is_pasted_rolled_undone_and_kept(app):
    text = "d6\tResult\n1-3\t1d4 wolves\n4–6\t2d6 coin\n"
    new_table(app, "Road", text)
    assert "1–3: 1d4 wolves\n› Wolf ×1d4" in library.card_text(app)
    assert app.find("Rows").toPlainText() == text
    app.click("Roll on the table")
    assert app.find("Result of the roll").text().endswith(("wolves", "Wolf", "coin"))
    app.undo()
    assert "Result of the roll" not in library.asked(app, app.window)

    paste(app, "1-3 Rain\n4-6 Roll on Road")
    assert "makes a loop" in library.faults(app)
    assert app.find("Rows").toPlainText() == "1-3 Rain\n4-6 Roll on Road"
    app.click("Discard it")
    assert "Roll on Road" not in app.find("Rows").toPlainText()
    paste(app, "Rain")
    app.undo()
    app.reopen()
    library.open_entry(app, "Roll tables", "Road")
    assert app.find("Rows").toPlainText() == "d6\tResult\n1–3: 1d4 wolves\n4–6: 2d6 coin"


def test_a_result_goes_on_the_map_or_into_a_container(app):
    app.add("Mira")
    new_table(app, "Lair", "2 wolves and 30 coin")
    new_table(app, "Hoard", "3 daggers, 7 coin")
    encounter.new_encounter(app, "party")
    (id,) = app.campaign.encounters
    canvas.choose(app, "Show this encounter", "Player screen")
    roll(app, "Lair")
    app.click("Put it on the map")
    assert "Wol" not in ScreenController.of(app.session).window.order_panel.accessibleDescription()
    app.click("Reveal")
    wolves = [encounter.combatant(app, f"Wolf {n}") for n in (1, 2)]
    assert all(each.square and not each.hidden for each in wolves)
    assert app.entity("Wolf 1").purse == 30

    roll(app, "Hoard")
    app.click("Put it in")
    assert (app.campaign.stash.purse, app.campaign.stash.possessions[0].quantity) == (7, 3)
    app.undo()
    app.click("Put it on the map")
    app.arrange(add_container, id, "chest", (1, 1))
    app.click("Put it in")
    app.click("Put it in")
    app.reopen()
    place = app.campaign.encounters[id]
    x, y = encounter.combatant(app, "Mira").square
    assert place.containers[0].square == (x, y + 1)
    held = [(x.name, contents_left(place, x)[0].quantity, coin_in(place, x)) for x in place.containers]
    assert (held, app.campaign.stash.purse) == ([("Heap", 3, 7), ("Chest", 6, 14)], 0)


def test_a_table_travels_in_a_pack_with_all_that_it_gives(app, tmp_path):
    new_table(app, "Hoard", "3 daggers")
    new_table(app, "Lair", "01-50 1d4 wolves\n51-00 Roll on Hoard")
    lair = named(app.campaign.entries(RollTable), "Lair")
    pack = pack_json(app.campaign, "Tables", [lair])
    assert [x["name"] for key in ("roll_tables", "creatures") for x in pack[key]] == ["Hoard", "Lair", "Wolf"]
    (tmp_path / "pack.json").write_text(json.dumps(pack))
    while app.session.workspace.undo_label:
        app.undo()
    app.next_file(tmp_path / "pack.json")
    app.menu("Import")
    app.click("Import")
    assert app.campaign.library[lair.id] == lair
    assert [app.campaign.find(id).name for _, id in references(lair)] == ["Wolf", "Hoard"]
