from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QLabel, QTabBar, QToolTip

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.ui.files.actions import export_character, export_pack, import_files
from tests.drivers.characters import export_pdf, figure, open_sheet, set_stat


def gestures(app, *steps):
    """Makes each gesture, and counts them."""
    for gesture, *arguments in steps:
        gesture(*arguments)
        app.settle()
    return len(steps)


def pointed_at(widget, at=None):
    at = at or widget.rect().center()
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, at, widget.mapToGlobal(at)))
    return QToolTip.text()


@pytest.mark.styled
def test_from_the_gms_rules_to_a_character_and_back(app, tmp_path):
    campaign, pack, file = app.session.workspace.path, tmp_path / "pack.json", tmp_path / "Ash.json"
    app.find("Parts of the campaign", QTabBar).setCurrentIndex(3)
    app.choose("Stats", "Roll and arrange")
    app.fill("Starting level", 3)
    app.fill("Starting coin", 120)
    app.click("Allowed races")
    app.pick("Tick the allowed races", "Dragon")
    app.press("Esc")
    app.next_file(pack)
    export_pack(app.session)
    app.click("Export…")
    app.window.close_campaign()
    app.settle()

    to_builder = ((app.next_file, pack), (app.click, "Make a character"), (app.menu, "With the GM’s pack"))
    assert gestures(app, *to_builder) == 3 and "What do you want to be?" in app.text()
    assert gestures(app, (app.click, "Archer: Ranger"), (app.fill, "Name", "Ash")) == 2
    assert "Ready to play." in app.text() and app.find("Coin").value() == 60
    assert "DEX for Ranged Attack" in pointed_at(
        next(x for x in app.visible(QLabel) if x.text() == "Archery")
    )
    app.click("Step: Class")
    table, cell = app.cell("Class table", "10", "Gains")
    assert "Animal Companion (" in pointed_at(table.viewport(), table.visualRect(cell).center())
    app.click("Step: Race")
    assert [row[0] for row in app.rows("Races")] == ["Human", "Dwarf", "Orc", "Elf", "Goblin", "Werewolf"]
    app.pick("Races", "Elf")
    app.click("Step: Stats")
    assert "Point buy" not in [each.accessibleName() for each in app.visible()]
    app.fill("CHA dice", 3)
    app.fill("STR dice", 12)
    app.click("Swap the STR roll")
    app.menu("Swap with CHA (3)")
    assert (app.find("STR dice").text(), figure(app, "Planned CHA")) == ("3", "10")
    app.click("Create character")
    assert sheet_of(app.campaign, app.entity("Ash")).title == "Elf Ranger 3"
    assert "What the GM will see" not in [each.accessibleName() for each in app.visible()]

    set_stat(app, Stat.DEX, 33)
    app.click("What the GM will see")
    (mark,) = (line for line in app.text().split("\n") if " to 33" in line)
    app.press("Esc")
    app.next_file(file)
    export_character(app.session, app.entity("Ash").id)
    app.window.open_campaign(campaign)
    import_files(app.session, [file])
    app.settle()
    assert mark in app.text()


def test_files_opened_on_the_welcome_page(app, tmp_path, user_folder):
    open_sheet(app, app.add("Bo"))
    export_pdf(app, tmp_path / "Bo.pdf")
    app.window.close_campaign()
    (broken := tmp_path / "broken.json").write_text("{")
    app.window.controller.open_dropped([broken])
    app.settle()
    assert "broken.json" in app.refusal and not (user_folder / "Characters").exists()
    app.click("Open")
    assert app.rows("Characters") == [["Bo"]]

    app.window.close_campaign()
    app.settle()
    app.click("Make a character")
    app.menu("Without a pack")
    assert gestures(app, (app.click, "Healer: Cleric"), (app.click, "Create character")) == 2
    assert len(app.rows("Characters")) == 2

    app.window.close_campaign()
    app.window.controller.open_dropped([Path(__file__).parents[2] / "formats" / "1" / "pack.json"])
    app.settle()
    assert "What do you want to be?" in app.text()


def test_a_newer_pack_says_what_it_changed(app, tmp_path):
    packs = [tmp_path / "old.json", tmp_path / "new.json"]
    for value, pack in enumerate(packs, 60):
        bow = named(app.campaign.entries(Item), "Longbow")
        app.arrange(Draft.put, replace(bow, value=value))
        app.next_file(pack)
        export_pack(app.session)
        app.click("Export…")
    for pack in packs:
        app.window.close_campaign()
        app.window.controller.open_dropped([pack])
        app.settle()
        if not app.campaign.party:
            app.add("Bo")
    assert "Imported new.json." in app.refusal and "Longbow" in app.refusal
    assert named(app.campaign.entries(Item), "Longbow").value == 61
