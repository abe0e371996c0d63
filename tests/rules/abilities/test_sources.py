"""The six sources of an ability, and what becomes of its prerequisites."""

import pytest

from tdgs_desktop.rules.characters import learning
from tdgs_desktop.rules.characters.advancement import set_class_level
from tdgs_desktop.rules.characters.editing import set_stat
from tdgs_desktop.rules.characters.equipment import acquire, set_equipped
from tdgs_desktop.rules.characters.possessions import give
from tdgs_desktop.rules.characters.rests import end_scene, long_rest
from tdgs_desktop.rules.characters.transformation import transform
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.model.effects import GrantAbility, StatBonus
from tdgs_desktop.rules.model.entity import Source
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    Item,
    LevelGain,
    Narrative,
    Race,
    StatRequired,
)
from tdgs_desktop.rules.sheet.learnable import lapsed_prerequisites, learnable_abilities, tier_note

NEEDS = (StatRequired(Stat.DEX, 12), Narrative("Has seen the sea"))


@pytest.fixture
def bo(table):
    table.put(
        Ability(
            id="eye", name="Keen Eye", type=AbilityType.TRAIT, tier=None, prerequisites=NEEDS,
            effects=(StatBonus(Stat.WIS, 3, actions=(BaseAction.SEARCH,)),),
        ),
        CharacterClass(id="class", name="Lookout", table=(LevelGain(1, ("eye",)),)),
        Race(id="race", name="Gull", traits=("eye",)),
        Item(id="glass", name="Spyglass", slots={"Hand": 1}, effects=(GrantAbility("eye"),)),
    )  # fmt: skip
    return table.add("Bo")


def warnings(table):
    return lapsed_prerequisites(table.campaign, table.entity("Bo"), table.sheet("Bo").held["eye"])


@pytest.mark.parametrize(
    ("source", "action", "arguments"),
    [
        (Source.CLASS, set_class_level, ("class", 1)),
        (Source.RACE, transform, ("race",)),
        (Source.ITEM, acquire, ("glass",)),
        (Source.EFFECT, learning.lend, ("eye", 1, Duration(Lasts.SCENE))),
        (Source.TRAINING, learning.learn, ("eye", 1, Source.TRAINING, NEEDS)),
        (Source.DISCOVERY, learning.learn, ("eye", 1, Source.DISCOVERY, NEEDS)),
    ],
)
def test_every_source_gives_the_same_ability(table, bo, source, action, arguments):
    table.do(action, bo, *arguments)
    sheet = table.sheet(bo)
    assert [grant.source for grant in sheet.held["eye"].grants] == [source]
    assert (sheet.for_action(BaseAction.SEARCH).total, warnings(table)) == (13, [])


def test_two_sources_count_once_and_losing_one_keeps_the_ability(table, bo):
    glass = table.do(acquire, bo, "glass")
    table.do(learning.lend, bo, "eye", 1, Duration(Lasts.DAY))
    assert table.sheet(bo).for_action(BaseAction.SEARCH).total == 13
    table.do(set_equipped, bo, glass, False)
    table.do(end_scene, bo)
    assert table.sheet(bo).held["eye"].sources == "Effect (the day)"
    table.do(long_rest, bo)
    assert "eye" not in table.sheet(bo).held


def test_an_ability_bound_to_one_item_goes_where_the_item_goes(table):
    shooter = table.entry(Ability, "Shooter").id
    table.add("Bo", {"Shooter": 2}, ["Longbow"])
    table.do(learning.bind_to_item, "Bo", shooter, 6, "Bo/Longbow")
    assert table.sheet("Bo").held[shooter].level == 6
    table.do(give, "Bo", table.add("Al"), "Bo/Longbow")
    assert table.sheet("Bo").held[shooter].level == 2 and shooter not in table.sheet("Al").held
    table.do(set_equipped, "Al", table.entity("Al").possessions[0].id, True)
    assert table.sheet("Al").held[shooter].level == 6
    with pytest.raises(Refusal, match="only lent, by Item: Longbow"):
        table.do(learning.set_level, "Al", shooter, 7)


def test_a_lost_prerequisite_warns_until_it_is_waived(table, bo):
    table.do(set_stat, bo, Stat.DEX, 12)
    with pytest.raises(Refusal, match="Has seen the sea"):
        table.do(learning.learn, bo, "eye")
    table.do(learning.set_confirmed, bo, "Has seen the sea", True)
    table.do(learning.learn, bo, "eye")
    table.do(set_stat, bo, Stat.DEX, 9)
    assert warnings(table) == ["Needs DEX 12; has DEX 9."]
    assert table.sheet(bo).for_action(BaseAction.SEARCH).total == 13
    table.do(learning.set_waived, bo, "eye", NEEDS[0], True)
    assert not warnings(table) and "The GM waives DEX 12 for Bo’s Keen Eye." in table.log


def test_what_a_class_grants_can_be_neither_forgotten_nor_lowered(table, bo):
    target_roll = table.entry(Ability, "Power Strike").id
    table.do(set_class_level, bo, table.entry(CharacterClass, "Fighter").id, 10)
    with pytest.raises(Refusal, match="comes from Class: Fighter"):
        table.do(learning.forget, bo, target_roll)
    with pytest.raises(Refusal, match="level 2 from Class: Fighter"):
        table.do(learning.set_level, bo, target_roll, 1)


def test_a_locked_tier_is_a_note_and_no_bar(table):
    sniper = table.entry(Ability, "Sniper")
    table.add("Bo", {"Shooter": 4}, DEX=15)
    assert "tier 2" in tier_note(table.campaign, table.entity("Bo"), sniper)
    table.do(learning.learn, "Bo", sniper.id)
    table.do(set_class_level, "Bo", table.entry(CharacterClass, "Ranger").id, 10)
    assert not tier_note(table.campaign, table.entity("Bo"), sniper)


def test_the_learnable_come_first(table):
    found = learnable_abilities(table.campaign, table.entity(table.add("Bo", {"Shooter": 1})))
    counts, missing = [len(x.missing) for x in found], {x.ability.name: x.missing for x in found}
    assert counts == sorted(counts) and "Shooter" not in missing
    assert missing["Sniper"] == ("Shooter at level 4", "DEX 15")
