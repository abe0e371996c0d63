import pytest

from tdgs_desktop.rules.characters.advancement import buy_stat, set_class_level
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.characters.learning import learn
from tdgs_desktop.rules.characters.transformation import cure, transform
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.model.entity import Source
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Race


def known(table):
    return {held.ability.name for held in table.sheet("Bo").held.values()}


def test_a_transformation_swaps_the_body_keeps_the_training_and_can_be_cured(table):
    table.add("Bo", items=["Longsword", "Iron Helm"], race_id=table.entry(Race, "Dwarf").id)
    table.do(set_class_level, "Bo", table.entry(CharacterClass, "Fighter").id, 1)
    table.do(learn, "Bo", table.entry(Ability, "Amphibious").id, source=Source.RACE)
    before = table.entity("Bo")

    table.do(transform, "Bo", table.entry(Race, "Dragon").id, fit_stats=True)
    assert {"Claws", "Power Strike"} <= known(table) and not {"Sturdy", "Amphibious"} & known(table)
    assert (table.sheet("Bo").size, table.entity("Bo").stats[Stat.STR]) == (Size.GARGANTUAN, 30)
    assert [each.equipped for each in table.entity("Bo").possessions] == [False, True]

    table.do(transform, "Bo", table.entry(Race, "Goblin").id)
    assert table.entity("Bo").stats == before.stats
    table.do(cure, "Bo")
    assert table.entity("Bo") == before
    with pytest.raises(Refusal, match="not transformed"):
        table.do(cure, "Bo")


def test_a_point_bought_in_another_shape_has_its_usual_price_and_is_kept(table):
    table.do(award_xp, table.add("Bo"), 100, "Work")
    table.do(transform, "Bo", table.entry(Race, "Dragon").id, fit_stats=True)
    table.do(buy_stat, "Bo", Stat.STR)
    table.do(cure, "Bo")
    assert (table.entity("Bo").stats[Stat.STR], table.entity("Bo").xp) == (11, 0)
