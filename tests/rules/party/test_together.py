import pytest

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.characters.possessions import set_purse
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.campaign import STASH_ID, Settings
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Phase
from tdgs_desktop.rules.party import activities
from tdgs_desktop.rules.party.activities import Challenge
from tdgs_desktop.rules.party.settings import change_settings
from tdgs_desktop.rules.sheet.actions import actions_in_play


@pytest.fixture
def party(table):
    table.add("Ann", STR=14)
    table.add("Bo", STR=6, LUK=5)
    table.add("Cy", absent=True)
    for name in ("Ann", "Bo", "Cy"):
        table.do(set_hp, name, 10)
    return table


def of_all(table, field):
    return [getattr(each, field) for each in table.campaign.party]


def test_dice_are_asked_for_at_once_and_xp_follows_each_result_but_not_luck(party):
    party.do(activities.check_together, ["Ann", "Bo"], Challenge(Stat.STR, 10), with_xp=True, dice=[7, 5])
    assert [len(due) for due in party.asked] == [2]
    assert "Strength: 1 of 2 succeed." in party.log
    assert of_all(party, "xp") == [10, 30, 0]  # Difficulty 7 overcome; half of 60 for failing at 15.


def test_a_challenge_is_scaled_by_the_rate_and_a_bonus_is_not(party):
    party.do(change_settings, xp_percent=200)
    party.do(activities.award_challenge, ["Ann", "Bo"], Challenge(BaseAction.CLIMB, 10))
    party.do(activities.award_bonus, ["Ann"], 5, "")
    assert of_all(party, "xp") == [25, 120, 0]
    with pytest.raises(Refusal, match="too easy"):
        party.do(activities.award_challenge, ["Ann"], Challenge(Stat.STR, 0))
    with pytest.raises(Refusal, match="Tick at least one"):
        party.do(activities.award_bonus, [], 5, "")


def test_rests_reach_those_present_and_a_short_one_comes_once_a_scene(party):
    party.do(activities.party_short_rest)
    assert of_all(party, "hp") == [22, 22, 10]
    party.do(activities.set_absent, "Cy", False)
    party.do(activities.party_short_rest)
    assert of_all(party, "hp") == [22, 22, 22]
    with pytest.raises(Refusal, match="already rested"):
        party.do(activities.party_short_rest)
    party.do(activities.end_party_scene)
    party.do(activities.party_short_rest)
    party.do(set_hp, "Bo", 0)
    party.do(activities.party_long_rest)
    assert of_all(party, "hp") == [50, 0, 50]


def test_resting_in_mid_fight_needs_the_gm(party):
    fight = Encounter(id="e", name="The ford", phase=Phase.ACTION, members=("c",))
    party.put(fight, Combatant(id="c", encounter_id="e", entity_id="Ann"))
    with pytest.raises(Refusal, match="The fight in The ford is not over"):
        party.do(activities.party_long_rest)
    party.do(activities.party_long_rest, anyway=True)
    assert party.entity("Ann").hp == 50


def test_coin_that_does_not_divide_stays_in_the_stash(party):
    party.do(set_purse, STASH_ID, 11)
    party.do(activities.share_coin)
    assert (of_all(party, "purse"), party.campaign.stash.purse) == ([5, 5, 0], 1)


def test_optional_actions_follow_the_settings():
    assert BaseAction.HACK not in actions_in_play(Settings(psionics=True))
    assert BaseAction.HACK in actions_in_play(Settings(technology=True))
