"""The GM's own controls, the log, and an encounter's life from preparing to the XP."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QTabWidget

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.ui.encounter.actions.action_bar import ActionBar
from tests.drivers import encounter
from tests.drivers.encounter import log_text, order

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_hurting_healing_and_conditions_on_several_at_once(app):
    encounter.new_encounter(app, "Thug 10 x2", "Fire Elemental", on_grid=False)
    app.click("Begin")
    app.pick("Turn order", "Thug 1")
    app.pick("Turn order", "Fire Elemental", modifier=CONTROL)
    app.fill("Amount", "20 fire")
    assert (app.entity("Thug 1").hp, app.entity("Fire Elemental").hp) == (30, 80)
    app.fill("Amount", "10%", enter=False)
    app.click("Heal")
    assert app.entity("Thug 1").hp == 35
    app.click("Add a condition")
    app.fill("Find a condition", "regen", enter=False)
    app.fill("Each round", 4, enter=False)
    app.click("Add", app.visible(QDialog)[0])
    assert [each.strength for each in app.entity("Fire Elemental").conditions] == [4]
    app.click("Regenerating ×")
    assert not app.entity("Thug 1").conditions
    app.fill("Amount", "lots")
    assert "is not dice" in app.refusal


@pytest.mark.styled
def test_an_old_result_is_taken_back_from_its_line(app, tmp_path):
    encounter.new_encounter(app, "<b>Bo & Co</b> 10", on_grid=False)
    app.click("Begin")
    for amount in (7, 5):
        app.fill("Amount", amount)
        app.click("End turn")
    log = app.find("Log")
    log.moveCursor(QTextCursor.MoveOperation.Start)
    assert log.find("<b>Bo & Co</b> takes 7")
    log.customContextMenuRequested.emit(log.cursorRect().center())
    app.menu("Take this result back")
    assert app.entity("<b>Bo & Co</b>").hp == 45
    assert "Round 3" in app.text()

    app.fill("Dice box", "2d6+100")
    log.customContextMenuRequested.emit(log.rect().center())
    app.menu("Rolls")
    assert log_text(app).startswith("The GM rolls 2d6+100: 1")
    app.find("Filter").actions()[-1].trigger()
    app.menu("All lines")
    app.fill("Filter", "taken")
    app.next_file(tmp_path / "log.txt")
    log.customContextMenuRequested.emit(log.rect().center())
    app.menu("Export the log")
    assert (tmp_path / "log.txt").read_text("utf-8") == "Taken back: <b>Bo & Co</b> takes 7 damage.\n"


def test_one_combatant_is_edited_without_touching_the_library(app):
    encounter.new_encounter(app, "goblin x2", on_grid=False)
    encounter.rule(app, "Goblin 2", "Open the sheet")
    dialog = app.visible(QDialog)[0]
    app.fill("Name", "Chief", within=dialog)
    dialog.close()
    encounter.rule(app, "Chief", "Take separate turns")
    encounter.rule(app, "Chief", "Rivals")
    encounter.rule(app, "Chief", "Hidden from the players")
    chief = encounter.combatant(app, "Chief")
    assert (chief.side, chief.hidden, chief.group) == ("Rivals", True, None)
    assert app.entity("Goblin").stats[Stat.STR] == 8
    encounter.rule(app, "Goblin 1", "Take out")
    assert order(app) == ["Chief"]


def test_rehearse_then_play_finish_and_reset(app):
    app.add("Ada", STR=14, REF=20)
    encounter.new_encounter(app, "Ada", "goblin", on_grid=False)
    app.fill("Encounter name", "Ford")
    app.find("Log and notes", QTabWidget).setCurrentIndex(1)
    app.fill("Prep notes", "They flee at half strength.", enter=False)
    app.click("Encounter options")
    app.menu("Rehearse")
    app.click("Begin")
    app.fill("Amount", 30)
    app.click("End rehearsal")
    assert [(each.name, each.notes) for each in app.campaign.encounters.values()] == [
        ("Ford", "They flee at half strength.")
    ]
    assert app.entity("Ada").hp == 50

    app.click("Begin")
    app.pick("Turn order", "Goblin")
    app.fill("Amount", 0, enter=False)
    app.click("Set")
    app.click("End scene")
    assert app.cell("XP awards", "Goblin\n1 down", "Ada")[1].data(Qt.ItemDataRole.EditRole) == 10
    app.edit_cell("Loot", "Rusty Dagger ×1", "Who takes it", "Ada")
    app.edit_cell("XP awards", "Bonus", "Ada", 5, enter=False)
    app.click("End the scene")
    assert (app.entity("Ada").xp, len(app.entity("Ada").possessions)) == (15, 1)

    app.click("Encounter options")
    app.menu("Reset creatures, positions, doors and fog")
    assert (app.entity("Goblin").hp, len(app.entity("Goblin").possessions)) == (40, 2)
    app.click("Encounter options")
    app.menu("Duplicate the encounter")
    assert app.find("Encounter name").text() == "Ford 2"
    app.click("Encounter options")
    app.menu("Delete the encounter")
    assert app.find("Encounter name").text() == "Ford"


def test_the_healing_shown_is_the_healing_given(app):
    app.add("Ada", {"Heal": 1}, REF=15)
    app.add("Bo")
    encounter.new_encounter(app, "party", "Thug 10", on_grid=False)
    app.click("Begin")
    for hp, gain in ((45, 5), (20, 10), (0, 0)):
        app.arrange(set_hp, "Bo", hp)
        app.click("Heal", app.visible(ActionBar)[0])
        encounter.point_at(app, "Bo")
        assert f"heals {gain} HP" in app.find("Odds").text()
        app.pick("Turn order", "Bo")
        assert app.entity("Bo").hp == hp + gain
        app.undo()


def test_separate_turns_a_shared_place_and_a_fall(app):
    encounter.new_encounter(app, "goblin x2", on_grid=False)
    encounter.type_all_dice(app)

    def groups():
        return {encounter.combatant(app, f"Goblin {n}").group for n in (1, 2)}

    app.pick("Turn order", "Goblin 1")
    app.pick("Turn order", "Goblin 2", modifier=CONTROL)
    for choice, shared in (("Take separate turns", False), ("Share one place", True)):
        app.click("Combatant options")
        app.menu(choice)
        assert (len(groups()), None not in groups()) == (1, shared)
    before = app.entity("Goblin 1").hp
    encounter.rule(app, "Goblin 1", "4 squares")
    app.roll(7)
    assert "Goblin 1 falls 4 squares" in log_text(app)
    assert app.entity("Goblin 1").hp < before
    app.undo()
    assert app.entity("Goblin 1").hp == before


def test_the_list_of_encounters_opens_another(app):
    encounter.new_encounter(app, "Thug 10", on_grid=False)
    app.fill("Encounter name", "Ford")
    encounter.new_encounter(app, "goblin", on_grid=False)
    app.click("Encounters")
    app.menu("Ford")
    assert order(app) == ["Thug"]
