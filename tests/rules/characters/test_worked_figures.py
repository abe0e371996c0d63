"""The rulebook's worked figures for stats, entities, classes, races, prices, creation and equipment."""

from collections import Counter
from dataclasses import replace

import pytest

from tdgs_desktop.rules.characters.advancement import (
    buy_levels,
    level_price,
    levels_price,
    point_price,
    set_class_level,
)
from tdgs_desktop.rules.characters.equipment import missing_slots
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.characters.learning import set_level
from tdgs_desktop.rules.combat.actions.manoeuvres import size_steps
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.scaling import DEFAULT_SCALE
from tdgs_desktop.rules.core.stats import POWER_STATS, Size, Stat
from tdgs_desktop.rules.creation.creating import create_character
from tdgs_desktop.rules.creation.plan import CharacterPlan, heroic_pool, planned_stats
from tdgs_desktop.rules.creation.starting_stats import base_pool, rolled_luck, rolled_stat
from tdgs_desktop.rules.model.effects import Armour, StatBonus
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Item, LevelGain, Race
from tdgs_desktop.rules.sheet.defences import deflection


def eight(values):
    return dict(zip(POWER_STATS, values, strict=True))


def derived(sheet):
    total = sum(sheet.base(stat).total for stat in POWER_STATS)
    return sheet.max_hp.total, sheet.knockout.total, total, sheet.base_tier.total


def test_a_medium_creature_of_strength_10_carries_100(table):
    assert table.sheet(table.add("Bo", STR=10)).capacity.total == 100


def test_a_skill_at_each_level_and_three_in_a_line(table):
    table.add("Bo", {"Shooter": 1})
    bonuses = []
    for level in range(1, 9):
        table.do(set_level, "Bo", table.entry(Ability, "Shooter").id, level)
        bonuses.append(table.sheet("Bo").for_action(BaseAction.RANGED).total - 10)
    assert bonuses == [0, 1, 1, 2, 2, 3, 3, 4]
    marksman = table.sheet(table.add("Marksman", {"Shooter": 8, "Sniper": 8, "Master Sniper": 8}))
    ranged = marksman.for_action(BaseAction.RANGED)
    assert (sum(line.value for line in ranged.counted[1:]), ranged.total) == (12, 22)
    assert marksman.for_action(BaseAction.PICK_LOCK).total == 10


def test_a_universal_bonus_follows_its_own_scale_or_the_default(table):
    """Physical Conditioning is +2 in the book's example, where the default scale would give +4."""
    own = table.entry(Ability, "Physical Conditioning")
    assert table.sheet(table.add("Bo", {own.name: 8})).apparent(Stat.STR).total == 12
    table.put(replace(own, effects=(StatBonus(Stat.STR, by_level=DEFAULT_SCALE),)))
    assert table.sheet("Bo").apparent(Stat.STR).total == 14


@pytest.mark.parametrize(
    ("con", "bonus", "hp"), [(8, 0, 40), (8, 4, 60), (12, 0, 60), (18, 5, 115), (40, 10, 250), (80, 20, 500)]
)
def test_hp(table, con, bonus, hp):
    table.put(Item(id="band", name="Band", slots={"Arm": 1}, effects=(StatBonus(Stat.CON, bonus),)))
    assert table.sheet(table.add("Bo", items=["Band"], CON=con)).max_hp.total == hp


@pytest.mark.parametrize("level", [1, 50])
def test_levels_alone_give_no_hp(table, level):
    table.do(set_class_level, table.add("Bo", CON=12), table.entry(CharacterClass, "Thief").id, level)
    assert table.sheet("Bo").max_hp.total == 60


