import pytest

from tdgs_desktop.rules.battlefield.terrain import on_rough_ground
from tdgs_desktop.rules.combat.movement.routes import can_step, reachable, route_to
from tdgs_desktop.rules.combat.movement.walking import fall, take_hazard_damage, walk
from tdgs_desktop.rules.core.squares import Direction, between
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.model.battle_map import Terrain
from tdgs_desktop.rules.model.effects import Hindrance, Ignore, IgnoreTerrain
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.outcomes import Force, Forcing, Teleport
from tests.field import Field, action

FIRE = {"terrain": Terrain.HAZARDOUS, "damage": "1d6", "damage_type": "Fire"}


@pytest.fixture
def field():
    return Field()


def route(field, id, square, budget=0):
    return route_to(field.fight, field.fight.combatant(id), square, budget)


@pytest.mark.parametrize(
    ("terrain", "squares"), [(Terrain.NORMAL, 10), (Terrain.DIFFICULT, 5), (Terrain.VERY_DIFFICULT, 2)]
)
def test_how_far_mov_10_goes(field, terrain, squares):
    field.paint(*between((0, 0), (29, 29)), terrain=terrain)
    walker = field.stand("Walker", (0, 0))
    strider = field.stand("Strider", (0, 29), effects=[IgnoreTerrain(terrain)])
    walker, strider = map(field.fight.combatant, (walker, strider))
    assert max(x for x, _ in reachable(field.fight, walker, 10)) == squares
    assert max(x for x, _ in reachable(field.fight, strider, 10)) == 10
    assert on_rough_ground(field.fight, walker) == (squares < 10)
    assert not on_rough_ground(field.fight, strider)
    assert can_step(field.fight, walker, (1, 1))


def test_every_route_costs_what_the_reachable_squares_say(field):
    field.wall((5, 0), (5, 6))
    field.paint(*between((2, 6), (7, 7)), terrain=Terrain.DIFFICULT)
    field.paint((3, 3), (4, 8), terrain=Terrain.BLOCKING)
    hero = field.stand("Hero", (2, 2), Side.PARTY)
    field.stand("Rat", (4, 5))
    within = reachable(field.fight, field.fight.combatant(hero), 12)
    assert {square: route(field, hero, square).cost for square in within} == within
    assert route(field, hero, (5, 2)).cost > 10


def test_allies_are_passed_and_enemies_are_not_unless_one_is_tiny(field):
    field.wall((0, 1), (30, 1))
    hero = field.stand("Hero", (0, 0), Side.PARTY)
    pixie = field.stand("Pixie", (1, 0), Side.PARTY, size=Size.TINY)
    field.stand("Friend", (2, 0), Side.PARTY)
    field.stand("Orc", (5, 0))
    assert sorted(reachable(field.fight, field.fight.combatant(hero), 9)) == [(1, 0), (3, 0), (4, 0)]
    assert route(field, hero, (6, 0)) is route(field, hero, (2, 0)) is route(field, hero, (2, 5)) is None
    assert [route(field, pixie, square).cost for square in ((5, 0), (6, 0))] == [4, 5]


def test_a_large_creature_squeezes_through_a_door_but_not_through_a_wall(field):
    field.wall((5, 0), (5, 4))
    field.wall((5, 5), (5, 30))
    ogre, giant = field.stand("Ogre", (3, 4), size=Size.LARGE), field.stand("Giant", (1, 9), size=Size.HUGE)
    assert (route(field, ogre, (6, 4)).squares, route(field, ogre, (6, 4)).cost) == (
        ((4, 4), (5, 4), (6, 4)),
        4,
    )
    assert route(field, giant, (9, 9)) is None


def test_leaving_reach_provokes_once_and_circling_is_safe(field):
    hero, orc = field.stand("Hero", (5, 5), Side.PARTY), field.stand("Orc", (6, 5))
    assert route(field, hero, (7, 5)).provokes == ()
    assert route(field, hero, (1, 5)).provokes == ((orc, 0),)
    guard = field.stand("Guard", (5, 6), items=["Spear"])
    assert route(field, hero, (5, 4)).provokes == ((guard, 0),)


