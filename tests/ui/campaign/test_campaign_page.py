from dataclasses import replace

from PySide6.QtCore import QDate, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QImage, QTextFormat
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tdgs_desktop.rules.characters.conditions import add_condition
from tdgs_desktop.rules.characters.editing import rename
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.characters.possessions import receive
from tdgs_desktop.rules.combat.setup.encounters import new_encounter
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Structure, Timing
from tdgs_desktop.rules.model.campaign import Note, named
from tdgs_desktop.rules.model.effects import RollBonus, StatBonus
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.model.entity import Possession, Roster
from tdgs_desktop.rules.model.entries import Ability, Condition
from tdgs_desktop.rules.model.events import TextEvent
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.party.settings import change_settings
from tests.cards import trait
from tests.drivers.campaign import log_text, open_tab, write_entry
from tests.ring import add_combatant

LEFT = Qt.MouseButton.LeftButton


def party(app):
    return [cells[0] for cells in app.rows("Party")]


def test_the_party_at_a_glance_rests_together_without_the_absent(app):
    assert "No party yet" in app.text()
    app.arrange(lambda draft: draft.put(Ability(id="roar", name="Roar", cooldown=Cooldown.DAY)))
    app.add("Ann <b>", {"Roar": 1}, spent={"roar": 1})
    app.add("Bo")
    app.arrange(add_condition, "Ann <b>", named(app.campaign.entries(Condition), "Prone").id)
    for name in ("Ann <b>", "Bo"):
        app.arrange(set_hp, name, 10)
    assert party(app) == ["Ann <b>, 10 of 50 HP, 0 XP, Prone, Roar spent", "Bo, 10 of 50 HP, 0 XP"]

    view = app.find("Party")
    cell = view.visualRect(view.model().index(1, 0))
    QTest.mouseClick(view.viewport(), LEFT, pos=view.itemDelegate().switch(cell).center())
    assert "1 OF 2 HERE" in app.text()
    app.click("Short rest")
    app.click("Short rest")
    assert "already rested" in app.refusal
    app.click("End scene")
    assert party(app) == ["Ann <b>, 22 of 50 HP, 0 XP, Prone, Roar spent", "Bo, absent, 10 of 50 HP, 0 XP"]
    QTest.keyClick(view, Qt.Key.Key_Space)
    app.click("Long rest")
    app.pick("Party", party(app)[0])
    view.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, cell.center(), cell.center()))
    app.menu("End Prone")
    app.reopen()
    assert party(app) == ["Ann <b>, 50 of 50 HP, 0 XP", "Bo, 50 of 50 HP, 0 XP"]
    assert "Ann <b> regains 12 HP from a short rest." in log_text(app)

    app.pick("Party", party(app)[1])
    QTest.keyClick(app.find("Party"), Qt.Key.Key_Return)
    assert app.window.pages.current == "Characters"


def test_an_empty_overview_leads_to_the_pages_that_fill_it(app):
    for button, page in (("Make a character", "Characters"), ("Prepare an encounter", "Encounter")):
        app.go("Campaign")
        app.click(button)
        assert app.window.pages.current == page


def test_the_party_rolls_a_base_action_of_the_campaigns_own(app):
    use = Use(rolled=True, your_stat=Stat.WIS, hit_bonus=1)
    forage = Ability(id="forage", name="Forage", timing=Timing.ACTION, base_action=True, use=use)
    knack = trait(
        "Keen Nose", StatBonus(Stat.WIS, 3, own_actions=("forage",)), RollBonus(2, own_actions=("forage",))
    )
    app.arrange(lambda draft: draft.put(forage, knack))
    app.add("Ann", {"Keen Nose": 1})
    app.add("Bo")
    app.click("Roll a check")
    app.choose("Action or stat", "Forage")
    assert [cells[:3] for cells in app.rows("Who takes part")] == [
        ["Ann", "WIS 13", "5+"],
        ["Bo", "WIS 10", "10+"],
    ]
    app.click("Roll")
    assert "Forage: Ann rolls" in log_text(app)


