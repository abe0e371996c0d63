from dataclasses import replace

import pytest

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import DEFAULT_SCALE
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.library import templates
from tdgs_desktop.rules.library.editing import delete_entry, save_entry
from tdgs_desktop.rules.library.normalising import normalised, valid_part
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model import requirements as req
from tdgs_desktop.rules.model.battle_map import Light
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Condition, Narrative, Race
from tdgs_desktop.rules.model.parts import Aura, Catches, LeaveZone, Moment, Whenever
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.views.checking import campaign_problems

CARD = Ability(id="card", name="Card", timing=Timing.INTERRUPT)
HURT = (out.Damage("1"),)


def known(*effects):
    return replace(CARD, effects=effects)


def used(*outcomes, **fields):
    return replace(CARD, use=Use(range=Range.RANGED, outcomes=outcomes, **fields))


def limited(*tests):
    return used(out.Damage(only_when=tests))


def wolf(table):
    return named(table.campaign.roster(Roster.BESTIARY), "Wolf")


@pytest.mark.parametrize(
    ("card", "place", "words"),
    [
        (replace(CARD, tags=(" ",)), "tags", "1 to 120 characters"),
        (replace(CARD, tags=("a, b",)), "tags", "no comma"),
        (limited(req.HasTag(" ")), "use outcomes 0 only_when 0 tag", "Name the tag"),
        (limited(req.Wields("a, b")), "use outcomes 0 only_when 0 tag", "one tag"),
        (limited(req.GmSays()), "use outcomes 0 only_when 0 text", "what the GM"),
        (limited(req.HasCondition("gone")), "use outcomes 0 only_when 0 condition_id", "not in the library"),
        (limited(req.IsWithin(0)), "use outcomes 0 only_when 0 squares", "1 to 100"),
        (limited(req.IsUnderHp(101)), "use outcomes 0 only_when 0 percent", "1 to 100"),
        (
            limited(req.IsFlanked(about=req.Subject.SOURCE)),
            "use outcomes 0 only_when 0 about",
            "has a source",
        ),
        (limited(req.IsFlanked(), req.IsFlanked(negated=True)), "use outcomes 0 only_when", "opposite"),
        (known(fx.Regeneration(only_when=(req.IsUnderHp(),))), "effects 0 only_when 0 about", "no target"),
        (known(fx.Capacity(only_when=(req.GmSays("x"),))), "effects 0 only_when 0", "cannot ask the GM"),
        (known(fx.CreationPoints(only_when=(req.IsInDark(),))), "effects 0 only_when", "given once"),
        (used(out.Summon()), "use outcomes 0 creature_id", "Choose which creature"),
        (used(out.Transform("gone")), "use outcomes 0 race_id", "race is not in the library"),
        (used(out.TakeItem(on_self=True)), "use outcomes 0 on_self", "turned on the user"),
        (used(out.Heal(of_damage=True)), "use outcomes 0 of_damage", "No damage"),
        (used(LeaveZone()), "use outcomes 0", "does nothing yet"),
        (used(LeaveZone(radius=101, light=Light.DARK)), "use outcomes 0 radius", "0 to 100"),
        (used(LeaveZone(outcomes=(out.Guard(2),))), "use outcomes 0 outcomes 0", "not a zone"),
        (used(LeaveZone(outcomes=(out.Damage("d"),))), "use outcomes 0 outcomes 0 amount", "At character"),
        (known(Aura()), "effects 0", "does nothing yet"),
        (known(Aura(0, outcomes=HURT)), "effects 0 radius", "1 to 100"),
        (known(Aura(catches=Catches.CHOSEN, outcomes=HURT)), "effects 0 catches", "selective"),
        (known(Aura(effects=(fx.RollBonus(5),))), "effects 0 effects 0 value", "at most +4"),
        (known(Aura(effects=(fx.Entrapment(),))), "effects 0 effects 0", "Only a condition"),
        (known(Aura(effects=(fx.GrantAbility("card"),))), "effects 0 effects 0 ability_id", "loop"),
        (known(Whenever()), "effects 0", "Nothing happens"),
        (known(Whenever(Moment.DAMAGED, HURT, (BaseAction.MELEE,))), "effects 0 actions", "Only a hit"),
        (known(Whenever(outcomes=(out.Teleport(),))), "effects 0 outcomes 0", "a trigger chooses none"),
        (known(Whenever(Moment.TURN_END, (out.TakeItem(),))), "effects 0 outcomes 0", "nobody to take from"),
        (replace(CARD, base_action=True, timing=Timing.PASSIVE), "base_action", "cannot be Passive"),
        (replace(CARD, base_action=True, prerequisites=(Narrative("x"),)), "base_action", "no prerequisites"),
        (replace(CARD, base_action=True, name="shove"), "name", "already have a base action"),
        (known(fx.RollBonus(1, own_actions=("card",))), "effects 0 own_actions", "not a base action"),
    ],
)
def test_a_fault_is_named_at_its_field(table, card, place, words):
    (found,) = problems(table.campaign, card)
    assert " ".join(map(str, found.path)) == place
    assert words in found.message


