from random import Random

import pytest

from tdgs_desktop.rules.core.squares import Footprint, between, runs_of
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.masks import holds, mask_of, runs_in, squares_in_mask
from tdgs_desktop.rules.grid.sight import view_from
from tdgs_desktop.rules.model.battle_map import BattleMap, Ground, Patch, Terrain, Wall, WallKind

SQUARES = between((0, 0), (23, 23))


def board_of(*segments, rock=(), terrain=Terrain.BLOCKING):
    walls = tuple(Wall(number, *each) for number, each in enumerate(segments))
    patches = (Patch(Ground(terrain), tuple(rock)),)
    return Board(BattleMap(id="map", name="Map", width=24, height=24, walls=walls, patches=patches))


def seen(board, *place):
    view = view_from(board, Footprint(*place))
    return set(squares_in_mask(view.squares | view.faces))


def test_a_mask_keeps_its_squares():
    squares = Random(1).sample(between((0, 0), (199, 199)), 9000)
    assert tuple(runs_in(mask_of(squares))) == runs_of(squares)
    assert set(squares_in_mask(mask_of(squares))) == set(squares)


@pytest.mark.parametrize("seed", range(12))
def test_the_outline_holds_the_squares_that_a_line_of_sight_reaches(seed):
    luck, segments = Random(seed), []
    for _ in range(25):
        x, y = luck.uniform(0, 24), luck.uniform(0, 24)
        end = x + luck.uniform(-5, 5), y + luck.uniform(-5, 5)
        segments.append(((x, y), end, luck.choice(list(WallKind))))
    rock = luck.sample(SQUARES, 12)
    board, open_ground = board_of(*segments, rock=rock), [x for x in SQUARES if x not in rock]
    for here in luck.sample(open_ground, 3):
        view = view_from(board, Footprint(*here))
        lines = {x for x in open_ground if board.sees(Footprint(*here), Footprint(*x))}
        in_outline = {x for x in SQUARES if holds(view.squares, x)}
        # They differ only where a line threads a crack, or grazes a corner on each side.
        assert in_outline <= lines and len(lines - in_outline) <= 3


def test_rock_shows_its_face_unless_a_wall_stands_before_it():
    rock = between((5, 0), (7, 23))
    assert max(x for x, _ in seen(board_of(rock=rock), 2, 9)) == 5
    for wall in (5, 4.8, 5.3):
        assert max(x for x, _ in seen(board_of(((wall, 0), (wall, 24)), rock=rock), 2, 9)) == 4


def test_in_smoke_one_sees_only_the_next_square():
    board = board_of(rock=between((3, 3), (9, 9)), terrain=Terrain.OBSCURING)
    assert seen(board, 5, 5) == set(between((4, 4), (6, 6)))
    assert [holds(view_from(board, Footprint(x, 5)).squares, (3, 5)) for x in (1, 2)] == [False, True]


def test_a_square_halved_by_a_wall_is_on_one_side_of_it():
    board = board_of(((0, 0), (24, 24)))
    here, sides = Footprint(9, 9), [(12, 6), (6, 12)]
    found = [each in seen(board, 9, 9) for each in sides]
    assert sorted(found) == [False, True]
    assert [board.sees(here, Footprint(*each)) for each in sides] == found
    assert [board.sees(Footprint(*each), here) for each in sides] == found
    assert [(9, 9) in seen(board, *each) for each in sides] == found
    assert [board.passable((9, 9), each) for each in ((10, 9), (9, 10))] == found


@pytest.mark.parametrize("square", [(7, 7), (12, 7), (7, 12), (12, 12)])
def test_on_a_rooms_slanting_wall_one_stands_inside(square):
    corners = [(10, 5), (15, 10), (10, 15), (5, 10)]
    room = board_of(*zip(corners, corners[1:] + corners[:1], strict=True))
    assert {(10, 10), square} <= seen(room, *square) <= set(between((5, 5), (14, 14)))


def test_nothing_shows_through_a_crack_between_two_walls():
    board = board_of(((5, -40), (5, 9.49)), ((5, 9.51), (5, 64)))
    assert max(x for x, _ in view_from(board, Footprint(2, 9)).outline) == pytest.approx(5)