def test_a_check_with_real_dice_and_then_xp(app):
    app.add("Ann", DEX=14)
    app.add("Bo")
    app.add("Cy", absent=True)
    app.arrange(change_settings, players_type_dice=True)
    app.click("Roll a check")
    app.choose("Action or stat", "Pick Lock")
    app.choose("Grade of difficulty", "Hard")
    app.fill("What for", "The vault", enter=False)
    assert app.rows("Who takes part")[0] == ["Ann", "DEX 14", "12+", "45%", "25 XP"]
    app.click("Award XP for it")
    app.click("Roll")
    assert not app.visible(QDialog)
    app.roll(12, 3)
    assert "The vault: Ann rolls 12 and succeeds." in log_text(app)
    assert [each.xp for each in app.campaign.party] == [25, 30, 0]
    app.undo()
    assert log_text(app) == ""

    app.click("Award XP")
    assert app.rows("Who takes part")[0] == ["Ann", "Challenging (11)", "+25 XP", "25 XP"]
    app.pick("Who takes part", "Cy (absent)")
    QTest.keyClick(app.find("Who takes part"), Qt.Key.Key_Space)
    app.click("Award")
    app.click("Award XP")
    app.choose("Kind of award", "A bonus")
    app.fill("XP for each", 7)
    assert [each.xp for each in app.campaign.party] == [32, 32, 25]


def test_a_journal_entry_links_by_name_and_keeps_its_text_at_close(app):
    app.add("Ann *the* Bold")
    app.arrange(new_encounter, "ford", "The ford")
    editor = write_entry(app, "We met [[bold")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    QTest.keyClicks(editor, " at [[the ford|the water]] with [[Nobody]].")
    app.reopen()
    (note,) = app.campaign.notes.values()
    assert note.text == "We met [[Ann *the* Bold]] at [[the ford|the water]] with [[Nobody]]."
    assert (note.name, bool(note.date)) == ("Session 1", True)
    page = app.find("Latest journal entry")
    assert page.toPlainText() == "We met Ann *the* Bold at the water with Nobody (not found)."
    app.arrange(rename, "Ann *the* Bold", "Annis")
    assert page.toPlainText().startswith("We met Annis at")
    for words, title in (("water", "Encounter"), ("Annis", "Characters")):
        app.go("Campaign")
        cursor = page.document().find(words)
        cursor.setPosition(cursor.selectionStart() + 2)
        QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect(cursor).center())
        assert app.window.pages.current == title


def test_notes_are_renamed_dated_searched_and_deleted(app):
    write_entry(app, "The ferryman lied.")
    app.click("New note")
    QTest.keyClicks(app.find("Text of the note"), "Salt and tar.")
    app.pick("Journal", "Session 1")
    assert [each.text for each in app.campaign.notes.values()] == ["The ferryman lied.", "Salt and tar."]
    app.fill("Title", " ")
    assert "A title is needed." in app.refusal
    app.fill("Title", "Low tide")
    app.find("Date").setDate(QDate(2026, 3, 4))
    assert app.rows("Journal") == [["Low tide", "4 Mar 2026"], ["Note", ""]]
    app.fill("Search the journal", "FERRY")
    assert len(app.rows("Journal")) == 1
    app.fill("Search the journal", "")
    app.click("Delete the note")
    assert app.find("Note as it reads").toPlainText() == "Salt and tar."
    app.undo()
    app.pick("Journal", "Low tide")
    app.click("Dated")
    assert app.rows("Journal") == [["Low tide", ""], ["Note", ""]]


def add_notes(app, *names):
    for number, name in enumerate(names):
        app.arrange(lambda draft, id=str(number), name=name: draft.put(Note(id=id, name=name, text=".")))
    open_tab(app, "Journal")


