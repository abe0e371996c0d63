"""Rooms, doors, traps and containers, prepared and played through the map."""

from itertools import pairwise

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.combat.turns.exploring import explore
from tdgs_desktop.rules.grid.segments import box_corners
from tdgs_desktop.rules.maps.drawing import add_walls
from tdgs_desktop.rules.model.battle_map import WallKind
from tdgs_desktop.rules.party.settings import change_settings
from tdgs_desktop.ui.map_editor.things.card import MapCard
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tests.drivers.canvas import RIGHT, SHIFT, board, choose, click_square, drag, hover, legend, panel, pixel
from tests.drivers.encounter import combatant
from tests.table import place

DOOR = (10.0, 5.5)


def place_of(app):
    return panel(app).view.fight.encounter


def right_click(app, at, text):
    click_square(app, at, button=RIGHT)
    choose(app, text)


def close_card(app):
    (card,) = app.visible(MapCard)
    QTest.keySequence(card, "Escape")
    app.settle()


@pytest.fixture
def cellar(app, arena):
    """Two rooms with a door between. Only Goblin 2 is in the east one."""
    for corners in (((3, 3), (10, 9)), ((10, 3), (15, 9))):
        app.arrange(add_walls, board(app).map.id, list(pairwise(box_corners(*corners))))
    app.arrange(add_walls, board(app).map.id, [((10, 5), (10, 6))], WallKind.DOOR)
    app.arrange(change_settings, players_type_dice=True)
    return arena


def test_a_room_is_found_by_one_click_described_revealed_and_read_aloud(app, cellar):
    def goblin():
        return panel(app).view.viewport().grab().toImage().pixelColor(pixel(app, (10.6, 3.35)))

    app.arrange(place, combatant(app, "Goblin 2").id, (10, 3))
    app.click("Rooms, traps and containers")
    unnamed = goblin()
    click_square(app, (13, 7))
    QTest.keyClicks(app.find("Name on the map"), "<b>Crypt")
    app.fill("Read aloud", "Cold air.", enter=False)
    app.fill("Room notes", "Ask [[Mira]] first", enter=False)
    app.click("Show text")
    assert ScreenController.of(app.session).handout.markdown == r"Cold air\."
    app.click("Cover the room")
    (room,) = place_of(app).rooms
    assert (room.name, room.area) == ("<b>Crypt", tuple((y, 10, 14) for y in range(3, 9)))
    assert room.links == {"mira": app.entity("Mira").id}
    assert (3, 0, 9) in place_of(app).revealed
    close_card(app)
    assert goblin() == unnamed  # The room's name is under it.
    right_click(app, (13, 7), "Reveal <b>Crypt")
    assert (3, 0, 23) in place_of(app).revealed
    app.reopen()
    assert [each.rooms for each in app.campaign.encounters.values()] == [(room,)]


@pytest.mark.styled
def test_a_rooms_card_shows_the_whole_of_its_text(app, cellar):
    def whole(name):
        app.settle()
        app.settle()
        return app.find(name).verticalScrollBar().maximum() == 0

    right_click(app, (13, 7), "Add a room")
    for name, text in (("Read aloud", "Cold air. " * 40), ("Room notes", "Ask [[Mira|her]] first. " * 20)):
        app.find(name).setFocus()
        app.find(name).insertPlainText(text)
    assert whole("Read aloud") and whole("Room notes")
    close_card(app)
    right_click(app, (13, 7), "Open the card of")
    assert whole("Read aloud") and whole("Room notes as they read")
    assert app.find("Room notes as they read").toPlainText().startswith("Ask her first.")
    app.click("Edit the notes")
    assert app.find("Room notes").hasFocus()


def test_a_locked_door_stops_the_party_until_it_is_picked(app, cellar):
    right_click(app, DOOR, "Locked")
    app.fill("Pick Lock difficulty", "12")
    close_card(app)
    app.arrange(explore, place_of(app).id)
    drag(app, (7, 5), (12, 7))
    assert "Bran has no way" in app.refusal and cellar("Bran") == (7, 5)
    click_square(app, DOOR)
    assert not board(app).open_doors
    app.click("Pick Lock")
    app.roll(13)
    close_card(app)
    click_square(app, DOOR)
    drag(app, (7, 5), (12, 7))
    assert cellar("Bran") == (12, 7)
    drag(app, (12, 7), (20, 12), SHIFT)
    assert cellar("Bran") == (20, 12)


