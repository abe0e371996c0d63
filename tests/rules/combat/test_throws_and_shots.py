"""Scatter, splash, fuses and stray shots. REF 14 against DEX 10 needs a 15."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from tdgs_desktop.rules.combat.attacks.bombs import bombs_beside, detonate_due, set_off, throw_on
from tdgs_desktop.rules.combat.attacks.resolving import resolve
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.model.battle_map import Cover, Terrain
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.parts import Catches
from tdgs_desktop.rules.views.aim_preview import preview
from tests.field import Field, action

FIREBOMB, ROCK = action("3", scatter=True, area="Cir1"), action("3", scatter=True)
GRENADE = action("3", scatter=True, area="Cir1", fuse=1, roll_distance="1d4")
SHOTGUN = action("1d10", splash=1)


@pytest.fixture
def field():
    field = Field()
    field.alex, field.billie = (
        field.stand("Alex", (2, 10), Side.PARTY),
        field.stand("Billie", (10, 10), REF=14),
    )
    return field


def throw(field, what, *dice, **aim):
    field.resolve(field.attempt(field.alex, what, field.billie, **aim), *dice)
    return field.fight.encounter.trace


def test_a_miss_by_three_lands_three_squares_east_and_catches_whoever_is_there(field):
    field.stand("Friend", (14, 11), Side.PARTY)
    assert throw(field, FIREBOMB, 12, 5).line == ((10, 10), (13, 10))
    assert field.lost("Billie", "Friend") == [0, 3]


def test_a_wall_stops_it_short_or_drops_it_at_the_targets_feet(field):
    field.wall((12, 0), (12, 30))
    field.paint((10, 9), terrain=Terrain.BLOCKING)
    assert throw(field, ROCK, 5, 5).line[-1] == (11, 10)
    throw(field, ROCK, 5, 3)
    assert field.lost("Billie") == [0]
    throw(field, FIREBOMB, 5, 3)
    assert field.lost("Billie") == [3]


def test_a_natural_1_is_a_dud_or_lands_on_the_thrower(field):
    throw(field, FIREBOMB, 1, 2, 1)
    assert field.lost("Alex", "Billie") == [0, 0]
    throw(field, FIREBOMB, 1, 2, 2)
    throw(field, FIREBOMB, 1, 2, fumble_on_self=True)
    assert field.lost("Alex", "Billie") == [6, 0]


@pytest.mark.parametrize(("size", "sides"), [(Size.LARGE, 12), (Size.HUGE, 16), (Size.GARGANTUAN, 20)])
def test_the_die_grows_with_the_target(field, size, sides):
    field.put(replace(field.entity("Billie"), size=size))
    assert throw(field, ROCK, 13, 2).line[-1] == (8, 8)
    assert str(field.asked[-1][0].expression) == f"1d{sides}"


def test_a_throw_at_an_empty_square_is_against_a_difficulty(field):
    assert field.attempt(field.alex, FIREBOMB, square=(5, 5)).target_rolls[0].check.needed == 11


def test_a_grenade_rolls_on_waits_and_needs_nothing_from_its_thrower(field):
    field.paint((14, 10), terrain=Terrain.DIFFICULT)
    throw(field, GRENADE, 12, 5, 3)
    (bomb,) = field.fight.encounter.bombs
    assert (bomb.square, bomb.goes_off) == ((15, 10), 2)
    late = field.stand("Latecomer", (16, 10))
    field.do(detonate_due, "fight")
    assert bombs_beside(field.fight, field.fight.combatant(late)) == [bomb]
    field.change(round=2, members=(field.billie, late))
    field.campaign = field.campaign.changed(
        remove=[field.entity("Alex"), field.campaign.combatants[field.alex]]
    )
    field.do(detonate_due, "fight")
    assert (field.lost("Latecomer", "Billie"), field.fight.encounter.bombs) == ([3, 0], ())


def test_a_neighbour_throws_a_grenade_on_and_its_fuse_burns_on(field):
    throw(field, GRENADE, 15)
    (bomb,) = field.fight.encounter.bombs
    with pytest.raises(Refusal, match="Alex is not beside it"):
        field.do(throw_on, field.alex, bomb.id, (5, 5))
    field.change(round=2)
    field.do(throw_on, field.billie, bomb.id, (2, 10), dice=[13])
    assert field.fight.encounter.bombs == (replace(bomb, square=(2, 10)),)
    field.do(detonate_due, "fight")
    assert field.lost("Alex", "Billie") == [3, 0]


@pytest.mark.parametrize(
    ("dice", "lost"),
    [((15, 4, 9), [4, 6]), ((15, 10), [10, 0]), ((14, 9), [0, 9]), ((13,), [0, 0]), ((20, 4, 4, 9), [8, 6])],
)
def test_the_shotgun_shares_its_pool(field, dice, lost):
    field.stand("Carol", (10, 11), REF=9)
    throw(field, SHOTGUN, *dice)
    assert field.lost("Billie", "Carol") == lost


def test_nobody_behind_the_shooter_or_a_wall_is_splashed(field):
    field.wall((4, 11), (7, 11))
    for name, square in {"Level": (2, 11), "Walled": (5, 11), "Far": (8, 12), "Near": (8, 9)}.items():
        field.stand(name, square)
    assert set(preview(field.attempt(field.alex, SHOTGUN, field.billie)).chances) == {
        field.billie,
        "Near's token",
    }


@pytest.mark.parametrize(("face", "lost"), [(3, [5, 1, 0]), (4, [1, 5, 0])])
def test_tied_bystanders_are_served_clockwise_from_the_scatter_die(field, face, lost):
    for name, square in {"North": (10, 9), "South": (10, 11), "Back": (6, 9)}.items():
        field.stand(name, square)
    field.generator = SimpleNamespace(randint=lambda *_: face)  # A tie-break is never asked for.
    trace = throw(field, SHOTGUN, 15, 4, 5, 5)
    assert field.lost("North", "South", "Back") == lost
    assert [share for _, share in trace.shares] == [4, 5, 1]


@pytest.mark.parametrize(
    ("dice", "victim"),
    [((14, 1), "G"), ((14, 2), "E"), ((14, 3), "C"), ((13, 1), "F"), ((2, 2), "D"), ((1, 1), None)],
)
def test_the_shot_that_cannot_miss_everything(dice, victim):
    field = Field()
    field.set_rules(stray_shots=True)
    shooter, target = field.stand("B", (14, 10)), field.stand("A", (10, 10), REF=14)
    near = {"C": (10, 11), "D": (10, 12), "E": (10, 9), "F": (10, 8), "G": (9, 10)}
    for name, square in near.items():
        field.stand(name, square)
    field.resolve(field.attempt(shooter, action("3"), target), *dice)
    assert [name for name in "ABCDEFG" if field.lost(name) == [3]] == [victim] * bool(victim)


def test_with_nobody_near_a_stray_shot_strikes_something(field):
    field.set_rules(stray_shots=True)
    field.wall((12, 0), (12, 30))
    throw(field, action("3"), 10, 5)
    throw(field, action("3"), 10, 3)
    assert "strikes a wall, 1 square east" in field.log
    assert "strikes the ground, 5 squares north" in field.log


def test_without_a_map_the_gm_says_who_is_near_and_who_is_caught():
    field = Field(mapped=False)
    field.alex, field.billie, carol = field.stand("Alex"), field.stand("Billie", REF=14), field.stand("Carol")
    throw(field, FIREBOMB, 15, bystanders=(carol,))
    throw(field, SHOTGUN, 14, 7, bystanders=(carol,))
    assert field.lost("Billie", "Carol") == [3, 10]
    throw(field, FIREBOMB, 12, 5)
    (bomb,) = field.fight.encounter.bombs
    assert bomb.where == "3 squares east"
    field.do(set_off, "fight", bomb.id, [carol])
    assert field.lost("Billie", "Carol") == [3, 13]


@pytest.mark.parametrize(
    ("what", "luck"),
    [
        (ROCK, 0), (FIREBOMB, 0), (FIREBOMB, 10), (GRENADE, -2), (action("3"), 0),
        (action("3", scatter=True, area="Con2", catches=Catches.ENEMIES), 0),
        (action("1d3", splash=1), 0), (action("1d2", splash=2, scatter=True), 10),
    ],
)  # fmt: skip
def test_every_shown_chance_is_what_all_the_dice_give(field, what, luck):
    field.set_rules(stray_shots=True)
    field.put(replace(alex := field.entity("Alex"), stats=alex.stats | {"LUK": luck}))
    field.put(replace(billie := field.entity("Billie"), stats=billie.stats | {"REF": 8}))
    field.wall((11, 9), (11, 11))
    field.paint((9, 12), (8, 8), terrain=Terrain.BLOCKING)
    field.paint((10, 13), terrain=Terrain.DIFFICULT)
    field.paint((9, 9), cover=Cover.PARTIAL)
    field.stand("North", (10, 9), REF=7)
    field.stand("South", (10, 11), Side.PARTY, REF=12)
    field.stand("Ogre", (6, 12), size=Size.LARGE)
    field.stand("Pixie", (2, 10), size=Size.TINY)
    attempt = field.attempt(field.alex, what, field.billie)

    def to_the_end(draft):
        resolve(draft, [attempt])
        for bomb in draft.campaign.encounters["fight"].bombs:
            set_off(draft, "fight", bomb.id)

    hurt, landed = field.enumerated(to_the_end)
    assert preview(attempt).chances == hurt
    assert len(hurt) > 1
    if what.use.scatter and not what.use.splash:
        assert preview(attempt).heat == landed


@pytest.mark.parametrize("mapped", [True, False])
@pytest.mark.parametrize(
    "what", [action("3", area="Cir1"), action("3", scatter=True, area="Cir1", area_rolls=True), SHOTGUN]
)
def test_the_chances_of_an_areas_own_rolls_and_of_throws_off_the_map(what, mapped):
    field = Field(mapped)
    thrower, target = field.stand("Alex", (2, 10), DEX=17), field.stand("Billie", (10, 10))
    near = {"bystanders": (field.stand("Carol"),)} if what is SHOTGUN else {}
    attempt = field.attempt(thrower, what, target, fumble_on_self=False, **near)
    assert preview(attempt).chances == field.enumerated(lambda draft: resolve(draft, [attempt]))[0]
