"""The layouts in which the rulebook prints its examples."""

import json

import pytest

from tdgs_desktop.exchange.importing.proposal import Status
from tdgs_desktop.exchange.item_figures import figures_of
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.model.entries import Ability, Item
from tests.exchange.desk import ENTITY, notes

BLOCK = """\
### A foe: Peat Hag

IDENTITY
  Name: Peat Hag
  Type: Creature
  Class Levels: None

STATS
  STR: 9   DEX: 11  CON: 10
  INT: 12  WIS: 14  CHA: 5
  REF: 8   MOV: 7   LUK: +1

DERIVED VALUES
  HP: 60 (12 × 5, with the torc)
  Knockout: 3 (a twentieth)

ABILITIES
  Skills: Shooter (Lvl 3)
  Traits:
    - Darkvision (Hag racial)
    - Tusks (+1d8 damage, Scene cooldown)
    - Claws (+1d4 damage)
    - Ward (Cold)

EQUIPMENT
  Weapons: Turf Spade (+1 hit, +3 dmg)
  Armor: None (thick skin)
  Accessories: Bog Torc (+2 CON, hums)
  Items: 2 Healing Potions, 10 ft pole

STATUS
  XP: N/A
"""


def gear(desk, name):
    groups = desk.export(name)["equipment"].values()
    return {each["name"]: each["quantity"] for group in groups for each in group}


def test_a_stat_block(gm):
    gm.take(BLOCK + BLOCK.replace("Peat Hag", "Moor Hag"))
    assert gm.who("Peat Hag").hp == gm.who("Moor Hag").hp == 60
    assert gear(gm, "Peat Hag") == {"Turf Spade": 1, "Bog Torc": 1, "Healing Potion": 2, "10 ft pole": 1}
    spade, tusks = figures_of(gm.entry(Item, "Turf Spade")), gm.entry(Ability, "Tusks")
    assert (spade["hit_bonus"], spade["damage_bonus"]) == (1, "3")
    assert (tusks.use.outcomes[0].amount, tusks.cooldown) == ("1d8", "Scene")
    traits = {"Darkvision", "Tusks", "Claws (+1d4 damage)", "Ward (Cold)"}
    assert set(gm.export("Peat Hag")["abilities"]["traits"]) == traits
    assert {each.status for each in gm.plan(BLOCK).proposals} == {Status.SAME}


def test_a_trait_s_damage_is_fixed_if_it_has_no_sign(gm):
    plan = gm.take(BLOCK.replace("Ward (Cold)", "Marsh Gas (30 damage, cone)"))
    gas, tusks = gm.entry(Ability, "Marsh Gas").use, gm.entry(Ability, "Tusks").use
    assert (gas.outcomes[0].amount, gas.adds_stat, tusks.adds_stat) == ("30", False, True)
    assert "Marsh Gas strikes one target in melee until you give it an area" in notes(plan)


def test_a_problem_in_a_stat_block_has_its_line(gm):
    assert gm.problems(BLOCK.replace("WIS: 14", "WIS: x")) == ["file1, line 10, WIS: “x” is not a number."]


def test_brackets_and_counts_in_a_table_unless_they_are_a_name(gm):
    gm.put(Item(id="dice", name="3 Bones"))
    row = 'Toad,5,5,5,5,5,5,5,5,"Reed (+2 hit, +1 dmg), Rock","3 Bones, 4 Healing Potions"'
    gm.take(f"Name,STR,DEX,CON,INT,WIS,CHA,REF,MOV,Weapons,Items\n{row}")
    assert gear(gm, "Toad") == {"Reed": 1, "Rock": 1, "3 Bones": 1, "Healing Potion": 4}


@pytest.mark.parametrize(
    "text",
    [
        "**Darter (Tier 2 Skill)**\n\n```\nStat Bonus: +4 DEX (at Level 8)\nApplies To: Ranged attacks\n\n"
        "This bonus applies when:\n  - Throwing\n```\n",
        "Tier 2 - Darter (Level 8)\n  +4 DEX for ranged attacks (stacks)\n  NEW: Far throws\n\nTOTAL: +4 DEX",
        "  Darter (Tier 2, Lv8):   +4 DEX ranged (stacks)\n  TOTAL: +4 DEX",
    ],
)
def test_an_ability_under_a_heading(gm, text):
    gm.take(text)
    darter = gm.entry(Ability, "Darter")
    (bonus,) = darter.effects
    assert (darter.type, darter.tier, bonus.by_level[-1]) == ("Skill", 2, 4)
    assert bonus.actions == (BaseAction.RANGED,)


def test_bullets_under_a_heading_are_prerequisites(gm):
    plan = gm.take("Darter (Tier 2):\n  - Shooter at Level 2\n  - DEX 12\n\nMend (Tier 3 Spell):\n  - WIS 20")
    assert [(x.type, len(x.prerequisites)) for x in plan.records] == [("Skill", 2), ("Spell", 1)]
    assert gm.entry(Ability, "Mend").magic == "Divine"
    assert "line 1: No type is given" in notes(plan)


def test_a_heading_above_a_template_is_only_its_title(gm):
    plan = gm.take("Darts (Tier 2 Skill)\n\nNAME: Darter\nTYPE: Skill\nSTAT BONUS: +2 CON (Universal)")
    assert [(each.name, each.effects[0].actions) for each in plan.records] == [("Darter", ())]


def test_a_terminal_s_colour_codes_hide_no_field(gm):
    assert gm.plan(BLOCK.replace("Items:", "\x1b[1mItems:\x1b[0m")).records == gm.plan(BLOCK).records


@pytest.mark.parametrize(
    "frame", ["=====\nA FOE\n=====\n\n{}\n\n=====\n", "## A foe\nA FOE\n```json\n{}\n```\n"]
)
def test_json_in_a_frame(gm, frame):
    odile = json.dumps(ENTITY, indent=4)
    plan = gm.take(frame.format(odile) + frame.format(odile.replace("Odile", "Perrin")))
    assert gm.who("Odile Marsh").hp == gm.who("Perrin Marsh").hp == 50
    assert "line 2: “A FOE” is no JSON" in notes(plan)
    assert gm.problems(frame[frame.index("{}") :].format(odile) + frame.format("")) == []
    broken = frame.format('{\n"stats": {},\n}')
    line = broken.split("\n").index('"stats": {},') + 1
    assert f"line {line}: JSON allows no comma" in gm.problems(broken)[0]
