"""A click goes to the record that was shown when it was made, whatever saving an edit then changes."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from tdgs_desktop.ui.widgets.popover import Popover
from tests.drivers.app import LEFT
from tests.drivers.characters import open_sheet, open_tab, pick_known


@pytest.fixture
def ilse(app):
    """Ilse's sheet, with a search for "i" that also finds Odo by his player."""
    app.add("Ilse", {"Shooter": 1}, ["Healing Potion"])
    app.add("Odo", {"Shooter": 1}, ["Healing Potion"], player="Kim")
    app.go("Characters")
    app.fill("Find a character", "i", enter=False)
    app.pick("Characters", "Ilse")


def both(app):
    return app.campaign.entities["Ilse"], app.campaign.entities["Odo"]


def test_an_award_after_a_rename_that_no_longer_matches_the_search(app, ilse):
    open_tab(app, "Advancement")
    app.fill("Name", "Zoe", enter=False)
    app.click("Award")
    assert [(each.name, each.xp) for each in both(app)] == [("Zoe", 50), ("Odo", 0)]
    assert app.rows("Characters") == [["Odo"], ["Zoe"]]
    app.fill("Find a character", "im", enter=False)
    assert app.rows("Characters") == [["Odo"]]


def test_the_menu_after_a_change_of_player_that_no_longer_matches(app, ilse):
    app.pick("Characters", "Odo")
    open_tab(app, "Story")
    app.fill("Player", "Sam", enter=False)
    app.click("More for this character")
    app.menu("Archive")
    assert [(each.player, each.archived) for each in both(app)] == [("", False), ("Sam", True)]


def test_a_click_on_the_list_that_a_rename_then_sorts(app, ilse):
    app.fill("Name", "Zia", enter=False)
    app.pick("Characters", "Odo")
    assert app.find("Name").text() == "Odo" and both(app)[0].name == "Zia"
    assert app.rows("Characters") == [["Odo"], ["Zia"]]


def test_a_click_on_the_table_that_a_class_level_then_sorts(app, ilse):
    open_tab(app, "Advancement")
    app.edit_cell("Classes", "Thief", "Level", 3, enter=False)
    app.pick("Classes", "Mage")
    app.click("Buy levels")
    app.click("Do it anyway")
    levels = {app.campaign.library[each.class_id].name: each.level for each in both(app)[0].classes}
    assert levels == {"Thief": 3, "Mage": 1}


def test_a_tick_does_not_move_its_row(app):
    open_sheet(app, app.add("Bo", items=["Backpack", "Longsword"]))
    open_tab(app, "Equipment")
    before = app.rows("Equipment")
    app.tick_cell("Equipment", "Backpack", "Equipped")
    assert app.rows("Equipment") == before
    assert sum(each.equipped for each in app.entity("Bo").possessions) == 1


def test_a_typed_number_is_saved_to_the_one_it_was_typed_for(app, ilse):
    open_tab(app, "Equipment")
    app.fill("Coin", 40, enter=False)
    app.session.show_requested.emit("Odo")
    app.fill("Find a character", "", enter=False)
    assert [each.purse for each in both(app)] == [40, 0]
    app.click("Strength")
    app.fill("Base STR", 17, enter=False)
    app.session.show_requested.emit("Ilse")
    app.settle()
    assert [each.stats["STR"] for each in both(app)] == [10, 17]


def test_an_open_cell_is_saved_to_the_one_it_was_opened_for(app, ilse):
    pick_known(app, "Shooter")
    app.edit_cell("Abilities", "Shooter", "Level", 5, enter=False)
    app.session.show_requested.emit("Odo")
    app.settle()
    assert [each.learned[0].level for each in both(app)] == [5, 1]
    assert app.rows("Abilities")[0][2] == "1"


def test_a_form_closes_and_a_menu_keeps_its_character_when_another_is_shown(app, ilse):
    app.click("Hurt")
    app.fill("How much", 7, enter=False)
    app.session.show_requested.emit("Odo")
    assert not app.visible(Popover)
    open_tab(app, "Equipment")
    app.click("More for this item")
    app.session.show_requested.emit("Ilse")
    app.menu("Drop")
    assert [(each.hp, len(each.possessions)) for each in both(app)] == [(50, 1), (50, 0)]


def test_a_roll_is_not_shown_on_a_sheet_opened_while_its_dice_were_due(app, ilse):
    app.arrange(lambda draft: draft.put(replace(draft.campaign.settings, players_type_dice=True)))
    app.pick("Actions", "Hide")
    app.click("Roll")
    app.pick("Characters", "Odo")
    app.roll(15)
    assert "Ilse rolls 15" in app.refusal
    app.press("Esc")
    assert "Ilse rolls" not in app.text()


def test_a_second_cell_is_edited_though_the_first_sorts_the_table(app, ilse):
    open_tab(app, "Advancement")
    app.edit_cell("Classes", "Thief", "Level", 3, enter=False)
    view, index = app.cell("Classes", "Mage", "Level")
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
    app.fill(view.indexWidget(view.currentIndex()), 2)
    levels = {app.campaign.library[each.class_id].name: each.level for each in both(app)[0].classes}
    assert levels == {"Thief": 3, "Mage": 2}


@pytest.mark.parametrize(
    ("typed", "reason"), [(12, "1 to 8, not 12"), (-3, "not -3"), ("x", "a whole number")]
)
def test_a_number_that_a_cell_cannot_take_is_refused(app, ilse, typed, reason):
    open_tab(app, "Abilities")
    app.edit_cell("Abilities", "Shooter", "Level", 4)
    app.edit_cell("Abilities", "Shooter", "Level", typed)
    assert reason in app.refusal and both(app)[0].learned[0].level == 4
