import pytest

from tdgs_desktop.printing.ability_text import action_note
from tdgs_desktop.rules.core.records import members
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, Item
from tdgs_desktop.rules.model.outcomes import Damage, Heal, Inflict
from tdgs_desktop.rules.model.parts import Effect, Outcome
from tdgs_desktop.rules.model.use import Range, Trigger
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.views.wording import card_of, effect_text, outcome_text
from tdgs_desktop.rules.views.wording.stat_block import stat_block
from tests.cards import spell


@pytest.mark.parametrize(("union", "words"), [(Effect, effect_text), (Outcome, outcome_text)])
def test_each_kind_has_a_sentence_of_its_own(table, union, words):
    sentences = {words(table.campaign, kind()) for kind in members(union)}
    assert len(sentences) == len(members(union))


def test_a_spells_card(table):
    card = card_of(table.campaign, table.entry(Ability, "Fireball"))
    assert card.subtitle == "Tier 3 Arcane spell · Fire line"
    assert dict(card.facts) == {
        "Timing": "Action", "Cooldown": "Once a scene", "Range": "20 squares",
        "Area": "Circle, radius 3", "Roll": "INT against REF", "Needs": "INT 15; Flame Burst",
    }  # fmt: skip
    assert card.lines == ("Deals INT + 5d6 Fire damage, or half on a miss.",)


def test_a_skill_reads_at_one_level_or_across_all(table):
    shooter, parry = table.entry(Ability, "Shooter"), table.entry(Ability, "Parry")
    assert card_of(table.campaign, shooter).lines == ("+0 to +4 DEX for Ranged Attack.",)
    assert card_of(table.campaign, shooter, 1).lines == ("From level 2, +1 DEX for Ranged Attack.",)
    assert card_of(table.campaign, shooter, 6).lines == ("+3 DEX for Ranged Attack.",)
    assert dict(card_of(table.campaign, parry, 5).facts)["Cooldown"] == "Twice a round"


def test_conditional_damage_reads_as_extra_and_actions_are_counted(table):
    assert card_of(table.campaign, table.entry(Ability, "Sneak Attack"), 8).lines == (
        "An attack with your weapon.",
        "Deals an extra 6 Piercing damage, only when the target is flanked or unaware.",
    )
    assert "+3 Actions each turn." in card_of(table.campaign, table.entry(Condition, "Outside Time")).lines


def test_the_printed_sheet_says_which_damage_is_conditional(table):
    actions = actions_of(table.sheet(table.add("Bo", {"Sneak Attack": 8}, ["Dagger"])))
    note = action_note(table.campaign, named(actions.values(), "Sneak Attack"))
    assert note == (
        "Once a round. "
        "The total includes 6 Piercing damage that is dealt only when the target is flanked or unaware."
    )


def test_luck_has_a_sign_unless_it_is_0(table):
    ids = [table.add(f"Bo{luck}", LUK=luck) for luck in (-1, 0, 1)]
    cards = (stat_block(table.campaign, table.campaign.entities[id]) for id in ids)
    assert [dict(each.figures)["LUK"] for each in cards] == ["−1", "0", "+1"]


def test_items_classes_and_creatures(table):
    assert card_of(table.campaign, table.entry(Item, "Firebomb")).lines == (
        "Deals 3d6 Fire damage.", "A miss scatters.", "One use.",
    )  # fmt: skip
    fighter = card_of(table.campaign, table.entry(CharacterClass, "Fighter"))
    assert fighter.lines[1] == "Level 10: Power Strike +1, Battle Cry +1, +1 STR, unlocks tier 2"
    goblin = stat_block(table.campaign, named(table.campaign.entities.values(), "Goblin"))
    assert dict(goblin.facts)["HP"] == "40, knocked out at 2"
    assert goblin.lines[0] == "Rusty Dagger: Melee. 9 Piercing damage."


@pytest.mark.parametrize(
    ("timing", "trigger", "expected"),
    [
        (
            Timing.INTERRUPT,
            Trigger.MELEE,
            ["Deals 4 damage to the attacker.", "The attacker gains the Prone"],
        ),
        (Timing.INTERRUPT, Trigger.SPELL, ["Deals 4 damage to the caster.", "The caster gains the Prone"]),
        (Timing.ACTION, Trigger.MELEE, ["Deals 4 damage to you.", "You gain the Prone"]),
    ],
)
def test_a_harmful_card_left_at_range_self_names_its_victim(table, timing, trigger, expected):
    outcomes = Damage("4"), Inflict(table.entry(Condition, "Prone").id)
    card = spell("Sting", *outcomes, timing=timing, range=Range.SELF, trigger=trigger)
    table.put(card)
    text = " ".join(card_of(table.campaign, card).text_lines)
    assert [each for each in expected if each not in text] == []
    action = actions_of(table.sheet(table.add("Bo", {"Sting": 1})))["Sting"]
    assert expected[1] in action_note(table.campaign, action)


def test_a_kindly_interrupt_is_for_its_user_and_drained_hp_say_where_they_go(table):
    ward = spell(
        "Ward", Inflict(table.entry(Condition, "Shielded").id), timing=Timing.INTERRUPT, range=Range.SELF
    )
    assert "You gain the Shielded" in " ".join(card_of(table.campaign, ward).text_lines)
    drain = spell("Drain", Damage("4"), Heal(50, of_damage=True))
    assert "The target heals 50% of the damage dealt." in card_of(table.campaign, drain).text_lines
