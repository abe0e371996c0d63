from dataclasses import replace

import pytest

from tdgs_desktop.exchange.abilities.text import abilities_as_text
from tdgs_desktop.exchange.importing.proposal import Status
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.effects import DamageBonus, StatBonus
from tdgs_desktop.rules.model.entries import (
    Ability,
    Narrative,
    SkillRequired,
    SpellRequired,
    StatRequired,
    TierRequired,
)
from tdgs_desktop.rules.model.outcomes import Damage
from tests.exchange.desk import ABILITIES, notes


def typed(desk, lines, kind="Skill"):
    desk.take(f"NAME: Trial\nTYPE: {kind}\n{lines}")
    return desk.entry(Ability, "Trial")


def test_the_templates(gm):
    plan = gm.take(ABILITIES)
    sling, hail, whip, feet = plan.records
    assert sling.effects == (StatBonus(Stat.DEX, 0, (0, 1, 1, 2, 2, 3, 3, 4), (BaseAction.RANGED,)),)
    assert hail.prerequisites == (
        SkillRequired(sling.id, 4),
        StatRequired(Stat.DEX, 13),
        Narrative("Must have driven off a wolf"),
    )
    assert (hail.description, hail.cooldown) == ("Five in the air at once.", "Scene")
    assert sling.line == hail.line == "Sling Hand"
    assert (whip.use.action, whip.use.theirs, whip.use.rolled) == (BaseAction.CAST_DIVINE, Stat.REF, True)
    assert whip.use.outcomes == (Damage("2d6+1", "Cold"),)
    assert (feet.timing, feet.tier, feet.trait_source) == ("Passive", None, "Racial")
    assert "line 1: “Tricks of the salt road”" in notes(plan)
    assert not gm.plan(ABILITIES).records


@pytest.mark.parametrize(
    "saved",
    [
        ABILITIES.encode("utf-8-sig"),
        ABILITIES.encode("utf-16"),
        ABILITIES.encode("utf-16-be"),
        ABILITIES.encode("cp1252"),
        ABILITIES.replace("\n", "\r\n"),
        ABILITIES.replace("\n", "\r"),
        ABILITIES.replace("\n", "  \n\n"),
        ABILITIES.replace("  ", "\t").replace(": ", ":\u00a0"),
        ABILITIES.replace("NAME", "name").replace("STAT_BONUS", "Stat Bonus").replace("Skill", "SKILL"),
        ABILITIES.replace("DEX", "Dexterity").replace("at Level 4", "Lv4").replace("  - ", "  • "),
        ABILITIES.replace("NAME:", "---\n**Name:**"),
        ABILITIES.replace("NAME: Salt", "Spells of the road\n\nNAME: Salt"),
        ABILITIES.replace(
            ":\n  - Sling Hand at Level 4\n  - DEX 13\n  -", ": Sling Hand at Level 4, DEX 13;"
        ),
    ],
    ids=range(13),
)
def test_as_people_save_it(gm, saved):
    plan = gm.plan(saved)
    assert (plan.problems, plan.records) == ([], gm.plan(ABILITIES).records)


@pytest.mark.parametrize(
    ("lines", "scale"),
    [
        ("STAT BONUS: +2 STR (at Level 8)\nApplies To: ALL STR-based actions\nUniversal: Yes", "00011112"),
        ("STAT BONUS:\n +4 to STR for relevant actions\n Applies To: Universal\n Universal: Yes", "01122334"),
        ("STAT BONUS: +2 to STR\nUNIVERSAL: yes\nSCALING: Custom: +1 at levels 3, 6", "00111222"),
        ("STAT BONUS: STR\nUNIVERSAL: yes\nSCALING: Custom: 1, 1, 1, 1, 2, 2, 2, 3", "11112223"),
    ],
)
def test_scaling(gm, lines, scale):
    assert typed(gm, lines).effects == (StatBonus(Stat.STR, 0, tuple(map(int, scale))),)


