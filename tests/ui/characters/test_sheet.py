from dataclasses import replace

import pytest
from PySide6.QtWidgets import QDialog, QScrollArea

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.model.effects import DamageBonus
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Phase
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.ui.characters.sheet.sheet_view import TABS, SheetView
from tdgs_desktop.ui.widgets.layouts import column
from tests.drivers import characters
from tests.drivers.characters import figure, open_sheet, open_tab, right_click


def row_of(app, list_name, name):
    return next(cells for cells in app.rows(list_name) if name in cells)


def test_numbers_open_their_sums_and_checks_are_rolled(app):
    gear = ["Longsword", "Chain Mail", "Belt of Constitution", "Fireproof Cloak", "Tower Shield"]
    app.add("Bo", {"Shooter": 4, "Intimidating Presence": 1}, gear, STR=14)
    app.arrange(lambda draft: draft.put(replace(draft.campaign.settings, players_type_dice=True)))
    open_sheet(app, "Bo")
    for name, line in (
        ("Dexterity", "Shooter (level 4): not counted, only for Ranged Attack"),
        ("Hit points", "Belt of Constitution: CON 2 × 5"),
        ("Deflection", "Chain Mail"),
        ("Power tier", "Base power tier"),
        ("Load", "Chain Mail: 25"),
        ("Tower Shield 100 / 100", "Ablative pool"),
    ):
        app.click(name)
        assert line in app.text(app.find(f"Why: {name}"))
        app.press("Esc")
    assert any("Fire resistance" in each.accessibleName() for each in app.visible())
    assert row_of(app, "Attacks and powers", "Longsword") == ["Longsword", "STR 14", "+1", "18", ""]

    assert "Intimidating Presence" not in app.text()
    app.click("Bonuses for other rolls")
    assert "Intimidating Presence: not counted, only for Intimidate" in app.text()
    app.fill("Difficulty", 12, enter=False)
    assert "65%\nneeds 8+" in app.text()
    app.click("Roll")
    app.roll(20)
    app.roll(2)
    assert "Damage before armour: 27 Slashing." in app.text()
    app.click("Wisdom")
    app.click("Make a check")
    app.click("Named difficulties")
    app.menu("Hard")
    assert "25%" in app.text()
    app.click("Roll")
    app.roll(15)
    assert "Failure\nWisdom check, needed 16+." in app.text() and app.find("Rolled 15")


def test_damage_healing_rests_and_conditions(app):
    open_sheet(app, app.add("Bo", items=["Chain Mail"]))
    app.click("Hurt")
    app.fill("How much", "lots")
    assert "is not dice" in app.refusal
    app.fill("How much", "69 fire")
    assert figure(app, "Hit points") == "2 / 50" and "Knocked out" in app.text()
    app.click("Heal")
    app.fill("How much", "20%")
    app.click("Rest")
    app.menu("Short rest")
    assert figure(app, "Hit points") == "24 / 50"
    app.click("Hit points")
    app.fill("Current HP", 30)
    app.press("Esc")
    assert app.entity("Bo").hp == 30
    app.click("Add a condition")
    app.fill("Find a condition", "poisoned")
    assert figure(app, "Strength") == "8"
    app.click("End Poisoned")
    app.click("Rest")
    app.menu("Long rest")
    assert (figure(app, "Hit points"), figure(app, "Strength")) == ("50 / 50", "10")


def test_powers_are_used_and_pools_refilled_outside_a_fight(app):
    open_sheet(app, app.add("Bo", {"Healing Touch": 1}, ["Tower Shield", "Potion of Night Eyes"]))
    app.click("Hurt")
    app.fill("How much", 130)
    app.click("Tower Shield 0 / 100")
    app.click("Refill")
    app.press("Esc")
    assert (app.entity("Bo").drained, app.entity("Bo").hp) == ({}, 20)
    app.pick("Attacks and powers", "Healing Touch")
    for whom in ("On Bo", "On Bo", "On someone not listed", "On Bo"):
        app.click("Use")
        app.menu(whom)
    assert "Healing Touch is spent" in app.refusal and app.entity("Bo").hp > 20
    right_click(app, "Attacks and powers", "Potion of Night Eyes", "Use")
    characters.pick_known(app, "Darkvision")
    assert "From Effect" in app.text() and len(app.entity("Bo").possessions) == 1


