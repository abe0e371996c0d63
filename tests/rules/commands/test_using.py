"""An ability used from the sheet obeys the rules that it obeys in a fight."""

import pytest

from tdgs_desktop.rules.characters.checks import difficulty_check
from tdgs_desktop.rules.commands.characters import RollCheck
from tdgs_desktop.rules.commands.health import AddCondition
from tdgs_desktop.rules.commands.using import UseAbility
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.entries import Ability, Condition, Item
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.status import status_of
from tdgs_desktop.rules.views.sheet_odds import sheet_odds
from tests.ring import Ring


def use(table, name, action, target=None, dice=None, anyway=False, **figures):
    key = next(key for key, each in actions_of(table.sheet(name)).items() if each.name == action)
    table.do(UseAbility(name, key, target, **figures), dice=dice, anyway=anyway)


def afflict(table, name, condition):
    table.do(AddCondition((name,), table.entry(Condition, condition).id))


def test_the_stunned_cannot_cast_unless_the_gm_allows_it(table):
    table.add("Bo", {"Bless": 1})
    table.add("Al")
    afflict(table, "Bo", "Stunned")
    with pytest.raises(Refusal, match="Bo is Stunned, which forbids any action"):
        use(table, "Bo", "Bless", "Al")
    use(table, "Bo", "Bless", "Al", anyway=True)
    assert status_of(table.campaign, table.entity("Al")) == ["Favoured"]


def test_a_second_concentration_ends_the_first(table):
    table.add("Bo", {"Hold Person": 1, "Bless": 1})
    table.add("Al")
    use(table, "Bo", "Bless", "Al")
    use(table, "Bo", "Hold Person", dice=[15])
    assert [each.name for each in table.entity("Bo").concentrations] == ["Hold Person"]
    assert table.entity("Al").conditions == ()


def test_attacking_ends_invisibility(table):
    table.add("Bo", items=["Longsword"])
    afflict(table, "Bo", "Invisible")
    use(table, "Bo", "Longsword", dice=[15])
    assert table.entity("Bo").conditions == ()
    assert "Damage before armour: 14 Slashing." in table.log


@pytest.mark.parametrize(
    "action", [BaseAction.MELEE, BaseAction.RANGED, BaseAction.GRAPPLE, BaseAction.SHOVE]
)
def test_a_bare_attack_roll_is_an_action_too(table, action):
    table.add("Bo")
    afflict(table, "Bo", "Invisible")
    needed = difficulty_check(table.campaign, table.entity("Bo"), action, 12, 1).needed
    table.do(RollCheck("Bo", action, 12, 1), dice=[15])
    assert f"{action}: Bo rolls 15 and succeeds.\nNeeded {needed}+" in table.log
    assert table.entity("Bo").conditions == ()
    afflict(table, "Bo", "Stunned")
    with pytest.raises(Refusal, match="Bo is Stunned"):
        table.do(RollCheck("Bo", action, 12))
    table.do(RollCheck("Bo", BaseAction.RESIST, 12), dice=[15])
    assert "Resist: Bo rolls 15" in table.log


def test_the_odds_shown_are_those_rolled_and_nothing_is_left_behind(table):
    table.add("Bo", items=["Longsword"], STR=14)
    key, before = table.entry(Item, "Longsword").id, table.campaign
    needed = sheet_odds(table.campaign, "Bo", key, 15, 2).check.needed
    use(table, "Bo", "Longsword", dice=[needed - 1], difficulty=15, modifier=2)
    assert f"Longsword: Bo rolls {needed - 1} and fails.\nNeeded {needed}+" in table.log
    assert table.campaign == before


def test_in_a_fight_it_is_logged_there_and_costs_no_action(table):
    ring = Ring(table)
    ring.hero("Bo", {"Bless": 1})
    ring.foe("X")
    ring.start()
    table.events.clear()
    use(table, "Bo", "Bless", "Bo")
    assert {each.encounter_id for each in table.events} == {ring.encounter.id}
    assert (ring.status("Bo"), ring.who("Bo").used) == (["Favoured"], {})


def test_every_starter_action_can_be_used_from_the_sheet(table):
    usable = [each for each in table.campaign.entries(Ability) if each.in_play]
    things = [each.name for each in table.campaign.entries(Item) if each.use]
    table.add("Bo", {each.name: 1 for each in usable}, things)
    table.add("Al")
    start = table.campaign
    for action in actions_of(table.sheet("Bo")).values():
        for target in (None,) if action.use.rolled else (None, "Al", "Bo"):
            table.campaign, table.events = start, []
            table.do(UseAbility("Bo", action.key, target), anyway=bool(target or action.use.only_when))
            assert action.name in table.log and "comes to nothing" not in table.log
            assert not table.campaign.encounters and not table.campaign.combatants
