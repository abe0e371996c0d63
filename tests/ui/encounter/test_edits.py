"""Each edit goes to the record that was shown, and makes the right undo step."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabWidget

from tdgs_desktop.rules.characters.health import set_hp
from tests.drivers import canvas, encounter


def notes(app):
    return {each.name: each.notes for each in app.campaign.encounters.values()}


def open_encounter(app, name):
    app.click("Encounters")
    app.menu(name)


def two_encounters(app):
    for name in ("Ford", "Crypt"):
        encounter.new_encounter(app, "Thug 10", on_grid=False)
        app.fill("Encounter name", name)
    app.find("Log and notes", QTabWidget).setCurrentIndex(1)


def test_prep_notes_of_two_encounters_are_two_undo_steps(app):
    two_encounters(app)
    app.fill("Prep notes", "Bones", enter=False)
    open_encounter(app, "Ford")
    for text in ("Wat", "Water"):
        app.fill("Prep notes", text, enter=False)
        app.press("Tab")
    assert notes(app) == {"Ford": "Water", "Crypt": "Bones"}
    app.undo()
    assert notes(app) == {"Ford": "", "Crypt": "Bones"}
    app.undo()
    assert notes(app) == {"Ford": "", "Crypt": ""}


def test_a_name_still_being_typed_stays_with_its_encounter(app):
    two_encounters(app)
    app.fill("Encounter name", "Tomb", enter=False)
    app.click("New encounter")
    assert set(notes(app)) == {"Ford", "Tomb", "Encounter"}
    assert app.find("Encounter name").text() == "Encounter"


def test_a_name_and_a_size_still_being_typed_stay_with_their_map(app):
    encounter.new_encounter(app)
    first = canvas.board(app).map
    for field, text in (("Map name", "Cellar"), ("Map width", 7)):
        canvas.choose(app, "New blank map", "Map in use")
        app.fill(field, text, enter=False)
        canvas.choose(app, first.name, "Map in use")
        assert canvas.board(app).map == first
    widths = {each.name: each.width for each in app.campaign.maps.values()}
    assert widths == {first.name: first.width, "Cellar": first.width, "Map": 7}


def attack_bo(app):
    app.click("Begin")
    app.click("Unarmed")
    app.pick("Turn order", "Bo")


def test_an_answer_joins_only_its_own_encounters_action(app):
    app.add("Bo", {"Parry": 1}, ["Dagger"])
    for name in ("Ford", "Crypt"):
        encounter.new_encounter(app, "Bo", "Thug 12", on_grid=False)
        app.fill("Encounter name", name)
        attack_bo(app)
    open_encounter(app, "Ford")
    before = app.campaign
    app.click("No answer")
    assert app.campaign != before
    app.undo()
    assert app.campaign == before


def test_a_modifier_still_being_typed_counts_for_this_action_and_no_other(app):
    app.add("Ada", REF=15)
    encounter.new_encounter(app, "Ada", "Thug 10", on_grid=False)
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Unarmed")
    app.fill("Modifier", 7, enter=False)
    app.click("Stop aiming")
    app.click("Unarmed")
    assert app.find("Modifier").value() == 0
    encounter.point_at(app, "Thug")
    app.fill("Modifier", 3, enter=False)
    app.press("Return")
    assert app.find("Ada rolls 1d20 for Unarmed at Thug, needs 8+")


def test_a_button_held_while_the_bar_changes_does_what_it_showed(app):
    app.add("Ada", items=["Longsword"], REF=15)
    encounter.new_encounter(app, "Ada", "Thug 10", on_grid=False)
    app.click("Begin")
    held = app.find("Longsword")
    QTest.mousePress(held, Qt.MouseButton.LeftButton)
    app.press("E")
    assert held.accessibleName() == "Unarmed"
    QTest.mouseRelease(held, Qt.MouseButton.LeftButton)
    app.pick("Turn order", "Thug")
    assert app.refusal.startswith("It is not Ada’s turn.")


def test_xp_and_loot_are_amended_in_tables_and_given_in_one_step(app):
    app.add("Ada")
    app.add("Bo")
    encounter.new_encounter(app, "party", "goblin x3", on_grid=False)
    app.click("Begin")
    app.arrange(set_hp, app.entity("Goblin 1").id, 0)
    before, goblins = app.campaign, "Goblin ×3\n1 down"
    app.click("End scene")
    proposed = int(app.rows("XP awards")[-1][2])
    app.edit_cell("XP awards", goblins, "Bo", 1)
    app.tick_cell("XP awards", goblins, "Overcome")
    overcome = int(app.rows("XP awards")[-1][2])
    assert overcome > proposed
    app.edit_cell("XP awards", goblins, "Ada", 77)
    app.click("All to the stash")
    assert {taker for _, taker in app.rows("Loot")} == {"The party’s stash"}
    app.check_models()
    assert app.campaign is before
    app.click("End the scene")
    assert (app.entity("Ada").xp, app.entity("Bo").xp) == (77, overcome)
    assert not app.entity("Goblin 1").possessions
    app.undo()
    assert app.campaign == before


def test_the_surprise_menu_lists_both_of_two_who_share_a_name(app):
    encounter.new_encounter(app, "goblin x2", on_grid=False)
    first, second = app.entity("Goblin 1"), app.entity("Goblin 2")
    app.arrange(lambda draft: draft.put(replace(second, name=first.name)))
    app.click("Opening steps")
    app.menu("Goblin 1")
    assert [each.entity_id for each in app.campaign.combatants.values() if each.surprised] == [first.id]