def test_every_form_of_prerequisite(gm):
    spell = next(each for each in gm.campaign.entries(Ability) if each.type == "Spell" and each.line)
    lines = "Skill Required: Shooter at Level 2 (if any)\n Tier Required: Tier 1 in this line"
    lines += f"\n {spell.name} at any tier"
    ability = typed(
        gm, f"TIER: 3\nPREREQUISITES:\n {lines}\n must have Sniper at level 3\n LUCK −2\n Other: DEX 3"
    )
    assert ability.prerequisites == (
        SkillRequired(gm.entry(Ability, "Shooter").id, 2),
        TierRequired(1),
        SpellRequired(spell.id, any_tier=True),
        SkillRequired(gm.entry(Ability, "Sniper").id, 3),
        StatRequired(Stat.LUK, -2),
        Narrative("DEX 3"),
    )
    assert ability.line == "Sniper"


def test_a_passive_damage_bonus_is_a_standing_effect(gm):
    ability = typed(gm, "APPLIES TO: Melee attacks\nDAMAGE BONUS: +1D4\nDAMAGE TYPE: fire")
    assert ability.effects == (DamageBonus("1d4", (), "Fire", (BaseAction.MELEE,)),)


def test_all_problems_come_at_once_with_their_places(gm):
    text = (
        ABILITIES.replace("Scene", "Weekly").replace("Sling Hand at", "Slnig Hand at").replace("2d6+1", "2d")
    )
    first, second, third = gm.problems(text)
    assert first.startswith("file1, line 19, COOLDOWN: “Weekly” is not one of the choices. Use None, Round")
    assert second.startswith("file1, line 23, PREREQUISITES: Neither") and second.endswith(
        "Is it Sling Hand?"
    )
    assert third.startswith("file1, line 41, Damage: ")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("STAT BONUS: +4 to DEX", "Say which actions"),
        ("STAT BONUS: +9 to DEX\nAPPLIES TO: Hide", "+4"),
        ("STAT BONUS: +4 to DEX\nAPPLIES TO: Juggling", "not a base action"),
        ("TYPE: Spell", "Is a NAME line missing?"),
        ("TIER: 2\nstray words", "belongs to no field"),
        ("TIER: 2\nPREREQUISITES: Trial at Level 1", "loop"),
        ("\nNAME: trial\nTYPE: Trait", "another ability"),
    ],
)
def test_what_is_unclear_is_refused(gm, lines, cause):
    assert cause in "".join(gm.problems(f"NAME: Trial\nTYPE: Skill\n{lines}"))


def test_a_sentence_is_not_taken_for_a_header(gm):
    sentence = "Learn its age, name, type, size and weight."
    assert typed(gm, f"EFFECT: {sentence}").effect_text == sentence


def test_an_unknown_field_is_reported(gm):
    plan = gm.plan("NAME: Trial\nTYPE: Trait\nCOOLDWN: Day\nEFFECT: Glows.\nMana: 3")
    assert "line 3, COOLDWN: This name is not known, so it was left out. Is it Cooldown?" in notes(plan)
    assert "line 5: Mana is no field" in notes(plan)
    assert plan.records[0].effect_text == "Glows.\nMana: 3"


def test_export_then_import_loses_nothing(gm, player):
    awkward = "First.\n\nNAME: not a name\n  Type: nor a type\n---\nA title"
    odd = (Narrative("one; two"), StatRequired(Stat.STR, 3))
    gm.put(Ability(id="odd", name="Odd, at Level 2", description=awkward, prerequisites=odd))
    gm.put(Ability(id="next", name="Next", tier=2, prerequisites=(SkillRequired("odd", 2),)))
    abilities = gm.campaign.entries(Ability)
    text = abilities_as_text(gm.campaign, abilities)
    assert "NAME: Sniper\nTYPE: Skill\nTIER: 2\nLINE: Sniper\n" in text
    assert {each.status for each in gm.take(text).proposals} == {Status.SAME}
    player.take(text)
    assert replace(player.entry(Ability, "Odd, at Level 2"), id="odd") == gm.campaign.library["odd"]
    assert player.entry(Ability, "Next").line == ""
