from dataclasses import replace
from random import Random

import pytest

from tdgs_desktop.exchange.pack import pack_json
from tdgs_desktop.rules.characters import advancement, learning, shopping
from tdgs_desktop.rules.characters.editing import set_race, set_stat
from tdgs_desktop.rules.characters.equipment import acquire
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.characters.transformation import transform
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.creation.creating import create_character
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.suggesting import suggested_plan
from tdgs_desktop.rules.model.campaign import StatMethod
from tdgs_desktop.rules.model.entity import ActiveCondition, Possession
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, Item, Race
from tdgs_desktop.rules.party.settings import change_settings
from tdgs_desktop.rules.views.wording.stat_block import base_stat_block, stat_block
from tests.exchange.desk import Desk, line_for


@pytest.fixture
def player(tmp_path):
    """Ash, an Elf Ranger with DEX 18, a Longbow, Leather Armour and 40 coin."""
    desk = Desk(tmp_path)
    blank = CharacterPlan(name="Ash", heroic_dice="4", dice={Stat.LUK: "9"}, xp=None, purse=None)
    blank = replace(blank, race_id=desk.entry(Race, "Elf").id)
    plan = suggested_plan(desk.campaign, blank, desk.entry(CharacterClass, "Ranger"), Random(0))
    desk.do(create_character, plan, "Ash")
    return desk


@pytest.fixture
def gm(tmp_path):
    return Desk(tmp_path)


def listed(gm, player):
    return list(line_for(gm.plan(player.export("Ash")), "Ash").unearned)


def test_a_new_character_is_held_to_the_gms_starting_rules(gm, player):
    assert listed(gm, player) == []
    gm.do(lambda x: change_settings(x, allowed_races=(gm.entry(Race, "Human").id,), starting_coin=70))
    player.do(set_stat, "Ash", Stat.DEX, 33)
    player.do(set_stat, "Ash", Stat.LUK, 3)
    player.do(award_xp, "Ash", 50, "Found it")
    player.put(Item(id="doom", name="Doom"))
    player.do(acquire, "Ash", "doom")
    assert listed(gm, player) == [
        "Elf is not an allowed race.",
        "50 XP beyond the starting 0 (Found it).",
        "Raised from the best legal start: DEX 22 to 33. That costs 2,800 XP, and none was paid.",
        "Luck raised from 1 to 3.",
        "30 in coin and gear beyond the starting 70 (purse 40; Longbow, Leather Armour).",
        "Gear without a price: Doom.",
        "Not from the GM’s library: Doom.",
    ]


def test_an_antidote_is_not_listed_as_melee(player):
    player.do(shopping.buy, "Ash", player.entry(Item, "Antidote").id)
    lines = stat_block(player.campaign, player.who("Ash")).lines
    assert "Antidote: Within reach. Ends the Poisoned condition." in lines


def test_heroic_points_are_not_blamed_along_with_a_gift(gm, player):
    player.do(set_stat, "Ash", Stat.WIS, 18)
    assert listed(gm, player) == []
    player.do(set_stat, "Ash", Stat.DEX, 33)
    (line,) = listed(gm, player)
    assert ": DEX 20 to 33. " in line


def test_a_gift_is_told_apart_from_a_purchase(gm, player):
    gm.take(player.export("Ash"))
    gm.do(award_xp, "Ash", 100, "The mill")
    player.take(gm.export("Ash"))
    player.do(advancement.buy_stat, "Ash", Stat.DEX)
    player.do(set_stat, "Ash", Stat.DEX, 21)
    assert listed(gm, player) == [
        "Raised: DEX 18 to 21. That costs 400 XP, and only 100 was paid (DEX 18 to 19)."
    ]


def test_point_buy_has_no_lucky_rolls(gm, player):
    player.do(set_stat, "Ash", Stat.INT, 15)
    assert listed(gm, player) == []
    gm.do(lambda draft: change_settings(draft, stat_method=StatMethod.BUY))
    assert "none was paid" in listed(gm, player)[0]


