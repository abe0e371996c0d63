import csv
import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from tdgs_desktop.exchange.importing.proposal import Status
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.limits import MAX_COLUMNS, MAX_ROWS
from tdgs_desktop.exchange.tables import workbook
from tdgs_desktop.exchange.tables.table import table_csv
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.effects import Armour, StatBonus
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.rules.model.outcomes import Damage
from tests.exchange.desk import CREATURES, notes

ROWS = list(csv.reader(io.StringIO(CREATURES)))


def delimited(rows, delimiter=","):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue()


def xlsx(formats=None, **sheets):
    book, output = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell, form in (formats or {}).items():
            sheet[cell].number_format = form
    book.save(output)
    return output.getvalue()


def test_creatures(gm):
    moth, bruiser = gm.take(CREATURES).records
    assert (moth.hp, moth.size, moth.notes, moth.roster) == (15, "Tiny", "Pale, and many", "creature")
    assert (bruiser.hp, bruiser.type, bruiser.stats[Stat.LUK], bruiser.stats[Stat.REF]) == (60, "NPC", -1, 9)


@pytest.mark.parametrize(
    "saved",
    [
        delimited(ROWS, ";").encode("cp1252"),
        delimited(ROWS, "\t").encode("utf-16"),
        f"```csv\n{CREATURES}Total,,,15\n```\n",
        CREATURES.replace("Creature", "creature.")
        .replace(",12,", ",1.2E+01,")
        .replace(" many", "\u00a0many"),
        "sep=;\n" + delimited(ROWS, ";"),
        delimited([["Beasts, by name"], [], *ROWS[:2], [""] * 13, ROWS[0], ROWS[2]]),
        delimited([["", *row[::-1], ""] for row in ROWS]),
        CREATURES.replace("DEX", " dexterity ")
        .replace("LUK", "LUCK")
        .replace("-1", "−1")
        .replace(",13", ",+13.0"),
        CREATURES.replace('"Pale, and many"', "“Pale, and many”")
        .replace("Tiny", "TINY")
        .replace("NPC", "npc"),
        xlsx(Beasts=[["Beasts"], *([int(x) if x.isdigit() else x for x in row] for row in ROWS)]),
    ],
    ids=range(10),
)
def test_as_people_save_it(gm, saved):
    plan = gm.plan(saved)
    assert (plan.problems, plan.records) == ([], gm.plan(CREATURES).records)


def test_abilities_and_items_from_one_workbook(gm):
    abilities = [
        ["Name", "Type", "Tier", "Timing", "Prerequisites", "Bonus stat", "Applies to"],
        ["Hook Swing", "Skill", 2, "Action", "Hauler Lv2; STR 12", "STR", "Melee attacks"],
        ["Hauler", "Skill", 1, "Passive", None, "STR", "Universal"],
    ]
    items = [
        ["Item name", "Type", "Deflection", "Damage", "Range", "Slots", "Stat bonuses", "Weight"],
        ["Reed Vest", "armor", 0.3, None, None, None, "CON +1", "2,5"],
        ["Reed Bow", "Weapon", None, "1d6", "ranged", "2 hands", None, 1],
    ]
    plan = gm.take(xlsx(Skills=abilities, Gear=items, Scribbles=[["to do"]]))
    swing, vest, bow = (
        gm.entry(Ability, "Hook Swing"),
        gm.entry(Item, "Reed Vest"),
        gm.entry(Item, "Reed Bow"),
    )
    assert (swing.line, len(swing.prerequisites), swing.use.with_weapon) == ("Hauler", 2, True)
    assert (vest.effects, vest.weight) == ((Armour(30), StatBonus(Stat.CON, 1)), 2.5)
    assert (bow.use.action, bow.use.outcomes, bow.slots) == (BaseAction.RANGED, (Damage("1d6"),), {"Hand": 2})
    assert "sheet Scribbles: This sheet has no header" in notes(plan)


def test_cells_that_a_spreadsheet_has_changed(gm):
    header = ["Name", "Deflection", "Weight"]
    assert gm.plan(xlsx({"B2": "0%"}, Gear=[header, ["Veil", 0.01, 1]])).records[0].effects == (Armour(1),)
    found = gm.problems(xlsx(Gear=[header, ["A", "=1+1", datetime.date(2020, 1, 2)], ["B", "#REF!", 1]]))
    assert [each.split(": ")[0] for each in found] == [
        f"file1, sheet Gear, row {place}" for place in ("2, Deflection", "2, Weight", "3, Deflection")
    ]
    assert "no saved result" in found[0] and "a date" in found[1] and "#REF!" in found[2]


