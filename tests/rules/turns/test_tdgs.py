import pytest

from tdgs_desktop.rules.characters.editing import set_stat
from tdgs_desktop.rules.combat.turns.acting_later import delay, ready
from tdgs_desktop.rules.combat.turns.order import move_in_order, restore_order
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.views.log import text_of
from tests.ring import FIGHT, Ring


@pytest.fixture
def ring(table):
    return Ring(table)


def test_ref_comes_before_luck_and_evasion_does_not_count(ring):
    ring.hero("Lucky", items=["Leather Armour"], REF=6, LUK=10)
    ring.foe("Quick", REF=7, LUK=-10)
    ring.foe("Plain", REF=6)
    ring.start()
    assert ring.order == "Quick Lucky Plain"


def test_the_four_tied_goblins_keep_their_coins(ring):
    for name, coins in {"A": (2, 1), "B": (1, 2), "C": (2, 2), "D": (1, 1)}.items():
        ring.foe(name)
        ring.set(name, coins=coins)
    ring.start()
    assert ring.order == "C A B D"
    ring.next(4)
    assert (ring.encounter.round, ring.order) == (2, "C A B D")


def test_instants_resolve_by_their_own_ref_before_any_action(ring, table):
    for speed in (8, 12, 5):
        table.put(
            Ability(id=f"i{speed}", name=f"Knack{speed}", timing=Timing.INSTANT, use=Use(instant_ref=speed))
        )
        ring.hero(f"H{speed}", {f"Knack{speed}": 1}, REF=20 - speed)
    ring.start()
    assert (ring.encounter.phase, ring.active) == (Phase.INSTANT, "")
    for speed in (8, 12, 5):
        ring.act(f"H{speed}", f"Knack{speed}")
    with pytest.raises(Refusal, match="already declared"):
        ring.act("H5", "Knack5")
    ring.next()
    assert [text_of(each) for each in table.events if " uses " in text_of(each)] == [
        "H12 uses Knack12.", "H8 uses Knack8.", "H5 uses Knack5.",
    ]  # fmt: skip
    assert ring.active == "H5"
    with pytest.raises(Refusal, match="start of a round"):
        ring.act("H5", "Knack5")


def test_one_action_and_one_step_and_haste_adds_an_action(ring):
    ring.hero("A")
    ring.start()
    ring.act("A", "Step")
    assert ring.left("A") == {"Action": 1, "Step": 0}
    ring.afflict("A", "Hasted")
    assert ring.left("A") == {"Action": 2, "Step": 0}


def test_delay_lasts_one_round_and_the_gms_order_lasts_until_restored(ring, table):
    for name, reflex in (("A", 12), ("B", 11), ("C", 10)):
        ring.hero(name, REF=reflex)
    ring.start()
    ring.act("A", "Step")
    table.do(delay, ring.who("A").id, ring.who("B").id)
    assert (ring.active, ring.order) == ("B", "B A C")
    ring.next()
    assert ring.left("A") == {"Action": 1, "Step": 0}
    ring.next(2)
    assert ring.order == "A B C"
    table.do(move_in_order, ring.who("C").id, ring.who("A").id)
    ring.next(3)
    assert (ring.encounter.round, ring.order) == (3, "C A B")
    table.do(set_stat, "B", Stat.REF, 15)
    table.do(restore_order, FIGHT)
    assert (ring.active, ring.order) == ("C", "B A C")


def test_a_readied_action_fires_once_out_of_turn_or_is_lost(ring, table):
    ring.hero("A", REF=12)
    ring.foe("B")
    ring.start()
    table.do(ready, ring.who("A").id, "unarmed", "the door opens")
    assert ring.left("A")["Action"] == 0
    ring.next()
    ring.act("A", "Unarmed", "B", dice=[15])
    assert ring.hp("B") == 40
    with pytest.raises(Refusal, match="not A’s turn"):
        ring.act("A", "Unarmed", "B")
    ring.next()
    table.do(ready, ring.who("A").id, "unarmed", "")
    ring.next(2)
    assert ring.who("A").readied is None


def test_entrapment_takes_movement_then_the_action_then_interrupts(ring):
    ring.foe("B", REF=12)
    ring.hero("A", {"Parry": 1}, ["Dagger"])
    ring.start()
    ring.afflict("A", "Entrapped")
    ring.next()
    with pytest.raises(Refusal, match="too entrapped"):
        ring.act("A", "Move")
    assert ring.left("A") == {"Action": 1, "Step": 0}
    ring.afflict("A", "Entrapped")
    assert ring.left("A") == {"Action": 0, "Step": 0}
    ring.next()
    ring.act("B", "Unarmed", "A")
    assert list(ring.offers) == ["A: Parry"]
    ring.afflict("A", "Entrapped")
    assert not ring.offers
