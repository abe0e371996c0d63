from dataclasses import replace
from random import Random

import pytest

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat, average_stats
from tdgs_desktop.rules.creation.creating import create_character
from tdgs_desktop.rules.creation.plan import CharacterPlan, Method, heroic_pool, plan_problems, planned_stats
from tdgs_desktop.rules.creation.starting_stats import HEROIC_ROLL, LUCK_ROLL, STAT_ROLL
from tdgs_desktop.rules.creation.suggesting import random_plan
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Race, human_ranges


@pytest.fixture
def bought(table):
    return CharacterPlan(
        name="Bo", race_id=table.entry(Race, "Human").id, method=Method.BUY, dice={Stat.LUK: "9"}
    )


@pytest.mark.parametrize(
    ("throw", "text", "total"),
    [
        *[(STAT_ROLL, "6 5 3 1", 14), (STAT_ROLL, "6531", 14), (STAT_ROLL, " 14 ", 14)],
        *[
            (STAT_ROLL, "1,1,1,1", 3),
            (HEROIC_ROLL, "25", 5),
            (HEROIC_ROLL, "4", 4),
            (LUCK_ROLL, "20", 20),
        ],
    ],
)
def test_real_dice_are_read_as_faces_or_a_total(throw, text, total):
    assert throw.read(text) == total


@pytest.mark.parametrize(
    ("text", "reason"),
    [("19", "3 to 18"), ("6 5 7 1", "no 7"), ("6 5", "all 4 dice"), ("six", "not a number")],
)
def test_impossible_dice_say_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        STAT_ROLL.read(text)


def test_only_heroic_and_racial_points_pass_the_range(table, bought):
    plan = replace(
        bought,
        bought={Stat.STR: 30, Stat.CHA: 6},
        heroic_dice="2",
        heroic={Stat.STR: 2},
        racial={Stat.STR: 1},
    )
    table.do(create_character, plan, "Bo")
    assert table.entity("Bo").stats[Stat.STR] == 14 + 2 + 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"bought": {Stat.STR: 12}}, "2 base points too many"),
        ({"heroic_dice": "1 2", "heroic": {Stat.DEX: 3}}, "1 heroic point too many"),
        ({"racial": {Stat.DEX: 2}}, "1 Adaptable point too many"),
        ({"heroic_dice": "1 2"}, "2 heroic points still to place"),
        ({"dice": {}}, "Roll Luck"),
        ({"method": Method.ROLL}, "Roll the stats"),
        ({"race_id": None}, "Choose a race"),
    ],
)
def test_an_illegal_plan_needs_the_gm(table, bought, fields, reason):
    with pytest.raises(Refusal, match=reason):
        table.do(create_character, replace(bought, **fields), "Bo")
    table.do(create_character, replace(bought, **fields), "Bo", anyway=True)
    assert reason in table.log


def test_not_even_the_gm_can_reuse_a_name(table, bought):
    table.add("BO")
    with pytest.raises(Refusal, match="Another character is already called Bo"):
        table.do(create_character, bought, "new", anyway=True)


def test_a_class_minimum_is_only_advice(table, bought):
    plan = replace(
        bought, bought={Stat.STR: 6}, classes={table.entry(CharacterClass, "Fighter").id: 10}, xp=70
    )
    assert any("easier with STR 10" in each.text for each in plan_problems(table.campaign, plan))
    table.do(create_character, plan, "Bo")
    assert (table.sheet("Bo").base(Stat.STR).total, table.entity("Bo").xp) == (7, 70)


def test_a_race_with_its_own_luck_rolls_it_like_a_stat(table, bought):
    table.put(Race(id="fey", name="Fey", ranges=human_ranges() | {Stat.LUK: (2, 6)}))
    assert planned_stats(table.campaign, replace(bought, race_id="fey", dice={Stat.LUK: "13"}))[Stat.LUK] == 5


def test_paper_is_believed(table):
    sniper, shooter, target_roll = (table.entry(Ability, x).id for x in ("Sniper", "Shooter", "Power Strike"))
    plan = CharacterPlan(
        name="Bo", method=Method.TYPE, from_paper=True, typed=average_stats() | {Stat.STR: 16}, hp=2,
        classes={table.entry(CharacterClass, "Fighter").id: 10},
        abilities={sniper: 3, shooter: 4, target_roll: 2},
    )  # fmt: skip
    table.do(create_character, plan, "Bo")
    entity, sheet = table.entity("Bo"), table.sheet("Bo")
    assert (sheet.base(Stat.STR).total, entity.hp, entity.knocked_out, len(entity.learned)) == (
        16,
        2,
        True,
        2,
    )
    assert [each.kind for each in sheet.held[sniper].learned.waived] == ["stat"]


def test_random_characters_are_legal_and_armed(table):
    for seed in range(30):
        plan = random_plan(table.campaign, Random(seed), npc=seed % 2)
        assert not [x.text for x in plan_problems(table.campaign, plan) if x.blocks or "to place" in x.text]
        table.do(create_character, plan, str(seed))
        entity, sheet = table.entity(str(seed)), table.sheet(str(seed))
        assert (entity.is_player, bool(heroic_pool(plan))) == (not seed % 2,) * 2
        assert entity.classes and entity.possessions and all(each.equipped for each in entity.possessions)
        assert not sheet.encumbered and max(entity.stats[stat] for stat in POWER_STATS) < 30


def test_an_empty_library_has_nothing_to_roll():
    with pytest.raises(Refusal, match="no races"):
        random_plan(Campaign(), Random(1))