def test_what_concerns_a_column_is_said_once(gm):
    plan = gm.plan(delimited([[*row[:3], *row[4:], "Lair"] for row in ROWS]))
    assert list(map(str, plan.problems)) == ["file1, line 1, str: STR is needed."]
    assert notes(plan) == "file1, line 1, Lair: This name is not known, so it was left out."


def test_hp_that_disagrees_with_con_is_pointed_out(gm):
    plan = gm.plan(delimited([[*ROWS[0], "HP"], [*ROWS[1], "99"]]))
    assert plan.proposals[0].remarks == ("The file gives 99 HP, but HP comes from CON, so it has 15.",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CREATURES.replace('"Pale, and many"', "Pale, and many"),
            "line 2, column 14: “and many” lies beyond",
        ),
        (CREATURES.replace('many"', "many"), "line 2: A quote opens in this row and never closes"),
        (CREATURES.replace('many"', "many").replace("Café regular", '"Café"'), "line 2: A quote opens"),
        (CREATURES.replace("Notes", "str"), "line 1, STR: Two columns"),
        (CREATURES.replace("Notes", "Strength"), "says the same as STR"),
        (CREATURES.replace(",-1,", ",11,"), "line 3, LUK: It must be -10 to 10, not 11."),
        (CREATURES.replace(",13,", ",1.5,"), "line 3, STR: “1.5” is not a whole number."),
        ("Name,Description\nRope,Long\n", "do not tell what the table lists"),
        ("Name,Deflection\nVeil,1\n", "may mean 1% or 100%"),
        ("Name,Weight\nAnvil,1.250\n", "may mean 1250 or 1.25"),
        ("Name,Weight\n", "nothing to import"),
        ("Name,Weight" + ",x" * MAX_COLUMNS, "more than 200 columns"),
        ("Name,Weight\n" + "a,1\n" * (MAX_ROWS + 1), "more than 20,000 rows"),
        (xlsx(Gear=[["Name"]])[:-200], "damaged"),
    ],
    ids=range(14),
)
def test_refusals(gm, text, message):
    assert message in "".join(gm.problems(text))


def test_a_workbook_that_unpacks_too_far_is_not_unpacked(gm, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED", 1 << 20)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(2 << 20))
    assert gm.problems(output.getvalue()) == ["file1: It unpacks to more than 1 MB."]


@pytest.mark.parametrize("kind", ["abilities", "items", "creatures"])
def test_export_then_import_changes_nothing(gm, kind):
    gm.take(CREATURES)
    plan = gm.take(table_csv(gm.campaign, kind).encode("utf-8-sig"))
    assert [each.title for each in plan.proposals if each.status is not Status.SAME] == []
    assert len(plan.proposals) > 10


def test_a_name_like_a_formula_stays_text(gm, player):
    names = ["=1+1", "+1 Sword", "@home", "-dash", "'=quoted", "'Tis"]
    gm.put(*(Item(id=name, name=name, weight=1.125) for name in names))
    text = table_csv(gm.campaign, "items")
    assert not [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell[:1] in ("=", "+", "@")]
    assert {(each.name, each.weight) for each in player.take(text).records} == {(x, 1.125) for x in names}


@pytest.mark.parametrize(
    ("read", "written", "meant"),
    [
        (words.whole, "4,250", 4250),
        (words.whole, "4 250", 4250),
        (words.whole, "– 3", -3),
        (words.whole, "12,0", 12),
        (words.level_or_tier, "Lvl. 4", 4),
        (words.percentage, "10 %", 10),
        (words.percentage, 0.29, 29),
        (words.percentage, "0,5", 50),
    ],
)
def test_numbers(read, written, meant):
    assert read(written) == meant


@pytest.mark.parametrize(
    "written", ["2,000", "1.500", "ten", True, float("nan"), 10**400, "1e", []], ids=range(8)
)
def test_not_numbers(written):
    with pytest.raises(Refusal):
        words.whole(written)
