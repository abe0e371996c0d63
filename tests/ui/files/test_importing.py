import json

import pytest
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QListWidget,
    QPlainTextEdit,
    QTextBrowser,
)

from tdgs_desktop.rules.characters.editing import set_stat
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.ui.files import actions
from tdgs_desktop.ui.files.import_dialog import ImportDialog
from tests.drivers.characters import right_click
from tests.exchange.desk import ABILITIES, CREATURES, ENTITY, Desk, png
from tests.map_files import picture

LIST = "What is imported"


@pytest.fixture
def preview(app, tmp_path):
    def preview(**files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        actions.import_files(app.session, [tmp_path / name for name in files])
        app.settle()
        return app.visible(ImportDialog)[0]

    return preview


def details(app, name="Details"):
    return app.find(name, QTextBrowser).toPlainText()


@pytest.mark.styled
def test_an_import_is_previewed_is_one_step_and_lasts(app, preview):
    before = app.campaign
    app.click("Cancel", preview(beasts=CREATURES))
    dialog = preview(tricks=ABILITIES, beasts=CREATURES, odile=json.dumps(ENTITY), Ford=png(700))
    assert app.rows(LIST)[1] == ["Odile Marsh", "Character", "New"]
    app.pick(LIST, "Notes on reading")
    assert "Tricks of the salt road" in details(app)
    app.pick(LIST, "Ford")
    assert "Size\n10 × " in details(app) and "70 pixels to a square" in details(app)
    assert app.campaign is before
    app.click("Import", dialog)
    assert not app.visible(QDialog)
    app.undo()
    assert before.differences(app.campaign) == []
    app.redo()
    app.reopen()
    assert (app.entity("Odile Marsh").hp, app.entity("Salt Moth").hp) == (50, 15)
    assert app.session.workspace.picture(named(app.campaign.maps.values(), "Ford").picture_id) == png(700)


def test_problems_are_listed_and_the_mended_file_is_read_again(app, preview, tmp_path):
    dialog = preview(beasts=CREATURES.replace("Tiny", "<b>Wee").replace(",-1,", ",x,"))
    assert "2 problems" in app.text(dialog) and "“<b>Wee”" in details(app, "Problems")
    assert not app.find("Import", within=dialog).isEnabled()
    app.click("Copy", dialog)
    assert "beasts, line 3, LUK: “x” is not a number." in QApplication.clipboard().text()
    (tmp_path / "beasts").write_bytes(CREATURES.encode())
    app.click("Read again", dialog)
    app.click("Import", dialog)
    assert app.entity("Toll Bruiser")


def test_clashes_show_both_versions_and_are_settled_singly_or_all_at_once(app, preview):
    dialog = preview(gear="Name,Category,Weight\nLongbow,Weapon,99\nFirebomb,Item,98\n")
    assert not app.find("Import", within=dialog).isEnabled()
    assert "Weight\n3\n99" in details(app)
    app.choose("For every clash", "Keep both", dialog)
    app.click("Use the file’s", dialog)
    assert [row[2] for row in app.rows(LIST)] == ["Clash: use the file’s", "Clash: keep both"]
    app.click("Import", dialog)
    weights = {each.name: each.weight for each in app.campaign.entries(Item)}
    assert [weights[name] for name in ("Longbow", "Firebomb", "Firebomb (imported)")] == [99, 1, 98]


def test_a_character_goes_to_a_player_and_comes_back(app, preview, tmp_path, monkeypatch):
    app.add("Bo/Peep", {"Sniper": 1})
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    (tmp_path / "Bo-Peep.json").write_text("mine")
    actions.export_party(app.session)
    assert "already has Bo-Peep.json" in app.refusal and (tmp_path / "Bo-Peep.json").read_text() == "mine"
    app.click("Replace")
    player = Desk(tmp_path)
    player.take(tmp_path / "Bo-Peep.json")
    player.do(set_stat, "Bo/Peep", Stat.DEX, 12)
    app.arrange(award_xp, "Bo/Peep", 40, "The ford")

    dialog = preview(bo=json.dumps(player.export("Bo/Peep")))
    assert app.rows(LIST) == [["Bo/Peep", "Character", "Merge"]]
    for said in (
        "both here and in the file",
        "Sniper needs DEX 15; has DEX 12",
        "DEX\n10\n12\n12",
        "XP\n40\n0\n40",
    ):
        assert said in details(app)
    app.click("Import", dialog)
    assert (app.entity("Bo/Peep").xp, app.entity("Bo/Peep").stats[Stat.DEX]) == (40, 12)


@pytest.mark.styled
def test_long_names_do_not_widen_the_preview(app, preview):
    dialog = preview(**{"W" * 200: f"Name,Weight\nLongbow,9\n{'W' * 120},1\n"})
    app.pick(LIST, "W" * 120)
    assert dialog.minimumSizeHint().width() < 1000


def test_pasting(app):
    actions.paste_abilities(app.session)
    app.settle()
    (dialog,) = app.visible(QDialog)
    for kind in ("Skill", "Spell", "Trait"):
        app.click(kind, dialog)
        if kind != "Trait":
            app.find("Ability text", QPlainTextEdit).insertPlainText(f"My {kind}")
    app.click("Preview…", dialog)
    assert app.find("Problems", QListWidget).item(0).text() == "Line 27, NAME: A name is needed."
    assert app.find("Problems", QListWidget).count() == 1
    app.find("Ability text", QPlainTextEdit).insertPlainText("My Trait")
    app.click("Cancel", dialog)
    actions.paste_abilities(app.session)
    app.settle()
    (dialog,) = app.visible(QDialog)
    app.click("Preview…", dialog)
    app.click("Import", app.visible(ImportDialog)[0])
    assert not app.visible(QDialog)
    assert all(named(app.campaign.entries(Ability), f"My {kind}") for kind in ("Skill", "Spell", "Trait"))


def test_exports_import_again_as_they_are(app, tmp_path):
    def pack():
        actions.export_pack(app.session)
        app.settle()
        app.click("Export…", app.visible(QDialog)[0])

    app.add("Bo")
    shooter = named(app.campaign.entries(Ability), "Shooter")
    for name, export in {
        "a.json": lambda: actions.export_character(app.session, "Bo"),
        "b.txt": lambda: actions.export_abilities_text(app.session, [shooter.id]),
        "c.csv": lambda: actions.export_table(app.session, "creatures"),
        "d.json": pack,
    }.items():
        app.next_file(tmp_path / name)
        export()
        assert f"to {name}" in app.refusal
        app.menu("Import…")
        (dialog,) = app.visible(QDialog)
        assert "Nothing to change" in app.text(dialog)
        app.click("Cancel", dialog)
    carried = [each["name"] for each in json.loads((tmp_path / "d.json").read_bytes())["creatures"]]
    assert carried == ["Hound", "Skeleton", "Wolf"]  # Only those that an ability summons.


def test_an_export_that_cannot_be_saved_says_why(app, tmp_path):
    for path, cause in (
        (tmp_path / "gone" / "a.csv", "could not be written"),
        (app.session.workspace.path, "campaign"),
    ):
        app.next_file(path)
        actions.export_table(app.session, "items")
        assert cause in app.refusal


def test_the_starter_library_brings_back_what_was_deleted_if_asked(app):
    app.arrange(lambda draft: draft.remove(app.entity("Goblin")))
    actions.update_starter(app.session)
    app.settle()
    assert app.rows(LIST) == [["Goblin", "Creature", "Deleted: leave it out"]]
    app.click("Add it again")
    app.click("Import", app.visible(ImportDialog)[0])
    app.click("Show")
    assert app.entity("Goblin").hp == 40
    assert app.find("Card of Goblin")


def test_a_choice_that_would_break_the_library_is_refused(app, preview):
    dialog = preview(tricks="NAME: Shooter\nTYPE: Spell\nTIER: 1\nMAGIC TYPE: Arcane\nTIMING: Action")
    app.click("Use the file’s", dialog)
    assert "must stay a skill" in app.refusal
    assert app.rows(LIST) == [["Shooter", "Ability", "Clash: keep yours"]]


def test_a_choice_is_made_from_the_menu_and_what_is_unchanged_can_be_listed(app, preview):
    preview(tricks="NAME: Shooter\nTYPE: Spell\nTIER: 1\nMAGIC TYPE: Arcane\nTIMING: Action")
    right_click(app, LIST, "Shooter", "Keep both")
    assert app.rows(LIST)[0][2] == "Clash: keep both"
    app.click("Keep yours")
    assert app.rows(LIST)[0][2] == "Clash: keep yours"
    app.click("Cancel")
    app.arrange(lambda draft: draft.remove(app.entity("Goblin")))
    actions.update_starter(app.session)
    app.settle()
    app.click("Show what is already here")
    assert len(app.rows(LIST)) > 100


def test_a_pack_with_nothing_ticked_cannot_be_exported(app):
    app.menu("A Content Pack")
    for box in app.visible(QCheckBox):
        if box.isChecked():
            assert app.find("Export…").isEnabled()
            app.click(box.accessibleName(), app.visible(QDialog)[0])
    assert not app.find("Export…").isEnabled()


def test_the_encoding_is_shown_and_can_be_changed(app, preview):
    dialog = preview(gear="Name,Weight\nŁuk,1\n".encode("cp1250"))
    assert app.find("Encoding", QComboBox).currentText() == "Detected: Western (Windows-1252)"
    app.choose("Encoding", "Central European (Windows-1250)", dialog)
    assert app.rows(LIST) == [["Łuk", "Item", "New"]]
    app.click("Import", dialog)
    assert named(app.campaign.entries(Item), "Łuk")


@pytest.mark.styled
def test_long_advice_on_pasted_text_wraps(app):
    actions.paste_abilities(app.session)
    app.settle()
    (dialog,) = app.visible(QDialog)
    app.find("Ability text", QPlainTextEdit).insertPlainText("Dear diary")
    app.click("Preview…", dialog)
    problems = app.find("Problems", QListWidget)
    shown = problems.visualItemRect(problems.item(0))
    assert shown.height() >= 2 * problems.fontMetrics().height()
    assert problems.viewport().rect().contains(shown)


@pytest.mark.styled
def test_the_preview_shows_a_map_whole(app, preview, qtbot):
    preview(**{"Cellar 70px.png": picture(1400, 350, colour="#ff0000"), "Hall 70px.png": picture(350, 700)})
    for name, size, colour in (("Hall", (120, 240), "#208040"), ("Cellar", (380, 95), "#ff0000")):
        app.pick(LIST, f"{name} 70px")
        shown = app.find("Map preview")
        assert shown.pixmap().size().toTuple() == size
        qtbot.waitUntil(
            lambda x=shown, colour=colour: x.pixmap().toImage().pixelColor(10, 10).name() == colour
        )
