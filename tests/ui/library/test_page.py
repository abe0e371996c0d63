import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QDialog

from tdgs_desktop.rules.combat.setup.encounters import new_encounter
from tdgs_desktop.rules.library.editing import save_entry
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.ui.library.map.drawing import PrerequisiteDiagram
from tdgs_desktop.ui.library.map.layout import chart_of
from tdgs_desktop.ui.widgets.ticks import TickList
from tests.drivers import library
from tests.ring import add_combatant


def names(app):
    return [cells[0] for cells in app.rows("Library entries")]


def test_search_filter_and_sort(app):
    library.shelf(app, "Items")
    app.fill("Search items", "fire", enter=False)
    assert names(app) == ["Firebomb", "Fireproof Cloak", "Flame Sword"]
    app.choose("Show", "Weapon")
    assert names(app) == ["Flame Sword"]
    QTest.keyClick(app.find("Search items"), Qt.Key.Key_Return)
    assert app.find("Name").text() == "Flame Sword"
    app.fill("Search items", "zzz", enter=False)
    assert "No items match." in app.text()

    app.click("New item")  # Clears whatever would hide it.
    assert "New item" in names(app)
    header = app.find("Library entries", QAbstractItemView).horizontalHeader()
    QTest.mouseClick(
        header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionPosition(2) + 15, 8)
    )
    weights = [float(cells[2]) for cells in app.rows("Library entries")]
    assert weights == sorted(weights)


def test_what_is_in_use_lists_its_users_and_cannot_be_deleted(app):
    app.add("Bo", items=["Goggles of Night"])
    library.open_entry(app, "Abilities", "Fire Resistance")
    assert app.rows("Used by") == [["Fire Ward", "Ability"], ["Fireproof Cloak", "Item"]]
    app.click("Delete")
    assert app.refusal == "Fire Resistance is used by Fire Ward, Fireproof Cloak."
    app.pick("Library entries", "Darkvision")
    assert ["Bo", "Character"] in app.rows("Used by")
    app.pick("Used by", "Goggles of Night")
    QTest.keyClick(app.find("Used by", QAbstractItemView), Qt.Key.Key_Return)
    assert app.find("Name").text() == "Goggles of Night"

    library.open_entry(app, "Conditions", "Grappled")
    app.click("Delete")
    assert app.refusal == "Grappled is what the Grapple action causes."

    app.arrange(new_encounter, "den", "Den")
    app.arrange(add_combatant, "den", app.entity("Troll").id)
    library.open_entry(app, "Creatures", "Troll")
    app.click("Delete")
    assert app.refusal == "Troll is used by Den."


@pytest.mark.parametrize("key", [Qt.Key.Key_Delete, Qt.Key.Key_Backspace])
def test_duplicate_delete_several_and_undo(app, key):
    library.open_entry(app, "Items", "Rope")
    before = app.campaign
    app.click("Duplicate")
    assert app.find("Name").text() == "Rope 2"
    assert named(app.campaign.entries(Item), "Rope 2").weight == 5
    app.pick("Library entries", "Mace", modifier=Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(app.find("Library entries", QAbstractItemView), key)
    assert not {"Rope 2", "Mace"} & set(names(app))
    app.undo()
    app.undo()
    assert app.campaign == before
    assert app.find("Name").text() in names(app)


def test_an_emptied_shelf_says_what_to_do(app):
    library.shelf(app, "Classes")
    for _ in names(app):
        app.click("Delete")
    assert "Nothing here yet" in app.text()
    app.click("New class")
    assert app.find("Name").text() == "New class"


def test_cards_print_from_the_menu_and_a_long_name_widens_nothing(app):
    library.shelf(app, "Abilities")
    narrowest = app.window.minimumSizeHint()
    app.arrange(save_entry, Ability(id="long", name="W" * 120, line="W" * 120, description="W" * 2000))
    app.pick("Library entries", "W" * 120)
    assert app.window.minimumSizeHint() == narrowest
    library.from_menu(app, "More", "Print cards…")
    (dialog,) = app.visible(QDialog)
    dialog.close()


def test_the_map_marks_a_character_and_lists_the_way(app):
    app.add("Bo", {"Shooter": 3}, DEX=14)
    library.open_entry(app, "Abilities", "Master Sniper")
    library.from_menu(app, "More", "Show on the prerequisite map")
    steps = ["Raise Shooter from level 3 to 4", "Raise DEX from 14 to 15", "Learn Sniper"]
    assert [line for line in app.text().split("\n") if line in steps] == steps
    drawing = app.visible(PrerequisiteDiagram)[0]
    ability = {each.name: each for each in app.campaign.entries(Ability)}
    notes = [drawing.status_of(ability[name])[1] for name in ("Shooter", "Sniper", "Parry")]
    assert notes == ["Tier 1 · level 3", "Tier 2 · locked", "Tier 1 · learnable"]
    QTest.keyClick(drawing, Qt.Key.Key_Left)
    assert library.card_text(app).startswith("Sniper")

    library.click_on_map(app, ability["Parry"].id)
    app.click("Learn it")
    assert "Bo knows Parry." in app.text()
    library.type_in(app, "Find an ability", "wish")
    app.click("Edit")
    assert app.find("Name").text() == "Wish"


def test_the_map_gives_each_ability_a_place_to_the_right_of_what_it_needs(table):
    abilities = table.campaign.entries(Ability)
    chart = chart_of(abilities)
    assert len(set(chart.places.values())) == len(abilities)
    assert chart.links
    assert all(chart.places[link.start][0] < chart.places[link.end][0] for link in chart.links)


def test_the_chosen_ability_and_a_whole_shelf_export_from_the_menu(app, tmp_path):
    library.open_entry(app, "Abilities", "Sniper")
    app.next_file(tmp_path / "one.txt")
    library.from_menu(app, "More", "Export as text…")
    text = (tmp_path / "one.txt").read_text(encoding="utf-8")
    assert "Sniper" in text
    assert "Fireball" not in text
    library.shelf(app, "Creatures")
    app.next_file(tmp_path / "all.csv")
    library.from_menu(app, "More", "Export all creatures as a table…")
    assert "Kraken" in (tmp_path / "all.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("action", ["Delete", "Duplicate", "Print cards…"])
def test_after_a_rename_under_a_search_a_click_goes_to_the_entry_shown(app, action):
    for name in ("Qq one", "Qq two"):
        app.arrange(save_entry, Ability(id=name, name=name))
    library.shelf(app, "Abilities")
    app.fill("Search abilities", "qq")
    app.fill("Name", "Renamed", enter=False)
    library.from_menu(app, "More", action)
    if action == "Print cards…":
        (dialog,) = app.visible(QDialog)
        assert dialog.findChild(TickList).table.ticked == {"Qq one"}
        assert names(app) == ["Qq two", "Renamed"]
        dialog.close()
    ours = [x.name for x in app.campaign.entries(Ability) if x.name.startswith(("Qq", "Renamed"))]
    assert ours == ["Qq two", *{"Delete": [], "Duplicate": ["Renamed", "Renamed 2"]}.get(action, ["Renamed"])]


def test_the_click_that_ends_a_rename_picks_the_row_that_was_under_it(app, qtbot):
    library.open_entry(app, "Classes", "Cleric")
    app.fill("Name", "Zealot", enter=False)
    app.pick("Library entries", "Mage")
    qtbot.waitUntil(lambda: names(app)[-1] == "Zealot")
    assert app.find("Name").text() == "Mage"
    app.click("Delete")
    assert names(app) == ["Fighter", "Peasant", "Ranger", "Thief", "Zealot"]