def test_either_of_two_opposites_may_hold(table):
    assert not problems(
        table.campaign, limited(req.IsFlanked(), req.IsFlanked(negated=True, alternative=True))
    )


def test_a_summons_is_bounded_and_of_the_bestiary(table):
    def message(card):
        (found,) = problems(table.campaign, card)
        return found.message

    id = wolf(table).id
    assert message(used(out.Summon(id, 21))) == "The count must be 1 to 20, not 21."
    assert "area would do nothing" in message(used(out.Summon(id), area="Cir2"))
    assert "but an aura cannot" in message(known(Aura(outcomes=(out.Summon(id),))))
    assert "not in the library" in message(used(out.Summon(table.entity(table.add("Bo")).id)))
    assert "no comma" in message(replace(wolf(table), tags=("a,b",)))


def test_references_deep_inside_are_found_by_delete_and_check(table):
    race, condition = Race(id="r", name="Were"), Condition(id="c", name="Moonlit")
    creature = replace(wolf(table), id="w", name="Moon Wolf")
    change = out.Transform("r", only_when=(req.HasCondition("c"),))
    card = known(Whenever(outcomes=(out.Summon("w"), LeaveZone(outcomes=(change,)))))
    for record in (race, condition, creature, card):
        table.do(save_entry, record)
    for record, noun in ((race, "race"), (condition, "condition"), (creature, "creature")):
        with pytest.raises(Refusal, match=f"{record.name} is used by Card") as refused:
            table.do(delete_entry, record.id)
        assert not refused.value.waivable
        found = campaign_problems(table.campaign.changed(remove=[record]))
        assert [each.text for each in found] == [f"Card: Refers to a missing {noun} ({record.id})."]


def test_nested_parts_follow_a_change(table):
    skill = known(Aura(effects=(fx.RollBonus(by_level=DEFAULT_SCALE),)))
    trait = normalised(table.campaign, skill, replace(skill, type=AbilityType.TRAIT))
    assert trait.effects == (Aura(effects=(fx.RollBonus(4),)),)
    moved = known(Whenever(Moment.TURN_END, HURT, (BaseAction.MELEE,)))
    assert normalised(table.campaign, CARD, moved) == known(Whenever(Moment.TURN_END, HURT))


def test_an_unfinished_part_with_two_faults_takes_no_other_with_it(table):
    unfinished = out.Inflict(only_when=(req.HasTag(),))
    assert valid_part(table.campaign, used(), used(unfinished, *HURT)) == used(*HURT)


def test_every_template_starts_fit_to_save(table):
    for each in (*templates.PATTERNS, *templates.ABILITIES, *templates.ITEMS):
        assert not problems(table.campaign, templates.fit_start(each)), each.name
