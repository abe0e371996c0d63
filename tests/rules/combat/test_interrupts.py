import pytest

from tdgs_desktop.rules.combat.setup.combatants import remove_combatants
from tdgs_desktop.rules.combat.turns.acting import answer_all
from tdgs_desktop.rules.core.refusal import Refusal
from tests.ring import FIGHT, Ring


@pytest.fixture
def ring(table):
    return Ring(table, on_grid=True)


def duel(ring, abilities, items=("Longsword",), at=(1, 0)):
    ring.foe("X", items=items, REF=20, at=(0, 0))
    ring.hero("A", abilities, ["Dagger"], at=at)
    ring.start()


def test_only_an_interrupt_that_fits_is_offered_and_the_gm_can_turn_that_off(ring):
    duel(ring, {"Parry": 1, "Dodge Roll": 1, "Counterspell": 1}, ["Shortbow"], (6, 0))
    ring.act("X", "Shortbow", "A")
    assert list(ring.offers) == ["A: Dodge Roll"]
    with pytest.raises(Refusal, match="waiting for an answer"):
        ring.act("X", "Interact")
    ring.next(dice=[2])
    ring.set("A", asked=False)
    ring.act("X", "Shortbow", "A", dice=[2], anyway=True)
    assert not ring.encounter.pending


def test_a_parry_stops_the_blow_and_a_failed_one_does_not(ring):
    duel(ring, {"Parry": 5})
    ring.act("X", "Longsword", "A")
    ring.answer("A: Parry", dice=[11])
    assert ring.hp("A") == 50
    ring.act("X", "Longsword", "A", anyway=True)
    ring.answer("A: Parry", dice=[10, 15])
    assert ring.hp("A") == 36
    ring.act("X", "Longsword", "A", dice=[2], anyway=True)  # Both of this round's uses are gone.
    assert not ring.encounter.pending


def test_a_block_cuts_the_damage(ring):
    duel(ring, {"Block": 5})
    ring.act("X", "Longsword", "A")
    ring.answer("A: Block", dice=[15])
    assert ring.hp("A") == 43


def test_a_bodyguard_must_be_beside_the_ally(ring, table):
    duel(ring, {}, ["Shortbow"], (6, 0))
    ring.hero("Near", {"Bodyguard": 1}, at=(7, 0))
    ring.hero("Far", {"Bodyguard": 1}, at=(1, 0))
    ring.act("X", "Shortbow", "A")
    assert list(ring.offers) == ["Near: Bodyguard"]
    ring.answer("Near: Bodyguard", dice=[2])
    assert "Bodyguard +2" in table.log


@pytest.mark.parametrize(("dice", "burnt"), [([19, 19, 5], True), ([2, 19], False)])
def test_counterspells_resolve_last_in_first_out(ring, table, dice, burnt):
    ring.hero("A", {"Fire Bolt": 1, "Counterspell": 1}, REF=12, at=(0, 0))
    ring.foe("B", {"Counterspell": 1}, at=(5, 0))
    ring.start()
    ring.act("A", "Fire Bolt", "B")
    ring.answer("B: Counterspell")
    assert [each.label for each in ring.encounter.pending] == ["Fire Bolt", "Counterspell"]
    ring.answer("A: Counterspell", dice=dice)
    assert (ring.hp("B") < 50) == burnt
    assert table.asked[0][0].roller == "A"


def test_an_action_whose_target_has_left_comes_to_nothing(ring, table):
    duel(ring, {"Parry": 1})
    ring.act("X", "Longsword", "A")
    table.do(remove_combatants, [ring.who("A").id])
    assert not ring.encounter.pending
    assert "comes to nothing" in table.log


def test_leaving_reach_invites_one_attack_which_can_stop_the_move(ring):
    ring.hero("A", REF=12, CON=2, at=(1, 0))
    ring.foe("X", items=["Longsword"], at=(0, 0))
    ring.start()
    ring.move("A", (6, 0))
    assert list(ring.offers) == ["X: Longsword"]
    ring.answer("X: Longsword", dice=[19])
    assert (ring.status("A"), ring.who("A").square) == (["Dead"], (1, 0))


def test_a_step_and_a_disengage_are_safe(ring):
    ring.hero("A", REF=12, at=(1, 0))
    ring.foe("X", at=(0, 0))
    ring.foe("Y", at=(3, 1))
    ring.start()
    ring.move("A", (2, 0))
    ring.act("A", "Disengage")
    ring.move("A", (9, 0))
    assert (ring.who("A").square, ring.left("A")) == ((9, 0), {"Action": 0, "Step": 0})


def test_a_move_is_split_only_around_free_actions(ring):
    ring.hero("A", at=(0, 0))
    ring.afflict("A", "Hasted")
    ring.start()
    ring.move("A", (3, 0))
    ring.act("A", "Interact")
    ring.move("A", (6, 0))
    assert ring.left("A")["Action"] == 1
    ring.act("A", "Recall Knowledge", dice=[5])
    with pytest.raises(Refusal, match="no Action left"):
        ring.move("A", (8, 0))


def test_every_opportunity_attack_of_a_move_can_be_taken_at_once(ring, table):
    ring.hero("A", REF=12, at=(1, 1))
    ring.foe("X", at=(0, 0))
    ring.foe("Y", at=(2, 0))
    ring.start()
    ring.move("A", (8, 3))
    table.do(answer_all, FIGHT, dice=[19, 19])
    assert (ring.hp("A"), ring.who("A").square) == (30, (8, 3))


@pytest.mark.parametrize("state", ["Knocked out", "Stunned"])
def test_what_the_gm_allowed_goes_ahead_when_a_parry_is_declined(ring, state):
    duel(ring, {"Parry": 1})
    if state == "Stunned":
        ring.afflict("X", state)
    else:
        ring.set_hp("X", 1)
    ring.act("X", "Longsword", "A", anyway=True)
    ring.next(dice=[15])
    assert ring.hp("A") == 36


def test_an_attacker_who_is_stopped_while_it_waits_does_nothing(ring):
    duel(ring, {"Parry": 1})
    ring.act("X", "Longsword", "A")
    ring.set_hp("X", 1)
    ring.next(dice=[])
    assert ring.hp("A") == 50 and "X’s Longsword comes to nothing." in ring.table.log


def test_a_move_that_the_gm_allowed_goes_on_past_an_opportunity_attack(ring):
    duel(ring, {})
    ring.set("X", square=(2, 0))
    ring.afflict("X", "Grappled")
    ring.move("X", (6, 0), anyway=True)
    ring.next()
    assert ring.who("X").square == (6, 0)


@pytest.mark.parametrize("structure", ["TDGS", "dicemob", "Classic"])
def test_a_group_is_added_by_its_name_under_any_structure(table, structure):
    ring = Ring(table, structure)
    ring.add("goblin x4")
    ring.set_hp("Goblin 2", 0)
    assert (len(ring.encounter.members), ring.status("Goblin 2")) == (4, ["Dead"])
