import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tdgs_desktop.exchange.importing.differences import differences
from tdgs_desktop.exchange.importing.plan import ApplyImport, plan_import
from tdgs_desktop.exchange.importing.proposal import Status
from tdgs_desktop.exchange.importing.sources import read_starter
from tdgs_desktop.exchange.pack import pack_json
from tdgs_desktop.exchange.pack_schema import pack_schema
from tdgs_desktop.exchange.pictures import picture_id
from tdgs_desktop.exchange.reading.limits import MAX_FILE
from tdgs_desktop.rules.model.entries import Ability, Item, SkillRequired
from tests.exchange.desk import ENTITY, Desk, line_for, notes, png

SCHEMA = Path(__file__).parents[2] / "docs" / "pack.schema.json"


def test_the_published_schema_is_current():
    advice = "python -m tdgs_desktop.exchange.pack_schema > docs/pack.schema.json"
    assert json.loads(SCHEMA.read_text()) == pack_schema(), advice


def test_export_then_import_loses_nothing(gm, empty):
    gm.pictures = {picture_id(png()): png()}
    gm.change("Goblin", portrait_id=picture_id(png()))
    gm.put(replace(gm.campaign.settings, high_ground=True, xp_percent=150))
    records = [*gm.campaign.library.values(), *gm.campaign.entities.values()]
    plan = empty.take(pack_json(gm.campaign, "All", records, gm.pictures.get, house_rules=True))
    assert (empty.campaign.differences(gm.campaign), empty.pictures, plan.notes) == ([], gm.pictures, [])


def test_a_pack_takes_along_what_it_refers_to(gm):
    pack = pack_json(gm.campaign, "One", [gm.entry(Ability, "Master Sniper")])
    assert {"Shooter", "Sniper"} < {each["name"] for each in pack["abilities"]}
    assert "house_rules" not in pack


def test_house_rules_of_ones_own_are_kept(gm):
    gm.put(replace(gm.campaign.settings, xp_percent=50))
    assert gm.take({"House Rules": {"XP percent": "200%"}}).proposals[0].status is Status.CLASH
    assert gm.campaign.settings.xp_percent == 50
    assert "initiative_die: It must be" in gm.problems({"house_rules": {"initiative_die": 0}})[0]


def test_each_way_to_settle_a_clash(gm):
    ours = gm.entry(Ability, "Shooter")
    needs = [{"kind": "skill", "ability_id": "Shooter", "level": 2}]
    pack = {"abilities": [{"name": "shooter", "cooldown": "day"}, {"name": "Trick", "prerequisites": needs}]}
    start = gm.campaign
    assert ("Cooldown", "None", "Day", "") in differences(line_for(gm.take(pack), "shooter"))
    assert gm.campaign.library[ours.id] == ours
    assert gm.entry(Ability, "Trick").prerequisites == (SkillRequired(ours.id, 2),)
    gm.campaign = start
    gm.take(pack, on_conflict="replace")
    assert gm.campaign.library[ours.id].cooldown == "Day"
    gm.campaign = start
    gm.take(pack, on_conflict="both")
    assert gm.campaign.library[ours.id] == ours
    assert gm.entry(Ability, "Trick").prerequisites == (
        SkillRequired(gm.entry(Ability, "shooter (imported)").id, 2),
    )


def test_both_versions_of_everything_can_be_kept(gm):
    pack = pack_json(gm.campaign, "All", gm.campaign.library.values())
    for entry in (*pack["abilities"], *pack["conditions"], *pack["roll_tables"]):
        entry["description"] += " Or so they say."
    for creature in pack["creatures"]:
        creature["story"] += " Or so they say."
    before = gm.campaign
    gm.take(pack, on_conflict="both")
    changes = before.differences(gm.campaign)
    assert [old for old, _ in changes] == [None] * sum(
        len(pack[x]) for x in ("abilities", "conditions", "creatures", "roll_tables")
    )


def test_two_files_that_disagree_clash_with_each_other(gm):
    plan = gm.take(*({"items": [{"name": "Oar", "weight": weight}]} for weight in (3, 3, 4)))
    assert [each.outcome for each in plan.proposals] == ["Added", "Unchanged", "Kept yours"]
    assert gm.entry(Item, "Oar").weight == 3


