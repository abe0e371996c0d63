"""What spreadsheets, editors and habits do to a file."""

import io

import pytest
from openpyxl import Workbook

from tests.exchange.desk import ENTITY, notes


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Café", "cp1252"), ("Größe", "cp1252"), ("Orc’s", "cp1252"), ("Длинный меч", "cp1251"),
        ("鉄の剣", "cp932"), ("Μακρύ σπαθί", "cp1253"), ("Épée", "utf-16-le"), ("É", "utf-8"),
    ],
)  # fmt: skip
def test_the_encoding_is_guessed(gm, name, encoding):
    plan = gm.plan(f"Name,Weight\n{name},1\n".encode(encoding))
    assert [each.name for each in plan.records] == [name]
    assert ("It is not UTF-8" in notes(plan)) != encoding.startswith("utf")


def test_units_are_dropped_with_a_note(gm):
    plan = gm.plan("Name,Weight,Price\nLamp Oil,2 lbs.,7 sp\nChalk,0.5 WU,$3\n")
    assert [(each.weight, each.value) for each in plan.records] == [(2, 7), (0.5, 3)]
    assert [each.text.split()[2] for each in plan.notes] == ["lbs", "sp", "$"]


def test_a_word_in_place_of_a_figure_gets_a_note(gm):
    plan = gm.plan(ENTITY | {"equipment": {"armor": [{"name": "Felt Coat", "deflection": "n/a"}]}})
    assert "armor[0].deflection: “n/a” is no figure" in notes(plan)


def test_excel_escapes_are_decoded(gm):
    book, data = Workbook(), io.BytesIO()
    book.active.append(["Name", "Weight", "Description"])
    book.active.append(["Chalk", 1, "White._x000D_\nBrittle."])
    book.save(data)
    assert gm.plan(data.getvalue()).records[0].description == "White.\nBrittle."


@pytest.mark.parametrize("cell", ["ab,", '"a\n",', ","])
def test_a_row_of_too_many_cells_is_refused_before_it_is_split(gm, cell, monkeypatch):
    monkeypatch.delattr("csv.reader")
    assert gm.problems("Name,Weight\n" + cell * 400_000) == ["file1, line 2: It has more than 200 columns."]


def test_commas_in_a_cell_and_empty_columns_are_not_too_many(gm):
    text = "a, " * 300 + "b"
    assert gm.plan(f'Name,Weight,Notes\nChalk,1,"{text}"{"," * 16_000}\n').records[0].description == text


def test_a_stat_bonus_and_a_damage_bonus_together(gm):
    text = "NAME: Hot Iron\nTYPE: Skill\nSTAT BONUS: +2 to STR\nAPPLIES TO: Melee\nDAMAGE BONUS: 1d6"
    assert [each.kind for each in gm.plan(text).records[0].effects] == ["stat_bonus", "damage_bonus"]


def test_a_consumable_needs_no_figures(gm):
    plan = gm.take("Name,Category,Consumable\nNettle Tea,Potion,\nOatcake,Item,Yes\n")
    assert [each.consumable for each in plan.records] == [True, True]
