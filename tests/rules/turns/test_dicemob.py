from dataclasses import replace

import pytest

from tdgs_desktop.rules.combat.turns.acting_later import defer
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.model.battle_map import Ground, Patch, Terrain
from tdgs_desktop.rules.model.effects import InitiativeDice
from tdgs_desktop.rules.model.entries import Ability
from tests.ring import Ring


@pytest.fixture
def ring(table):
    return Ring(table, Structure.DICEMOB)


def tiers(ring, name):
    return tuple(ring.left(name).values())


def test_initiative_dice_are_asked_for_together_and_again_each_round(table):
    ring = Ring(table, Structure.DICEMOB, on_grid=True)
    table.put(Ability(id="alert", name="Alert", effects=(InitiativeDice(2),)))
    grid = table.campaign.maps[ring.encounter.map_id]
    table.put(replace(grid, patches=(Patch(Ground(Terrain.DIFFICULT), ((1, 1),)),)))
    ring.hero("Keen", {"Alert": 1})
    ring.hero("Caught", {"Alert": 1})
    ring.foe("Mired", at=(1, 1))
    ring.set("Caught", surprised=True)
    ring.afflict("Mired", "Prone")
    ring.next(dice=[5, 12, 6])
    assert [str(each.expression) for each in table.asked[-1]] == ["5d6", "2d6", "1d6"]
    assert ring.order == "Caught Mired Keen"
    ring.next(2)
    ring.next(dice=[30, 5, 6])
    assert [str(each.expression) for each in table.asked[-1]] == ["5d6", "5d6", "1d6"]
    assert ring.order == "Keen Mired Caught"


def test_a_higher_tier_pays_for_a_lower_but_never_the_reverse(ring):
    ring.hero("A")
    ring.foe("B", MOV=3)
    ring.start()
    ring.act("A", "Move")
    ring.act("A", "Move")
    assert tiers(ring, "A") == (0, 0, 1, 1)
    with pytest.raises(Refusal, match="no Combat action left"):
        ring.act("A", "Unarmed", "B")


def test_berserk_lets_the_defensive_action_attack(ring):
    ring.hero("A", {"Berserk": 1})
    ring.foe("B", MOV=3)
    ring.start()
    ring.act("A", "Unarmed", "B", dice=[2])
    ring.act("A", "Unarmed", "B", dice=[2])
    assert tiers(ring, "A") == (0, 1, 0, 1)


@pytest.mark.parametrize(("speed", "needed"), [(3, 11), (4, 12), (11, 13)])
def test_dodge_adds_a_quarter_of_mov(ring, table, speed, needed):
    ring.hero("A")
    ring.foe("B", MOV=speed)
    ring.start()
    if speed < 4:
        ring.act("A", "Unarmed", "B", dice=[10])
    else:
        ring.act("A", "Unarmed", "B")
        ring.answer("B: Dodge", dice=[10])
        assert tiers(ring, "B") == (1, 1, 0, 1)
    assert f"Needed {needed}+" in table.log


def test_dodge_works_against_an_area_but_not_against_the_mind(ring):
    ring.hero("A", {"Web": 1, "Hold Person": 1})
    ring.foe("B")
    ring.start()
    ring.act("A", "Web", "B")
    assert list(ring.offers) == ["B: Dodge"]
    ring.next(dice=[2])
    ring.act("A", "Hold Person", "B", dice=[19], anyway=True)
    assert ring.status("B") == ["Held"]
    assert tiers(ring, "B") == (0, 0, 0, 0)


def test_deferred_actions_defend_and_the_rest_is_used_after_the_last_opponent(ring, table):
    ring.hero("A")
    ring.hero("B")
    ring.foe("X", {"Berserk": 1})
    ring.hero("C")
    ring.start()
    table.do(defer, ring.who("A").id)
    ring.next()
    assert tiers(ring, "B") == (0, 0, 1, 1)
    with pytest.raises(Refusal, match="only in an ambush"):
        table.do(defer, ring.who("X").id)
    for _ in range(2):
        ring.act("X", "Unarmed", "A")
        ring.answer("A: Dodge", dice=[2])
    ring.next()
    assert (ring.active, tiers(ring, "A")) == ("A", (1, 0, 0, 1))
    with pytest.raises(Refusal, match="nothing to defer"):
        table.do(defer, ring.who("A").id)
    ring.next()
    assert ring.active == "C"


@pytest.mark.parametrize(
    ("stacks", "hasted", "left"),
    [(1, False, (1, 0, 1, 1)), (2, False, (0, 0, 1, 1)), (3, False, (0, 0, 0, 1)), (3, True, (0, 0, 1, 1))],
)
def test_each_stack_of_entrapment_takes_one_action(ring, stacks, hasted, left):
    ring.hero("A")
    ring.start()
    ring.afflict("A", "Entrapped", stacks=stacks)
    if hasted:
        ring.afflict("A", "Hasted")
    assert tiers(ring, "A") == left


def test_one_free_struggle_a_turn_and_a_neighbours_try(ring):
    ring.hero("A")
    ring.hero("B")
    ring.start()
    ring.afflict("A", "Entrapped", stacks=2)
    ring.act("A", "Struggle (Entrapped)", dice=[11])
    assert ring.status("A") == ["Entrapped"]
    with pytest.raises(StopIteration):
        ring.declare("A", "Struggle (Entrapped)")
    ring.next()
    ring.act("B", "Free another", "A", dice=[11])
    assert (ring.status("A"), tiers(ring, "B")) == ([], (1, 0, 1, 1))


def test_a_second_concentration_takes_a_higher_tier_and_never_the_defensive(ring, table):
    ring.hero("A", {"Bless": 1, "Hold Person": 1})
    ring.foe("B", MOV=3)
    ring.start()
    ring.act("A", "Bless", "A")
    ring.act("A", "Hold Person", "B", dice=[19])
    ring.next()
    ring.next(dice=[18, 2])
    ring.act("A", "Keep up Bless")
    ring.act("A", "Keep up Hold Person")
    assert tiers(ring, "A") == (1, 0, 1, 0)
    ring.next()
    ring.next(dice=[18, 2])
    ring.act("A", "Move")
    ring.act("A", "Move")
    ring.next()
    assert [each.name for each in ring.entity("A").concentrations] == ["Bless"]
    assert ring.status("B") == []
