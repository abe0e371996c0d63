"""The Encounter page's menus, keys and lesser buttons."""

import re

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from tdgs_desktop.ui.common.challenges import CheckDialog
from tdgs_desktop.ui.encounter.dialogs.forecast_dialog import ForecastDialog
from tdgs_desktop.ui.shell.dice_strip import DiceStrip
from tests.drivers import encounter
from tests.drivers.characters import right_click
from tests.drivers.encounter import active, combatant, log_text, more, order, rule


def test_the_order_and_sides_are_changed_from_a_right_click(app):
    encounter.new_encounter(app, "Hare 14", "Mole 12", "Snail 8", on_grid=False)
    right_click(app, "Turn order", "Snail", "Neutral")
    assert combatant(app, "Snail").side == "Neutral"
    right_click(app, "Combatants", "Mole", "Surprised")
    rule(app, "Mole", "Offered Interrupts")
    assert combatant(app, "Mole").surprised
    assert combatant(app, "Mole").offer_reactions != combatant(app, "Hare").offer_reactions
    rule(app, "Hare", "Move down")
    assert order(app) == ["Mole", "Hare", "Snail"]
    rule(app, "Hare", "Restore the natural order")
    assert order(app) == ["Hare", "Mole", "Snail"]

    before = app.campaign
    rule(app, "Hare", "Group")
    app.click("Cancel")
    assert not app.visible(QDialog) and app.campaign == before
    app.fill("Amount", 7, enter=False)
    app.click("Hurt")
    assert app.entity("Hare").hp == 70 - 7


@pytest.mark.styled
def test_keys_tick_targets_and_open_menus_and_the_dice_strip_has_buttons(app):
    app.add("Ada", {"Flame Burst": 1}, REF=20)
    encounter.new_encounter(app, "Ada", "Hare 9", "Mole 8", on_grid=False)
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Flame Burst")
    aiming = app.window.pages.page("Encounter")._aiming
    hare, mole = (combatant(app, name).id for name in ("Hare", "Mole"))
    for key in ("T", "X", "T", "X"):
        app.press(key)
    assert aiming.aim.targets == (hare, mole)
    for key in ("Shift+T", "X"):
        app.press(key)
    assert aiming.aim.targets == (mole,)
    app.press("Escape")

    app.press("M")
    app.menu("Climb")
    app.fill("Difficulty", 15, enter=False)
    app.press("Tab")
    assert "needs 16+" in app.find("Odds").text()
    app.click("Go")
    strip = app.visible(DiceStrip)[0]
    app.click("Cancel", strip)
    assert not app.session.due
    app.click("Go")
    app.fill(strip.fields[0], 17, enter=False)
    app.click("Go", strip)
    assert not app.session.due and "17" in log_text(app)

    app.press("Ctrl+D")
    assert app.find("Dice box").hasFocus()
    app.fill("Dice box", "3d4", enter=False)
    app.click("Roll the dice")
    assert "3d4" in encounter.log_lines(app)[-1]
    log = app.find("Log")
    log.selectAll()
    log.customContextMenuRequested.emit(log.rect().center())
    app.menu("Copy")
    assert "Round 1" in QApplication.clipboard().text()


def test_a_turn_is_delayed_and_a_group_attacks_the_nearest_by_key(app):
    app.add("Ada", REF=20, CON=30)
    encounter.new_encounter(app, "Ada", "Thug 5 x2", on_grid=False)
    app.click("Begin")
    more(app, "Until the end of the round")
    assert active(app) == ["Thug 1", "Thug 2"]
    app.click("Unarmed")
    app.press("N")
    assert all(re.search(f"Thug {n}.*Unarmed", log_text(app)) for n in (1, 2))
    app.press("E")
    assert active(app) == ["Ada"]
    app.click("Encounter options")
    app.menu("Forecast")
    assert app.visible(ForecastDialog)


def test_an_opportunity_attack_is_granted_out_of_turn(app):
    app.add("Ada", items=["Longsword"], REF=1)
    encounter.new_encounter(app, "Ada", "Thug 10", on_grid=False, structure="Classic")
    encounter.type_all_dice(app)
    app.click("Begin")
    app.roll(1, 20)
    rule(app, "Ada", "Act now")
    more(app, "Opportunity attack: Longsword")
    app.pick("Turn order", "Thug")
    app.roll(15)
    assert app.entity("Thug").hp < 50


def test_explorers_rest_and_roll_and_encounters_are_made_chosen_and_printed(app):
    app.add("Ada")
    encounter.new_encounter(app, "Ada", on_grid=False)
    app.click("Explore")
    app.pick("Turn order", "Ada")
    app.fill("Amount", 30)
    assert app.entity("Ada").hp == 20
    app.click("Party")
    app.menu("Long rest")
    assert app.entity("Ada").hp == 50
    app.click("Party")
    app.menu("Roll a check")
    (dialog,) = app.visible(CheckDialog)
    dialog.reject()

    app.click("Encounters")
    app.menu("New encounter on a grid")
    assert app.find("Encounter name").text() == "Encounter 2" and len(app.campaign.maps) == 1
    app.click("Encounters")
    app.menu("Encounter\t")
    assert order(app) == ["Ada"]
    app.click("Encounter options")
    app.menu("Print the paper kit")
    assert set(app.find("Include").table.ticked) == {combatant(app, "Ada").encounter_id}
    app.click("Close")