@pytest.mark.parametrize(("hp", "knockout"), [(40, 2), (60, 3), (100, 5), (200, 10), (500, 25)])
def test_knockout(table, hp, knockout):
    assert table.sheet(table.add("Bo", CON=hp // 5)).knockout.total == knockout


def test_a_shell_and_chain_mail_reach_the_cap(table):
    table.put(Ability(id="shell", name="Shell", effects=(Armour(deflection=50),)))
    table.add("Turtle", {"Shell": 1}, ["Chain Mail"])
    total = deflection(table.sheet("Turtle"), table.entity("Turtle"))
    assert ([line.value for line in total.lines], total.total) == ([50, 30, -5], 75)


@pytest.mark.parametrize(
    ("stats", "figures"),
    [
        ([8, 12, 8, 6, 8, 6, 11, 10], (40, 2, 69, 8)),
        ([13, 10, 12, 10, 10, 10, 10, 10], (60, 3, 85, 10)),
        ([15, 9, 15, 7, 10, 8, 11, 8], (75, 3, 83, 10)),
    ],
    ids=["goblin", "human fighter", "Garrett"],
)
def test_derived_values(table, stats, figures):
    assert derived(table.sheet(table.add("Bo", **eight(stats)))) == figures


def test_medium_and_large_in_a_grapple():
    steps = Size.MEDIUM.rank - Size.LARGE.rank
    assert [line.value for line in (*size_steps(steps), *size_steps(-steps))] == [-2, 2]


def test_the_level_1_exception(table):
    target_roll, fighter = table.entry(Ability, "Power Strike").id, table.entry(CharacterClass, "Fighter").id
    table.put(
        CharacterClass(
            id="wild", name="Barbarian", table=(LevelGain(1, (target_roll,)), LevelGain(10, (target_roll,)))
        )
    )
    table.add("Bo")
    levels = []
    for class_id, level in [(fighter, 1), ("wild", 1), (fighter, 10), ("wild", 10)]:
        table.do(set_class_level, "Bo", class_id, level)
        levels.append(table.sheet("Bo").held[target_roll].level)
    assert levels == [1, 1, 2, 3]


@pytest.mark.parametrize(
    ("name", "gains"),
    [
        ("Fighter", {"STR": 5, "CON": 4}),
        ("Thief", {"DEX": 5, "REF": 4}),
        ("Mage", {"INT": 5, "WIS": 4}),
        ("Cleric", {"WIS": 5, "CHA": 4}),
        ("Ranger", {"DEX": 5, "WIS": 4}),
        ("Peasant", {"CON": 4, "WIS": 3}),
    ],
)
def test_stat_gains_by_level_100(table, name, gains):
    table.do(set_class_level, table.add("Bo"), table.entry(CharacterClass, name).id, 100)
    assert +Counter({stat: table.sheet("Bo").base(stat).total - 10 for stat in POWER_STATS}) == gains


@pytest.mark.parametrize(("one", "other"), [(("Fighter", 20), ("Thief", 10)), (("Fighter", 25), ("Mage", 5))])
def test_each_class_has_its_own_price_and_all_share_one_pool(table, one, other):
    table.do(award_xp, table.add("Bo"), 150, "A night's work")
    for name, level in (one, other):
        table.do(set_class_level, "Bo", table.entry(CharacterClass, name).id, level)
        table.do(buy_levels, "Bo", table.entry(CharacterClass, name).id, level + 1)
    assert [entry.amount for entry in table.entity("Bo").ledger] == [150, -100, -50]


def test_humanoid_slots(table):
    assert sum(table.sheet(table.add("Bo", race_id=table.entry(Race, "Human").id)).slots.values()) == 26


@pytest.mark.parametrize(
    ("level", "xp", "nights"),
    [(20, 1000, 20), (40, 3000, 60), (60, 7000, 140), (80, 15000, 300), (100, 45000, 900)],
)
def test_the_price_of_all_levels(level, xp, nights):
    assert (levels_price(0, level), levels_price(0, level) // 50) == (xp, nights)


@pytest.mark.parametrize(("level", "xp"), [(15, 50), (45, 200), (26, 100), (6, 50)])
def test_the_price_of_one_level(level, xp):
    assert level_price(level) == xp


@pytest.mark.parametrize(
    ("start", "end", "by_new_value", "by_value_held"),
    [
        *[(10, 11, 100, 50), (20, 21, 200, 100), (30, 31, 400, 200), (10, 20, 1000, 950)],
        *[(20, 30, 2000, 1900), (30, 40, 4000, 3800), (10, 40, 7000, 6650)],
    ],
)
def test_the_price_of_stats(start, end, by_new_value, by_value_held):
    assert sum(point_price(value) for value in range(start, end)) == by_new_value
    assert sum(point_price(value, False) for value in range(start, end)) == by_value_held


@pytest.mark.parametrize(
    ("roll", "span", "stat"),
    [
        *[(15, (6, 14), 13), (12, (6, 14), 10), (8, (6, 14), 6), (5, (6, 14), 6)],
        *[(15, (30, 50), 43), (12, (30, 50), 40), (8, (30, 50), 36)],
    ],
)
def test_a_rolled_stat(roll, span, stat):
    assert rolled_stat(roll, span) == stat


def test_point_pools(table):
    human, heroic = base_pool(table.entry(Race, "Human")), heroic_pool(CharacterPlan(heroic_dice="3 5"))
    assert (human, human + heroic, base_pool(table.entry(Race, "Dragon"))) == (80, 85, 222)


def test_fighter_1_raises_no_stat(table):
    table.do(set_class_level, table.add("Bo", STR=12), table.entry(CharacterClass, "Fighter").id, 1)
    assert table.sheet("Bo").apparent(Stat.STR).total == 12


def test_starting_luck():
    assert Counter(rolled_luck(face, None) for face in range(1, 21)) == {-1: 1, 0: 18, 1: 1}
    assert [rolled_luck(face, None) for face in (1, 7, 20)] == [-1, 0, 1]


def test_garrett(table):
    plan = CharacterPlan(
        name="Garrett Cole",
        race_id=table.entry(Race, "Human").id,
        dice=eight(map(str, [14, 11, 15, 9, 12, 10, 13, 8])) | {Stat.LUK: "7"},
        classes={table.entry(CharacterClass, "Fighter").id: 1},
    )
    assert list(planned_stats(table.campaign, plan).values()) == [12, 9, 13, 7, 10, 8, 11, 8, 0]
    plan = replace(plan, heroic_dice="2 5", heroic={Stat.STR: 3, Stat.CON: 2})
    table.do(create_character, plan, "Garrett")
    assert (heroic_pool(plan), *table.entity("Garrett").stats.values()) == (5, 15, 9, 15, 7, 10, 8, 11, 8, 0)
    assert derived(table.sheet("Garrett")) == (75, 3, 83, 10)


@pytest.mark.parametrize(("hands", "fits"), [(2, False), (4, True)])
def test_a_weapon_for_four_hands(table, hands, fits):
    table.put(Race(id="race", name="Folk", slots={"Hand": hands}))
    blade = Item(id="quad", name="Quad-blade", slots={"Hand": 4})
    assert (not missing_slots(table.sheet(table.add("Bo", race_id="race")), blade)) is fits
