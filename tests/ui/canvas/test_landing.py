from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tdgs_desktop.rules.commands.things import AddContainer, AddRoom
from tdgs_desktop.rules.core.squares import between, distance
from tdgs_desktop.rules.maps.doors import toggle_door
from tdgs_desktop.rules.maps.drawing import add_walls, draw_room, paint
from tdgs_desktop.rules.maps.editing import add_map
from tdgs_desktop.rules.model.battle_map import Floor, Terrain, WallKind
from tdgs_desktop.ui.map_editor.things.card import MapCard
from tests.drivers import canvas, encounter

HALL, CELLAR, CLOSET = set(between((1, 1), (9, 7))), set(between((10, 1), (14, 5))), {(18, 10), (19, 10)}


@pytest.fixture
def dungeon(app):
    app.add("Mira")
    app.add("Bran")
    encounter.new_encounter(app)
    map_id = canvas.board(app).map.id
    for corners in (((1, 1), (10, 8)), ((10, 1), (15, 6)), ((18, 10), (20, 11))):
        app.arrange(draw_room, map_id, *corners, Floor.STONE)
    app.arrange(add_walls, map_id, [((10, 3), (10, 4))], WallKind.DOOR)
    app.arrange(toggle_door, fight(app).encounter.id, canvas.board(app).map.walls[-1].id)
    return app


def fight(app):
    return canvas.panel(app).view.fight


def selected(app):
    return {fight(app).combatant(id).square for id in canvas.panel(app).view.selection}


@pytest.mark.styled
def test_newcomers_land_together_where_the_gm_clicked_and_stay_selected(dungeon):
    app = dungeon
    app.arrange(paint, canvas.board(app).map.id, [(11, 3)], terrain=Terrain.HAZARDOUS, damage="1d6")
    app.session.perform(AddContainer(fight(app).encounter.id, "chest", (10, 4)))
    canvas.click_square(app, (10, 3))
    QTest.mouseDClick(canvas.panel(app).view.viewport(), canvas.LEFT, pos=canvas.pixel(app, (10, 3)))
    assert app.window.focusWidget() is app.find("Add combatants")
    encounter.add(app, "goblin x6")
    goblins = selected(app)
    assert len(goblins) == 6
    assert (10, 3) in goblins <= CELLAR - {(11, 3), (10, 4)}
    assert max(distance((10, 3), each) for each in goblins) == 2
    assert canvas.panel(app).view.marked is None
    encounter.add(app, "Thug 12")
    assert selected(app) < CELLAR - goblins
    app.undo()
    app.undo()
    assert not fight(app).combatants


@pytest.mark.styled
def test_a_named_room_can_be_pointed_into_too(dungeon):
    dungeon.session.perform(AddRoom(fight(dungeon).encounter.id, "cellar", (12, 2)))
    canvas.click_square(dungeon, (13, 4))
    assert dungeon.find("Room card")
    QTest.mouseDClick(canvas.panel(dungeon).view.viewport(), canvas.LEFT, pos=canvas.pixel(dungeon, (13, 4)))
    dungeon.settle()
    assert dungeon.window.focusWidget() is dungeon.find("Add combatants")
    assert not dungeon.visible(MapCard)
    encounter.add(dungeon, "goblin")
    assert selected(dungeon) == {(13, 4)}


def test_the_key_adds_under_the_pointer_and_the_party_lands_on_the_mark(dungeon):
    app = dungeon
    canvas.click_square(app, (3, 3))
    app.click("Add the party")
    assert encounter.combatant(app, "Bran").square == (3, 3)
    canvas.hover(app, (13, 4))
    canvas.panel(app).view.viewport().setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    canvas.press(app, "A")
    encounter.add(app, "goblin")
    assert selected(app) == {(13, 4)}


def test_from_rock_they_go_to_the_nearest_floor_and_a_full_room_spills_onto_floor(dungeon):
    canvas.click_square(dungeon, (21, 12))
    encounter.add(dungeon, "goblin x5")
    assert CLOSET < selected(dungeon) < CLOSET | CELLAR | HALL


def test_a_click_beside_a_slanting_wall_means_that_side_of_it(dungeon):
    dungeon.arrange(add_walls, canvas.board(dungeon).map.id, [((1, 7.2), (7.2, 1))])
    canvas.click_square(dungeon, (4.9, 3.9))
    encounter.add(dungeon, "goblin x5")
    assert all(x + y + 1 > 8.2 for x, y in selected(dungeon))
    canvas.click_square(dungeon, (3.05, 4.05))
    canvas.press(dungeon, "Esc")
    assert canvas.panel(dungeon).view.marked is None


@pytest.mark.parametrize("map_first", [True, False])
def test_with_no_mark_the_sides_face_each_other_in_the_largest_room(dungeon, map_first):
    app, drawn = dungeon, canvas.board(dungeon).map
    if not map_first:
        canvas.choose(app, "New blank map", "Map in use")
    encounter.add(app, "party")
    party = selected(app)
    encounter.add(app, "goblin x4")
    if not map_first:
        app.arrange(add_map, replace(drawn, id="copy"), fight(app).encounter.id)
        party = {encounter.combatant(app, name).square for name in ("Mira", "Bran")}
    goblins = selected(app)
    assert party | goblins < HALL
    assert max(x for x, _ in party) + 2 < min(x for x, _ in goblins)
    assert max(distance(one, other) for one in goblins for other in goblins) <= 2