def test_a_way_that_costs_no_more_keeps_out_of_reach(field):
    hero = field.stand("Hero", (0, 5), Side.PARTY)
    field.stand("Orc", (5, 6))
    assert (route(field, hero, (10, 5)).cost, route(field, hero, (10, 5)).provokes) == (10, ())


def test_hazards_are_walked_round_when_the_budget_allows_and_hit_once_a_turn(field):
    field.paint(*between((3, 0), (4, 8)), **FIRE)
    hero = field.stand("Hero", (2, 5), Side.PARTY)
    assert (route(field, hero, (5, 5), 10).hazards, route(field, hero, (5, 5), 10).cost) == ((), 9)
    direct = route(field, hero, (5, 5), 5)
    assert direct.hazards == ((3, 5), (4, 5))
    field.do(walk, hero, direct.squares, dice=[4])
    assert (field.lost("Hero"), field.square(hero)) == ([4], (5, 5))
    rat = field.stand("Rat", (3, 1))
    field.do(take_hazard_damage, rat, dice=[6])
    field.do(take_hazard_damage, rat, dice=[])
    assert field.lost("Rat") == [6]


def test_one_who_drops_on_the_way_stops_there(field):
    field.paint((3, 5), **FIRE | {"damage": "99"})
    hero = field.stand("Hero", (2, 5))
    field.do(walk, hero, [(3, 5), (4, 5)])
    assert field.square(hero) == (3, 5)


@pytest.mark.parametrize(
    ("how", "size", "end"),
    [
        (Forcing.PUSH, Size.MEDIUM, (13, 5)), (Forcing.PUSH, Size.LARGE, (10, 5)),
        (Forcing.PUSH, Size.HUGE, (8, 5)), (Forcing.PULL, Size.MEDIUM, (6, 5)),
        (Forcing.SLIDE, Size.MEDIUM, (8, 0)),
    ],
)  # fmt: skip
def test_forced_movement(field, how, size, end):
    mage, foe = field.stand("Mage", (5, 5), Side.PARTY), field.stand("Foe", (8, 5), size=size)
    gust = action("", Force(how, 5), rolled=False)
    field.resolve(field.attempt(mage, gust, foe, direction=Direction.N))
    assert field.square(foe) == end


def test_a_push_stops_at_a_wall_and_ends_in_a_fall_off_a_ledge(field):
    field.paint(*between((0, 0), (6, 9)), height=4)
    field.wall((9, 0), (9, 30))
    mage, foe = field.stand("Mage", (5, 5), Side.PARTY), field.stand("Foe", (6, 5))
    field.resolve(field.attempt(mage, action("", Force(squares=5), rolled=False), foe), 7)
    assert (field.square(foe), field.lost("Foe"), str(field.asked[-1][0].expression)) == ((8, 5), [7], "2d6")
    assert route(field, foe, (6, 5)) is None
    cat = field.stand("Cat", effects=[Ignore(Hindrance.FALLING)])
    field.do(fall, cat, 10, dice=[])
    assert "Cat falls 10 squares, unhurt." in field.log


def test_teleport_needs_a_free_square_in_sight(field):
    mage, blink = (
        field.stand("Mage", (5, 5)),
        action("", Teleport(), action=None, rolled=False, max_squares=8),
    )
    field.stand("Rat", (7, 7))
    assert field.attempt(mage, blink).problems == ["Choose where to arrive."]
    assert field.attempt(mage, blink, square=(7, 7)).problems == ["There is no room to arrive there."]
    assert "reaches 8" in field.attempt(mage, blink, square=(20, 7)).problems[0]
    field.resolve(field.attempt(mage, blink, square=(9, 9)))
    assert field.square(mage) == (9, 9)