def test_a_note_renamed_out_of_the_search_is_still_the_one_acted_on(app):
    add_notes(app, "Inn", "Mill")
    app.fill("Search the journal", "i")
    app.fill("Title", "Ford", enter=False)
    app.click("Dated")
    assert [(x.name, bool(x.date)) for x in app.campaign.notes.values()] == [("Ford", True), ("Mill", False)]
    app.fill("Title", "Tower", enter=False)
    app.click("Delete the note")
    assert list(app.campaign.notes.values()) == [Note(id="1", name="Mill", text=".")]


def test_a_click_picks_the_row_that_was_shown_though_a_pending_title_sorts_the_list(app):
    add_notes(app, "Abbey", "Bridge", "Cave")
    app.fill("Title", "Well", enter=False)
    app.pick("Journal", "Bridge")
    assert [cells[0] for cells in app.rows("Journal")] == ["Bridge", "Cave", "Well"]
    assert app.find("Title").text() == "Bridge"


def test_writing_joins_one_undo_step_for_each_note_even_when_they_share_a_title(app):
    add_notes(app, "Clue", "Clue")
    for id, text in (("0", "One"), ("1", "Two"), ("1", "Three")):
        app.session.show_requested.emit(id)
        app.click("Edit")
        app.fill("Text of the note", text, enter=False)
        app.click("Edit")
    app.undo()
    assert [each.text for each in app.campaign.notes.values()] == ["One", "."]


def test_a_note_can_load_nothing_from_outside(app, tmp_path):
    picture = QImage(300, 300, QImage.Format.Format_RGB32)
    picture.save(str(path := tmp_path / "outside.png"))
    editor = write_entry(app, "")
    editor.insertPlainText(
        f"![a]({path}) [![b]({path.as_uri()})](record:x) <img src='{path}'> [c]({path.as_uri()})\n\n"
        f"| x |\n|---|\n| ![d]({path.as_uri()}) |\n\n<table background='{path}'><tr><td>e</td></tr></table>"
    )
    document = app.find("Note as it reads").document()
    forms = [
        each.fragment().charFormat()
        for n in range(document.blockCount())
        for each in document.findBlockByNumber(n).begin()
    ]
    assert not any(each.isImageFormat() or "file:" in each.anchorHref() for each in forms)
    assert not any(
        each.hasProperty(QTextFormat.Property.BackgroundImageUrl) for each in document.allFormats()
    )
    assert all(words in document.toPlainText() for words in ("[a]", "[b]", "<img src=", "[d]"))


def test_loot_goes_through_the_stash(app):
    app.add("Ann")
    app.add("Bo")
    open_tab(app, "Stash")
    app.click("Add")
    assert "needs a name" in app.refusal
    app.fill("How many to add", 3)
    app.fill("Item to add", "ebom", enter=False)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    app.settle()
    assert app.find("Item to add").currentText() == ""
    app.fill("Item to add", "A brass key")
    app.choose("Member of the party", "Bo")
    app.pick("Stash", "Firebomb")
    app.click("Give")
    app.pick("Carried", "Firebomb")
    app.fill("How many to pass", 1)
    app.click("Stow")
    app.pick("Stash", "A brass key")
    app.click("Remove from the stash")
    app.fill("Coin in the stash", 31)
    app.click("Pay out")
    app.click("Share out")
    app.reopen()
    open_tab(app, "Stash")
    assert [cells[:2] for cells in app.rows("Stash")] == [["Firebomb", "1"]]
    assert app.entity("Bo").possessions[0].quantity == 2
    assert [each.purse for each in (app.campaign.stash, *app.campaign.party)] == [1, 10, 20]


def test_a_count_is_edited_in_place_and_goes_to_the_holder_it_was_typed_for(app):
    for name in ("Ann", "Bo"):
        app.add(name)
        app.arrange(receive, name, Possession("rope", None, "Rope"))
    open_tab(app, "Stash")
    app.edit_cell("Carried", "Rope", "Count", 5, enter=False)
    app.choose("Member of the party", "Bo")
    app.edit_cell("Carried", "Rope", "Count", 3, enter=False)
    app.click("Stow")
    assert [[x.quantity for x in each.possessions] for each in app.campaign.party] == [[5], []]
    assert app.rows("Stash") == [["Rope", "3", "0"]]
    app.edit_cell("Stash", "Rope", "Count", 9, enter=False)
    app.click("Remove from the stash")
    assert (app.rows("Stash"), app.refusal) == ([], "")
    app.undo()
    app.edit_cell("Stash", "Rope", "Count", 12, enter=False)
    app.reopen()
    assert app.campaign.stash.possessions[0].quantity == 12


