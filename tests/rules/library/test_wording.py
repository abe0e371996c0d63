import pytest

from tdgs_desktop.rules.core.records import members
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Item
from tdgs_desktop.rules.model.parts import Effect, Outcome
from tdgs_desktop.rules.views.wording import card_of, effect_text, outcome_text
from tdgs_desktop.rules.views.wording.stat_block import stat_block


@pytest.mark.parametrize(("union", "words"), [(Effect, effect_text), (Outcome, outcome_text)])
def test_each_kind_has_a_sentence_of_its_own(table, union, words):
    sentences = {words(table.campaign, kind()) for kind in members(union)}
    assert len(sentences) == len(members(union))


def test_a_spells_card(table):
    card = card_of(table.campaign, table.entry(Ability, "Fireball"))
    assert card.subtitle == "Tier 3 Arcane spell · Fire line"
    assert dict(card.facts) == {
        "Timing": "Action", "Cooldown": "Once a scene", "Range": "20 squares",
        "Area": "Circle, radius 3 (Cir3)", "Roll": "INT against REF", "Needs": "INT 15; Flame Burst",
    }  # fmt: skip
    assert card.lines == ("Deals INT + 5d6 Fire damage, or half on a miss.",)


def test_a_skill_reads_at_one_level_or_across_all(table):
    shooter, parry = table.entry(Ability, "Shooter"), table.entry(Ability, "Parry")
    assert card_of(table.campaign, shooter).lines == ("+0 to +4 DEX for Ranged Attack.",)
    assert card_of(table.campaign, shooter, 1).lines == ("From level 2, +1 DEX for Ranged Attack.",)
    assert card_of(table.campaign, shooter, 6).lines == ("+3 DEX for Ranged Attack.",)
    assert dict(card_of(table.campaign, parry, 5).facts)["Cooldown"] == "Twice a round"


def test_items_classes_and_creatures(table):
    assert card_of(table.campaign, table.entry(Item, "Firebomb")).lines == (
        "Deals 3d6 Fire damage.", "A miss scatters.", "One use.",
    )  # fmt: skip
    fighter = card_of(table.campaign, table.entry(CharacterClass, "Fighter"))
    assert fighter.lines[1] == "Level 10: Power Strike +1, Battle Cry +1, +1 STR, unlocks tier 2"
    goblin = stat_block(table.campaign, named(table.campaign.entities.values(), "Goblin"))
    assert dict(goblin.facts)["HP"] == "40, knocked out at 2"
    assert goblin.lines[0] == "Rusty Dagger: Melee. 9 Piercing damage."
