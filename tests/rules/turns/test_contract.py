"""What holds under every turn structure."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdgs_desktop.rules.characters.editing import set_stat
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.combat.setup.combatants import add_typed, remove_combatants, share_place
from tdgs_desktop.rules.combat.setup.encounters import new_encounter
from tdgs_desktop.rules.combat.turns.order import move_in_order
from tdgs_desktop.rules.combat.turns.rounds import start_fight
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Structure
from tests.ring import FIGHT, Ring, add_combatant
from tests.table import Tabletop

every_structure = pytest.mark.parametrize("structure", Structure)


def four(table, structure):
    ring = Ring(table, structure)
    for name, reflex in zip("ABCD", (14, 13, 12, 11), strict=True):
        (ring.hero if name in "AC" else ring.foe)(name, REF=reflex)
    ring.start()
    return ring


def rest_of_round(ring):
    turns, number = [], ring.encounter.round
    while ring.encounter.round == number:
        turns += ring.names(ring.encounter.active)
        ring.next()
    return "".join(turns)


@every_structure
@pytest.mark.parametrize(("leaver", "rest"), [("A", "BCD"), ("B", "CD"), ("C", "BD"), ("D", "BC")])
def test_leaving_on_anyones_turn_skips_and_repeats_nobody(table, structure, leaver, rest):
    ring = four(table, structure)
    ring.next()
    table.do(remove_combatants, [ring.who(leaver).id])
    assert rest_of_round(ring) == rest


@every_structure
def test_the_last_and_the_only_one_can_leave(table, structure):
    ring = four(table, structure)
    ring.next(3)
    table.do(remove_combatants, [ring.who("D").id])
    assert ring.encounter.round == 2
    table.do(remove_combatants, list(ring.encounter.members))
    assert ring.encounter.active == ()
    table.do(add_typed, FIGHT, "Thug 9")
    ring.next()
    assert ring.active == "Thug"


@every_structure
def test_one_who_leaves_and_returns_has_no_second_turn(table, structure):
    ring = four(table, structure)
    ring.next()
    table.do(remove_combatants, [ring.who("A").id])
    table.do(add_typed, FIGHT, "A")
    assert rest_of_round(ring) == "BCD"


@every_structure
def test_a_change_of_ref_or_a_death_in_mid_round(table, structure):
    ring = four(table, structure)
    ring.next()
    table.do(set_stat, "A", Stat.REF, 1)
    table.do(set_stat, "D", Stat.REF, 30)
    table.do(set_hp, "C", 0)
    assert rest_of_round(ring) == "BD"
    assert sorted(rest_of_round(ring)) == list("ABD")


@every_structure
def test_doing_it_anyway_takes_no_pool_below_nothing(table, structure):
    ring = four(table, structure)
    ring.set("B", asked=False)
    ring.act("A", "Unarmed", "B", dice=[2])
    with pytest.raises(Refusal, match="A has no"):
        ring.act("A", "Unarmed", "B")
    ring.act("A", "Unarmed", "B", dice=[2], anyway=True)
    assert min(ring.left("A").values()) == 0
    assert "The GM allows it anyway." in table.log


@every_structure
@settings(max_examples=15)
@given(st.integers(0, 10_000))
def test_whatever_happens_each_has_one_turn_a_round(structure, seed):
    table, luck = Tabletop(), Random(seed)
    ring = Ring(table, structure)
    table.do(add_typed, FIGHT, "Twin 10")
    table.do(add_typed, FIGHT, "Twin 10")
    table.do(add_typed, FIGHT, "Crowd 10 x3")
    ring.next()
    for number in (1, 2, 3):
        turns = Counter()
        while ring.encounter.round == number:
            active, members = ring.encounter.active, ring.encounter.members
            living = {each.id for each in ring.fight.combatants if not ring.fight.entity(each).dead}
            one, other = luck.choice(sorted(living)), luck.choice(members)
            entity_id, event = ring.fight.combatant(one).entity_id, luck.randrange(10)
            if event == 0:
                table.do(add_typed, FIGHT, f"Late {luck.randint(8, 12)}")
            elif event == 1 and len(living) > 3 and one not in active:
                table.do(remove_combatants, [one])
            elif event == 2 and len(living) > 3:
                table.do(set_hp, entity_id, 0)
            elif event == 3:
                table.do(set_stat, entity_id, Stat.REF, luck.randint(8, 12))
            elif event == 4:
                table.do(move_in_order, one, other)
            elif event == 5:
                table.do(share_place, sorted({one, other}), together=luck.random() < 0.5)
            else:
                turns.update(active)
                ring.next()
            assert sorted(ring.encounter.order) == sorted(ring.encounter.members)
        assert max(turns.values()) == 1
        assert living <= set(turns)


def test_beginning_a_fight_says_who_is_still_in_another(table):
    four(table, Structure.TDGS)
    table.do(new_encounter, "second", on_grid=False)
    table.do(add_combatant, "second", "B")
    assert "still running" not in table.log
    table.do(start_fight, "second")
    assert "is still running, with B in it." in table.log
