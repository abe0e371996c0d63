"""The Library page's menus and lesser buttons."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Ability
from tests.drivers import library
from tests.drivers.characters import right_click


def close_dialog(app):
    """Returns its title and words."""
    (dialog,) = app.visible(QDialog)
    words = f"{dialog.windowTitle()} {app.text(dialog)}"
    dialog.reject()
    app.settle()
    return words


def test_the_menu_of_an_entry_reaches_each_file_command(app, tmp_path):
    library.shelf(app, "Abilities")
    app.next_file(tmp_path / "all.csv")
    right_click(app, "Library entries", "Adaptable", "Export all abilities")
    assert "Adaptable" in (tmp_path / "all.csv").read_text("utf-8-sig")
    (tmp_path / "one.txt").write_text("NAME: Knack\nTYPE: Trait")
    app.next_file(tmp_path / "one.txt")
    for item, title in {
        "Import…": "one.txt",
        "Paste abilities…": "Paste abilities",
        "Export a content pack…": "Export a content pack",
        "Update the starter library…": "the starter library",
    }.items():
        library.from_menu(app, "More", item)
        assert title in close_dialog(app)


def test_a_creature_gains_and_loses_a_picture_and_is_printed(app, tmp_path):
    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(tmp_path / "face.png"))
    library.open_entry(app, "Creatures", "Goblin")
    app.next_file(tmp_path / "face.png")
    app.click("Choose a picture")
    assert app.entity("Goblin").portrait_id
    app.click("Remove the picture")
    assert not app.entity("Goblin").portrait_id

    library.from_menu(app, "More", "Print…")
    ticks = app.find("Include").table
    assert set(ticks.ticked) == {app.entity("Goblin").id}
    app.list_action("Include", "Tick none")
    assert not ticks.ticked
    app.patient = False  # There is no need to wait for all their pages.
    app.list_action("Include", "Tick all")
    assert len(ticks.ticked) == len(ticks.rows) > 1
    app.click("Close")
    assert not app.visible(QDialog)


def test_an_entry_leads_to_its_user_its_condition_and_a_goal(app):
    app.add("Bo")
    library.open_entry(app, "Abilities", "Adaptable")
    assert "Only when" not in library.asked(app)
    right_click(app, "Used by", "Human", "Go to it")
    assert library.editor(app).record.name == "Human"

    library.open_entry(app, "Abilities", "Nimble Escape")
    app.click("Edit the condition")
    assert app.find("Name", within=app.visible(QDialog)[0]).text() == "Slipping Away"
    app.click("Done")

    sniper = named(app.campaign.entries(Ability), "Sniper").id
    library.shelf(app, "Prerequisite map")
    library.click_on_map(app, sniper)
    app.click("Plan this")
    assert app.entity("Bo").goal_id == sniper


def test_keys_search_and_duplicate_and_a_line_is_completed(app):
    library.open_entry(app, "Abilities", "Archery")
    app.press("Ctrl+F")
    assert app.find("Search abilities").hasFocus()
    app.press("Ctrl+D")
    assert library.editor(app).record.name.startswith("Archery ")
    app.fill("Line", "Snip", enter=False)
    words = app.find("Line").completer().popup()
    QTest.mouseClick(words.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    app.settle()
    assert app.campaign.find(library.editor(app).record.id).line == "Sniper"
