from dataclasses import replace
from random import Random

import pytest

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat, average_stats
from tdgs_desktop.rules.creation.creating import create_character, planned_character
from tdgs_desktop.rules.creation.plan import CharacterPlan, Method, plan_problems
from tdgs_desktop.rules.creation.roles import role_of, suiting
from tdgs_desktop.rules.creation.suggesting import suggested_plan, with_race
from tdgs_desktop.rules.creation.unearned import unearned
from tdgs_desktop.rules.model.campaign import StatMethod
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, LevelGain, Race
from tdgs_desktop.rules.party.settings import change_settings
from tdgs_desktop.rules.sheet.sheet import sheet_of


def suggest(table, name, seed=0, /, **fields):
    blank = CharacterPlan(xp=None, purse=None, **fields)
    return suggested_plan(table.campaign, blank, table.entry(CharacterClass, name), Random(seed))


def gear(table, plan):
    return [table.campaign.library[id].name for id in plan.items]


def test_each_starter_class_has_a_role_and_fitting_gear(table):
    def best_for(name):
        race = table.entry(Race, {"Fighter": "Orc", "Peasant": "Dwarf"}.get(name, "Elf"))
        return suggest(table, name, race_id=race.id)

    found = {
        each.name: (role_of(table.campaign, each), *gear(table, best_for(each.name)))
        for each in table.campaign.entries(CharacterClass)
    }
    assert found == {
        "Cleric": ("Healer", "Sling", "Leather Armour"),
        "Fighter": ("Warrior", "Round Shield", "Longsword", "Chain Mail"),
        "Mage": ("Spellcaster", "Quarterstaff", "Leather Armour"),
        "Peasant": ("All-rounder", "Spear", "Leather Armour"),
        "Ranger": ("Archer", "Longbow", "Leather Armour"),
        "Thief": ("Rogue", "Shortbow", "Leather Armour"),
    }


def test_more_coin_does_not_arm_a_mage_like_a_warrior(table):
    table.do(lambda draft: change_settings(draft, starting_coin=500))
    assert gear(table, suggest(table, "Mage")) == ["Quarterstaff", "Leather Armour"]


def test_a_role_comes_from_what_a_class_does(table):
    gains = (LevelGain(1, (table.entry(Ability, "Shooter").id,)),)
    table.put(CharacterClass(id="odd", name="Healer", table=gains), CharacterClass(id="bare", name="Archer"))
    roles = [role_of(table.campaign, table.campaign.library[id]) for id in ("odd", "bare")]
    assert roles == ["Archer", "All-rounder"] and "Longbow" in gear(table, suggest(table, "Healer"))
    assert not plan_problems(table.campaign, suggest(table, "Archer"))


@pytest.mark.parametrize("method", StatMethod)
def test_every_suggestion_is_legal_and_unmarked(table, method):
    table.do(lambda x: change_settings(x, stat_method=method, starting_level=10, starting_xp=70))
    for seed, each in enumerate(table.campaign.entries(CharacterClass)):
        plan = suggest(table, each.name, seed)
        for version in (plan, with_race(table.campaign, plan, table.entry(Race, "Human"))):
            assert not [x.text for x in plan_problems(table.campaign, version) if x.blocks or x.unfinished]
            made = planned_character(table.campaign, version)
            assert (made.xp, made.classes[0].level, unearned(table.campaign, made, None)) == (70, 10, [])
            assert all(x.equipped for x in made.possessions) and not sheet_of(table.campaign, made).encumbered


def test_a_suggestion_is_of_any_race_that_suits_and_is_never_unlucky(table):
    def races(name):
        return {table.campaign.library[suggest(table, name, seed).race_id].name for seed in (0, 1, 5)}

    assert (races("Fighter"), races("Thief")) == ({"Dwarf", "Orc"}, {"Human", "Elf", "Goblin"})
    unlucky = next(seed for seed in range(999) if Random(seed).randint(1, 20) == 1)
    known = {"name": "Bo", "race_id": table.entry(Race, "Human").id}  # So that Luck is the first roll.
    assert int(suggest(table, "Thief", unlucky, **known).dice[Stat.LUK]) > 1
    assert suggest(table, "Thief", dice={Stat.LUK: "1"}).dice[Stat.LUK] == "1"  # The player's own.


@pytest.mark.parametrize(("method", "dex"), [(StatMethod.ROLL, "8"), (StatMethod.ARRANGE, "17")])
def test_rolls_are_arranged_only_where_allowed(table, method, dex):
    table.do(lambda draft: change_settings(draft, stat_method=method))
    dice = dict.fromkeys(POWER_STATS, "8") | {Stat.CHA: "17"}
    assert suggest(table, "Ranger", dice=dice).dice[Stat.DEX] == dex


def test_broken_starting_rules_are_refused_for_a_player_only(table):
    elf = table.entry(Race, "Elf").id
    plan = replace(suggest(table, "Ranger", race_id=elf), method=Method.TYPE, xp=5, purse=41)
    plan = replace(plan, classes=dict.fromkeys(plan.classes, 2))
    human, mage = table.entry(Race, "Human").id, table.entry(CharacterClass, "Mage").id
    rules = {"allowed_races": (human,), "allowed_classes": (mage,), "stat_method": StatMethod.BUY}
    table.do(lambda draft: change_settings(draft, **rules))
    assert [each.text for each in plan_problems(table.campaign, plan) if each.blocks] == [
        "Elf is not an allowed race.",
        "The rule for stats is: point buy.",
        "Ranger is not an allowed class.",
        "Characters start at level 1, not 2.",
        "Characters start with 0 XP, not 5.",
        "Gear and coin come to 101, of a starting 100.",
    ]
    with pytest.raises(Refusal, match="not an allowed race"):
        table.do(create_character, plan, "new")
    table.do(create_character, replace(plan, type="NPC"), "new")


def test_one_or_two_classes_suit(table):
    def suit(**stats):
        stats = average_stats() | {Stat(name): value for name, value in stats.items()}
        return [each.name for each in suiting(table.campaign.entries(CharacterClass), stats)]

    assert (suit(), suit(STR=14), suit(DEX=14, WIS=11)) == ([], ["Fighter"], ["Ranger", "Thief"])
