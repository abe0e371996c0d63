"""The less usual items of the map's menus."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from tdgs_desktop.rules.maps.drawing import add_walls
from tdgs_desktop.rules.model.battle_map import WallKind
from tdgs_desktop.ui.map_editor.setup_tools import AlignTool
from tdgs_desktop.ui.map_editor.things.card import MapCard
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tests.drivers import encounter
from tests.drivers.canvas import RIGHT, board, choose, click_square, drag, finish_work, panel, press

DOOR, MAPS, SCREEN = (10.0, 5.5), "Map in use", "Player screen"


def shown(app):
    return panel(app).view.fight.encounter


def right_click(app, at, text):
    click_square(app, at, button=RIGHT)
    choose(app, text)


def test_tokens_doors_and_rooms_from_the_menu_of_a_square(app, arena):
    app.pick("Turn order", "Bran")
    right_click(app, (2, 2), "Put the selected tokens here")
    assert arena("Bran") == (2, 2)
    right_click(app, (9, 9), "Take the selected off")
    right_click(app, (9, 9), "Put all unplaced tokens here")
    assert arena("Bran") == (9, 9)
    scale = panel(app).view.transform().m11()
    press(app, "+")
    right_click(app, (9, 8), "Show the whole map")
    assert panel(app).view.transform().m11() == scale

    app.arrange(add_walls, board(app).map.id, [((10, 5), (10, 6))], WallKind.DOOR)
    right_click(app, DOOR, "Open the door")
    assert board(app).is_open(board(app).map.walls[0])
    right_click(app, DOOR, "Secret")
    app.visible(MapCard)[0].dismiss()
    right_click(app, DOOR, "Lock, key and difficulties")
    app.visible(MapCard)[0].dismiss()
    right_click(app, DOOR, "Wall")
    assert board(app).map.walls[0].kind is WallKind.WALL

    right_click(app, (15, 12), "Add a room here")
    app.fill("Read aloud", "Cold air", enter=False)
    app.visible(MapCard)[0].dismiss()
    right_click(app, (15, 12), "Show its read-aloud text")
    assert ScreenController.of(app.session).handout.markdown == "Cold air"
    right_click(app, (15, 12), "Open the card of")
    app.click("Remove from the map")
    assert not shown(app).rooms


def test_a_bomb_and_its_trace_are_removed(app, arena):
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Timed Grenade")
    click_square(app, (8, 6))
    app.roll(15)
    (bomb,) = shown(app).bombs
    right_click(app, (2, 2), "Clear the last throw")
    right_click(app, bomb.square, "Remove the Timed Grenade")
    assert not shown(app).trace and not shown(app).bombs


def test_off_the_map_a_grenade_is_told_who_is_near_and_removed(app):
    app.add("Mira", items=["Timed Grenade"], REF=20)
    encounter.new_encounter(app, "party", "goblin", on_grid=False)
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Timed Grenade")
    app.pick("Turn order", "Goblin")
    app.press("Return")
    app.roll(5)
    app.roll(5, 1)
    app.find("Who is caught").menu().popup(QPoint())
    app.find("Mira", QCheckBox).click()
    choose(app, "These are near it")
    (fight,) = app.campaign.encounters.values()
    assert encounter.combatant(app, "Mira").id in fight.bombs[0].near
    choose(app, "Remove it without effect", "Who is caught")
    assert not app.campaign.encounters[fight.id].bombs


def test_a_dropped_light_is_picked_up_and_removed_and_fog_is_lifted(app, arena):
    app.add("Cy", items=["Torch"])
    encounter.add(app, "Cy")
    choose(app, "Dim all over", MAPS)
    assert board(app).map.ambient == "Dim"
    for text in ("Drop the Torch", "Pick up the Torch"):
        encounter.rule(app, "Cy", text)
    assert app.entity("Cy").possessions and not shown(app).dropped_lights
    encounter.rule(app, "Cy", "Drop the Torch")
    square = arena("Cy")
    right_click(app, (20, 14), "Put the selected tokens here")
    right_click(app, square, "Remove the Torch")
    assert not shown(app).dropped_lights

    app.arrange(add_walls, board(app).map.id, [((22, 0), (22, 16))])
    press(app, "Alt+6")
    app.click("Cover all")
    app.click("Party’s view")
    assert (5, 0, 21) in shown(app).revealed
    app.click("Reveal all")
    assert (5, 0, 23) in shown(app).revealed


def test_a_map_is_renamed_given_a_picture_and_chosen_again(app, arena, qtbot, tmp_path):
    picture = QImage(240, 160, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(tmp_path / "floor.png"))
    choose(app, "Name and size", MAPS)
    app.fill("Map name", "Yard")
    app.next_file(tmp_path / "floor.png")
    choose(app, "Add a picture", MAPS)
    finish_work(app, qtbot)
    assert board(app).map.picture_id
    app.click("Select and move")
    choose(app, "Line up the grid", MAPS)
    assert isinstance(panel(app).view.tool, AlignTool)
    choose(app, "Remove the picture", MAPS)
    assert not board(app).map.picture_id
    choose(app, "No map", MAPS)
    choose(app, "Yard", MAPS)
    assert board(app).map.name == "Yard"


def test_the_player_screen_is_pinged_blanked_windowed_and_closed(app, arena):
    screen = ScreenController.of(app.session)
    choose(app, "Show this encounter", SCREEN)
    right_click(app, (2, 2), "Ping")
    assert "Pinged C3" in app.refusal
    choose(app, "Blank", SCREEN)
    assert screen.content.blank
    choose(app, "Full screen on display 1", SCREEN)
    choose(app, "In a window", SCREEN)
    assert not screen.window.isFullScreen()
    choose(app, "Full screen on display 1", SCREEN)
    screen.window.activateWindow()
    app.settle()
    QTest.keySequence(screen.window, "Esc")
    assert not screen.window.isFullScreen()
    choose(app, "Close the player screen", SCREEN)
    assert not screen.is_open


def test_a_pin_is_shown_a_rooms_link_is_followed_and_a_free_move_costs_nothing(app, arena):
    app.click("Pin an area")
    app.fill("Label", "Gas")
    drag(app, (18, 10), (18, 13))
    press(app, "Alt+1")
    right_click(app, min(shown(app).pins[0].squares), "Show Gas to the players")
    assert shown(app).shows(shown(app).pins[0])

    app.click("Begin")
    left = app.find("Left this turn").text()
    app.click("Free move")
    drag(app, (5, 5), (5, 14))
    assert (arena("Mira"), app.find("Left this turn").text()) == ((5, 14), left)

    right_click(app, (2, 2), "Add a room here")
    notes = app.find("Room notes")
    notes.setFocus()
    notes.insertPlainText("Ask [[Bran]]")
    app.press("Esc")
    assert not app.visible(MapCard) and shown(app).rooms[0].notes == "Ask [[Bran]]"
    right_click(app, (2, 2), "Open the card of")
    app.find("Room notes as they read").setFocus()
    app.press("Tab")
    app.press("Return")
    assert app.window.pages.current == "Characters"
