"""Creatures that entries summon, tags and nested parts, through every kind of file."""

from dataclasses import replace

import pytest

from tdgs_desktop.exchange.abilities.text import abilities_as_text
from tdgs_desktop.exchange.importing.differences import differences
from tdgs_desktop.exchange.importing.proposal import Status
from tdgs_desktop.exchange.pack import pack_json
from tdgs_desktop.exchange.pictures import picture_id
from tdgs_desktop.exchange.tables.table import table_csv
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entity import Prompt, Surroundings
from tdgs_desktop.rules.model.entries import Ability, Item, Race
from tdgs_desktop.rules.validation.references import references
from tdgs_desktop.rules.views.checking import campaign_problems
from tests.exchange.desk import Desk, line_for, png

STATS = dict.fromkeys(("STR", "DEX", "CON", "INT", "WIS", "CHA", "REF", "MOV"), 10)
IN_SALT = [
    {"kind": "has_tag", "tag": "salt"},
    {"kind": "has_condition", "condition_id": "Salted", "alternative": True},
]
SUMMON = {"kind": "summon", "creature_id": "Salt Moth", "count": 2}
ZONE = {
    "kind": "zone",
    "effects": [{"kind": "roll_bonus", "value": -1, "only_when": IN_SALT}],
    "outcomes": [{"kind": "transform", "race_id": "Mothkin", "save": "CON"}],
}
MOTHS = {
    "abilities": [
        {
            "name": "Moth Call", "timing": "Action", "tags": ["salt", "wings; dusty"],
            "effects": [{"kind": "stat_bonus", "stat": "DEX", "value": 1, "only_when": IN_SALT}],
            "use": {"outcomes": [{"kind": "damage", "amount": "2", "only_when": IN_SALT}, SUMMON]},
        },
        {
            "name": "Dust", "type": "Trait",
            "effects": [{"kind": "whenever", "moment": "I go down", "outcomes": [ZONE, SUMMON]}],
        },
    ],
    "items": [
        {
            "name": "Moth Lamp", "tags": ["lamp"], "slots": {"Hand": 1}, "use": {"outcomes": [SUMMON]},
            "effects": [
                {"kind": "armour", "evasion": 2, "only_when": IN_SALT},
                {"kind": "aura", "effects": [{"kind": "roll_bonus", "value": 1}]},
            ],
        }
    ],
    "races": [{"name": "Mothkin", "tags": ["moth"]}],
    "conditions": [{"name": "Salted", "tags": ["salt"]}],
    "creatures": [
        {"name": "Salt Moth", "tags": ["moth", "salt"], "stats": STATS, "learned": [{"ability_id": "Dust"}]}
    ],
}  # fmt: skip


@pytest.fixture
def moths(tmp_path):
    desk = Desk(tmp_path, starter=False)
    assert desk.take(MOTHS).notes == []
    return desk


def summoned_by(desk, name):
    (id,) = (id for noun, id in references(desk.entry(Ability, name)) if noun == "creature")
    return desk.campaign.entities[id].name


def test_a_pack_takes_along_the_creature_and_all_that_it_needs(moths, empty):
    assert summoned_by(moths, "Moth Call") == summoned_by(moths, "Dust") == "Salt Moth"
    empty.take(pack_json(moths.campaign, "One", [moths.entry(Ability, "Moth Call")]))
    assert empty.campaign.differences(moths.campaign) == [(None, moths.entry(Item, "Moth Lamp"))]
    assert campaign_problems(empty.campaign) == []


def test_character_files_take_along_the_creature_and_its_portrait(moths, empty):
    moths.pictures = {picture_id(png()): png()}
    moths.change("Salt Moth", portrait_id=picture_id(png()))
    party = [moths.export(moths.add(name, {"Moth Call": 1}, tags=("pilgrim",))) for name in ("Ada", "Bo")]
    empty.take(party)
    assert (empty.who("Salt Moth"), empty.pictures) == (moths.who("Salt Moth"), moths.pictures)
    assert empty.entry(Race, "Mothkin") == moths.entry(Race, "Mothkin")
    assert empty.who("Bo").tags == ("pilgrim",)
    assert empty.plan(party).records == []


def test_the_gms_notes_on_a_summoned_creature_stay_at_home(moths):
    moths.change("Salt Moth", notes="It serves the duke.")
    call, moth = moths.entry(Ability, "Moth Call"), moths.who("Salt Moth")
    for file in (pack_json(moths.campaign, "One", [call]), moths.export(moths.add("Ada", {"Moth Call": 1}))):
        assert ("Salt Moth" in str(file), "duke" in str(file)) == (True, False)
        assert line_for(moths.plan(file), "Salt Moth").status is Status.SAME
    assert "duke" in str(pack_json(moths.campaign, "Bestiary", [call, moth]))
    assert "duke" in str(moths.export("Salt Moth"))
    moths.change("Salt Moth", stats=moth.stats | {"STR": 3})
    moths.take(file, on_conflict="replace")
    assert moths.who("Salt Moth") == moth


