import pytest

from tdgs_desktop.rules.characters import possessions as own
from tdgs_desktop.rules.characters.equipment import acquire, set_equipped, set_lost_slots, swap_in
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.entries import Item


def listed(table, holder):
    things = own.holder_of(table.campaign, holder).possessions
    return {(own.possession_name(table.campaign, each), each.quantity, each.equipped) for each in things}


def test_gifts_split_and_join_stacks(table):
    table.add("Bo", items=["Longsword"])
    potions = table.do(own.add_item, "Bo", table.entry(Item, "Healing Potion").id, 3)
    for _ in range(2):
        table.do(own.give, "Bo", STASH_ID, potions, 1)
    table.do(own.give, "Bo", STASH_ID, "Bo/Longsword")
    assert listed(table, STASH_ID) == {("Healing Potion", 2, False), ("Longsword", 1, False)}
    with pytest.raises(Refusal, match="only 1 of Healing Potion"):
        table.do(own.give, "Bo", STASH_ID, potions, 2)
    with pytest.raises(Refusal, match="no longer has"):
        table.do(own.give, "Bo", STASH_ID, "Bo/Longsword")


def test_coin_is_neither_made_nor_lost(table):
    table.add("Bo", purse=30)
    table.do(own.give_coin, "Bo", STASH_ID, 12)
    for taker, amount, reason in (
        (STASH_ID, 19, "only 18"),
        (STASH_ID, -1, "at least 1"),
        ("Bo", 1, "already"),
    ):
        with pytest.raises(Refusal, match=reason):
            table.do(own.give_coin, "Bo", taker, amount)
    assert (table.entity("Bo").purse, table.campaign.stash.purse) == (18, 12)


def test_a_container_brings_its_contents_and_spills_them_when_dropped(table):
    table.add("Bo", items=["Backpack", "Rope", "Dagger"])
    table.do(own.pack, "Bo", "Bo/Dagger", "Bo/Backpack")
    with pytest.raises(Refusal, match="Rope holds nothing"):
        table.do(own.pack, "Bo", "Bo/Dagger", "Bo/Rope")
    assert table.sheet("Bo").capacity.total == 120
    table.do(own.give, "Bo", table.add("Al"), "Bo/Backpack")
    pack, dagger = table.entity("Al").possessions
    assert (dagger.container_id, dagger.equipped) == (pack.id, False)
    assert (table.sheet("Bo").capacity.total, table.sheet("Al").capacity.total) == (100, 100)
    table.do(own.drop, "Al", pack.id)
    assert [each.container_id for each in table.entity("Al").possessions] == [None]


def test_free_text_has_weight(table):
    table.do(own.add_free_text, table.add("Bo"), " Anvil ", 50.25, 2)
    assert (listed(table, "Bo"), table.sheet("Bo").encumbered) == ({("Anvil", 2, False)}, True)
    for name, weight, reason in (("", 1, "name"), ("Air", float("nan"), "Weight"), ("Air", -1, "Weight")):
        with pytest.raises(Refusal, match=reason):
            table.do(own.add_free_text, "Bo", name, weight)


def test_one_of_a_stack_is_equipped(table):
    table.do(acquire, table.add("Bo"), table.entry(Item, "Dagger").id, 3)
    assert listed(table, "Bo") == {("Dagger", 1, True), ("Dagger", 2, False)}


def test_a_swap_replaces_like_with_like_and_a_lost_hand_drops_the_rest(table):
    table.add("Bo", items=["Round Shield", "Dagger"])
    sword = table.do(acquire, "Bo", table.entry(Item, "Longsword").id)
    with pytest.raises(Refusal, match="needs 1 free Hand"):
        table.do(set_equipped, "Bo", sword, True)
    table.do(swap_in, "Bo", sword)
    assert {name for name, _, worn in listed(table, "Bo") if worn} == {"Round Shield", "Longsword"}
    table.do(set_lost_slots, "Bo", "Hand", 1)
    assert {name for name, _, worn in listed(table, "Bo") if worn} == {"Round Shield"}
    with pytest.raises(Refusal, match="needs 2 free Hand"):
        table.do(swap_in, "Bo", table.do(acquire, "Bo", table.entry(Item, "Greatsword").id))
