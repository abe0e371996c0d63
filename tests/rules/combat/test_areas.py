from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.resolving import resolve
from tdgs_desktop.rules.core.squares import Direction
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.model.battle_map import Cover, Terrain
from tdgs_desktop.rules.model.declaration import Aim, Declaration, RaisedDefence
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.outcomes import Force, Heal, Inflict, Teleport
from tdgs_desktop.rules.model.parts import Catches
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.views.aim_preview import preview
from tests.field import Field, action


@pytest.fixture
def field():
    return Field()


def caught(attempt):
    return sorted(target_roll.target.entity_id for target_roll in attempt.target_rolls)


def test_the_rulebooks_fireball_and_three_goblins(field):
    field.paint((12, 10), cover=Cover.PARTIAL)
    field.paint((10, 12), terrain=Terrain.BLOCKING)
    mage = field.stand("Mage", (0, 10), Side.PARTY)
    for name, square in {"Open": (9, 9), "Wall": (13, 10), "Pillar": (10, 13), "Outside": (14, 10)}.items():
        field.stand(name, square)
    attempt = field.attempt(mage, action("5d6", area="Cir3", half_on_miss=True), square=(10, 10))
    assert {x.target.entity_id: x.check.theirs.total - 10 for x in attempt.target_rolls} == {
        "Open": 0,
        "Wall": 2,
    }
    assert (10, 13) not in preview(attempt).area
    field.resolve(attempt, 11, 12, 21)
    assert field.lost("Open", "Wall", "Pillar", "Outside") == [21, 10, 0, 0]
    assert len(field.asked) == 1


def test_a_big_creature_is_caught_once_by_any_square_and_smoke_is_no_shield(field):
    field.paint((11, 10), terrain=Terrain.OBSCURING)
    mage = field.stand("Mage", (0, 10), Side.PARTY)
    field.stand("Giant", (12, 9), size=Size.HUGE)
    field.resolve(field.attempt(mage, action("5", area="Cir2", rolled=False), square=(10, 10)))
    assert field.lost("Giant") == [5]


def test_an_area_has_a_height(field):
    field.paint((11, 10), height=3)
    mage, _ = field.stand("Mage", (0, 10)), field.stand("Sentry", (11, 10))
    assert caught(field.attempt(mage, action(area="Cir2"), square=(10, 10))) == []
    assert caught(field.attempt(mage, action(area="Cir2h10"), square=(10, 10))) == ["Sentry"]


@pytest.mark.parametrize("direction", Direction)
def test_a_cone_leaves_a_big_casters_edge_towards_the_square_aimed_at(field, direction):
    dragon, (east, south) = field.stand("Dragon", (10, 10), size=Size.HUGE), direction.step
    field.stand("Knight", (11 + 2 * east, 11 + 2 * south), Side.PARTY)
    field.stand("Behind", (11 - 2 * east, 11 - 2 * south), Side.PARTY)
    attempt = field.attempt(
        dragon, action(area="Con3", range=Range.SELF), square=(11 + 6 * east, 11 + 6 * south)
    )
    assert (attempt.placed_area.direction, caught(attempt)) == (direction, ["Knight"])


@pytest.mark.parametrize(
    ("catches", "expected"),
    [
        (Catches.EVERYONE, ["Foe", "Friend", "Mage", "Mule"]), (Catches.NOT_ALLIES, ["Foe", "Mule"]),
        (Catches.ENEMIES, ["Foe"]), (Catches.ALLIES, ["Friend", "Mage"]),
        (Catches.CHOSEN, ["Foe", "Mage", "Mule"]),
    ],
)  # fmt: skip
@pytest.mark.parametrize("mapped", [True, False])
def test_smart_targeting(catches, expected, mapped):
    field = Field(mapped)
    sides = {"Mage": Side.PARTY, "Friend": Side.PARTY, "Foe": Side.FOES, "Mule": Side.NEUTRAL}
    ids = [field.stand(name, (x, 5), side) for x, (name, side) in enumerate(sides.items())]
    aim = {"square": (2, 5)} if mapped else {}
    attempt = field.attempt(ids[0], action(area="Cir2", catches=catches), *ids, spared=(ids[1],), **aim)
    assert caught(attempt) == expected