def test_an_open_menu_acts_on_its_member_though_the_party_is_sorted_again(app):
    for name in ("Ann", "Bo"):
        app.add(name)
    app.pick("Party", party(app)[0])
    app.find("Party").contextMenuEvent(
        QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
    )
    app.arrange(rename, "Ann", "Zed")
    app.menu("Mark as absent")
    assert [(each.name, each.absent) for each in app.campaign.party] == [("Bo", False), ("Zed", True)]


def test_every_setting_has_a_control(app):
    before = app.campaign.settings
    app.fill("Campaign name", "Salt & Tar")
    app.press("Ctrl+,")
    app.choose("Turn structure", "DiceMob")
    app.choose("Initiative die", "d8")
    app.choose("A hit that a shield soaks up whole", "Costs nothing")
    app.choose("A stat point is priced by", "The value held")
    for name, text in (("Size of a square", 2), ("Unit of length", "m"), ("Short rests", 2), ("XP rate", 50)):
        app.fill(name, text)
    app.fill("Unit of length", " ")
    assert ("A unit is needed" in app.refusal, app.find("Unit of length").text()) == (True, "m")
    app.choose("Stats", "Point buy")
    for name in ("Starting level", "Starting XP", "Starting coin"):
        app.fill(name, 5)
    for kind, name in (("races", "Dragon"), ("classes", "Mage")):
        app.click(f"Allowed {kind}")
        app.pick(f"Tick the allowed {kind}", name)
        app.press("Esc")
    app.click("A player’s copy")
    switches = ("Players type in real dice", "The GM types in real dice", "High ground", "Stray shots")
    for name in (*switches, "Technology actions", "Psionic actions"):
        app.click(name)
    app.undo()
    assert not app.find("Psionic actions").isChecked()
    app.redo()
    app.reopen()
    after = app.campaign.settings
    assert [name for name, value in vars(after).items() if value == getattr(before, name)] == ["id"]
    assert (after.structure, app.window.windowTitle()) == (Structure.DICEMOB, "Salt & Tar – TDGS Desktop")


def test_a_running_encounter_comes_first_and_a_click_goes_to_it(app):
    goblin = named(app.campaign.roster(Roster.BESTIARY), "Goblin").id
    for name in ("Ambush", "Ford"):
        app.arrange(new_encounter, name, name)
    for _ in range(2):
        app.arrange(add_combatant, "Ford", goblin)
    app.arrange(
        lambda draft: draft.put(replace(draft.campaign.encounters["Ford"], phase=Phase.ACTION, round=3))
    )
    tiles = [cells[0] for cells in app.rows("Encounters of the campaign")]
    assert tiles == ["Ford, Round 3 · TDGS, 0 of 2 down · Goblin ×2", "Ambush, Prepared · TDGS, No foes yet"]
    app.pick("Encounters of the campaign", tiles[1])
    assert app.window.pages.current == "Encounter"


def test_new_lines_of_the_log_join_the_earlier_ones_that_are_shown(app):
    def write(*texts):
        app.arrange(lambda draft: draft.events.extend(map(TextEvent, texts)))

    lines = [f"Line <b>{number}" for number in range(200)]
    write(*lines[:-2])
    app.reopen()
    assert log_text(app).split("\n") == lines[-42:-2]
    app.click("Show earlier")
    write(*lines[-2:])
    assert log_text(app).split("\n") == lines[-162:]
    app.undo()
    assert log_text(app).split("\n") == lines[-42:-2]
