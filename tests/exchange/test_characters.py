import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from tdgs_desktop.exchange.importing.differences import differences
from tdgs_desktop.exchange.importing.proposal import ImportChoice, Status
from tdgs_desktop.exchange.pictures import picture_id
from tdgs_desktop.rules.characters.conditions import add_condition
from tdgs_desktop.rules.characters.editing import set_stat
from tdgs_desktop.rules.characters.equipment import acquire
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.characters.learning import learn
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.entity import ClassLevel, Possession
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, Item
from tests.exchange.desk import ENTITY, Desk, line_for, notes, png

NAME = "Odile Marsh"


def edited(tree, **sections):
    tree = deepcopy(tree)
    for section, changes in sections.items():
        tree[section] |= changes
    return tree


def carried(desk, name=NAME):
    return {(item or each).name: each.quantity for each, item in desk.sheet(desk.who(name).id).gear}


@pytest.fixture
def sent(player, gm):
    """The player has built a character, and the GM has imported it. Returns its id."""
    player.take(ENTITY)
    gm.take(player.export(NAME))
    return player.who(NAME).id


def test_the_plain_layout(gm):
    plan = gm.take(ENTITY)
    sheet = gm.export(NAME)
    derived = sheet["derived"]
    assert [derived[x] for x in ("hp", "knockout_threshold", "base_power_tier", "apparent_power_tier")] == [
        65,
        3,
        10,
        11,
    ]
    assert (derived["actions"]["Ranged Attack"], derived["actions"]["Hide"]) == (17, 14)
    assert (sheet["status"], sheet["stats"]) == (ENTITY["status"], ENTITY["stats"])
    assert sheet["equipment"]["armor"] == [{"name": "Felt Coat", "quantity": 1, "deflection": 0.1}]
    assert "The library lacks it" in line_for(plan, "Stubborn Streak").remarks[0]


def test_the_plain_layout_as_people_write_it(gm):
    text = json.dumps(ENTITY)
    for old, new in {
        '"identity"': '"Identity"', '"dex"': '"Dexterity"', '"luk": 1': '"LUCK": "+1"', "0.1": '"10%"',
        "hit_bonus": "Hit Bonus", '{"name": "Shooter", "level": 6}': '"shooter (Lv6)"', "Medium": "medium",
        '{"con": 2}': '"+2 CON"', '{"name": "Fig", "quantity": 4}': '"Fig x4"', '"Human"': "“Human”",
    }.items():  # fmt: skip
        text = text.replace(old, new)
    assert gm.plan(text.encode("utf-16")).records == gm.plan(ENTITY).records != []


def test_a_creature_with_no_xp_goes_to_the_bestiary_with_all_that_it_needs(empty):
    identity = {
        "type": "Creature",
        "race": "Imp",
        "size": "Small",
        "class_levels": [{"class": "Pest", "level": 2}],
    }
    status = {"xp": None, "conditions": [{"name": "Damp", "duration": 3, "source": "Rain"}]}
    empty.take(edited(ENTITY, identity=identity, status=status) | {"derived": {"hp": 1}})
    entity, sheet = empty.who(NAME), empty.export(NAME)
    assert (entity.roster, entity.xp, sheet["derived"]["hp"]) == ("creature", 0, 65)
    assert sheet["identity"] == {"name": NAME, **identity}
    assert sheet["status"]["conditions"] == [{"name": "Damp", "duration": 3, "source": "Rain", "stacks": 1}]


def test_stats_already_include_class_bonuses(gm):
    chosen = next(x for x in gm.campaign.entries(CharacterClass) if any(gain.stats for gain in x.table))
    gm.take(edited(ENTITY, identity={"class_levels": [f"{chosen.name} 20"]}))
    assert gm.export(NAME)["stats"] == ENTITY["stats"]
    assert sum(gm.who(NAME).stats.values()) < sum(ENTITY["stats"].values())


def test_an_item_with_other_figures_becomes_a_variant(gm):
    longbow = gm.entry(Item, "Longbow")
    gm.take(edited(ENTITY, equipment={"weapons": [{"name": "longbow", "hit_bonus": 5}]}))
    variant = gm.entry(Item, "Longbow (variant)")
    assert variant.use == replace(longbow.use, hit_bonus=5)
    assert gm.entry(Item, "Longbow") == longbow
    assert "Longbow (variant)" in carried(gm)


def test_problems_and_unknown_keys_have_their_lines(gm):
    tree = edited(ENTITY, identity={"sise": "Big"}, stats={"dex": "quick"}, status={"current_hp": -1})
    plan = gm.plan(tree)
    assert list(map(str, plan.problems)) == [
        "file1, line 12, stats.dex: “quick” is not a number.",
        "file1, line 63, status.current_hp: It must be at least 0, not -1.",
    ]
    assert (
        notes(plan) == "file1, line 8, identity.sise: This name is not known, so it was left out. Is it size?"
    )