def test_a_newer_starter_library_finds_what_is_missing_or_changed(gm):
    plan = plan_import(gm.campaign, read_starter(gm.campaign))
    assert (plan.records, plan.problems, plan.notes) == ([], [], [])
    gm.put(replace(gm.entry(Item, "Longbow"), name="Great Bow"))
    gm.campaign = gm.campaign.changed(remove=[gm.entry(Item, "Firebomb")])
    proposals = plan_import(gm.campaign, read_starter(gm.campaign)).proposals
    changed = {x.title: x.outcome for x in proposals if x.status is not Status.SAME}
    assert changed == {"Longbow": "Kept yours", "Firebomb": "Left out"}


def test_a_pack_written_by_hand(gm):
    effects = [
        {"Kind": "Stat Bonus", "stat": "Luck", "value": "+2", "vaule": 1},
        {"kind": "armour", "deflection": "10%"},
    ]
    plan = gm.take(
        {"Items": [{"Name": "Cap", "category": "Armor", "slots": {"Head": 1}, "effects": effects}]}
    )
    bonus, armour = gm.entry(Item, "Cap").effects
    assert (bonus.stat, bonus.value, armour.deflection) == ("LUK", 2, 10)
    assert "line 14, Items[0].effects[0].vaule: This name is not known" in notes(plan)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"format_version": 3, "items": [{}]}, "format 3, from a newer TDGS Desktop"),
        ({"items": [{"name": "A", "effects": [{"kind": "explode"}]}]}, "“explode” is no kind"),
        ({"items": [{"name": "A", "weight": -1}]}, "line 5, items[0].weight: A: The weight must be"),
        ({"items": [{"name": "\ud800"}]}, "no character"),
        ({"races": [{"name": "A", "traits": ["Shooter"]}]}, "Shooter is a skill, not a trait"),
        ({"creatures": [], "pictures": {"a": "PHN2Zy8+"}}, "not a PNG, JPEG or WebP"),
        ({"colour": "red"}, "neither a character"),
        ('{"items": [\n{"name": "A", "name": "B"}]}', "line 2, items[0].name: This is given twice."),
        ('{"items": [\n{"name": "A"},\n]}', "line 2: JSON allows no comma before ]"),
        ('{"items": [{"name": "A', "cut short"),
        ('{"items": [{"name": "A", "weight": NaN}]}', "NaN is not a number"),
        ('{"items": ' + "[" * 40 + "]" * 40 + "}", "nested more than 32 deep"),
        ("[" * 100_000, "nested more than 32 deep"),
        ("", "It is empty."),
        ('// Mine\n{"items": []}', "line 1: JSON allows no comments"),
        ("NAME: A\nTYPE: Trait\0\n", "line 2: This line holds a code"),
        ("Dear diary", "no character, pack, ability text, table or map"),
        (b"SQLite format 3\0", "This is a campaign"),
        (bytes(range(256)), "not a kind of file"),
        ("NAME: Café".encode() + b"\nTYPE: \xe9", "line 2: The text is damaged here, or mixes two encodings"),
    ],
    ids=range(20),
)
def test_refusals(gm, content, message):
    assert message in "".join(gm.problems(content))


def test_files_that_cannot_be_read(gm, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_FILE + 1)
    huge, missing, folder = gm.problems(tmp_path / "huge.txt", tmp_path / "gone.txt", gm.folder)
    assert huge == "huge.txt: It is larger than 64 MB."
    assert missing.startswith("gone.txt: It cannot be read") and "folder" in folder


def test_a_picture_becomes_a_map(gm):
    plan = gm.take(png(700))
    assert plan.pictures == {plan.records[0].picture_id: png(700)} == {picture_id(png(700)): png(700)}
    assert "A square is taken to be 70 pixels" in notes(plan)
    assert not gm.plan(png(700)).records
    gm.take(png(1400), on_conflict="both")
    assert [each.name for each in gm.campaign.maps.values()] == ["file1", "file1 (imported)"]


def slots(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from slots(value)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    desk = Desk(tmp_path_factory.mktemp("desk"))
    desk.take(ENTITY)
    return json.dumps(desk.export("Odile Marsh"))


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=True))
def test_a_spoilt_file_is_refused_or_gives_a_working_sheet(empty, exported, chance):
    tree, start = json.loads(exported), empty.campaign
    if chance.random() < 0.3:
        del tree["lossless"]
    holder, key = chance.choice(list(slots(tree)))
    holder[key] = chance.choice([None, "", "x", -1, 0, 10**12, 0.5, True, [], {}, [None], [[1]], {"a": []}])
    plan = empty.plan(tree)
    if not plan.problems:
        empty.do(ApplyImport(plan).run)
        (entity,) = empty.campaign.entities.values()
        assert entity.hp <= empty.export(entity.name)["derived"]["hp"]
    empty.campaign = start