def test_abilities(app):
    open_sheet(app, app.add("Bo", items=["Longbow"], WIS=25))
    characters.find_to_learn(app, "Resurrection")
    assert "has unlocked tier 5" in app.text() and "Not met: Healing Touch (any tier)" in app.text()
    assert not characters.learn(app, "Healing Touch")
    characters.find_to_learn(app, "Resurrection")
    app.click(next(x.accessibleName() for x in app.visible() if x.accessibleName().startswith("Confirm: ")))
    assert row_of(app, "Abilities to learn", "Resurrection")[2] == "Can learn"
    app.click("Learn")
    characters.set_stat(app, "WIS", 20)
    characters.pick_known(app, "Resurrection")
    assert "no longer met" in app.text()
    app.click("Waive: WIS 25")
    assert "no longer met" not in app.text() and "Waived: WIS 25" in app.text()
    app.edit_cell("Abilities", "Resurrection", "Source", "Discovery")
    app.click("Spend a use")
    assert row_of(app, "Abilities", "Resurrection")[3:] == ["0/1 Day", "Discovery"]
    app.click("Reset")
    assert row_of(app, "Abilities", "Resurrection")[3] == "1/1 Day"
    app.click("Forget")

    characters.find_to_learn(app, "Flight")
    app.choose("Source", "Effect")
    app.fill("Rounds", 3)
    app.click("Learn")
    characters.find_to_learn(app, "Sniper")
    app.choose("Source", "Item")
    app.fill("Skill level", 4)
    app.click("Learn")
    app.click("Known")
    assert [(cells[0], cells[2], cells[4]) for cells in app.rows("Abilities")] == [
        ("Sniper", "4", "Item: Longbow"),
        ("Healing Touch", "", "Training"),
        ("Flight", "", "Effect (3 rounds)"),
    ]


def test_equipment(app):
    app.add("Al")
    app.arrange(lambda draft: draft.change_entity("Al", hp=10))
    open_sheet(app, app.add("Bo", items=["Greatsword", "Backpack"]))
    for item in ("Belt of Constitution", "Healing Potion", "Longbow"):
        characters.add_item(app, item)
    assert "Equipping it takes off Greatsword." in app.text()
    app.tick_cell("Equipment", "Longbow", "Equipped")
    assert ["Hand", "Longbow", "2/2"] in app.rows("Slots") and figure(app, "Constitution") == "12"
    right_click(app, "Slots", "Waist", "Take off")
    right_click(app, "Slots", "Hand", "Lose one Hand")
    assert ["Hand", "1 lost", "0/1"] in app.rows("Slots") and figure(app, "Constitution") == "10"

    app.edit_cell("Equipment", "Healing Potion", "Quantity", 4)
    app.click("Use")
    app.menu("On Al")
    assert app.entity("Al").hp > 10
    app.click("Give to…")
    app.choose("Give to", "Al")
    app.fill("How many", 2)
    right_click(app, "Equipment", "Healing Potion", "Put in Backpack")
    assert row_of(app, "Equipment", "Healing Potion")[1:3] == ["In Backpack", "1"]
    assert app.entity("Al").possessions[0].quantity == 2

    app.click("Custom…")
    app.fill("Weight", 200, enter=False)
    app.fill("Item name", "<i>Anvil</i>")
    assert "Encumbered: cannot Move" in app.text()
    right_click(app, "Equipment", "<i>Anvil</i>", "Edit")
    app.fill("Note", "Borrowed")
    app.click("Give to…")
    app.click("Hand over")
    app.fill("Coin", 40)
    app.click("Give coin")
    app.fill("Amount", 15)
    stash = app.campaign.stash
    assert (stash.possessions[0].note, stash.purse, app.entity("Bo").purse) == ("Borrowed", 15, 25)
    right_click(app, "Equipment", "Greatsword", "Drop")
    assert len(app.rows("Equipment")) == 4


