from dataclasses import replace

import pytest

from tdgs_desktop.rules.commands.advancement import AddXpEntry, BuyLevels, BuyStat, EditXpEntry, RemoveXpEntry
from tdgs_desktop.rules.commands.equipment import BuyItem, SellItem
from tdgs_desktop.rules.commands.health import AddCondition, SetHp
from tdgs_desktop.rules.commands.using import PassRound
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts
from tdgs_desktop.rules.model.effects import OngoingDamage
from tdgs_desktop.rules.model.entity import ClassLevel, XpEntry
from tdgs_desktop.rules.model.entries import (
    Ability,
    CharacterClass,
    ClassRequired,
    Condition,
    Item,
    LevelGain,
    Narrative,
    StatRequired,
)
from tdgs_desktop.rules.views.growing.attacks import is_weapon, item_changes, weapon_odds
from tdgs_desktop.rules.views.growing.goal import goal_plan
from tdgs_desktop.rules.views.wording.explaining import explanation


def test_a_plan_costs_what_following_it_costs(table):
    gains = (LevelGain(10, stats={Stat.STR: 2}), LevelGain(22, unlocks_tier=2))
    needs = (StatRequired(Stat.STR, 21), ClassRequired("smith", 10), Narrative("Has a forge"))
    goal = Ability(id="forge", name="Forge", tier=2, prerequisites=needs)
    table.put(CharacterClass(id="smith", name="Smith", table=gains), goal)
    table.add("Bo", STR=17, classes=(ClassLevel("smith", 2),), ledger=(XpEntry("x", 1300),))
    plan = goal_plan(table.campaign, table.entity("Bo"), goal)
    assert [(step.text, xp) for step, xp in plan.steps] == [
        ("Raise Smith from level 2 to 10", 400),
        ("Raise STR from 19 to 21", 200),
        ("The GM confirms: Has a forge", 0),
        ("Raise Smith from level 10 to 22, to unlock tier 2", 700),
        ("Learn Forge", 0),
    ]
    table.do(BuyLevels("Bo", "smith", 22))
    table.do(BuyStat("Bo", Stat.STR, 2))
    bo = table.entity("Bo")
    assert (bo.xp, bo.ledger[-1].reason) == (0, "STR 19 to 21")
    assert goal_plan(table.campaign, bo, goal).progress == "3 of 5 done"


def test_every_starter_ability_can_be_planned_and_every_item_tried(table):
    bo, foe = table.entity(table.add("Bo", items=["Longsword"])), table.add("Foe")
    for ability in table.campaign.entries(Ability):
        assert ability.base_action or goal_plan(table.campaign, bo, ability).steps
    for item in table.campaign.entries(Item):
        changes = item_changes(table.campaign, bo, item)
        if is_weapon(item):
            assert changes and weapon_odds(table.campaign, bo, item, foe, 0).average > 0, item.name


def test_a_weapon_is_judged_against_the_targets_defence_and_armour(table):
    bo = table.entity(table.add("Bo", STR=14, items=["Longbow"]))
    table.add("Foe", REF=12, items=["Leather Armour"])
    sword = table.entry(Item, "Longsword")
    bare, armoured = (weapon_odds(table.campaign, bo, sword, id, 12) for id in (None, "Foe"))
    assert (bare.check.needed, bare.highest, bare.average) == (8, 18, pytest.approx(0.65 * 18))
    assert (armoured.check.needed, armoured.highest, armoured.average) == (10, 16, pytest.approx(0.55 * 16))


def test_points_are_priced_one_by_one_and_the_ledger_stays_out_of_debt(table):
    table.add("Bo", DEX=19, ledger=(XpEntry("x", 500),))
    table.do(BuyStat("Bo", Stat.DEX, 3))
    assert (table.entity("Bo").xp, table.entity("Bo").stats[Stat.DEX]) == (0, 22)
    for command in (AddXpEntry("Bo", -1, ""), EditXpEntry("Bo", "x", 499), RemoveXpEntry("Bo", "x")):
        with pytest.raises(Refusal, match="XP away; Bo has 0"):
            table.do(command)


def test_the_shop_refuses_what_has_no_price_or_cannot_be_paid(table):
    table.put(replace(table.entry(Item, "Dagger"), plain_name="A knife"))
    table.add("Bo", items=["Dagger"], purse=14)
    for command, reason in (
        (BuyItem("Bo", table.entry(Item, "Longsword").id), "costs 15 coin; Bo has 14"),
        (BuyItem("Bo", table.entry(Item, "Rusty Dagger").id), "not for sale"),
        (SellItem("Bo", "Bo/Dagger"), "No shop pays for A knife"),
    ):
        with pytest.raises(Refusal, match=reason):
            table.do(command, anyway=True)


def test_a_round_on_the_sheet_ticks_poison_durations_and_round_cooldowns(table):
    table.put(
        Condition(id="venom", name="Venom", effects=(OngoingDamage(3),)),
        Ability(id="jab", name="Jab", cooldown=Cooldown.ROUND),
        Ability(id="roar", name="Roar", cooldown=Cooldown.SCENE),
    )
    table.add("Bo", {"Jab": 1, "Roar": 1}, spent={"jab": 1, "roar": 1})
    for id, rounds in (("venom", 2), (table.entry(Condition, "Blinded").id, 1)):
        table.do(AddCondition(("Bo",), id, Duration(Lasts.ROUNDS, rounds)))
    for hp, conditions in ((47, 1), (44, 0), (44, 0)):
        table.do(PassRound("Bo"))
        bo = table.entity("Bo")
        assert (bo.hp, len(bo.conditions), bo.spent) == (hp, conditions, {"roar": 1})


def test_a_sign_before_typed_hp_makes_it_a_change(table):
    table.add("Bo")
    for typed, hp in (("20", 20), ("+5", 25), ("-10", 15)):
        table.do(SetHp(("Bo",), typed))
        assert table.entity("Bo").hp == hp


def test_only_whole_names_are_explained(table):
    table.put(Ability(id="round", name="Round", effect_text="Leaves one Blinded."))
    assert explanation(table.campaign, "Round Shield, Rounds") == []
    assert [line.split(" (")[0] for line in explanation(table.campaign, "Round 2")] == ["Round", "Blinded"]
