from dataclasses import replace

import pytest

from tdgs_desktop.rules.characters.health import deal_damage
from tdgs_desktop.rules.characters.learning import lend
from tdgs_desktop.rules.characters.possessions import add_free_text, add_item
from tdgs_desktop.rules.combat.actions.options import options
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.entity import Cause
from tdgs_desktop.rules.model.entries import Ability, Item, Magic
from tdgs_desktop.rules.views.log import text_of
from tests.ring import Ring


@pytest.fixture
def ring(table):
    ring = Ring(table, on_grid=True)
    ring.hero("A", {"Hold Person": 1}, ["Longsword"], REF=12, at=(5, 5))
    ring.foe("B", at=(6, 5))
    ring.start()
    return ring


def test_every_base_action_can_be_taken(ring, table):
    table.put(replace(table.campaign.settings, technology=True, psionics=True))
    ring.act("A", "Hold Person", "B", dice=[19])
    ring.afflict("B", "Entrapped")
    table.do(
        lend,
        "B",
        table.entry(Ability, "Shooter").id,
        1,
        Duration(),
        cause=Cause("Grace", "A", magic=Magic.DIVINE),
    )
    before, covered = table.campaign, set()
    for option in options(ring.fight, ring.who("A")):
        table.campaign, logged = before, len(table.events)
        targets = () if option.action.use.range == "Self" else ("B",)
        ring.act("A", option.action.name, *targets, anyway=True)
        assert any(text_of(each) != "The GM allows it anyway." for each in table.events[logged:]), (
            option.action.name
        )
        covered.add(option.action.use.action)
    others = {BaseAction.RANGED, BaseAction.CAST_DIVINE, BaseAction.CONCENTRATE, BaseAction.RESIST}
    assert set(BaseAction) - covered == others


def test_the_grappled_may_only_fight_the_grappler_or_escape(ring):
    ring.hero("C", at=(7, 5), REF=1)
    ring.act("A", "Grapple", "B", dice=[11])
    ring.next()
    for refused in (lambda: ring.move("B", (6, 9)), lambda: ring.act("B", "Unarmed", "C")):
        with pytest.raises(Refusal, match="B is Grappled"):
            refused()
    ring.act("B", "Escape", dice=[11])
    assert ring.status("B") == []


def test_size_counts_once_in_a_grapple_and_three_sizes_decide_it(ring, table):
    table.put(replace(ring.entity("B"), size=Size.LARGE))
    ring.act("A", "Grapple", "B", dice=[12])
    assert "Smaller −2" in table.log
    table.put(replace(ring.entity("B"), size=Size.GARGANTUAN))
    ring.act("A", "Grapple", "B", dice=[], anyway=True)
    assert ring.status("B") == []
    ring.next()
    ring.act("B", "Grapple", "A", dice=[])
    assert ring.status("A") == ["Grappled"]


def test_a_shove_pushes_or_knocks_down_and_standing_costs_the_action(ring):
    ring.act("A", "Shove down", "B", dice=[11])
    ring.act("A", "Shove back", "B", dice=[11], anyway=True)
    assert (ring.status("B"), ring.who("B").square) == (["Prone"], (7, 5))
    ring.next()
    ring.act("B", "Stand up")
    assert (ring.status("B"), ring.left("B")["Action"]) == ([], 0)


def test_the_frightened_will_not_come_nearer(ring):
    ring.set("B", square=(9, 5))
    ring.act("A", "Intimidate", "B", dice=[11])
    ring.next()
    with pytest.raises(Refusal, match="will not go nearer A"):
        ring.move("B", (8, 5))


def test_hiding_is_one_die_against_each_observer(ring, table):
    ring.foe("Owl", WIS=16, REF=1)
    ring.act("A", "Hide", dice=[12])
    assert "B does not see (needed 11+)\nOwl sees (needed 17+)" in table.log
    ring.next()
    ring.act("B", "Search", "A", dice=[11])
    assert not ring.who("A").hiding


def test_help_adds_two_to_one_roll(ring, table):
    ring.act("A", "Help", "B")
    ring.next()
    ring.act("B", "Pick Lock", dice=[14], difficulty=15)
    assert "rolls 14 and succeeds" in table.log
    assert ring.who("B").helped_by is None


@pytest.mark.parametrize(
    ("speed", "dice", "winner"),
    [(10, [9, 12], "B"), (12, [9, 12], "A"), (10, [9, 9], "A"), (40, [19, 20, 1], "B"), (40, [1, 2, 1], "B")],
)
def test_a_chase_is_a_contest(ring, table, speed, dice, winner):
    table.put(replace(ring.entity("A"), stats=ring.entity("A").stats | {"MOV": speed}))
    ring.act("A", "Chase", "B", dice=dice)
    assert f"Chase: {winner} beats" in table.log


def test_damage_can_break_concentration_and_a_dispel_ends_the_spell(ring, table):
    ring.act("A", "Hold Person", "B", dice=[19])
    before = table.campaign
    table.do(deal_damage, "A", DamageRoll({"": 5}), dice=[6])
    assert ring.status("B") == ["Held"]
    table.do(deal_damage, "A", DamageRoll({"": 5}), dice=[5])
    assert ring.status("B") == []
    table.campaign = before
    ring.foe("Witch", REF=11)
    ring.next()
    ring.act("Witch", "Dispel (Arcane)", "B", dice=[11])
    assert ring.status("B") == []


def test_concentration_takes_the_action_of_each_later_turn(ring):
    ring.act("A", "Hold Person", "B", dice=[19])
    ring.next(4)
    assert ring.status("B") == ["Held"]
    ring.act("A", "Longsword", "B", dice=[2])
    ring.next()
    assert ring.status("B") == []


def test_a_swap_is_one_action_and_armour_takes_several(ring, table):
    for name in ("Longbow", "Leather Armour"):
        table.do(add_item, "A", table.entry(Item, name).id)
    gear = tuple(replace(x, equipped=x.id == "A/Longsword") for x in ring.entity("A").possessions)
    table.put(replace(ring.entity("A"), possessions=gear))

    def worn():
        return [item.name for each, item in table.sheet("A").gear if each.equipped]

    ring.act("A", "Equip Longbow")
    assert worn() == ["Longbow"]
    ring.next(2)
    ring.act("A", "Equip Leather Armour")
    assert worn() == ["Longbow"]
    ring.next(2)
    ring.act("A", "Equip Leather Armour")
    assert worn() == ["Longbow", "Leather Armour"]


def test_the_encumbered_can_step_but_not_move(ring, table):
    table.do(add_free_text, "A", "Anvil", weight=200)
    with pytest.raises(Refusal, match="encumbered"):
        ring.move("A", (1, 5))
    ring.move("A", (4, 5))
    assert ring.who("A").square == (4, 5)