def test_each_kind_of_gift_is_listed_and_nothing_that_was_paid_for(gm, player):
    def id(kind, name):
        return player.entry(kind, name).id

    gm.take(player.export("Ash"))
    gm.do(award_xp, "Ash", 600, "The mill")
    player.take(gm.export("Ash"))
    player.do(advancement.buy_levels, "Ash", id(CharacterClass, "Ranger"), 10)
    player.do(advancement.buy_stat, "Ash", Stat.DEX)
    player.do(shopping.sell, "Ash", player.who("Ash").possessions[1].id)
    player.do(shopping.buy, "Ash", id(Item, "Healing Potion"))
    gm.do(award_xp, "Ash", 30, "Meanwhile")
    assert listed(gm, player) == []

    gm.take(player.export("Ash"))
    honest, ash = player.campaign, player.who("Ash")
    sword = (*ash.possessions, Possession("s", name="Sun Sword"))
    for text, change, *arguments in [
        ("DEX 19 to 21. That costs 300 XP, and none was paid", set_stat, Stat.DEX, 21),
        ("Mage 0 to 2. That costs 100 XP", advancement.set_class_level, id(CharacterClass, "Mage"), 2),
        ("70 XP that the GM did not award (The mill)", award_xp, 70, "The mill"),
        ("100 XP that had been spent is back", advancement.remove_xp_entry, ash.ledger[-1].id),
        ("for free: Archery 2 to 8", learning.set_level, id(Ability, "Archery"), 8),
        ("for free: Fire Bolt.", learning.learn, id(Ability, "Fire Bolt")),
        ("put on an item: Heal", learning.bind_to_item, id(Ability, "Heal"), 1, ash.possessions[0].id),
        ("600 in coin and gear that the GM did not award", acquire, id(Item, "Flame Sword")),
        ("Race changed from Elf to Orc", set_race, id(Race, "Orc")),
        ("Raised by a transformation: STR 6 to 30", transform, id(Race, "Dragon"), True),
        ("(purse 20 to 900)", lambda x, who: x.change_entity(who, purse=900)),
        ("without a price: Sun Sword", lambda x, who: x.change_entity(who, possessions=sword)),
        ("Size changed from Medium to Large", lambda x, who: x.change_entity(who, size=Size.LARGE)),
    ]:
        player.campaign = honest
        player.do(change, "Ash", *arguments)
        assert text in "\n".join(listed(gm, player))


def test_a_pack_replaces_an_untouched_starter_entry_but_a_character_does_not(gm, player, tmp_path):
    gm.put(*(replace(gm.entry(Item, name), value=7) for name in ("Longbow", "Mace")))
    player.put(replace(player.entry(Item, "Mace"), value=9))
    player.take(pack_json(gm.campaign, "Mill", gm.campaign.entries(Item)))
    assert [player.entry(Item, name).value for name in ("Longbow", "Mace")] == [7, 9]
    other = Desk(tmp_path)
    other.take(player.export("Ash"))
    assert other.entry(Item, "Longbow").value == 50


def test_a_written_pack_names_what_it_allows(gm):
    plan = gm.take({"format_version": 2, "house_rules": {"allowed_races": ["Elf", "Ent"]}})
    assert gm.campaign.settings.allowed_races == (gm.entry(Race, "Elf").id,)
    assert "no race “Ent”" in str(plan.notes[0])


def test_gold_in_a_stat_block_is_coin(gm):
    stats = "\n".join(f"{stat}: {0 if stat is Stat.LUK else 10}" for stat in Stat)
    gm.take(f"IDENTITY\nName: Bo\nSTATS\n{stats}\nEQUIPMENT\nItems: Rope, 50 gold")
    assert (gm.who("Bo").purse, len(gm.who("Bo").possessions)) == (50, 1)


def test_each_new_pack_wins_in_a_players_copy(gm, player):
    player.do(lambda draft: change_settings(draft, players_copy=True))
    for value in (7, 8):
        gm.put(replace(gm.entry(Item, "Longbow"), value=value))
        gm.do(lambda draft, xp=value: change_settings(draft, starting_xp=xp))
        assert player.take(pack_json(gm.campaign, "", [gm.entry(Item, "Longbow")], house_rules=True)).is_plain
        assert player.entry(Item, "Longbow").value == player.campaign.settings.starting_xp == value


def test_the_preview_has_base_stats(player):
    active = (ActiveCondition("p", player.entry(Condition, "Poisoned").id),)
    well, ill = player.who("Ash"), replace(player.who("Ash"), conditions=active)
    assert stat_block(player.campaign, ill) != stat_block(player.campaign, well)
    assert base_stat_block(player.campaign, ill) == base_stat_block(player.campaign, well)
