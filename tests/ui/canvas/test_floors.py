from dataclasses import replace

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor

from tdgs_desktop.rules.core.squares import between, squares_in
from tdgs_desktop.rules.maps.drawing import add_walls, draw_room, lay_floor
from tdgs_desktop.rules.maps.fog import reveal
from tdgs_desktop.rules.model.battle_map import BattleMap, Floor, FloorArea, Wall
from tdgs_desktop.rules.views.players.view import players_view
from tdgs_desktop.ui.canvas.floors.textures import COLOURS, ROCK
from tdgs_desktop.ui.canvas.map_scene import MapScene
from tdgs_desktop.ui.canvas.thumbnail import drawn_map
from tests.drivers import canvas, encounter
from tests.map_files import picture


@pytest.fixture
def drawing(app):
    encounter.new_encounter(app)
    app.click("Draw walls")
    return app


def room(app, corner, opposite, floor="Stone floor"):
    app.choose("What to draw", "Room")
    app.choose("Floor", floor)
    canvas.drag(app, tuple(map(float, corner)), tuple(map(float, opposite)))


def floors(app):
    return {area.floor: squares_in(area.runs) for area in canvas.board(app).map.floors}


def box(corner, opposite):
    return set(between(corner, opposite))


def looks_like(image, square):
    """The floor, or rock, whose colour is nearest to that of a square of a map 24 across."""
    side = image.width() // 24
    seen = image.copy(square[0] * side, square[1] * side, side, side).smoothScaled(1, 1).pixelColor(0, 0)

    def difference(name):
        return sum((a - b) ** 2 for a, b in zip(QColor(COLOURS[name]).getRgb(), seen.getRgb(), strict=True))

    return min((*Floor, ROCK), key=difference)


@pytest.mark.styled
def test_a_room_is_one_drag_and_outside_it_is_rock(drawing):
    app = drawing
    for number, floor in enumerate(Floor):
        room(app, (1 + 4 * number, 1), (5 + 4 * number, 5), f"{floor} floor")
    app.undo()
    assert Floor.WATER not in floors(app)
    assert canvas.board(app).passable((20, 2), (21, 2))
    app.redo()
    app.reopen()
    app.go("Encounter")
    assert floors(app)[Floor.WOOD] == box((5, 1), (8, 4))
    exported = canvas.panel(app).view.map_scene.image()
    small = [drawn_map(canvas.board(app).map, None, QSize(24 * n, 16 * n)).toImage() for n in (4, 12)]
    for image in (exported, *small):
        assert [looks_like(image, (x, 2)) for x in range(2, 24, 4)] == [*Floor, ROCK]


def test_a_room_beside_another_shares_its_wall_and_keeps_its_door(drawing):
    app = drawing
    room(app, (2, 2), (6, 6))
    app.choose("What to draw", "Door")
    canvas.drag(app, (6.0, 3.0), (6.0, 4.0))
    room(app, (6, 1), (9, 5), "Wood floor")
    shared = [x for x in canvas.board(app).map.walls if x.start[0] == x.end[0] == 6]
    spans = sorted((*sorted((x.start[1], x.end[1])), x.kind) for x in shared)
    assert spans == [(1, 2, "Wall"), (2, 3, "Wall"), (3, 4, "Door"), (4, 6, "Wall")]


def test_a_corridor_opens_onto_the_rooms_that_it_overlaps_and_a_closet_does_not(drawing):
    app = drawing
    room(app, (2, 2), (6, 6))
    room(app, (10, 2), (16, 8))
    room(app, (5, 3), (12, 4), "Earth floor")
    room(app, (13, 5), (15, 7), "Wood floor")
    board = canvas.board(app)
    assert floors(app)[Floor.EARTH] == box((6, 3), (9, 3))
    assert all(board.passable((x, 3), (x + 1, 3)) for x in range(2, 15))
    assert board.passable((5, 3), (5, 4))
    for step in (((7, 3), (7, 2)), ((7, 3), (7, 4)), ((5, 2), (6, 2)), ((5, 4), (6, 4)), ((12, 5), (13, 5))):
        assert not board.passable(*step)


def test_rooms_walled_before_the_first_floor_do_not_turn_to_rock(drawing):
    app = drawing
    room(app, (0, 0), (3, 3), "No floor")
    assert not canvas.board(app).map.has_rock
    app.click("Paint ground")
    app.choose("Ground", "Grass floor")
    canvas.drag(app, (8, 8), (9, 9), canvas.SHIFT)
    app.choose("Ground", "Rock")
    canvas.click_square(app, (9, 9))
    assert floors(app) == {Floor.STONE: box((0, 0), (2, 2)), Floor.GRASS: {(8, 8), (9, 8), (8, 9)}}


def test_a_map_with_a_picture_gets_no_floor(drawing):
    app = drawing
    picture_id = app.session.workspace.add_picture(picture(240, 160))
    app.arrange(lambda draft: draft.put(replace(canvas.board(app).map, picture_id=picture_id)))
    canvas.drag(app, (2.0, 2.0), (6.0, 6.0))
    app.click("Paint ground")
    app.choose("Ground", "Grass floor")
    canvas.click_square(app, (9, 9))
    assert "has a picture" in app.refusal
    assert (len(canvas.board(app).map.walls), floors(app)) == (4, {})


@pytest.mark.styled
def test_floors_and_walls_under_fog_change_no_pixel_for_the_players(drawing):
    app = drawing
    room(app, (2, 2), (6, 6))
    map_id, view = canvas.board(app).map.id, canvas.panel(app).view
    app.arrange(reveal, view.fight.encounter.id, box((2, 2), (5, 5)))

    def shown():
        scene = MapScene(app.session, for_players=True)
        scene.show(players_view(view.fight))
        return scene.image()

    before = shown()
    app.arrange(draw_room, map_id, (6, 3), (9, 5), Floor.WATER)
    app.arrange(lay_floor, map_id, box((2, 6), (5, 7)), Floor.GRASS)
    app.arrange(add_walls, map_id, [((2, 6.4), (6, 6.4))])
    assert looks_like(before, (3, 3)) == Floor.STONE
    assert shown() == before


@pytest.mark.styled
@pytest.mark.parametrize("pixels", [5, 13, 37])
def test_a_wall_looks_the_same_however_it_is_cut(themed, pixels):
    def drawn(*cuts):
        walls = tuple(Wall(n, (a, 2), (b, 2)) for n, (a, b) in enumerate(cuts))
        floors = (FloorArea(Floor.STONE, ((1, 0, 7), (2, 0, 7))),)
        battle_map = BattleMap(id="", name="", width=8, height=4, walls=walls, floors=floors)
        return drawn_map(battle_map, None, QSize(8 * pixels + 3, 4 * pixels)).toImage()

    assert drawn((1, 7)) == drawn((1, 3), (4, 7), (4, 3)) != drawn((1, 3), (4, 7))
