"""A trait, a race or a class level as a prerequisite."""

from dataclasses import replace

import pytest

from tdgs_desktop.exchange.abilities.text import abilities_as_text
from tdgs_desktop.rules.commands.abilities import LearnAbility
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.entity import ClassLevel
from tdgs_desktop.rules.model.entries import (
    Ability,
    AbilityType,
    CharacterClass,
    ClassRequired,
    Narrative,
    Race,
    RaceRequired,
    TraitRequired,
)
from tdgs_desktop.rules.sheet.learning_path import steps_to_learn
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.validation.references import users_of
from tdgs_desktop.ui.library.map.layout import Link, chart_of
from tests.exchange.desk import Desk

MARK = Ability(id="mark", name="Moon Mark", type=AbilityType.TRAIT, tier=None)


def dance(table):
    elf, thief = table.entry(Race, "Elf"), table.entry(CharacterClass, "Thief")
    needs = (TraitRequired(MARK.id), RaceRequired(elf.id), ClassRequired(thief.id, 12))
    table.put(MARK, ability := Ability(id="dance", name="Moon Dance", prerequisites=needs))
    return ability, elf, thief


def test_each_is_judged_explained_and_on_the_path(table):
    ability, elf, thief = dance(table)
    table.add("Bo", race_id=table.entry(Race, "Orc").id, classes=(ClassLevel(thief.id, 11),))
    with pytest.raises(Refusal) as refused:
        table.do(LearnAbility("Bo", "dance"))
    assert list(refused.value.reasons) == [
        "Needs Moon Mark (trait); does not have it.",
        "Needs Elf (race); is Orc.",
        "Needs Thief at class level 12; has level 11.",
    ]
    assert steps_to_learn(table.campaign, table.entity("Bo"), ability) == [
        "Learn Moon Mark", "Change race to Elf", "Raise Thief from level 11 to 12", "Learn Moon Dance",
    ]  # fmt: skip
    table.add("Al", {"Moon Mark": 1}, race_id=elf.id, classes=(ClassLevel(thief.id, 12),))
    table.do(LearnAbility("Al", "dance"))
    assert table.sheet("Al").held["dance"].learned.waived == ()


def test_they_are_references_and_make_no_loop(table):
    ability, elf, thief = dance(table)
    assert all(ability in users_of(table.campaign, each.id) for each in (MARK, elf, thief))
    assert chart_of([MARK, ability]).links == [Link("mark", "dance")]
    for changed, message in (
        (replace(MARK, prerequisites=(TraitRequired("dance"),)), "a skill, not a trait"),
        (replace(MARK, prerequisites=(TraitRequired("mark"),)), "makes a loop"),
        (replace(MARK, type=AbilityType.SKILL, tier=1), "must stay a trait"),
        (replace(MARK, prerequisites=(RaceRequired("gone"),)), "race is not in the library"),
        (replace(MARK, prerequisites=(ClassRequired(thief.id, 101),)), "1 to 100"),
    ):
        assert message in str(problems(table.campaign, changed))


def test_they_are_written_as_text_and_read_back(tmp_path):
    desk = Desk(tmp_path)
    ability, _, thief = dance(desk)
    text = abilities_as_text(desk.campaign, [ability])
    assert "Class Required: Thief at Level 12" in text
    assert "EXTRA" not in text.upper()
    desk.take(
        text.replace("Moon Dance", "Copy"),
        "NAME: Typed\nTYPE: Skill\nCLASS_REQUIRED: thief 3\nPREREQUISITES: Race: Elf",
    )
    assert desk.entry(Ability, "Copy").prerequisites == ability.prerequisites
    assert set(desk.entry(Ability, "Typed").prerequisites) == {
        ClassRequired(thief.id, 3),
        Narrative("Race: Elf"),
    }
    assert "Gnome" in str(desk.problems("NAME: Odd\nTYPE: Skill\nPREREQUISITES: Race Required: Gnome"))
