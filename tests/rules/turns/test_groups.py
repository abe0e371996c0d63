"""The place in the order of a group, and of a summoned creature."""

from dataclasses import replace

import pytest

from tdgs_desktop.rules.combat.setup.rulings import set_flag
from tdgs_desktop.rules.combat.turns.acting_later import delay
from tdgs_desktop.rules.combat.turns.order import join_order, move_in_order, set_order
from tdgs_desktop.rules.combat.turns.rounds import still_to_act
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.encounter import Summoning
from tdgs_desktop.rules.model.entity import Cause
from tests.ring import FIGHT, Ring

GOBLINS = "Goblin 1 Goblin 2 Goblin 3 Goblin 4"


def next_round(ring, dice=None):
    """Plays up to the last turn of this round, and passes it with these dice."""
    while still_to_act(ring.fight):
        ring.next()
    ring.next(dice=dice)


@pytest.mark.parametrize("fate", ["killed", "Stunned", "Paralyzed", "Slowed"])
def test_a_group_keeps_its_place_whatever_befalls_its_first_member(table, fate):
    ring = Ring(table)
    ring.add("goblin x4")
    ring.hero("Ada", REF=table.sheet(ring.entity("Goblin 1").id).apparent("REF").total - 1)
    ring.start()
    ring.next()
    ring.set_hp("Goblin 1", 0) if fate == "killed" else ring.afflict("Goblin 1", fate)
    ring.next()
    assert (ring.encounter.round, ring.order) == (2, f"{GOBLINS} Ada")


def test_under_dicemob_a_netted_goblin_rolls_apart_for_as_long_as_his_dice_differ(table):
    ring = Ring(table, Structure.DICEMOB)
    ring.add("goblin x4")
    ring.hero("Ada")
    ring.start()
    ring.afflict("Goblin 1", "Entrapped")
    next_round(ring, [3, 17, 10])
    assert [(x.roller, str(x.expression)) for x in table.asked[-1]] == [
        ("Goblin 1", "2d6"), ("Goblin 2", "3d6"), ("Ada", "3d6"),
    ]  # fmt: skip
    assert (ring.order, ring.active) == (
        "Goblin 2 Goblin 3 Goblin 4 Ada Goblin 1",
        "Goblin 2 Goblin 3 Goblin 4",
    )
    ring.next(2)
    assert ring.active == "Goblin 1"
    ring.act("Goblin 1", "Struggle (Entrapped)", dice=[19])
    ring.next(dice=[17, 10])
    assert ring.active == GOBLINS


def test_under_dicemob_one_surprised_goblin_rolls_apart(table):
    ring = Ring(table, Structure.DICEMOB)
    ring.add("goblin x4")
    table.do(set_order, FIGHT, dice=[12])
    table.do(set_flag, [ring.who("Goblin 2").id], "surprised", True, dice=[4])
    assert ring.order == "Goblin 1 Goblin 3 Goblin 4 Goblin 2"


def summon(ring, name, by, ref=30):
    ring.table.add(name, REF=ref, type="NPC")
    summoning = Summoning(ring.who(by).id, Cause("Call", by))
    wolf = replace(
        ring.who(by),
        id=f"{name}’s place",
        entity_id=name,
        initiative=None,
        summoned=summoning,
        turn_started=False,
    )

    def joins(draft):
        draft.put(wolf)
        change_encounter(draft, FIGHT, members=(*ring.encounter.members, wolf.id))
        join_order(draft, FIGHT)

    ring.table.do(joins)


def turns_of_a_round(ring):
    number, turns = ring.encounter.round, []
    while ring.encounter.round == number:
        turns.append(ring.active)
        ring.next()
    return " ".join(turns)


@pytest.fixture(params=Structure)
def trio(table, request):
    ring = Ring(table, request.param)
    for name, ref in (("A", 14), ("Druid", 12), ("Z", 10)):
        ring.hero(name, REF=ref)
    ring.start()
    ring.next()
    summon(ring, "Wolf", "Druid")
    return ring


def test_the_summoned_act_right_after_their_summoner_from_the_next_round(trio):
    summon(trio, "Pup", "Wolf", ref=1)
    assert turns_of_a_round(trio) == "Druid Z"
    for _ in range(4):
        turns = turns_of_a_round(trio)
        assert "Druid Wolf Pup" in turns
        assert sorted(turns.split()) == ["A", "Druid", "Pup", "Wolf", "Z"]


def test_a_newcomer_never_comes_between_them_and_they_move_together(trio):
    turns_of_a_round(trio)
    trio.hero("New", REF=99)
    assert "Druid Wolf" in trio.order
    trio.table.do(move_in_order, trio.who("Druid").id, None)
    assert trio.order.endswith("Druid Wolf")


def test_the_summoned_wait_for_a_summoner_who_delays(table):
    ring = Ring(table)
    ring.hero("Druid", REF=12)
    ring.hero("Z")
    ring.start()
    summon(ring, "Wolf", "Druid")
    turns_of_a_round(ring)
    table.do(delay, ring.who("Druid").id)
    assert turns_of_a_round(ring) == "Z Druid Wolf"
