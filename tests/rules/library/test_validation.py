from dataclasses import replace

import pytest

from tdgs_desktop.rules.core.scaling import DEFAULT_SCALE
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool, Structure, Timing
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model import entries as en
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.entity import ClassLevel, Learned, Possession
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Condition, Item, Race
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.validation import problems


def faults(table, record, /, **changes):
    return {each.path: each.message for each in problems(table.campaign, replace(record, **changes))}


@pytest.mark.parametrize(
    ("kind", "name", "changes", "path", "words"),
    [
        (Ability, "Sneak", {"name": " "}, ("name",), "needed"),
        (Ability, "Sneak", {"name": "x" * 121}, ("name",), "120"),
        (Ability, "Sneak", {"name": "two\nlines"}, ("name",), "one line"),
        (Ability, "Sneak", {"name": " SHOOTER"}, ("name",), "already called"),
        (Ability, "Sneak", {"tier": None}, ("tier",), "needs a tier"),
        (Ability, "Sneak", {"tier": 11}, ("tier",), "1 to 10"),
        (Ability, "Sneak", {"magic": en.Magic.DIVINE}, ("magic",), "Only a spell"),
        (Ability, "Sneak", {"uses": 2}, ("uses",), "cooldown"),
        (Ability, "Sneak", {"removed_when": "Noon"}, ("removed_when",), "Only a trait"),
        (Ability, "Sneak", {"effects": (fx.StatBonus(value=5),)}, ("effects", 0, "value"), "at most +4"),
        (
            Ability,
            "Sneak",
            {"effects": (fx.RollBonus(by_level=(1,)),)},
            ("effects", 0, "by_level"),
            "8 levels",
        ),
        (Ability, "Sneak", {"effects": (fx.Resistance(percent=101),)}, ("effects", 0, "percent"), "1 to 100"),
        (Ability, "Sneak", {"effects": (fx.Immunity(""),)}, ("effects", 0, "damage_type"), "Name the type"),
        (Ability, "Sneak", {"effects": (fx.TierTrade(Pool.COMBAT),)}, ("effects", 0, "gain"), "higher tier"),
        (Ability, "Sneak", {"effects": (fx.Entrapment(),)}, ("effects", 0), "Only a condition"),
        (Ability, "Sneak", {"effects": (fx.GrantAbility(),)}, ("effects", 0, "ability_id"), "Choose which"),
        (Ability, "Sneak", {"prerequisites": (en.TierRequired(1),)}, ("prerequisites", 0, "tier"), "below"),
        (Ability, "Sneak", {"prerequisites": (en.Narrative(),)}, ("prerequisites", 0, "text"), "Say what"),
        (Ability, "Heal", {"timing": Timing.PASSIVE}, ("timing",), "A spell is cast"),
        (Ability, "Heal", {"magic": None}, ("magic",), "Arcane or Divine"),
        (Ability, "Heal", {"uses_by_level": (1,) * 8}, ("uses_by_level",), "Only a skill"),
        (Ability, "Parry", {"timing": Timing.ACTION}, ("use", "outcomes", 0), "Only an Interrupt"),
        (Ability, "Sturdy", {"tier": 1}, ("tier",), "no tier"),
        (
            Item,
            "Rope",
            {"effects": (fx.StatBonus(by_level=DEFAULT_SCALE),)},
            ("effects", 0, "by_level"),
            "skill",
        ),
        (Item, "Rope", {"weight": float("nan")}, ("weight",), "0 to 100,000"),
        (Item, "Rope", {"consumable": True}, ("consumable",), "usable item"),
        (Item, "Rope", {"slots": {"Hand": 0}}, ("slots",), "1 to 99"),
        (Race, "Elf", {"ranges": en.human_ranges() | {Stat.STR: (9, 3)}}, ("ranges",), "lower number first"),
        (Race, "Elf", {"ranges": {}}, ("ranges",), "needs a range"),
        (Condition, "Held", {"role": en.ConditionRole.PRONE}, ("role",), "already causes Prone"),
        (en.CharacterClass, "Mage", {"table": (en.LevelGain(),) * 2}, ("table", 1, "level"), "has a row"),
    ],
)
def test_a_fault_is_named_at_its_field(table, kind, name, changes, path, words):
    found = faults(table, table.entry(kind, name), **changes)
    assert list(found) == [path]
    assert words in found[path]