def test_advancement_and_transformation(app):
    open_sheet(app, app.add("Bo"))
    open_tab(app, "Advancement")
    app.edit_cell("Classes", "Fighter", "Level", 1)
    assert "Next gain: Fighter 10, 450 XP" in app.text()
    app.fill("Level to reach", 10)
    assert "gains Battle Cry; Power Strike 1 to 2; STR 10 to 11" in app.text()
    app.click("Buy levels")
    assert "costs 450 XP; Bo has 0" in app.refusal
    app.fill("XP to award", 600)
    app.fill("Reason", "The mill")
    app.click("Buy levels")
    app.pick("Stats to buy", "Constitution")
    assert "maximum HP 50 to 55" in app.text()
    app.click("Buy points")
    assert app.rows("XP ledger") == [
        ["CON 10 to 11", "−100", "50"],
        ["Fighter 2 to 10", "−450", "150"],
        ["The mill", "+600", "600"],
    ]
    right_click(app, "XP ledger", "CON 10 to 11", "Delete")
    app.choose("Luck streak", "Two natural 20s")
    assert (app.entity("Bo").xp, app.entity("Bo").streak, figure(app, "Strength")) == (150, 2, "11")

    open_tab(app, "Story")
    app.choose("Race", "Elf")
    app.click("Transform…")
    app.choose("New race", "Dragon")
    app.click("Bring stats into the new race’s ranges")
    assert "size Medium to Gargantuan" in app.text()
    app.click("Transform")
    assert "Dragon Fighter 10 · Gargantuan" in app.text() and figure(app, "Strength") == "31"
    before = app.campaign
    app.reopen()
    assert app.campaign == before
    open_sheet(app, "Bo")
    open_tab(app, "Story")
    app.click("Cure")
    assert "Elf Fighter 10 · Medium" in app.text() and figure(app, "Strength") == "11"


def test_the_ledger_is_corrected_in_place(app):
    open_sheet(app, app.add("Bo"))
    open_tab(app, "Advancement")
    app.click("Award")
    app.edit_cell("XP ledger", "The GM’s award", "XP", 75)
    app.edit_cell("XP ledger", "The GM’s award", "Reason", "The mill")
    assert app.rows("XP ledger") == [["The mill", "+75", "75"]] and app.entity("Bo").xp == 75
    app.undo()
    assert app.rows("XP ledger") == [["The GM’s award", "+75", "75"]]


def test_a_refused_cell_keeps_its_value(app):
    open_sheet(app, app.add("Bo"))
    open_tab(app, "Advancement")
    app.edit_cell("Classes", "Fighter", "Level", 10)
    characters.set_level(app, "Power Strike", 1)
    assert "Power Strike is at level 2 from Class: Fighter" in app.refusal
    assert row_of(app, "Abilities", "Power Strike")[2] == "2"


def test_duplicate_archive_and_delete_can_all_be_undone(app):
    open_sheet(app, app.add("Bo", {"Shooter": 3}))
    states = [app.campaign]
    for row, item, left in (
        ("Bo", "Duplicate", ["Bo", "Bo 2"]),
        ("Bo", "Archive", ["Bo 2"]),
        ("Bo 2", "Delete", []),
    ):
        right_click(app, "Characters", row, item)
        assert [cells[0] for cells in app.rows("Characters")] == left
        states.append(app.campaign)
    app.click("Show archived")
    assert app.rows("Characters") == [["Bo"]]
    for state in reversed(states[:-1]):
        app.session.undo()
        assert app.campaign == state
    assert states[2].party[0].learned == app.entity("Bo").learned


@pytest.mark.styled
def test_text_is_kept_for_the_right_character_and_bad_input_is_refused(app, tmp_path):
    name = "<b>Bo & Co</b>" + "W" * 106
    app.add("Al")
    open_sheet(app, app.add(name, {"Shooter": 1}, ["Longbow"]))
    app.click("Roll")
    for tab, _ in TABS:
        open_tab(app, tab)
        assert not any(each.horizontalScrollBar().maximum() for each in app.visible(QScrollArea)), tab
        assert app.window.minimumSizeHint().width() <= 1366 and app.window.minimumSizeHint().height() <= 700
    app.fill("Story", "Unsaved words", enter=False)
    app.session.show_requested.emit("Al")
    assert (app.entity(name).story, app.entity("Al").story) == ("Unsaved words", "")
    app.fill("Name", name.upper())
    assert "Another character is already called" in app.refusal and app.find("Name").text() == "Al"
    (tmp_path / "face.png").write_text("Not a picture")
    app.next_file(tmp_path / "face.png")
    app.click("Portrait")
    app.menu("Choose a portrait")
    assert "face.png is damaged, or is not a picture" in app.refusal and not app.entity("Al").portrait_id


