from dataclasses import replace

import pytest

from tdgs_desktop.rules.characters.advancement import buy_levels, buy_stat, next_gain_text, set_class_level
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.characters.learning import set_level
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.effects import GrantAbility
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Phase
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Item


@pytest.fixture
def fighter(table):
    return table.entry(CharacterClass, "Fighter").id


def strike_after(table, fighter, *levels):
    found = []
    for level in levels:
        table.do(set_class_level, "Bo", fighter, level)
        held = table.sheet("Bo").held.get(table.entry(Ability, "Power Strike").id)
        found.append(held and held.level)
    return found


def test_the_next_gain(table):
    fighter = table.entry(CharacterClass, "Fighter")
    assert next_gain_text(fighter, 1) == "Next gain: Fighter 10, 450 XP"
    assert next_gain_text(fighter, 100) == "No more gains"


@pytest.mark.parametrize(("trained", "levels"), [(1, [1, 2, 3, 1, 1]), (3, [3, 4, 5, 3, 3])])
def test_a_trained_skill_rises_with_the_class_but_not_at_level_1(table, fighter, trained, levels):
    table.add("Bo", {"Power Strike": trained})
    assert strike_after(table, fighter, 1, 10, 40, 1, 0) == levels


def test_a_skill_stops_at_8(table, fighter):
    table.add("Bo", {"Power Strike": 7})
    assert strike_after(table, fighter, 80) == [8]


def test_a_raised_class_skill_goes_on_rising_and_leaves_with_the_class(table, fighter):
    table.do(set_class_level, table.add("Bo"), fighter, 1)
    table.do(set_level, "Bo", table.entry(Ability, "Power Strike").id, 4)
    assert strike_after(table, fighter, 10, 0) == [5, None]


def test_a_skill_from_an_item_does_not_count_as_known(table, fighter):
    grant = GrantAbility(table.entry(Ability, "Power Strike").id)
    table.put(Item(id="glove", name="Glove", slots={"Hand": 1}, effects=(grant,)))
    table.add("Bo", items=["Glove"])
    assert strike_after(table, fighter, 1, 10) == [1, 2]


@pytest.mark.parametrize(("by_new_value", "prices"), [(True, [-50, -100]), (False, [-50, -50])])
def test_a_stat_is_priced_without_class_bonuses(table, fighter, by_new_value, prices):
    table.put(replace(table.campaign.settings, price_by_new_value=by_new_value))
    table.do(set_class_level, table.add("Bo", STR=9), fighter, 100)
    table.do(award_xp, "Bo", 150, "Work")
    table.do(buy_stat, "Bo", Stat.STR)
    table.do(buy_stat, "Bo", Stat.STR)
    assert [each.amount for each in table.entity("Bo").ledger[1:]] == prices
    assert table.sheet("Bo").base(Stat.STR).total == 16


def test_what_cannot_be_bought(table, fighter):
    table.do(award_xp, table.add("Bo"), 100, "Work")
    for action, arguments, reason in (
        (buy_stat, [Stat.LUK], "Luck cannot"),
        (buy_levels, [fighter, 3], "Fighter 1 to 3 costs 150 XP; Bo has 100"),
        (buy_levels, [fighter, 101], "1 to 100"),
    ):
        with pytest.raises(Refusal, match=reason):
            table.do(action, "Bo", *arguments)
    fight = Encounter(id="fight", name="Ambush", phase=Phase.ACTION, members=("bo",))
    table.put(fight, Combatant(id="bo", encounter_id="fight", entity_id="Bo"))
    with pytest.raises(Refusal, match="between scenes, and Ambush"):
        table.do(buy_levels, "Bo", fighter, 1)