def test_an_area_around_the_user_harms_only_others_and_helps_the_user_too(field):
    hero = field.stand("Hero", (5, 5), size=Size.LARGE)
    field.stand("Rat", (7, 7))
    assert caught(field.attempt(hero, action(area="Cir1", range=Range.SELF))) == ["Rat"]
    assert caught(field.attempt(hero, action("", Heal(), action=None, area="Cir1", range=Range.SELF))) == [
        "Hero",
        "Rat",
    ]


def test_a_blast_pushes_the_farthest_first_and_marks_its_user_once(field):
    weary = Condition(id="weary", name="Weary")
    field.put(weary)
    mage, near, far = field.stand("Mage", (5, 5)), field.stand("Near", (6, 5)), field.stand("Far", (7, 5))
    clap = action(
        "", Force(squares=2), Inflict(weary.id, on_self=True), area="Lin4", range=Range.SELF, rolled=False
    )
    field.resolve(field.attempt(mage, clap, direction=Direction.E))
    assert (field.square(near), field.square(far), field.log.count("is Weary")) == ((8, 5), (9, 5), 1)


def test_a_guard_cuts_only_its_own_damage(field):
    mage, wary, _ = field.stand("Mage", (0, 0)), field.stand("Wary", (9, 9)), field.stand("Slow", (9, 8))
    declaration = Declaration(mage, "action", Aim(square=(9, 9)), (RaisedDefence(wary, "Block", 0, 50),))
    field.resolve(ActionAttempt(field.fight, declaration, action("10", area="Cir1", rolled=False)))
    assert field.lost("Wary", "Slow") == [5, 10]


def test_an_empty_area_says_so(field):
    field.resolve(field.attempt(field.stand("Mage", (0, 0)), action(area="Cir1"), square=(9, 9)))
    assert "Action catches nobody." in field.log


_NAMES = [f"{name}'s token" for name in ("Mage", "Ogre", "Absent", "Corpse")]
_USES = st.fixed_dictionaries(
    {
        "range": st.sampled_from(Range),
        "area": st.sampled_from(["", "", "Cir1", "Con3", "Lin4w2", "Rec2x2"]),
        "rolled": st.booleans(), "scatter": st.booleans(), "splash": st.integers(0, 1),
        "fuse": st.integers(0, 1), "area_rolls": st.booleans(), "roll_distance": st.just("1d4"),
    }
)  # fmt: skip


@pytest.fixture(scope="module")
def crowd():
    field = Field()
    field.set_rules(stray_shots=True)
    field.wall((3, 0), (3, 3))
    for name, square in {"Mage": (1, 1), "Ogre": (4, 3), "Absent": None, "Corpse": (2, 2)}.items():
        field.stand(name, square, size=Size.LARGE if name == "Ogre" else None)
    field.put(replace(field.entity("Corpse"), hp=0))
    return field


@given(
    use=_USES,
    outcomes=st.lists(st.sampled_from([Teleport(), Force(), Heal()]), unique=True),
    actor=st.sampled_from(_NAMES[:3]),
    targets=st.lists(st.sampled_from(_NAMES), max_size=2),
    square=st.none() | st.tuples(st.integers(-2, 6), st.integers(-2, 6)),
    damage=st.sampled_from(["", "1d4"]),
)
def test_any_use_with_any_aim_resolves(crowd, use, outcomes, actor, targets, square, damage):
    before, attempt = (
        crowd.campaign,
        crowd.attempt(actor, action(damage, *outcomes, **use), *targets, square=square),
    )
    assert all(0 < chance <= 1 for chance in preview(attempt).chances.values())
    assert (
        targets
        or square
        or attempt.problems
        or use["range"] is Range.SELF
        or not (damage or Force() in outcomes)
    )
    crowd.do(resolve, [attempt])
    fight, crowd.campaign = crowd.fight, before
    assert all(map(fight.board.fits, fight.places.values()))