def test_a_creature_that_summons_its_own_kind_travels_once(moths, empty):
    file = moths.export("Salt Moth")
    assert file["lossless"]["creatures"] == []
    empty.take(file)
    assert summoned_by(empty, "Dust") == "Salt Moth"


def test_a_spent_trigger_stays_spent_where_its_ability_has_another_id(moths, empty):
    empty.take({"abilities": [{"id": "ours", "name": "Dust", "type": "Trait"}]})
    moths.add("Ada", {"Dust": 1}, fired={f"{moths.entry(Ability, 'Dust').id}/0": Cooldown.DAY})
    empty.take(moths.export("Ada"))
    assert empty.who("Ada").fired == {"ours/0": Cooldown.DAY}


def test_what_a_fight_lends_a_character_stays_behind(moths):
    lent = {"surroundings": Surroundings(facts={"flanked": True}), "prompts": (Prompt("key", "Dust"),)}
    moths.put(replace(moths.entity(moths.add("Ada")), **lent))
    character = moths.export("Ada")["lossless"]["character"]
    assert (character["surroundings"], character["prompts"]) == (None, [])


@pytest.mark.parametrize(
    ("choice", "name", "strength"),
    [("keep", "Salt Moth", 3), ("replace", "Salt Moth", 10), ("both", "Salt Moth (imported)", 10)],
)
def test_a_namesake_with_another_id_is_a_clash(moths, empty, choice, name, strength):
    empty.take({"creatures": [{"id": "ours", "name": "Salt Moth", "stats": STATS | {"STR": 3}}]})
    empty.take(pack_json(moths.campaign, "All", moths.campaign.library.values()), on_conflict=choice)
    assert (summoned_by(empty, "Moth Call"), empty.who(name).stats["STR"]) == (name, strength)
    assert campaign_problems(empty.campaign) == []


def test_a_creature_may_come_in_another_file_and_a_missing_one_is_named(empty):
    without = {name: part for name, part in MOTHS.items() if name != "creatures"}
    table = "Name,STR,DEX,CON,INT,WIS,CHA,REF,MOV,Tags\nSalt Moths,2,9,3,2,6,2,12,8,moth; salt"
    assert "have the creature “Salt Moth”. Is it Salt Moths?" in empty.problems(without, table)[0]
    empty.take(without, table.replace("Moths", "Moth"))
    assert (summoned_by(empty, "Dust"), empty.who("Salt Moth").tags) == ("Salt Moth", ("moth", "salt"))


def test_a_character_cannot_be_summoned(empty):
    empty.add("Salt Moth")
    assert "the creature “Salt Moth”" in empty.problems(MOTHS | {"creatures": []})[0]


@pytest.mark.parametrize("form", ["text", "abilities", "items", "creatures"])
def test_text_and_tables_lose_no_tag_and_no_part(moths, form):
    before = moths.campaign
    text = abilities_as_text(before, before.entries(Ability)) if form == "text" else table_csv(before, form)
    assert moths.who("Salt Moth").id not in text
    if form == "creatures":
        moths.put(replace(moths.who("Salt Moth"), tags=()))
    else:
        kind = Item if form == "items" else Ability
        moths.put(*(replace(each, tags=(), effects=()) for each in before.entries(kind)))
    moths.take(text, on_conflict="replace")
    assert moths.campaign.differences(before) == []


def test_a_plain_layout_gives_no_figure_that_holds_only_sometimes(moths):
    file = moths.export(moths.add("Ada", items=["Moth Lamp"]))
    assert file["equipment"]["items"] == [{"name": "Moth Lamp", "quantity": 1, "equipped": True}]


def test_a_clash_shows_tags_and_requirements_in_words(moths):
    call = MOTHS["abilities"][0]
    changed = call | {"tags": ["salt"], "use": call["use"] | {"only_when": [{"kind": "flanked"}]}}
    rows = differences(line_for(moths.plan({"abilities": [changed]}), "Moth Call"))
    assert [each[:3] for each in rows] == [
        ("Tags", "salt, wings; dusty", "salt"),
        ("Use: only when", "", "the target is flanked"),
    ]


def test_a_table_with_tags_of_its_own_kind_is_still_read(gm):
    gm.take(f'Name,Category,Weight,Tags\nLong Rope,Gear,1,"rope, climbing (strong, long), {"x" * 300}"\n')
    assert named(gm.campaign.entries(Item), "Long Rope").tags == ("rope",)
