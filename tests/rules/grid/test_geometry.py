from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdgs_desktop.rules.core.squares import Direction, Footprint, distance, runs_of
from tdgs_desktop.rules.grid.areas import area_squares, parse_area
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.pathfinder import fall_dice
from tdgs_desktop.rules.grid.segments import centre, clipped, crossed, meets
from tdgs_desktop.rules.maps.doors import toggle_door
from tdgs_desktop.rules.model.battle_map import BattleMap, Cover, Terrain, Wall, WallKind
from tests.field import Field

squares = st.tuples(st.integers(0, 9), st.integers(0, 9))
points = st.tuples(st.integers(0, 40), st.integers(0, 40)).map(lambda point: (point[0] / 4, point[1] / 4))


@pytest.mark.parametrize(("offset", "expected"), [((1, 0), 1), ((1, 1), 1), ((2, 2), 2), ((3, 2), 3)])
def test_distance_is_a_kings_moves(offset, expected):
    assert distance((0, 0), offset) == expected


@pytest.mark.parametrize(
    ("notation", "count"),
    [
        ("Cir1", 9), ("Cir2", 25), ("Cir3", 49), ("Cir4", 81), ("Cir5", 121),
        ("Lin5E", 5), ("Lin4Nw2", 8), ("Lin5NE", 5), ("Rec3x4", 12),
    ],
)  # fmt: skip
def test_the_rulebooks_areas(notation, count):
    assert len(area_squares(notation)) == count


@pytest.mark.parametrize(
    ("length", "cardinal", "diagonal"),
    [
        (1, (1, 1), (1, 1)), (2, (3, 4), (2, 3)), (3, (5, 9), (3, 6)),
        (4, (7, 16), (4, 10)), (5, (9, 25), (5, 15)), (6, (11, 36), (6, 21)),
    ],
)  # fmt: skip
def test_the_rulebooks_cones_in_all_eight_directions(length, cardinal, diagonal):
    for direction in Direction:
        cone = area_squares(f"Con{length}{direction}")
        end_width = sum(distance((0, 0), square) == length for square in cone)
        assert (end_width, len(cone)) == (diagonal if len(direction) == 2 else cardinal)


@pytest.mark.parametrize("notation", ["Con3NE", "Con4NE", "Lin5NE"])
def test_diagonal_areas_start_beside_the_caster(notation):
    assert [square for square in area_squares(notation) if distance((0, 0), square) == 1] == [(1, -1)]


@pytest.mark.parametrize(
    ("notation", "tall", "levels"),
    [("Cir3", 3, (-1, 1)), ("Con4", 4, (-1, 2)), ("Rec5x2", 5, (-2, 2)), ("Cir3h1", 1, (0, 0))],
)
def test_height(notation, tall, levels):
    assert (parse_area(notation).tall, parse_area(notation).levels(0)) == (tall, levels)


@pytest.mark.parametrize(("height", "dice"), [(1, 0), (2, 1), (4, 2), (10, 5), (20, 10), (99, 10)])
def test_falls(height, dice):
    assert fall_dice(height) == dice


@given(squares, squares)
def test_a_line_crosses_exactly_the_squares_whose_inside_it_enters(start, end):
    samples = (Fraction(2 * step + 1, 720) for step in range(360))
    along = (
        [a + Fraction(1, 2) + (b - a) * share for a, b in zip(start, end, strict=True)] for share in samples
    )
    inside = [(int(x), int(y)) for x, y in along if x % 1 and y % 1]
    assert crossed(centre(start), centre(end)) == list(dict.fromkeys(inside))


@given(squares, squares, st.lists(st.tuples(points, points), max_size=8))
def test_the_wall_index_agrees_with_trying_every_wall_both_ways(start, end, segments):
    walls = tuple(Wall(number, *segment) for number, segment in enumerate(segments))
    board, line = Board(BattleMap(id="map", name="Map", walls=walls)), (centre(start), centre(end))
    assert board.clear(*line) == board.clear(*line[::-1]) == (not meets(*line, segments))


def test_grazing_a_corner_does_not_block_sight_but_a_joint_does():
    field, west, east = Field(), Footprint(2, 2), Footprint(5, 5)
    field.wall((4, 4), (4, 9))
    assert field.board.sees(west, east)
    assert not field.board.passable((3, 3), (4, 4))
    field.wall((4, 0), (4, 4))
    assert not field.board.sees(west, east)


def test_blocking_squares_that_touch_at_a_corner_leave_no_gap():
    field = Field()
    field.paint((3, 4), terrain=Terrain.BLOCKING)
    assert field.board.sees(Footprint(2, 2), Footprint(5, 5))
    assert not field.board.passable((3, 3), (4, 4))
    field.paint((4, 3), terrain=Terrain.BLOCKING)
    assert not field.board.sees(Footprint(2, 2), Footprint(5, 5))


def test_doors_windows_and_smoke():
    field, west, east = Field(), Footprint(1, 5), Footprint(8, 5)
    field.wall((5, 0), (5, 30))
    door = field.wall((5, 4), (5, 7), WallKind.DOOR)
    assert [wall.kind for wall in field.board.map.walls] == ["Wall", "Wall", "Door"]
    assert (field.board.sees(west, east), field.board.passable((4, 5), (5, 5))) == (False, False)
    field.do(toggle_door, "fight", door)
    assert (field.board.sees(west, east), field.board.passable((4, 5), (5, 5))) == (True, True)
    field.wall((5, 4), (5, 7), WallKind.WINDOW)
    assert (field.board.sees(west, east), field.board.passable((4, 5), (5, 5))) == (True, False)
    assert field.board.cover(west, east) is Cover.HALF
    assert field.board.cover(Footprint(4, 5), east) is Cover.NONE
    field.paint((2, 5), terrain=Terrain.OBSCURING)
    assert not field.board.sees(west, east)
    assert field.board.sees(west, Footprint(2, 5))
    assert field.board.cover(west, east) is Cover.HALF


@pytest.mark.parametrize(
    ("wall", "cover"),
    [
        (((7, 0), (7, 4)), Cover.NONE),
        (((8.5, 0), (8.5, 5.2)), Cover.PARTIAL),
        (((7, 0), (7, 5.3)), Cover.HALF),
        (((7, 0), (7, 5.6)), Cover.FULL),
    ],
)
def test_cover_counts_hidden_corners(wall, cover):
    field = Field()
    field.wall(*wall)
    assert field.board.cover(Footprint(1, 5), Footprint(8, 5)) is cover


def test_low_cover_shields_who_is_behind_it_and_not_who_is_shot_from_it():
    field = Field()
    field.paint((7, 5), cover=Cover.PARTIAL)
    assert field.board.cover(Footprint(1, 5), Footprint(8, 5)) is Cover.PARTIAL
    assert field.board.cover(Footprint(8, 5), Footprint(1, 5)) is Cover.NONE


def test_a_board_is_kept_until_the_map_changes():
    field = Field()
    board = field.board
    field.stand("Rat", (1, 1))
    assert field.board is board
    field.paint((2, 2), height=1)
    assert field.board is not board


def test_clipping_and_runs():
    assert clipped(((-2, 1), (12, 1)), 10, 10) == ((0, 1), (10, 1))
    assert clipped(((-2, 1), (-1, 5)), 10, 10) is clipped(((3, 3), (3, 3)), 10, 10) is None
    assert runs_of([(2, 0), (1, 0), (4, 0), (0, 1)]) == ((0, 1, 2), (0, 4, 4), (1, 0, 0))
