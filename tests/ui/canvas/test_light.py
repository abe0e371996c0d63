"""Light and fog, worked through the map and read from the player screen's pixels."""

from itertools import pairwise

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.characters.possessions import add_item
from tdgs_desktop.rules.maps.doors import toggle_door
from tdgs_desktop.rules.maps.drawing import add_walls
from tdgs_desktop.rules.maps.lights import can_pick_up
from tdgs_desktop.rules.model.battle_map import Light, LightSource, WallKind
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.ui.canvas.drawing import scene_point
from tdgs_desktop.ui.canvas.shade import FOG_COLOUR
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tests.drivers import encounter
from tests.drivers.canvas import RIGHT, board, choose, click_square, hover, legend, panel
from tests.drivers.screen import frame, seek
from tests.table import place


def right_click(app, at, *path):
    click_square(app, at, button=RIGHT)
    menu = top = QApplication.activePopupWidget()
    for text in path:
        action = next(each for each in menu.actions() if each.text().startswith(text))
        menu = action.menu()
    top.close()
    action.trigger()
    app.settle()


def light_at(app, square):
    hover(app, square)
    return next((x for x in ("Darkness", "Dim light") if x in str(legend(app))), "Bright")


def on_screen(app, *points):
    seek(ScreenController.of(app.session).window)
    view = ScreenController.of(app.session).window.view
    image = view.viewport().grab().toImage()
    return [image.pixelColor(view.mapFromScene(scene_point(each))) for each in points]


def test_a_map_is_darkened_and_lit_and_a_torch_is_lit_dropped_and_put_out(app, arena):
    app.arrange(add_item, app.entity("Mira").id, named(app.campaign.entries(Item), "Torch").id, 2)
    choose(app, "Dark all over", "Map in use")
    assert light_at(app, (1, 5)) == "Darkness"
    assert {x.name for x in panel(app).view.map_scene.tokens.values() if x.unseen} >= {"Goblin 2"}
    right_click(app, (20, 12), "Add a light here", "Candle")
    assert [light_at(app, (x, 12)) for x in (19, 18, 17)] == ["Bright", "Dim light", "Darkness"]
    right_click(app, (5, 5), "Light the Torch")
    assert [light_at(app, (5, y)) for y in (9, 13, 14)] == ["Bright", "Dim light", "Darkness"]
    right_click(app, (5, 5), "Drop the Torch")
    app.arrange(place, encounter.combatant(app, "Mira").id, (6, 6))
    app.reopen()
    app.go("Encounter")
    assert board(app).map.ambient is Light.DARK
    assert (board(app).map.lights, light_at(app, (5, 14))) == ((LightSource((20.5, 12.5), 1, 2),), "Darkness")
    assert light_at(app, (1, 5)) == "Bright"
    right_click(app, (5, 5), "Mira picks up the Torch")
    assert [light_at(app, each) for each in ((5, 14), (1, 5))] == ["Dim light", "Dim light"]
    right_click(app, (6, 6), "Put out the Torch")
    right_click(app, (20, 12), "Remove the light")
    assert [light_at(app, each) for each in ((1, 5), (19, 12))] == ["Darkness", "Darkness"]
    app.undo()
    assert light_at(app, (19, 12)) == "Bright"


def test_one_who_is_down_cannot_pick_up_a_light(app, arena):
    app.arrange(add_item, app.entity("Mira").id, named(app.campaign.entries(Item), "Torch").id)
    right_click(app, (5, 5), "Light the Torch")
    right_click(app, (5, 5), "Drop the Torch")
    for hp, able in ((20, True), (0, False)):
        app.arrange(set_hp, app.entity("Mira").id, hp)
        fight = panel(app).view.fight
        assert can_pick_up(fight, encounter.combatant(app, "Mira"), fight.encounter.dropped_lights[0]) is able


@pytest.mark.styled
def test_the_players_see_a_room_up_to_its_walls_and_remember_it(app, arena):
    """The room's south-east wall halves its squares."""
    corners = [(3, 3), (11, 3), (11, 6), (6, 11), (3, 11), (3, 3)]
    app.arrange(add_walls, board(app).map.id, [*pairwise(corners), ((14, 0), (14, 16))])
    app.arrange(add_walls, board(app).map.id, [((3, 8), (3, 9))], WallKind.DOOR)
    app.click("Fog of war")
    app.click("Follow sight")
    choose(app, "Send the whole map", "Player screen")
    inside, behind = [(4.5, 9.5), (8.3, 8.3), (7.3, 9.3)], [(8.7, 8.7), (7.7, 9.7), (2.8, 8.5), (18.5, 5.5)]
    fog, in_sight = QColor(FOG_COLOUR), on_screen(app, *inside)
    assert min(each.lightness() for each in in_sight) > 200 and on_screen(app, *behind) == [fog] * 4
    (door,) = on_screen(app, (3.02, 8.5))
    assert door.red() > 150 > door.blue()
    for name, square in (("Mira", (17, 2)), ("Bran", (17, 3))):
        app.arrange(place, encounter.combatant(app, name).id, square)
    assert all(50 < each.lightness() < 100 for each in on_screen(app, *inside, (6.5, 4.5)))
    assert on_screen(app, *behind[:3]) == [fog] * 3

    app.click("Explore")
    screen, mira = ScreenController.of(app.session).window, encounter.combatant(app, "Mira")
    remembered = frame(screen)
    app.arrange(toggle_door, mira.encounter_id, board(app).map.walls[-1].id)
    assert board(app).open_doors and frame(screen) == remembered
    app.arrange(place, mira.id, (5, 8))
    assert screen.encounter_view.board.open_doors == board(app).open_doors


def test_no_number_tells_of_a_copy_in_the_dark_or_waiting_in_a_remembered_room(app, arena):
    def foes():
        listed = ScreenController.of(app.session).window.order_panel.accessibleDescription()
        return [each.partition(":")[0] for each in listed.splitlines() if "Goblin" in each]

    choose(app, "Show this encounter", "Player screen")
    choose(app, "Dark all over", "Map in use")
    right_click(app, (12, 6), "Add a light here", "Candle")
    assert foes() == ["Goblin"]
    choose(app, "Bright all over", "Map in use")
    app.click("Fog of war")
    app.click("Follow sight")
    assert foes() == ["Goblin 1", "Goblin 2"]
    encounter.rule(app, "Goblin 1", "Group…")
    app.fill("Group name", "Lurkers", enter=False)
    app.click("Save")
    app.arrange(add_walls, board(app).map.id, list(pairwise([(6, 4), (7, 4), (7, 5), (6, 5), (6, 4)])))
    assert foes() == ["Goblin"]