def test_a_trap_stops_the_party_that_is_dragged_as_one(app, cellar):
    app.click("Rooms, traps and containers")
    app.choose("What to add", "Trap")
    drag(app, (3, 7), (9, 7))
    app.fill("What it uses", "Flame Burst")
    app.fill("Its stat", "14")
    close_card(app)
    app.click("Select and move")
    app.arrange(explore, place_of(app).id)
    right_click(app, (4, 4), "Select the party")
    drag(app, (5, 5), (5, 8))
    while app.session.due:
        app.roll(*[None] * len(app.session.due))
    assert cellar("Mira")[1] == 7 and cellar("Bran") != (7, 5)
    hover(app, (3, 7))
    assert legend(app)[:2] == ["Trap", "Sprung"]
    app.undo()
    assert legend(app)[:2] == ["Trap", "Hidden"] and cellar("Mira") == (5, 5)


def test_a_secret_door_is_found_by_a_search(app, cellar):
    right_click(app, DOOR, "Secret")
    close_card(app)
    app.arrange(explore, place_of(app).id)
    click_square(app, (4, 4), button=RIGHT)
    menu = QApplication.activePopupWidget()
    searches = next(each.menu() for each in menu.actions() if each.text() == "Search")
    menu.close()
    next(each for each in searches.actions() if each.text() == "Bran").trigger()
    app.roll(11)
    click_square(app, DOOR)
    assert board(app).open_doors


def test_a_chest_and_a_body_are_each_shared_out_in_two_clicks(app, cellar):
    right_click(app, (4, 7), "Add a container")
    app.fill("Put an item in", "Longsword")
    app.fill("How many Longsword", "2")
    app.fill("Coin inside", "11")
    close_card(app)
    app.arrange(explore, place_of(app).id)
    before = [app.entity(name).purse for name in ("Mira", "Bran")]
    click_square(app, (4, 7))
    app.click("Share out")
    assert [app.entity(name).purse - 5 for name in ("Mira", "Bran")] == before
    assert (app.campaign.stash.purse, [x.quantity for x in app.campaign.stash.possessions]) == (1, [2])
    close_card(app)
    app.arrange(lambda draft: draft.change_entity(app.entity("Goblin 1").id, hp=0, purse=3))
    click_square(app, (6, 4))
    app.choose("Who takes Coin", "Bran")
    app.click("Share out")
    assert (app.entity("Bran").purse - 8, app.entity("Goblin 1").possessions) == (before[1], ())


def test_a_card_closes_when_its_thing_is_undone(app, cellar):
    right_click(app, (4, 7), "Add a trap")
    app.undo()
    assert not app.visible(MapCard) and not place_of(app).traps


def test_tab_goes_from_a_name_to_the_text_and_not_to_remove(app, cellar):
    right_click(app, (13, 7), "Add a room")
    QTest.keySequence(app.find("Name on the map"), "Tab")
    assert app.window.focusWidget() is app.find("Read aloud")


def test_a_chest_holds_what_the_library_does_not_have(app, cellar):
    right_click(app, (4, 7), "Add a container")
    app.fill("Put an item in", "A <b>torn letter")
    app.arrange(explore, place_of(app).id)
    app.reopen()
    click_square(app, (4, 7))
    app.click("Share out")
    assert [(x.item_id, x.name) for x in app.campaign.stash.possessions] == [(None, "A <b>torn letter")]


def test_the_fog_comes_on_by_itself_only_the_first_time_that_rooms_are_shown(app, cellar):
    right_click(app, (13, 7), "Add a room")
    choose(app, "Show this encounter", "Player screen")
    assert (place_of(app).fog, "see only what the party sees" in app.refusal) == (True, True)
    app.click("Fog of war")
    app.click("Fog")
    choose(app, "Close the player screen", "Player screen")
    choose(app, "Show this encounter", "Player screen")
    assert not place_of(app).fog
