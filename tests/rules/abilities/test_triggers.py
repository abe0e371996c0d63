"""Triggers: what follows a moment at no cost."""

import pytest

from tdgs_desktop.rules.commands.health import DealDamage
from tdgs_desktop.rules.commands.using import AnswerPrompt, UseAbility
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.model import requirements as need
from tdgs_desktop.rules.model.effects import Armour
from tdgs_desktop.rules.model.entries import Condition, Race, Stacking
from tdgs_desktop.rules.model.outcomes import Damage, Heal, Inflict, TakeItem, Transform
from tdgs_desktop.rules.model.parts import Moment, Whenever
from tdgs_desktop.rules.views.action_odds import summarise_odds
from tests.cards import EVERY_STRUCTURE, Trial, spell, trait
from tests.table import make_entity

THORNS = trait("Thorns", Whenever(Moment.IS_HIT, (Damage("4"),), actions=(BaseAction.MELEE,)))


def fired(trial):
    return trial.table.log.count("is set off")


SETS_OFF = {
    Moment.HITS: lambda x: x.hit("Bo", "Foe"),
    Moment.IS_HIT: lambda x: x.hit("Foe", "Bo"),
    Moment.DAMAGED: lambda x: x.table.do(DealDamage(("Bo",), "3")),
    Moment.DROPS: lambda x: (x.set_hp("Foe", 5), x.hit("Bo", "Foe")),
    Moment.UNDER_HP: lambda x: (x.set_hp("Bo", 30), x.hit("Foe", "Bo"), x.hit("Foe", "Bo")),
    Moment.GOES_DOWN: lambda x: (x.set_hp("Bo", 11), x.hit("Foe", "Bo")),
    Moment.TURN_START: lambda x: x.until("Bo", 2),
    Moment.TURN_END: lambda x: x.until("Bo", 2),
    Moment.ROUND_START: lambda x: x.until("Bo", 2),
}


@EVERY_STRUCTURE
@pytest.mark.parametrize("moment", Moment)
def test_each_moment_sets_off_its_trigger_once(moment, structure):
    marked = Condition(id="marked", name="Marked", stacking=Stacking.YES)
    trial = Trial(
        trait("Knack", Whenever(moment, (Inflict("marked", on_self=True),))),
        structure=structure,
        library=[marked],
    )
    before = fired(trial)
    trial.hit("Al", "Other")
    assert fired(trial) == before
    SETS_OFF[moment](trial)
    assert fired(trial) == before + 1 == sum(each.stacks for each in trial.entity("Bo").conditions)


def test_thorns_answer_only_a_melee_hit_and_even_the_killing_one():
    trial = Trial(spell("Ray", Damage("3")), foe=[THORNS])
    trial.hit("Bo", "Foe", dice=[2])
    trial.hit("Bo", "Foe", "Ray", dice=[])
    assert trial.lost("Bo") == [0]
    trial.set_hp("Foe", 5)
    trial.hit("Bo", "Foe")
    assert (trial.lost("Bo"), trial.entity("Foe").dead) == ([4], True)


def test_triggers_that_answer_each_other_end():
    spite = trait("Spite", Whenever(Moment.DAMAGED, (Damage("1"),)))
    trial = Trial(spite, foe=[spite])
    trial.hit("Bo", "Foe")
    assert trial.lost("Bo", "Foe") == [1, 11]


def test_several_fire_in_turn_order_and_a_share_is_of_damage_after_armour():
    drain = trait("Drain", Whenever(Moment.HITS, (Heal(50, of_damage=True, on_self=True),)))
    trial = Trial(drain, foe=[THORNS, trait("Hide", Armour(deflection=40))])
    trial.set_hp("Bo", 20)
    trial.hit("Bo", "Foe")
    assert trial.hp("Bo") == 20 + 3 - 4
    assert trial.table.log.index("Drain is set off") < trial.table.log.index("Thorns is set off")


def test_a_cooldown_holds_until_it_is_reset():
    trial = Trial(trait("Sting", Whenever(Moment.IS_HIT, (Damage("4"),), cooldown=Cooldown.ROUND)))
    trial.hit("Foe", "Bo")
    trial.hit("Foe", "Bo")
    assert trial.lost("Foe") == [4]
    trial.until("Foe", 2)
    trial.hit("Foe", "Bo")
    assert trial.lost("Foe") == [8]


@pytest.mark.parametrize("fields", [{"asks": True}, {"only_when": (need.GmSays("it is raining"),)}])
def test_one_that_asks_waits_for_its_answer_and_lapses_with_the_turn(fields):
    trial = Trial(trait("Sting", Whenever(Moment.IS_HIT, (Damage("4"),), **fields)))
    trial.hit("Foe", "Bo")
    trial.hit("Other", "Bo")
    assert trial.lost("Foe", "Other") == [0, 0]
    key = trial.entity("Bo").prompts[0].key
    trial.table.do(AnswerPrompt("Bo", key))
    assert trial.lost("Foe", "Other") == [4, 0]
    trial.next()
    with pytest.raises(Refusal, match="has passed"):
        trial.table.do(AnswerPrompt("Bo", key))


def test_triggers_fire_from_the_sheet_and_outside_any_fight(table):
    wind = trait("Wind", Whenever(Moment.UNDER_HP, (Heal(20, on_self=True),), cooldown=Cooldown.DAY))
    table.put(THORNS, wind)
    table.add("Bo")
    table.add("Briar", {"Thorns": 1, "Wind": 1})
    table.do(UseAbility("Bo", "unarmed", "Briar"), dice=[15])
    table.do(DealDamage(("Briar",), "20"))
    assert (table.entity("Bo").hp, table.entity("Briar").hp, len(table.campaign.encounters)) == (46, 30, 0)


def test_outcomes_go_to_the_user_and_can_transform_and_take():
    wolf = Race(id="wolf", name="Wolf-kin")
    bite = spell("Bite", Damage("8"), Heal(50, of_damage=True, on_self=True), Transform("wolf", Stat.CON))
    rob = spell("Rob", TakeItem(weapon=True), Damage("2", on_self=True))
    trial = Trial(bite, rob, spell("Cure", Transform()), library=[wolf])
    trial.table.put(make_entity(trial.table.campaign, "Foe", items=["Dagger"], type="NPC"))
    trial.set_hp("Bo", 20)
    assert summarise_odds(trial.fight, trial.declare("Bo", "Bite", "Foe")).headline.endswith(
        "8 damage, Bo heals 4"
    )
    trial.hit("Bo", "Foe", "Bite", dice=[15])
    assert (trial.hp("Bo"), trial.entity("Foe").race_id) == (24, None)
    trial.hit("Bo", "Foe", "Bite", dice=[5])
    assert trial.entity("Foe").race_id == "wolf"
    trial.hit("Bo", "Foe", "Cure", dice=[])
    trial.hit("Bo", "Foe", "Rob", dice=[])
    assert (trial.entity("Foe").race_id, trial.entity("Foe").possessions) == (None, ())
    assert (len(trial.entity("Bo").possessions), trial.hp("Bo")) == (1, 26)
