import subprocess
import sys
from fractions import Fraction

import pytest

from tdgs_desktop.rules import area_squares, initiative_dice, scatter_offset, skill_bonus, success_chance


def test_importing_the_rules_loads_neither_qt_nor_sql():
    code = "import sys, tdgs_desktop.rules; print([m for m in ('PySide6', 'sqlmodel') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_skill_bonus():
    assert [skill_bonus(level) for level in range(1, 9)] == [0, 1, 1, 2, 2, 3, 3, 4]


@pytest.mark.parametrize(
    ("advantage", "luck", "percent"),
    [
        *[(-9, 0, 5), (0, 0, 50), (9, 0, 95), (40, 0, 95), (-40, 0, 5), (5, -5, 30), (2, 3, 65), (-9, -4, 5)],
        *[(-14, 7, 85), (-4, 10, Fraction(399, 4))],
        *[(20, -luck, 55 - 5 * luck) for luck in range(1, 11)],
        *[(-20, luck, 50 + 5 * luck) for luck in range(1, 10)],
    ],
)
def test_success_chance(advantage, luck, percent):
    assert success_chance(advantage, luck) * 100 == percent


@pytest.mark.parametrize("length", range(1, 7))
def test_area_sizes(length):
    assert len(area_squares(f"Cir{length}")) == (2 * length + 1) ** 2
    for way in ("N", "E", "S", "W"):
        assert len(area_squares(f"Con{length}{way}")) == length**2
    for way in ("NE", "SE", "SW", "NW"):
        assert len(area_squares(f"Con{length}{way}")) == length * (length + 1) // 2
        assert len(area_squares(f"Lin{length}{way}w3")) == length * 3


@pytest.mark.parametrize(
    ("notation", "squares"),
    [
        ("Con3NE", {(1, -1), (1, -2), (2, -2), (1, -3), (2, -3), (3, -3)}),
        ("Con2SE", {(1, 1), (2, 1), (2, 2)}),
        ("Con2E", {(1, 0), (2, -1), (2, 0), (2, 1)}),
        ("Lin4Nw2", {(x, -y) for x in (0, 1) for y in range(1, 5)}),
        ("Lin2NW", {(-1, -1), (-2, -2)}),
        ("Lin2Sw2", {(0, 1), (0, 2), (-1, 1), (-1, 2)}),
        ("Lin5NE", {(i, -i) for i in range(1, 6)}),
        ("Lin1NEw3", {(1, -1), (1, 0), (0, -1)}),
        ("Rec3x4", {(x, -y) for x in range(3) for y in range(4)}),
        ("cir0h1", {(0, 0)}),
    ],
)
def test_area_squares(notation, squares):
    assert area_squares(notation) == squares


def test_scatter_offset():
    ring = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]
    assert [scatter_offset(face, 1) for face in range(1, 9)] == ring
    assert scatter_offset(5, 3) == (3, 0)
    assert [scatter_offset(face, 2, 2) for face in range(1, 13)] == [
        (-2, 0), (-2, -2), (0, -2), (1, -2), (3, -2), (3, 0), (3, 1),
        (3, 3), (1, 3), (0, 3), (-2, 3), (-2, 1),
    ]  # fmt: skip


def test_initiative_dice():
    assert [initiative_dice(count, 2) for count in range(4)] == [5, 2, 1, 1]
    assert initiative_dice(0) == 3


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: skill_bonus(9), "1 to 8"),
        (lambda: skill_bonus("4"), "whole number"),
        (lambda: success_chance(0, 11), "-10 to 10"),
        (lambda: area_squares("Cir10000"), "character 4: the radius must be 0 to 100"),
        (lambda: area_squares("Con3"), "needs a direction"),
        (lambda: area_squares("Cir2N"), "character 5"),
        (lambda: area_squares(None), "text"),
        (lambda: scatter_offset(9, 1), "1 to 8"),
        (lambda: initiative_dice(-1), "at least 0"),
    ],
)
def test_a_bad_argument_says_why(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()