def test_a_character_is_found_by_player_and_exported(app, tmp_path):
    app.add("Al")
    open_sheet(app, app.add("Bo", player="Sam"))
    app.fill("Find a character", "sam")
    assert app.rows("Characters") == [["Bo"]]
    app.next_file(tmp_path / "bo.json")
    app.click("More for this character")
    app.menu("Export")
    assert '"Bo"' in (tmp_path / "bo.json").read_text(encoding="utf-8")


def test_one_who_is_in_a_fight(app):
    open_sheet(app, app.add("Bo"))
    fight = Encounter(id="fight", name="Ambush", phase=Phase.ACTION, members=("bo",))
    app.arrange(lambda draft: draft.put(fight, Combatant(id="bo", encounter_id="fight", entity_id="Bo")))
    app.click("Hurt")
    app.fill("How much", 7)
    assert [text_of(line.event) for line in app.session.workspace.log("fight")] == ["Bo takes 7 damage."]
    right_click(app, "Characters", "Bo", "Delete")
    assert "Bo is in “Ambush”" in app.refusal


def test_the_sheet_shows_a_creature_in_a_dialog(app):
    creature = app.campaign.roster(Roster.BESTIARY)[0]
    dialog, view = QDialog(app.window), SheetView(app.session)
    dialog.setLayout(column(view))
    view.show_entity(creature.id)
    dialog.show()
    for tab, _ in TABS:
        open_tab(app, tab, dialog)
    app.choose("Size", "Huge", dialog)
    app.click("Strength", dialog)
    app.fill("Base STR", 33, dialog)
    edited = app.campaign.entities[creature.id]
    assert (edited.size, edited.stats[Stat.STR]) == (Size.HUGE, 33)
    dialog.close()


def test_a_damage_bonus_that_does_not_apply_is_listed_with_the_reason(app):
    bonus = DamageBonus("1d6", damage_type="Fire", actions=(BaseAction.RANGED,))
    app.arrange(lambda draft: draft.put(Ability(id="tips", name="Hot Tips", effects=(bonus,))))
    open_sheet(app, app.add("Bo", {"Hot Tips": 1}, ["Longbow"]))
    app.pick("Attacks and powers", "Unarmed")
    app.click("Bonuses for other rolls")
    assert "Hot Tips, 1d6 Fire damage: not counted, only for Ranged Attack." in app.text()
    app.pick("Attacks and powers", "Longbow")
    assert "+ Hot Tips 1d6" in app.text() and "Hot Tips, 1d6" not in app.text()


def test_healing_the_dead_is_questioned_and_the_question_stays_on_its_page(app):
    app.add("Bo")
    app.arrange(lambda draft: draft.change_entity("Bo", hp=0, knocked_out=True))
    open_sheet(app, "Bo")
    app.click("Heal")
    app.fill("How much", 10)
    assert "Bo is dead" in app.refusal and app.entity("Bo").dead
    app.click("Do it anyway")
    assert app.entity("Bo").hp == 10
    app.press("Esc")
    app.fill("Name", " ")
    assert app.refusal
    app.press("Ctrl+1")
    assert not app.refusal


def test_stray_keys_rename_nothing(app):
    name = app.campaign.settings.name
    open_sheet(app, app.add("Bo"))
    app.fill("Name", "e1", enter=False)
    app.press("Esc")
    for keys in ("Ctrl+1", "E", "Ctrl+2"):
        app.press(keys)
    assert (app.campaign.settings.name, app.campaign.entities["Bo"].name) == (name, "Bo")


def test_a_stunned_character_is_refused_a_spell(app):
    open_sheet(app, app.add("Bo", {"Bless": 1}, ["Longsword"]))
    app.click("Add a condition")
    app.fill("Find a condition", "stunned")
    app.pick("Attacks and powers", "Longsword")
    assert "needs" in app.text()
    app.pick("Attacks and powers", "Bless")
    before = app.campaign
    app.click("Use")
    app.menu("On Bo")
    assert "Stunned" in app.refusal and app.campaign == before
