"""What the window does when a file, a disk or the program itself lets it down."""

import shutil
import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.ui.shell.errors import ErrorReporter, log_path
from tdgs_desktop.workspace.recovery import backups_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.drivers.campaign import write_entry
from tests.files import no_room, stored


def test_a_full_disk_is_said_at_once_and_typed_text_is_not_thrown_away(app, campaign_path, tmp_path):
    write_entry(app, "The ferryman lied.")
    with no_room():
        closed = app.window.close()
    assert not closed
    assert "the disk is full" in app.text()
    assert app.find("Text of the note").toPlainText() == ""
    assert stored(campaign_path) == app.campaign
    app.click("Copy the unsaved text")
    assert QApplication.clipboard().text() == "The ferryman lied."
    app.next_file(tmp_path / "Safe.tdgs")
    app.click("Save a Copy…")
    app.click("Go on in the copy")
    assert app.session.workspace.path.name == "Safe.tdgs"
    assert app.campaign == stored(campaign_path)
    assert "disk is full" not in app.text()


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be renamed or replaced there")
@pytest.mark.parametrize("then", ["quit", "wait", "change"])
def test_play_is_kept_and_the_user_told_when_the_file_is_replaced(app, qtbot, campaign_path, tmp_path, then):
    newcomer = shutil.copy(campaign_path, tmp_path / "incoming")
    theirs = newcomer.read_bytes()
    app.add("Bo")
    newcomer.replace(campaign_path)
    if then == "quit":
        assert not app.window.close()
    elif then == "wait":
        qtbot.waitUntil(lambda: "Your play is kept" in app.text())
    else:
        app.fill("Campaign name", "Too soon")
    [kept] = tmp_path.glob("Test (kept *).tdgs")
    assert (
        f"Test.tdgs was moved, deleted or replaced while it was open. Your play is kept in {kept}"
        in app.text()
    )
    app.fill("Campaign name", "Tonight")
    assert app.window.close()
    assert (stored(kept).settings.name, stored(kept).entities["Bo"].name) == ("Tonight", "Bo")
    assert campaign_path.read_bytes() == theirs


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_quitting_stops_once_if_the_play_of_a_deleted_file_cannot_be_kept(app, campaign_path):
    app.add("Bo")
    campaign_path.unlink()
    with no_room():
        closed = app.window.close()
    assert not closed
    assert "your play could not be kept" in app.text()
    assert not app.window.close()
    assert "Your play is kept" in app.text()
    assert "Bo" in stored(app.session.workspace.path).entities


def test_a_number_half_typed_is_kept_at_close(app, campaign_path):
    app.press("Ctrl+,")
    app.fill("Short rests", 3, enter=False)
    app.window.close()
    assert stored(campaign_path).settings.short_rests == 3


def test_a_campaign_open_elsewhere_or_unwritable_can_be_read(app, campaign_path):
    app.menu("Close Campaign")
    with Workspace.open(campaign_path):
        app.window.open_campaign(campaign_path)
        assert "open elsewhere" in app.refusal
        app.click("Open it to read only")
        app.fill("Campaign name", "Mine")
        assert app.find("Campaign name").text() == "Test"
        assert "Your last change was not made." in app.text()
    campaign_path.with_name("Test.tdgs-lock").mkdir()
    app.reopen()
    assert "its folder is read-only" in app.text()
    assert "(read only)" in app.window.windowTitle()


def test_restoring_from_the_menu_and_when_the_file_is_damaged(app, campaign_path):
    app.add("Bo")
    app.press("Ctrl+S")
    app.arrange(set_hp, "Bo", 5)
    app.menu("Restore a Backup")
    assert "Party: Bo (50 HP, 0 XP)." in app.text()
    app.click("Restore")
    assert app.entity("Bo").hp == 50

    app.menu("Close Campaign")
    campaign_path.write_bytes(campaign_path.read_bytes()[:9000])
    app.window.open_campaign(campaign_path)
    assert "is damaged" in app.refusal
    app.click("Restore a backup…")
    app.pick("Backups", "Before a restore  ")
    app.click("Restore")
    assert app.entity("Bo").hp == 5


def test_a_backup_that_fails_is_reported(app, qtbot, user_folder, campaign_path):
    app.menu("Close Campaign")
    (user_folder / "backups").rename(user_folder / "old")
    (user_folder / "backups").touch()
    app.window.open_campaign(campaign_path)
    qtbot.waitUntil(lambda: "No backup of Test.tdgs could be made" in app.text())


def test_checking_from_the_menu_leads_to_the_problem(app):
    app.menu("Check the Campaign")
    assert "No problems found" in app.text()
    app.add("Bo", {"Shooter": 4, "Sniper": 1})
    app.click("Check again")
    app.pick("Problems", "Bo: Sniper has an unmet prerequisite. Needs DEX 15; has DEX 10.")
    QTest.keyClick(app.find("Problems"), Qt.Key.Key_Return)
    assert app.window.pages.current == "Characters"


def test_an_unexpected_error_is_shown_and_logged_and_play_goes_on(app):
    def fail():
        raise RuntimeError("a <b>slip</b>")

    with ErrorReporter(app.window):
        for _ in range(3):
            QTimer.singleShot(0, fail)
        (thread := threading.Thread(target=lambda: 1 / 0)).start()
        thread.join()
        app.settle()
    assert len(app.visible(QDialog)) == 1
    app.click("Copy the details")
    for text in (QApplication.clipboard().text(), log_path().read_text()):
        assert (text.count("RuntimeError: a <b>slip</b>"), text.count("ZeroDivisionError")) == (1, 1)
    app.click("Close")
    app.fill("Campaign name", "Still here")
    assert app.campaign.settings.name == "Still here"


def test_the_sample_starts_afresh_and_the_played_one_is_kept(app):
    app.menu("Open the Sample")
    app.add("Newcomer")
    app.menu("Start the Sample Afresh")
    assert app.entity("Wren Ashby") and not app.entity("Newcomer")
    assert "kept with the backups" in app.refusal
    assert any("Newcomer" in stored(each.path).entities for each in backups_of(app.session.workspace.path))