def test_export_then_import_loses_nothing(player, empty):
    player.take(ENTITY)
    id, player.pictures = player.who(NAME).id, {picture_id(png()): png()}
    player.do(add_condition, id, player.campaign.entries(Condition)[0].id, anyway=True)
    player.do(learn, id, player.entry(Ability, "Master Sniper").id, anyway=True)
    owned = (
        *player.who(NAME).possessions,
        Possession("bag", name="Bag"),
        Possession("x", name="Ő", container_id="bag"),
    )
    classes = (ClassLevel(player.campaign.entries(CharacterClass)[0].id, 5),)
    player.change(
        NAME, portrait_id=picture_id(png()), story=" <b>\n", purse=7, possessions=owned, classes=classes
    )
    player.change(NAME, goal_id=player.entry(Ability, "Deadeye").id)
    plan = empty.take(player.export(NAME))
    assert replace(empty.who(NAME), exchanged="") == player.who(NAME)
    assert all(entry == player.campaign.library[id] for id, entry in empty.campaign.library.items())
    assert empty.export(NAME) == player.export(NAME)
    assert (empty.pictures, plan.notes) == (player.pictures, [])
    assert any(
        "Master Sniper needs Sniper at level 4" in x and "waives" in x for x in line_for(plan, NAME).remarks
    )


def test_a_file_that_comes_back_updates_in_place(player, gm, sent):
    player.do(set_stat, sent, Stat.STR, 12)
    player.change(NAME, name="Odile the Bold")
    proposal = line_for(gm.take(player.export("Odile the Bold")), "Odile the Bold")
    assert proposal.status is Status.CHANGED
    assert [each[:3] for each in differences(proposal)] == [
        ("Name", NAME, "Odile the Bold"),
        ("STR", "9", "12"),
    ]
    assert (gm.entity(sent).stats[Stat.STR], gm.who(NAME)) == (12, None)


@pytest.mark.parametrize("returned_first", [False, True])
def test_when_both_changed_the_gm_keeps_awards_hp_and_gifts(player, gm, sent, returned_first):
    gm.change(NAME, purse=100)
    player.take(gm.export(NAME)) if returned_first else player.change(NAME, story="Left home.")
    gm.do(award_xp, sent, 40, "The toll bridge")
    gm.do(acquire, sent, gm.entry(Item, "Longbow").id)
    gm.change(NAME, hp=20, purse=150)
    player.do(award_xp, sent, -100, "STR 10")
    player.do(set_stat, sent, Stat.STR, 10)
    player.change(NAME, hp=60, purse=player.who(NAME).purse + 5, possessions=player.who(NAME).possessions[:3])
    file = player.export(NAME)

    assert line_for(gm.plan(file, on_conflict="replace"), NAME).result.hp == 60
    proposal = line_for(gm.take(file), NAME)
    assert (proposal.status, proposal.choice) == (Status.BOTH_CHANGED, ImportChoice.MERGE)
    merged = gm.who(NAME)
    assert (merged.xp, merged.hp, merged.purse, merged.stats[Stat.STR]) == (60, 20, 155, 10)
    assert list(carried(gm)) == ["Flint Knife", "Felt Coat", "Ram Charm", "Longbow"]
    assert not gm.plan(file).records

    assert line_for(player.take(gm.export(NAME)), NAME).status is Status.CHANGED
    assert replace(player.who(NAME), exchanged="") == replace(merged, exchanged="")


def test_an_older_file_does_not_undo_a_newer_one(player, gm, sent):
    old = player.export(NAME)
    player.do(set_stat, sent, Stat.STR, 12)
    gm.take(player.export(NAME))
    proposal = line_for(gm.take(old), NAME)
    assert (proposal.outcome, gm.who(NAME).stats[Stat.STR]) == ("Kept yours", 12)
    assert "older" in proposal.remarks[0]


def test_with_no_shared_version_it_is_a_clash_that_can_still_be_merged(player, gm):
    player.take(ENTITY)
    gm.campaign, id = player.campaign, player.who(NAME).id
    player.do(set_stat, id, Stat.STR, 12)
    gm.do(award_xp, id, 40, "The toll bridge")
    assert not gm.plan(player.export(NAME)).records
    gm.take(player.export(NAME), each={"entity 0": ImportChoice.MERGE})
    assert (gm.who(NAME).stats[Stat.STR], gm.who(NAME).xp) == (12, 160)


def test_hand_edits_of_the_plain_part_count(gm):
    gm.take(ENTITY)
    gm.change(NAME, story="Left home.")
    file = edited(
        gm.export(NAME),
        stats={"dex": 16},
        abilities={"skills": [{"name": "Shooter", "level": 8}]},
        equipment={"items": [{"name": "Fig", "quantity": 1}], "armor": []},
        status={"xp": 20},
    )
    file["equipment"]["weapons"][0]["damage_bonus"] = 3
    gm.do(award_xp, gm.who(NAME).id, 40, "The toll bridge")
    assert any("edited by hand" in each for each in line_for(gm.take(file), NAME).remarks)
    assert gm.export(NAME)["derived"]["actions"]["Ranged Attack"] == 20
    assert (gm.who(NAME).xp, gm.who(NAME).story) == (60, "Left home.")
    assert carried(gm) == {"Flint Knife (variant)": 1, "Ram Charm": 1, "Fig": 1}
    assert not gm.plan(file).records


