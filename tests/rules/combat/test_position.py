from dataclasses import replace

import pytest

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.squares import Band
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.model.battle_map import Cover, Light, Terrain
from tdgs_desktop.rules.model.declaration import Flanking
from tdgs_desktop.rules.model.effects import Hindrance, Ignore
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.outcomes import Heal
from tdgs_desktop.rules.model.use import Range
from tests.field import SWORD, Field, action


@pytest.fixture
def field():
    return Field()


def lines(attempt):
    check = attempt.target_rolls[0].check
    return {line.source: line.value for line in (*check.modifiers.counted, *check.theirs.counted[1:])}


@pytest.mark.parametrize(
    ("reach", "size", "squares", "penalty", "allowed"),
    [
        (Range.MELEE, Size.MEDIUM, 1, 0, True), (Range.MELEE, Size.MEDIUM, 2, 0, False),
        (Range.MELEE, Size.TINY, 1, 0, False), (Range.MELEE, Size.TINY, 0, 0, True),
        (Range.MELEE, Size.HUGE, 3, 0, True), (Range.REACH, Size.HUGE, 4, 0, True),
        (Range.REACH, Size.HUGE, 5, 0, False), (Range.THROWN, Size.MEDIUM, 4, 0, True),
        (Range.THROWN, Size.MEDIUM, 10, -2, True), (Range.THROWN, Size.MEDIUM, 11, 0, False),
        (Range.RANGED, Size.MEDIUM, 10, 0, True), (Range.RANGED, Size.MEDIUM, 11, -2, True),
        (Range.LONG, Size.MEDIUM, 25, 0, True),
    ],
)  # fmt: skip
def test_range_is_edge_to_edge(field, reach, size, squares, penalty, allowed):
    hero, foe = field.stand("Hero", (0, 0), size=size), field.stand("Foe", (size.squares - 1 + squares, 0))
    attempt = field.attempt(hero, action(range=reach), foe)
    assert (sum(lines(attempt).values()), not attempt.problems) == (penalty, allowed)


@pytest.mark.parametrize(
    ("friends", "expected"),
    [
        ([], {}), ([(6, 5)], {"Flanking": 2}), ([(6, 4)], {}), ([(7, 5)], {}),
        ([(4, 4), (5, 4)], {"Surrounded": 4}),
        ([(6, 5), (4, 4), (5, 4), (6, 4)], {"Overwhelmed": 6}),
    ],
)  # fmt: skip
def test_the_best_step_of_flanking_counts(field, friends, expected):
    hero, foe = field.stand("Hero", (4, 5), Side.PARTY), field.stand("Foe", (5, 5))
    for square in friends:
        field.stand(f"Friend {square}", square, Side.PARTY)
    assert lines(field.attempt(hero, SWORD, foe)) == expected
    assert lines(field.attempt(hero, action(), foe)) == {}


def test_flanking_a_large_foe_needs_a_friend_who_can_act(field):
    hero, ogre = field.stand("Hero", (4, 5), Side.PARTY), field.stand("Ogre", (5, 5), size=Size.LARGE)
    field.stand("Friend", (7, 6), Side.PARTY)
    assert lines(field.attempt(hero, SWORD, ogre)) == {"Flanking": 2}
    field.put(replace(field.entity("Friend"), knocked_out=True))
    assert lines(field.attempt(hero, SWORD, ogre)) == {}


def test_ground_feeds_the_roll_unless_it_is_ignored(field):
    field.paint((0, 0), (0, 1), height=1)
    field.paint((15, 0), light=Light.DIM, cover=Cover.HALF)
    archer, foe = field.stand("Archer", (0, 0)), field.stand("Foe", (15, 0))
    knacks = [Ignore(each) for each in (Hindrance.COVER, Hindrance.RANGE, Hindrance.DARKNESS)]
    sniper, bow = field.stand("Sniper", (0, 1), effects=knacks), action(range=Range.RANGED)
    assert lines(field.attempt(archer, bow, foe)) == {"Distant range": -2, "Dim light": -2, "Half cover": 4}
    assert "Half cover" not in lines(field.attempt(archer, action(their_stat=Stat.WIS), foe))
    field.set_rules(high_ground=True)
    assert lines(field.attempt(sniper, bow, foe)) == {"High ground": 2}
    field.paint((7, 0), terrain=Terrain.OBSCURING)
    assert field.attempt(archer, bow, foe).problems == ["There is no line of sight."]


def test_squeezing(field):
    field.paint((6, 5), terrain=Terrain.BLOCKING)
    hero, ogre = field.stand("Hero", (4, 5), Side.PARTY), field.stand("Ogre", (5, 5), size=Size.LARGE)
    assert lines(field.attempt(hero, SWORD, ogre)) == {"Target is squeezing": 2}
    assert lines(field.attempt(ogre, SWORD, hero)) == {"Squeezing": -2}


@pytest.mark.parametrize("mapped", [False, True])
def test_off_the_map_the_gm_says_how_things_stand(mapped):
    field = Field(mapped)
    hero, foe = field.stand("Hero", (1, 1)), field.stand("Foe")
    said = {"flanking": Flanking.FLANKED, "cover": Cover.PARTIAL}
    assert lines(field.attempt(hero, SWORD, foe, **said)) == {"Flanking": 2}
    thrown = field.attempt(hero, action(range=Range.THROWN), foe, band=Band.FAR, **said)
    assert lines(thrown) == {"Far range": -2, "Partial cover": 2}
    assert "at Near range" in field.attempt(hero, SWORD, foe, band=Band.NEAR).problems[0]
    assert field.attempt(hero, action(), foe, cover=Cover.FULL).problems == ["The target has full cover."]


def test_whom_an_action_may_be_aimed_at(field):
    cleric, fallen = field.stand("Cleric", (1, 1), Side.PARTY), field.stand("Fallen", (2, 1), Side.PARTY)
    field.put(replace(field.entity("Fallen"), hp=0), replace(field.entity("Cleric"), hp=10))
    touch = {"rolled": False, "range": Range.MELEE, "action": BaseAction.CAST_DIVINE}
    mend, revive = action("", Heal(20), **touch), action("", Heal(50, revives=True), **touch)
    assert field.attempt(cleric, mend).problems == ["Choose a target."]
    assert field.attempt(cleric, mend, fallen).problems == ["Fallen is dead."]
    assert field.attempt(cleric, SWORD, cleric).problems == ["Cleric would be its own target."]
    for attempt in (field.attempt(cleric, mend, cleric), field.attempt(cleric, revive, fallen)):
        assert attempt.problems == []
        field.resolve(attempt)
    assert (field.entity("Cleric").hp, field.entity("Fallen").hp) == (20, 25)
