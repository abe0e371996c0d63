"""A flyer’s height: what it costs, what it keeps out of reach, and the fall."""

import pytest

from tdgs_desktop.rules.combat.actions.availability import prepare, targets_of
from tdgs_desktop.rules.combat.movement.routes import route_to
from tdgs_desktop.rules.combat.setup.encounters import reset_encounter
from tdgs_desktop.rules.combat.turns.moving import paid_squares
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.maps.drawing import add_walls, paint
from tdgs_desktop.rules.model.battle_map import Terrain, WallKind
from tests.ring import FIGHT, Ring


@pytest.fixture(params=[(each, on_grid) for each in Structure for on_grid in (True, False)], ids=str)
def ring(table, request):
    return Ring(table, *request.param)


def meet(ring, height=0, at=(9, 5)):
    ring.foe("Bat", {"Flight": 1, "Flame Burst": 1}, at=(2, 5), REF=12)
    ring.hero("Ada", {"Fireball": 1}, ["Longsword", "Shortbow"], at=at, REF=11)
    ring.fly("Bat", height)
    ring.start()


def test_rising_costs_one_a_square_and_sinking_nothing(ring):
    meet(ring)
    with pytest.raises(Refusal, match="costs 21"):
        ring.fly("Bat", 21)
    ring.fly("Bat", 4)
    ring.fly("Bat", 1)
    assert (ring.who("Bat").height, paid_squares(ring.fight, ring.who("Bat"))) == (1, 6)
    with pytest.raises(Refusal, match="Ada cannot fly"):
        ring.fly("Ada", 1)


def test_distance_is_the_largest_of_the_three_differences(ring):
    meet(ring, 3, at=(3, 5))
    ring.next()
    with pytest.raises(Refusal, match="3 squares away"):
        ring.act("Ada", "Longsword", "Bat")
    near = ring.needed("Ada", "Shortbow", "Bat")
    ring.fly("Bat", 11)
    assert ring.needed("Ada", "Shortbow", "Bat") == near + 2
    ring.fly("Bat", 1)
    ring.act("Ada", "Longsword", "Bat")


@pytest.mark.parametrize("condition", ["Prone", "Paralyzed", "Entrapped"])
def test_a_flyer_who_cannot_stay_up_falls(ring, table, condition):
    meet(ring, 6)
    ring.afflict("Bat", condition)
    assert (ring.who("Bat").height, "Bat falls 6 squares." in table.log) == (0, True)
    assert 50 - 18 <= ring.hp("Bat") <= 50 - 3
    with pytest.raises(Refusal, match="cannot fly"):
        ring.fly("Bat", 1)
    table.do(reset_encounter, FIGHT)
    assert ring.who("Bat").height == 0  # It is a character, and keeps the condition.


def test_reset_puts_a_flyer_back_at_its_height(ring, table):
    meet(ring, 6)
    ring.fly("Bat", 0)
    table.do(reset_encounter, FIGHT)
    assert ring.who("Bat").height == 6


def test_it_holds_its_level_over_creatures_and_ground_but_not_through_walls(table):
    ring = Ring(table, on_grid=True)
    meet(ring, 3, at=(3, 5))
    grid = ring.encounter.map_id
    table.do(add_walls, grid, [((0, 5), (30, 5)), ((0, 6), (30, 6)), ((9, 5), (9, 6))], WallKind.WALL)
    table.do(paint, grid, [(4, 5)], terrain=Terrain.VERY_DIFFICULT)
    table.do(paint, grid, [(5, 5)], height=2)
    table.do(paint, grid, [(7, 5)], height=3)
    assert [route_to(ring.fight, ring.who("Bat"), each) for each in ((3, 5), (7, 5))] == [None, None]
    ring.move("Bat", (5, 5))
    assert (ring.who("Bat").height, ring.who("Bat").squares_left, ring.offers) == (1, 7, {})
    ring.fly("Bat", 3)
    ring.move("Bat", (8, 5))
    assert (ring.who("Bat").height, ring.hp("Bat")) == (5, 50)
    assert route_to(ring.fight, ring.who("Bat"), (9, 5)) is None


@pytest.mark.parametrize("structure", [Structure.TDGS, Structure.CLASSIC])
def test_rising_out_of_reach_invites_an_opportunity_attack(table, structure):
    ring = Ring(table, structure, on_grid=True)
    meet(ring, at=(3, 5))
    ring.fly("Bat", 1)
    assert not ring.offers
    ring.fly("Bat", 5)
    ring.answer("Ada: Longsword", dice=[19])
    assert (ring.who("Bat").height, ring.hp("Bat")) == (5, 36)


def test_an_area_is_centred_on_the_height_of_its_user_or_of_whom_it_is_aimed_at(table):
    ring = Ring(table, on_grid=True)
    meet(ring, 6)
    ring.hero("Bo", at=(3, 5))

    def caught(name, action, square):
        attempt = prepare(ring.fight, ring.declare(name, action, square=square))[1]
        return ring.names(each.id for each in targets_of(attempt))

    assert [caught("Ada", "Fireball", each) for each in ((2, 5), (3, 5))] == [["Bat"], ["Bo"]]
    assert caught("Bat", "Flame Burst", (3, 5)) == []
    ring.fly("Bat", 1)
    assert caught("Bat", "Flame Burst", (3, 5)) == ["Bo"]