def test_hand_edits_that_pass_through_the_players_campaign_reach_the_gm(player, gm):
    gm.take(ENTITY)
    player.take(gm.export(NAME))
    player.change(NAME, story="Left home.")
    file = player.export(NAME)
    for dex in (15, 16):
        assert line_for(player.take(edited(file, stats={"dex": dex})), NAME).status is Status.CHANGED
    assert line_for(gm.take(player.export(NAME)), NAME).status is Status.CHANGED
    assert (gm.who(NAME).stats[Stat.DEX], gm.who(NAME).story) == (16, "Left home.")


def test_changes_made_before_moving_to_another_campaign_are_not_taken_for_the_gms(player, gm, empty, sent):
    gm.do(award_xp, sent, 40, "The toll bridge")
    player.take(gm.export(NAME))
    player.do(set_stat, sent, Stat.STR, 12)
    empty.take(player.export(NAME))
    empty.change(NAME, story="Left home.")
    gm.take(empty.export(NAME))
    assert (gm.who(NAME).stats[Stat.STR], gm.who(NAME).story, gm.who(NAME).xp) == (12, "Left home.", 160)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_order_of_sending_no_award_or_purchase_is_lost_or_doubled(player, gm, sent, seed):
    chance, total = Random(seed), 120
    for _ in range(10):
        sender, receiver = chance.sample([gm, player], 2)
        for desk in chance.sample([gm, player], chance.randint(0, 2)):
            desk.do(award_xp, sent, amount := chance.randint(1, 99), "Play")
            total += amount
        receiver.take(sender.export(NAME))
    gm.take(player.export(NAME))
    player.take(gm.export(NAME))
    assert gm.who(NAME).xp == player.who(NAME).xp == total


def test_a_players_version_of_an_entry_overwrites_nothing(player, gm, sent):
    shooter = player.entry(Ability, "Shooter")
    player.put(replace(shooter, description="Never misses."))
    file = edited(player.export(NAME), stats={"str": 3})
    proposal = line_for(gm.take(file), "Shooter")
    assert [each[:3] for each in differences(proposal)] == [
        ("Description", shooter.description, "Never misses.")
    ]
    assert (gm.entry(Ability, "Shooter"), gm.who(NAME).stats[Stat.STR]) == (shooter, 3)


def test_a_namesake_is_a_clash(gm):
    gm.add(NAME, story="The first.")
    assert gm.plan(ENTITY).records == []
    gm.take(ENTITY, on_conflict="both")
    assert (gm.who(NAME).xp, gm.who(f"{NAME} (imported)").xp) == (0, 120)
    gm.take(ENTITY, on_conflict="replace")
    assert (gm.entity(NAME).xp, gm.entity(NAME).story) == (120, "The first.")


def test_a_party_in_one_file(player, gm):
    player.take(ENTITY, edited(ENTITY, identity={"name": "Bo"}))
    gm.take([player.export(NAME), player.export("Bo")])
    assert [each.name for each in gm.campaign.party] == ["Bo", NAME]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("race_id", "Merfolk", "have the race “Merfolk”"),
        ("stats", {"LUK": 50}, "LUK must be -10 to 10"),
        ("learned", [{"ability_id": "Shooter", "level": 0}], "level must be 1 to 8"),
        ("possessions", [{"id": "a", "name": "Bag", "container_id": "a"}], "inside it"),
        ("purse", -1, "below 0"),
        ("ledger", [{"reason": "?"}], "A value is needed"),
    ],
)
def test_an_unsound_character_is_refused(player, gm, field, value, cause):
    player.take(ENTITY)
    file = player.export(NAME)
    file["lossless"]["character"][field] = value
    assert cause in "".join(gm.problems(file))


def test_an_unidentified_ring_and_a_half_spent_wand_come_through_a_file(tmp_path):
    gm, player = Desk(tmp_path), Desk(tmp_path, starter=False)
    gm.add("Bo", items=["Ring of Weakness", "Wand of Sparks"], spent={"Bo/Wand of Sparks": 2})
    file = gm.export("Bo")
    file["equipment"]["accessories"][0]["quantity"] = 2
    player.take(file)
    ring, wand = player.who("Bo").possessions
    assert (ring.quantity, player.who("Bo").spent) == (2, {wand.id: 2})
    assert [(item.name, item.cursed, item.charges) for _, item in player.sheet("Bo").gear] == [
        ("Silver Ring", True, 0),
        ("Wand of Sparks", False, 5),
    ]
