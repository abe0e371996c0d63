"""Hiding, flying and the uncommon uses of a turn, through the real widgets."""

import pytest
from PySide6.QtWidgets import QInputDialog

from tests.drivers import encounter
from tests.drivers.encounter import combatant, log_text


def begin(app, *names, structure=None, on_grid=False):
    encounter.new_encounter(app, *names, on_grid=on_grid, structure=structure)
    encounter.type_all_dice(app)
    app.click("Begin")


def status(app, name):
    return next(row.value.status for row in app.find("Turn order").model().rows if row.cells[0] == name)


def test_one_who_hides_is_refused_as_a_target_until_a_search_finds_it(app):
    app.add("Ada", REF=15)
    begin(app, "Ada", "Thug 10")
    encounter.more(app, "Hide")
    app.click("Go")
    app.roll(11)
    app.reopen()
    app.go("Encounter")
    assert status(app, "Ada") == "Hiding"
    app.click("End turn")
    app.click("Unarmed")
    app.pick("Combatants", "Ada")
    assert "Ada is hidden from Thug" in app.refusal
    app.click("Stop aiming")
    encounter.more(app, "Search")
    assert app.find("Odds").text() == "50%"
    app.click("Go")
    app.roll(11)
    assert (status(app, "Ada"), "Thug finds Ada." in log_text(app)) == ("", True)
    app.undo()
    assert status(app, "Ada") == "Hiding"
    encounter.rule(app, "Ada", "Hiding")
    assert status(app, "Ada") == ""


@pytest.mark.parametrize("on_grid", [True, False])
def test_a_flyer_rises_at_a_cost_and_is_still_up_after_a_restart(app, on_grid):
    app.add("Ada", {"Flight": 1}, REF=15)
    begin(app, "Ada", "Thug 10", on_grid=on_grid)
    encounter.more(app, "4 squares up (spends the Action)")
    assert "6 squares of this move" in app.find("Left this turn").text()
    encounter.rule(app, "Ada", "On the ground")
    assert "Ada lands." in log_text(app)
    app.undo()
    app.reopen()
    app.go("Encounter")
    assert (combatant(app, "Ada").height, status(app, "Ada")) == (4, "Flying 4 up")


def test_a_bonus_action_is_spent_on_words_and_the_action_on_a_reaction(app):
    app.add("Ada")
    begin(app, "Ada", "Thug 10", structure="Classic")
    app.roll(19, 2)
    encounter.more(app, "Bonus Action…")
    dialog = app.window.findChild(QInputDialog)
    dialog.setTextValue("Treads <b>water</b>")
    dialog.accept()
    app.settle()
    assert "Ada: Treads <b>water</b>." in log_text(app)
    encounter.more(app, "Trade for a Reaction")
    app.reopen()
    app.go("Encounter")
    left = "10 squares   ○ Action   ○ Bonus Action   ● Other Activity   ●● Reaction"
    assert app.find("Left this turn").text() == left
