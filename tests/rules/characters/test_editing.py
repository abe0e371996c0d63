import pytest

from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.characters.editing import delete_entity, duplicate_entity, rename
from tdgs_desktop.rules.combat.setup.combatants import remove_combatants
from tdgs_desktop.rules.combat.setup.encounters import reset_encounter
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.creation.creating import create_character
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.views.checking import campaign_problems
from tests.ring import FIGHT, Ring


@pytest.mark.parametrize(
    ("name", "why"),
    [("x" * 121, "at most 120 characters"), ("Two\nlines", "one line"), (" ANN ", "already called ANN")],
)
def test_a_name_that_a_file_could_not_carry_is_refused(table, name, why):
    table.add("Ann")
    table.add("Bo")
    with pytest.raises(Refusal, match=why):
        table.do(rename, "Bo", name)
    with pytest.raises(Refusal, match=why):
        table.do(create_character, CharacterPlan(name=name, from_paper=True), "new", anyway=True)


def test_the_longest_name_can_be_duplicated_again_and_again(table):
    original = table.add("x" * 120)
    for id in ("one", "two"):
        table.do(duplicate_entity, original, id)
        assert problems(table.campaign, table.entity(id)) == []


def test_one_who_left_a_fight_can_be_deleted_once_it_is_over(table):
    ring = Ring(table)
    for name in ("Ann", "Bo"):
        ring.hero(name)
    ring.foe("Rat")
    ring.start()
    with pytest.raises(Refusal, match="Take them out there first"):
        table.do(delete_entity, "Bo")
    table.do(remove_combatants, [ring.who("Bo").id])
    assert (fighting_in(table.campaign, "Ann"), fighting_in(table.campaign, "Bo")) == (ring.encounter, None)
    with pytest.raises(Refusal, match="not over yet"):
        table.do(delete_entity, "Bo")
    table.do(change_encounter, FIGHT, phase=Phase.EXPLORING)
    table.do(delete_entity, "Bo")
    assert campaign_problems(table.campaign) == []
    table.do(reset_encounter, FIGHT)
    assert ring.names(ring.encounter.members) == ["Ann", "Rat"]
