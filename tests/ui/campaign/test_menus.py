"""The Campaign page's right-click menus, double clicks and lesser buttons."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QDialog

from tdgs_desktop.rules.commands.encounters import NewEncounter
from tests.drivers import campaign
from tests.drivers.characters import right_click


def counts(holder):
    return [each.quantity for each in holder.possessions]


def test_things_and_coin_pass_between_the_stash_and_a_member(app):
    app.add("Bo", purse=25)
    campaign.open_tab(app, "Stash")
    app.fill("How many to add", 3)
    app.find("Item to add").setEditText("Rope")
    app.click("Add")
    right_click(app, "Stash", "Rope", "Remove one")
    right_click(app, "Stash", "Rope", "Give to Bo")
    assert (counts(app.campaign.stash), counts(app.entity("Bo"))) == ([], [2])
    right_click(app, "Carried", "Rope", "Stow in the stash")
    assert (counts(app.campaign.stash), counts(app.entity("Bo"))) == ([2], [])
    app.double_click("Stash", "Rope")
    assert counts(app.entity("Bo")) == [2]
    app.double_click("Carried", "Rope")
    right_click(app, "Stash", "Rope", "Remove all")
    assert (counts(app.campaign.stash), counts(app.entity("Bo"))) == ([], [])
    app.click("Pay in")
    assert (app.campaign.stash.purse, app.entity("Bo").purse) == (10, 15)


def test_a_members_menu_adds_a_condition_and_opens_the_sheet(app):
    def choose(text):
        party = app.find("Party")
        party.setCurrentIndex(party.model().index(0, 0))
        party.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
        app.menu(text)

    app.add("Bo")
    campaign.open_tab(app, "Overview")
    choose("Add a condition")
    app.click("Cancel")
    assert not app.visible(QDialog) and not app.entity("Bo").conditions
    choose("Add a condition")
    app.double_click("Conditions", "Stunned")
    (added,) = app.entity("Bo").conditions
    assert app.campaign.library[added.condition_id].name == "Stunned"
    choose("Open the sheet")
    assert app.window.pages.current == "Characters"


def test_an_entry_is_made_linked_reopened_and_deleted_in_the_journal(app):
    campaign.open_tab(app, "Journal")
    app.click("New entry")
    app.click("Link to…")
    assert app.find("Text of the note").toPlainText() == "[["
    app.press("Esc")
    campaign.open_tab(app, "Overview")
    app.click("Open in the journal")
    (note,) = app.campaign.notes.values()
    assert note.date and app.find("Title").text() == note.name
    app.list_action("Journal", "Delete the note")
    assert not app.campaign.notes


def test_an_encounters_tile_opens_by_its_menu_and_by_enter(app):
    app.session.perform(NewEncounter("first", False))
    campaign.open_tab(app, "Overview")
    tiles = app.find("Encounters of the campaign")
    tiles.setCurrentIndex(tiles.model().index(0, 0))
    app.list_action("Encounters of the campaign", "Open the encounter")
    assert app.window.pages.current == "Encounter"
    app.go("Campaign")
    tiles.setFocus()
    app.press("Return")
    assert app.window.pages.current == "Encounter"


def test_a_link_in_a_note_is_followed(app):
    app.add("Bo")
    campaign.write_entry(app, "[[Bo]]")
    campaign.open_tab(app, "Overview")
    app.find("Latest journal entry").setFocus()
    app.press("Tab")
    app.press("Return")
    assert app.window.pages.current == "Characters"
