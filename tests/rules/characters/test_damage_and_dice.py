"""The rulebook's worked figures for damage, healing, Luck and XP."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tdgs_desktop.rules.characters.checks import difficulty_check, roll_check
from tdgs_desktop.rules.characters.experience import challenge_xp, personal_difficulty
from tdgs_desktop.rules.characters.health import deal_damage, heal, set_hp
from tdgs_desktop.rules.characters.rests import end_scene
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.resolution import exact_percent, needed_face, percent
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.effects import Absorption, Armour, Immunity, Resistance, Vulnerability
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.sheet.defences import deflection, resistance
from tests.ring import Ring


def target(table, *effects, **fields):
    """With 500 HP, of which 250 are left."""
    table.put(*(Ability(id=f"e{n}", name=f"E{n}", effects=(each,)) for n, each in enumerate(effects)))
    table.add("T", {f"E{n}": 1 for n in range(len(effects))}, CON=100, **fields)
    table.do(set_hp, "T", 250)


@pytest.mark.parametrize(
    ("amounts", "effects", "lost"),
    [
        ({"": 30}, [Armour(pool=100)], 1),
        ({"": 60}, [Armour(pool=40)], 20),
        ({"": 30}, [Armour(50)], 15),
        ({"": 100}, [Armour(50)], 50),
        ({"": 80}, [Armour(pool=50), Armour(50)], 15),
        ({"": 100}, [Armour(50), Armour(30)], 25),
        *[
            ({"Fire": 20}, [Resistance("fire", each)], lost)
            for each, lost in ((0, 20), (25, 15), (50, 10), (75, 5))
        ],
        ({"Fire": 20}, [Resistance()] * 4, 5),
        *[
            ({"Fire": 20}, [Vulnerability("Fire", each)], lost)
            for each, lost in ((50, 30), (100, 40), (200, 60))
        ],
        ({"Fire": 20}, [Resistance("Fire", 50), Vulnerability("Fire", 100)], 30),
        ({"Fire": 20}, [Resistance("Fire", 100), Vulnerability("Fire", 25)], 10),
        ({"Fire": 20}, [Vulnerability()] * 2, 40),
        ({"Fire": 20}, [Immunity(), Vulnerability()], 0),
        ({"Fire": 30}, [Absorption("Fire", 100), Immunity()], -30),
        ({"Fire": 30}, [Absorption("Fire", 50)], 0),
        ({"Fire": 40}, [Absorption("Fire", 25)], 20),
        ({"Slashing": 3, "Fire": 3}, [Resistance("Fire", 50)], 4),
        ({"Fire": 40}, [Armour(50, pool=10), Resistance()], 11),
        ({"Piercing": 40}, [Armour(50, pool=10), Resistance()], 15),
        ({"Fire": 1}, [Armour(75)], 1),
    ],
)
def test_the_damage_pipeline(table, amounts, effects, lost):
    target(table, *effects)
    table.do(deal_damage, "T", DamageRoll(amounts))
    assert 250 - table.entity("T").hp == lost


def test_a_pool_drains_and_only_a_recharging_one_returns(table):
    target(table, Armour(pool=50, recharges=True), Armour(pool=50))
    table.put(replace(table.campaign.settings, minimum_through_pools=False))
    for amount, hp in ((30, 250), (30, 250), (60, 230)):
        table.do(deal_damage, "T", DamageRoll({"": amount}))
        assert table.entity("T").hp == hp
    table.do(end_scene, "T")
    assert table.entity("T").drained == {"e1": 50}
    assert resistance(table.sheet("T"), "").total == 0


@pytest.mark.parametrize(
    ("stat", "bonus", "damage"), [(8, 0, 8), (12, 2, 14), (18, 5, 23), (40, 5, 45), (80, 10, 90)]
)
def test_damage_is_the_stat_plus_the_bonus(table, stat, bonus, damage):
    sword, ring = table.entry(Item, "Longsword"), Ring(table)
    table.put(replace(sword, use=replace(sword.use, outcomes=(Damage(str(bonus)),))))
    ring.hero("A", items=["Longsword"], STR=stat)
    ring.foe("B", CON=100)
    ring.act("A", "Longsword", "B", dice=[19])
    assert 500 - ring.hp("B") == damage


@pytest.mark.parametrize(("pips", "lost", "left"), [(1, 12, 50), (2, 15, 50), (3, 17, 50), (4, 20, 40)])
def test_a_critical_adds_a_quarter_a_pip_and_a_major_one_wears_armour(table, pips, lost, left):
    ring = Ring(table)
    ring.hero("A", STR=20)
    ring.foe("B", items=["Full Plate"])
    ring.act("A", "Unarmed", "B", dice=[20, pips])
    assert (50 - ring.hp("B"), deflection(table.sheet("B"), ring.entity("B")).total) == (lost, left)


def test_the_knocked_out_are_helpless_and_wake_only_above_the_threshold(table):
    ring = Ring(table)
    ring.hero("A", STR=1)
    ring.foe("B", CON=20, REF=30)
    table.do(deal_damage, "B", DamageRoll({"": 95}))
    assert ring.status("B") == ["Knocked out"]
    ring.act("A", "Unarmed", "B", dice=[2])
    table.do(heal, "B", 1)
    assert (ring.hp("B"), ring.status("B")) == (5, ["Knocked out"])
    table.do(heal, "B", 1)
    assert ring.status("B") == []
    table.do(deal_damage, "B", DamageRoll({"": 6}))
    table.do(heal, "B", 100)
    assert ring.status("B") == ["Dead"]


@pytest.mark.parametrize(("constitution", "healed"), [(8, 8), (12, 12), (50, 50), (100, 100)])
def test_healing_is_a_percentage(table, constitution, healed):
    table.add("T", CON=constitution)
    table.do(set_hp, "T", 30)
    table.do(heal, "T", 20)
    assert table.entity("T").hp == 30 + healed


@pytest.mark.parametrize(("difficulty", "percent"), [(0, 95), (5, 75), (10, 50), (15, 25), (20, 5), (25, 5)])
def test_difficulties_and_concentration(table, difficulty, percent):
    table.add("T")
    assert (
        difficulty_check(table.campaign, table.entity("T"), BaseAction.CONCENTRATE, difficulty).chance * 100
        == percent
    )


@pytest.mark.parametrize("luck", range(1, 11))
def test_lucks_ceiling_and_floor(luck):
    assert needed_face(20, -luck) == 10 + luck
    assert needed_face(-20, luck) - 1 == max(1, 10 - luck)


def roll(table, *dice):
    check = difficulty_check(table.campaign, table.entity("T"), Stat.DEX, 14)
    return table.do(roll_check, "T", "Leap", check, dice=dice)


def test_the_highest_luck_rerolls_a_one(table):
    table.add("T", LUK=10)
    assert roll(table, 1, 7).success
    assert not roll(table, 1, 1, 3).success


def test_three_twenties_in_a_row_raise_luck(table):
    table.add("T")
    streaks = []
    for dice in ((20, 1), (15,), (20, 1), (20, 1)):
        roll(table, *dice)
        streaks.append(table.entity("T").streak)
    assert streaks == [1, 0, 1, 2]
    roll(table, 20, 1)
    assert (table.entity("T").streak, table.entity("T").stats[Stat.LUK]) == (0, 1)


def test_xp_by_personal_difficulty():
    assert [personal_difficulty(each) for each in (4, 14, -15)] == [7, -3, 26]
    assert [challenge_xp(each) for each in (7, -3, 26)] == [10, 0, 175]
    assert [challenge_xp(each, overcome=False) for each in (12, 13, 15, 17, 19, 21)] == [
        0,
        20,
        30,
        42,
        60,
        87,
    ]
    assert [challenge_xp(each) for each in (1, 2, 3, 11)] == [1, 1, 3, 25]


def test_a_chance_reads_as_a_whole_percent_and_is_never_rounded_to_certain():
    chances = [Fraction(each, 800) for each in (0, 5, 8, 420, 590, 792, 798, 800)]
    assert list(map(percent, chances)) == ["0%", "<1%", "1%", "53%", "74%", "99%", ">99%", "100%"]
    assert exact_percent(chances[4]) == "73.75%"
