import pytest

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure
from tests.ring import Ring


@pytest.fixture
def ring(table):
    return Ring(table, Structure.CLASSIC, on_grid=True)


def test_initiative_is_d20_plus_ref_rolled_once(ring):
    ring.hero("A", REF=12)
    ring.foe("B", REF=8)
    ring.next(dice=[5, 10])
    assert (ring.order, ring.who("B").initiative) == ("B A", 18)
    ring.next(2, dice=[])
    assert (ring.encounter.round, ring.order) == (2, "B A")


def test_movement_is_split_around_an_attack(ring):
    ring.hero("A", MOV=6, at=(0, 0))
    ring.foe("B", at=(4, 0))
    ring.set("B", asked=False)
    ring.start()
    ring.move("A", (3, 0))
    ring.act("A", "Unarmed", "B", dice=[2])
    with pytest.raises(Refusal, match="no Action left"):
        ring.move("A", (3, 4))
    ring.move("A", (3, 3))
    assert (ring.who("A").square, ring.left("A")["Movement"]) == ((3, 3), 0)


def test_the_action_buys_mov_more_squares(ring):
    ring.hero("A", MOV=6, at=(0, 0))
    ring.start()
    with pytest.raises(Refusal, match="costs 13, and A can move 12"):
        ring.move("A", (13, 0))
    ring.move("A", (8, 0))
    ring.act("A", "Interact")
    ring.move("A", (12, 0))
    assert (ring.left("A")["Action"], ring.who("A").squares_left) == (0, 0)


def test_an_instant_is_a_bonus_action_and_the_action_pays_for_a_second_activity(ring):
    ring.hero("A", {"Arcane Shield": 1})
    ring.start()
    ring.act("A", "Arcane Shield")
    ring.act("A", "Interact")
    ring.act("A", "Interact")
    assert ring.left("A") == {
        "Movement": 10,
        "Action": 0,
        "Bonus Action": 0,
        "Other Activity": 0,
        "Reaction": 1,
    }


def test_one_reaction_serves_for_a_parry_or_an_opportunity_attack(ring):
    ring.hero("A", at=(0, 0))
    ring.foe("B", {"Parry": 1}, ["Dagger"], at=(1, 0))
    ring.start()
    ring.act("A", "Unarmed", "B")
    ring.answer("B: Parry", dice=[19])
    ring.move("A", (0, 5))
    assert (ring.who("A").square, ring.left("B")["Reaction"]) == ((0, 5), 0)
    ring.next()
    assert ring.left("B")["Reaction"] == 1


def test_the_surprised_have_no_turn_and_no_reaction_in_round_one(ring):
    ring.foe("B", {"Parry": 1}, ["Dagger"], at=(1, 0))
    ring.hero("A", at=(0, 0))
    ring.set("B", surprised=True)
    ring.start()
    ring.act("A", "Unarmed", "B", dice=[15])
    assert ring.hp("B") == 40
    ring.next()
    assert (ring.encounter.round, ring.active) == (2, "B")
