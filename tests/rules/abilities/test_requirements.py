"""An "only when" on an effect, an outcome or a use."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest

from tdgs_desktop.rules.commands.characters import RollCheck
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.maps.drawing import paint
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model import requirements as need
from tdgs_desktop.rules.model.battle_map import Light
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.outcomes import Damage, Guard
from tdgs_desktop.rules.model.requirements import Subject
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.views.action_odds import chance_against, summarise_odds
from tdgs_desktop.rules.views.questions import questions
from tdgs_desktop.rules.views.sheet_odds import check_odds
from tests.cards import EVERY_STRUCTURE, Trial, spell, trait
from tests.table import Tabletop, make_entity, place

DRAGON = (need.HasTag("Dragon"),)
PRONE = Tabletop().entry(Condition, "Prone").id


def with_bonus(*requirements, **keywords):
    return Trial(trait("Edge", fx.DamageBonus("5", only_when=requirements)), **keywords)


def darken(trial):
    trial.table.do(paint, trial.encounter.map_id, [(6, 5)], light=Light.DIM)


MAKES_TRUE = [
    (need.HasTag("dragon"), lambda x: x.table.put(replace(x.entity("Foe"), tags=("Dragon ",)))),
    (need.HasCondition(PRONE), lambda x: x.afflict("Foe", "Prone")),
    (
        need.Wields("weapon", about=Subject.TARGET),
        lambda x: x.table.put(make_entity(x.table.campaign, "Foe", items=["Dagger"], type="NPC")),
    ),
    (need.IsFlanked(), lambda x: x.set("Al", square=(7, 5))),
    (need.IsUnaware(), lambda x: x.set("Foe", surprised=True)),
    (need.IsWithin(1, negated=True), lambda x: x.set("Foe", square=(8, 5))),
    (need.IsInSight(negated=True), lambda x: x.afflict("Foe", "Invisible")),
    (need.IsUnderHp(50, about=Subject.USER), lambda x: x.set_hp("Bo", 24)),
    (need.IsInDark(), darken),
]


@pytest.mark.parametrize(("requirement", "make_true"), MAKES_TRUE, ids=[x[0].kind for x in MAKES_TRUE])
def test_each_requirement_counts_only_once_it_is_true(requirement, make_true):
    trial = with_bonus(requirement)
    assert questions(trial.fight, trial.declare("Bo", "Unarmed", "Foe")) == {}
    trial.hit("Bo", "Foe", dice=[19])
    assert trial.lost("Foe") == [10]
    assert "Not counted: Edge 5 damage, only when" in trial.table.log
    trial.set_hp("Foe", 50)
    make_true(trial)
    trial.hit("Bo", "Foe", dice=[19])
    assert trial.lost("Foe") == [15]


def test_alternatives_need_one_and_the_rest_need_all():
    either = (need.IsFlanked(), need.IsUnaware(alternative=True), *DRAGON)
    for tags, surprised, lost in ((("dragon",), True, 15), (("dragon",), False, 10), ((), True, 10)):
        trial = with_bonus(*either, foe_tags=tags)
        trial.set("Foe", surprised=surprised)
        trial.hit("Bo", "Foe")
        assert trial.lost("Foe") == [lost]


@EVERY_STRUCTURE
def test_what_cannot_be_known_is_asked_and_the_odds_follow_the_answer(structure):
    haggle = fx.RollBonus(3, actions=(BaseAction.PERSUADE,), only_when=(need.GmSays("It is a bargain"),))
    edge = fx.DamageBonus("5", only_when=(need.IsFlanked(),))
    trial = Trial(trait("Knack", haggle, edge), structure=structure, on_grid=False)
    assert questions(trial.fight, trial.declare("Bo", "Persuade", "Foe")) == {"It is a bargain": False}
    asked = list(questions(trial.fight, trial.declare("Bo", "Unarmed", "Foe")))
    assert asked == ["the target is flanked"]
    plain = summarise_odds(trial.fight, trial.declare("Bo", "Persuade", "Foe"))
    ticked = summarise_odds(trial.fight, trial.declare("Bo", "Persuade", "Foe", ticked=("It is a bargain",)))
    assert (plain.headline, ticked.headline) == ("Foe: 50% (needs 11+)", "Foe: 65% (needs 8+)")
    assert "Not counted: Knack +3, only when It is a bargain" in plain.lines
    trial.hit("Bo", "Foe", ticked=tuple(asked))
    assert trial.lost("Foe") == [15]


def test_a_use_is_refused_until_the_gm_overrules_it():
    trial = Trial(spell("Bane", Damage("7"), only_when=DRAGON))
    with pytest.raises(Refusal, match=r"^Bane works only when the target is tagged “Dragon”\.$"):
        trial.act("Bo", "Bane", "Foe")
    trial.act("Bo", "Bane", "Foe", anyway=True)
    assert trial.lost("Foe") == [7]


@pytest.mark.parametrize("fuse", [0, 1])
def test_an_area_is_judged_for_each_one_in_it(fuse):
    card = spell(
        "Bane", Damage("7", only_when=DRAGON), area="Cir7", adds_stat=True, your_stat=Stat.WIS, fuse=fuse
    )
    trial = Trial(card, foe_tags=("dragon",))
    trial.act("Bo", "Bane", square=(8, 5))
    trial.until("Bo", 3)
    assert trial.lost("Foe", "Other", "Al") == [17, 0, 0]


def test_an_area_catches_only_those_whom_its_use_requires():
    trial = Trial(spell("Bane", Damage("7"), area="Cir7", only_when=DRAGON), foe_tags=("dragon",))
    trial.act("Bo", "Bane", square=(8, 5))
    assert trial.lost("Foe", "Other") == [7, 0]


def test_a_defence_asks_about_the_attacker_and_the_action():
    ward = trait("Ward", fx.Armour(deflection=50, only_when=(need.ActionHasTag("holy", negated=True),)))
    trial = Trial(spell("Ray", Damage("8"), tags=("holy",)), foe=[ward])
    assert "5 damage" in summarise_odds(trial.fight, trial.declare("Bo", "Unarmed", "Foe")).headline
    trial.hit("Bo", "Foe")
    trial.hit("Bo", "Foe", "Ray", dice=[])
    assert trial.lost("Foe") == [13]


def test_a_standing_effect_comes_and_goes_with_its_requirement():
    low, flanked = need.IsUnderHp(50, about=Subject.USER), need.IsFlanked(about=Subject.USER)
    fury = trait("Fury", fx.StatBonus(Stat.STR, 4))
    knack = trait(
        "Knack", fx.GrantAbility("Fury", only_when=(low,)), fx.StatBonus(Stat.MOV, 2, only_when=(flanked,))
    )
    trial = Trial(knack, library=[fury])
    assert (trial.stat("Bo", Stat.STR), trial.stat("Bo", Stat.MOV)) == (10, 10)
    trial.set_hp("Bo", 24)
    trial.table.do(place, trial.who("Other").id, (4, 5))
    assert (trial.stat("Bo", Stat.STR), trial.stat("Bo", Stat.MOV)) == (14, 12)
    trial.set_hp("Bo", 25)
    trial.set_hp("Other", 0)
    assert (trial.stat("Bo", Stat.STR), trial.stat("Bo", Stat.MOV)) == (10, 10)


def test_an_interrupt_is_offered_only_against_whom_it_asks_for():
    guard = spell("Guard", Guard(2), timing=Timing.INTERRUPT, range=Range.SELF, only_when=DRAGON)
    trial = Trial(guard, foe_tags=("dragon",))
    trial.set("Bo", offer_reactions=True)
    trial.hit("Other", "Bo")
    assert trial.offers == {}
    trial.hit("Foe", "Bo", dice=[])
    assert list(trial.offers) == ["Bo: Guard"]


def test_a_bonus_to_resist_counts_against_an_action_that_has_no_save():
    frightened = Tabletop().entry(Condition, "Frightened").id
    trial = Trial(foe=[trait("Nerve", fx.RollBonus(4, against=frightened))])
    odds = [
        chance_against(trial.fight, trial.declare("Bo", x), trial.who("Foe").id)
        for x in ("Intimidate", "Persuade")
    ]
    assert odds == [Fraction(3, 10), Fraction(1, 2)]


def test_the_sheet_asks_too():
    knack = trait(
        "Knack", fx.RollBonus(3, actions=(BaseAction.PERSUADE,), only_when=(need.GmSays("a bargain"),))
    )
    trial = Trial(knack)
    odds = partial(check_odds, trial.table.campaign, trial.entity("Bo"))
    assert (odds(BaseAction.PERSUADE, 10, 0).questions, odds(BaseAction.CLIMB, 10, 0).questions) == (
        ["a bargain"],
        [],
    )
    assert odds(BaseAction.PERSUADE, 10, 0, ("a bargain",)).check.needed == 8
    trial.table.do(RollCheck("Bo", BaseAction.PERSUADE, 10, 0, ("a bargain",)), dice=[8])
    assert trial.table.events[-1].result.success
