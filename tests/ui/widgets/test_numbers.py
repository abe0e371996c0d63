import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox

import tdgs_desktop
from tdgs_desktop.ui.widgets.number_fields import Decimal, Number, read_sum
from tests.drivers import characters


@pytest.mark.parametrize(
    ("text", "value"),
    [("120-50", 70), ("+30", 130), ("−5", 95), (" 1,200 + 5 ", 1205), ("0.1+0.2", 0.3)]
    + [(x, None) for x in ("", "-", "5-", "5--2", "1 2", "2*3", "1e3", "nan", "1,2", "9" * 5000)],
    ids=lambda value: str(value)[:12],
)
def test_a_typed_sum_is_read_whole_or_not_at_all(text, value):
    assert read_sum(text, 100) == value


def test_no_number_field_is_qts_own():
    made = re.compile(r"Q(Double)?SpinBox\(|class \w+\([\w, ]*Q(Double)?SpinBox\)|\.get(Int|Double)\(")
    sources = Path(tdgs_desktop.__file__).parent.rglob("*.py")
    assert [x.name for x in sources if made.search(x.read_text(encoding="utf-8"))] == ["number_fields.py"]


def test_the_windows_number_fields_keep_a_sign_and_say_what_they_cannot_use(app):
    app.add("Bo", purse=120)
    characters.open_sheet(app, "Bo")
    walked = set()
    for tab in ("Play", "Advancement", "Equipment"):
        characters.open_tab(app, tab)
        for box in app.visible(QSpinBox) + app.visible(QDoubleSpinBox):
            assert isinstance(box, Number | Decimal)
            app.fill(box, "12-9")
            assert box.value() == 3, box.accessibleName()
            before = app.campaign
            app.fill(box, "3x")
            assert app.refusal.startswith(f"{box.accessibleName()} must be a whole number from")
            assert (box.value(), app.campaign) == (3, before)
            walked.add(box.accessibleName())
    assert walked >= {"Difficulty", "Modifier", "XP to award", "Level to reach", "Coin"}
    for typed, purse in (("120-50", 70), ("+30", 100), ("-101", 100), ("-1", 99)):
        app.fill("Coin", typed)
        assert app.entity("Bo").purse == purse
        assert app.refusal == "Coin is 100, and cannot go below 0." * (typed == "-101")

    app.click("Give coin")
    app.fill("Amount", "ten", enter=False)
    app.click("Hand over")
    assert (app.entity("Bo").purse, "not “ten”" in app.refusal) == (99, True)
