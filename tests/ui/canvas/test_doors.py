from dataclasses import replace

import pytest

from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.grid.openings import openings
from tdgs_desktop.rules.model.battle_map import Wall, WallKind
from tdgs_desktop.ui.canvas.drawing import CELL
from tests.drivers import canvas

WALL, DOOR, WINDOW = WallKind


def build(app, *walls):
    """Stores walls as an import does: none cuts another."""
    walls = tuple(Wall(number, *each) for number, each in enumerate(walls))
    app.arrange(lambda draft: draft.put(replace(canvas.board(app).map, walls=walls)))


@pytest.mark.parametrize(
    ("others", "together"),
    [
        ([((3, 2), (3, 1), DOOR)], [0, 1]),
        ([((3.2, 1.05), (3.2, 1.9), DOOR)], [0, 1]),
        ([((3, 1), (3, 2), WINDOW)], [0, 1]),
        ([((3, 2), (3, 3), DOOR), ((3, 3), (3, 4), DOOR)], [0, 1, 2]),
        ([((3, 2), (3, 3), DOOR), ((3, 2), (6, 2), WALL)], [0]),
        ([((3, 2), (3, 3), WINDOW)], [0]),
        ([((3, 2), (4, 2), DOOR)], [0]),
        ([((4, 1), (4, 2), DOOR)], [0]),
        ([((3, 2.25), (3, 3), DOOR)], [0]),
    ],
)
def test_what_is_on_one_opening(others, together):
    walls = tuple(Wall(number, *each) for number, each in enumerate([((3, 1), (3, 2), DOOR), *others]))
    assert [wall.id for wall in openings(walls)[0]] == together


def test_portals_on_one_opening_open_shut_change_and_go_as_one(app, arena):
    build(app, ((9, 1), (9, 2), DOOR), ((9, 2), (9, 1), DOOR), ((9.1, 1), (9.1, 2), WINDOW))
    # As release 1 left it after a click.
    app.arrange(change_encounter, canvas.panel(app).view.fight.encounter.id, toggled_doors=(0,))
    for is_open in (True, False, True):
        canvas.click_square(app, (9.12, 1.5))
        assert canvas.board(app).passable((8, 1), (9, 1)) is is_open
    app.undo()
    assert not canvas.board(app).open_doors
    canvas.click_square(app, (9.0, 1.5), button=canvas.RIGHT)
    canvas.choose(app, "Door, open at first")
    assert canvas.board(app).passable((8, 1), (9, 1))
    canvas.click_square(app, (9.0, 1.5), button=canvas.RIGHT)
    canvas.choose(app, "Erase")
    assert not canvas.board(app).map.walls


@pytest.mark.styled
def test_an_open_door_is_outlined_so_that_it_shows_on_a_floor_of_its_own_colour(app, arena):
    build(app, ((9, 1), (9, 3), DOOR))
    canvas.click_square(app, (9.0, 1.5))
    scene = canvas.panel(app).view.map_scene
    image = scene.image()
    scale = image.width() / scene.background.bounds.width() * CELL
    along = [image.pixelColor(round(9 * scale) + 1, y) for y in range(round(1.2 * scale), round(2.8 * scale))]
    shades = [each.lightness() for each in along]
    assert min(shades) < 90 and max(shades) > 200 and "#d9932f" in [each.name() for each in along]


@pytest.mark.styled
def test_a_door_shows_over_a_token_and_takes_its_own_clicks(app, arena):
    build(app, ((5.75, 5), (5.75, 6), DOOR))
    view = canvas.panel(app).view
    image = view.map_scene.image()
    scale = image.width() / view.map_scene.background.bounds.width() * CELL
    assert image.pixelColor(round(5.75 * scale), round(5.4 * scale)).name() == "#d9932f"
    view.fit()
    view.choose(())
    canvas.click_square(app, (5.75, 5.5))
    assert (canvas.board(app).open_doors, view.selection) == ({0}, ())
    canvas.click_square(app, (5.75, 5.5), button=canvas.RIGHT)
    canvas.choose(app, "Shut the door")
    canvas.click_square(app, (5.4, 5.5))
    assert (canvas.board(app).open_doors, len(view.selection)) == (set(), 1)
    canvas.drag(app, (5.75, 5.5), (3.5, 5.5))
    assert (canvas.board(app).open_doors, arena("Mira")) == (set(), (3, 5))