@pytest.mark.parametrize(
    ("name", "changes", "path", "words"),
    [
        ("Firebomb", {"area": "Cir10000"}, ("area",), "At character 4: the radius must be 0 to 100"),
        ("Firebomb", {"outcomes": (out.Damage("1000000d6"),)}, ("outcomes", 0, "amount"), "1 to 100 dice"),
        ("Firebomb", {"roll_distance": "1d4"}, ("roll_distance",), "needs a fuse"),
        ("Firebomb", {"range": Range.SELF}, ("scatter",), "needs a range"),
        ("Firebomb", {"splash": 1}, ("splash",), "cannot also splash"),
        ("Longbow", {"splash": 1}, ("splash",), "damage dice"),
        ("Longbow", {"fuse": 1}, ("fuse",), "needs an area"),
        ("Longbow", {"action": None}, ("your_stat",), "Choose the stat"),
        ("Longbow", {"costs": {Structure.TDGS: Pool.COMBAT}}, ("costs",), "TDGS turns have no Combat"),
    ],
)
def test_a_fault_in_a_use(table, name, changes, path, words):
    item = table.entry(Item, name)
    found = faults(table, item, use=replace(item.use, **changes))
    assert list(found) == [("use", *path)]
    assert words in found["use", *path]


def test_loops_are_refused_and_named(table):
    shooter, master = table.entry(Ability, "Shooter"), table.entry(Ability, "Master Sniper")
    assert faults(table, shooter, prerequisites=(en.SkillRequired(master.id),)) == {
        ("prerequisites", 0, "ability_id"): (
            "That makes a loop: Shooter needs Master Sniper needs Sniper needs Shooter."
        )
    }
    itself = faults(table, shooter, prerequisites=(en.SkillRequired(shooter.id),))
    assert list(itself.values()) == ["That makes a loop: Shooter needs Shooter."]
    granting = faults(table, table.entry(Ability, "Perfect Shot"), effects=(fx.GrantAbility(master.id),))
    assert "Perfect Shot grants Master Sniper grants Perfect Shot" in str(granting)


def test_a_reference_must_be_of_the_right_type_and_stay_so(table):
    heal, sneak = table.entry(Ability, "Heal"), table.entry(Ability, "Sneak")
    assert (
        "Heal is a spell, not a skill."
        in faults(table, sneak, prerequisites=(en.SkillRequired(heal.id),)).values()
    )
    assert faults(table, table.entry(Race, "Elf"), traits=(sneak.id,)) == {
        ("traits",): "Sneak is a skill, not a trait."
    }
    assert faults(table, heal, type=AbilityType.SKILL, magic=None) == {
        ("type",): "It must stay a spell: it is needed as one by Greater Heal."
    }


def test_an_entitys_own_fields(table):
    entity, sneak = table.entity(table.add("Bo")), table.entry(Ability, "Sneak")
    found = faults(
        table,
        entity,
        stats=entity.stats | {Stat.LUK: 11},
        learned=(Learned(sneak.id, 9), Learned(sneak.id)),
        classes=(ClassLevel("gone", 101),),
        possessions=(Possession("p", quantity=0),),
    )
    assert set(found) == {
        ("stats",), ("learned", 0, "level"), ("learned", 0, "ability_id"), ("learned", 1, "ability_id"),
        ("classes", 0, "class_id"), ("classes", 0, "level"),
        ("possessions", 0, "quantity"), ("possessions", 0, "item_id"),
    }  # fmt: skip
    assert faults(table, entity, id="another") == {("name",): "Another character is already called Bo."}
