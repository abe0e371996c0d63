"""Backups, checks, restores and imports show their progress, leave the window live, and can be cancelled."""

import shutil
from pathlib import Path
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from tdgs_desktop.progress import Progress
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.ui.common import progress_dialog
from tdgs_desktop.ui.common.progress_dialog import ProgressDialog
from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.recovery import backup_folder, backups_of
from tests.exchange.desk import CREATURES, png
from tests.files import no_room, run_sql, stored
from tests.scripted import Script


class Pause:
    """Holds long work at one of its stages, as a slow disk would."""

    def __init__(self, app, qtbot, monkeypatch):
        self._app, self._qtbot, self._monkeypatch = app, qtbot, monkeypatch
        self.over = Event()

    def at(self, doing, done, gesture):
        """Makes the gesture, and returns the progress dialog once that shows the stage."""
        app, reached, over = self._app, Event(), self.over

        class Held(Progress):
            def __setattr__(self, name, value):
                super().__setattr__(name, value)
                if name == "stage" and value[0] == doing and value[1] >= done:
                    reached.set()
                    over.wait(20)

        self._monkeypatch.setattr(progress_dialog, "Progress", Held)
        app.patient = False
        gesture()
        assert reached.wait(20)
        self._qtbot.waitUntil(lambda: f"{doing}…" in app.text())  # Only a live window can come to say so.
        return app.visible(ProgressDialog)[0]

    def end(self):
        self.over.set()
        self._app.patient = True
        self._app.settle()

    def cancel(self, dialog):
        self._app.click("Cancel", dialog)
        self._qtbot.waitUntil(lambda: "Cancelling…" in self._app.text(dialog))
        self.end()


@pytest.fixture
def pause(app, qtbot, monkeypatch):
    yield (made := Pause(app, qtbot, monkeypatch))
    made.over.set()


@pytest.fixture
def played(app):
    """Two characters with large portraits, a backup, and then a wound."""
    for name in ("Ann", "Bo"):
        app.add(name, portrait_id=app.session.workspace.add_picture(png() + name.encode() * 150_000))
    app.press("Ctrl+S")
    app.arrange(set_hp, "Bo", 5)


def assert_nothing_lost(app, folder, campaign):
    path = app.session.workspace.path
    assert app.campaign == stored(path) == campaign
    assert check_file(path) == [] == list(folder.rglob("*-part*"))
    app.fill("Campaign name", "Play goes on")
    assert stored(path).settings.name == "Play goes on"


def restore(app):
    app.menu("Restore a Backup")
    app.click("Restore")


def test_a_backup_shows_its_progress_and_no_change_gets_in_meanwhile(app, played, pause, campaign_path):
    dialog = pause.at("Copying pictures", 1, lambda: app.menu("Back Up Now"))
    bar = app.find("Progress", within=dialog)
    assert (bar.value(), bar.maximum(), dialog.isModal()) == (1, 2, True)
    assert not app.session.perform(Script("Too soon", lambda draft: set_hp(draft, "Bo", 1)))
    pause.end()
    assert "Backed up" in app.refusal and not app.visible(QDialog)
    assert stored(backups_of(campaign_path)[0].path) == app.campaign


@pytest.mark.parametrize(
    ("item", "doing"),
    [
        ("Back Up Now", "Copying pictures"),
        ("Save a Copy", "Copying"),
        ("Check the Campaign", "Checking pictures"),
    ],
)
def test_cancelling_leaves_every_file_as_it_was(app, played, pause, tmp_path, campaign_path, item, doing):
    campaign, backups = app.campaign, backups_of(campaign_path)
    (copy := tmp_path / "Copy.tdgs").write_text("mine")
    app.next_file(copy)
    pause.cancel(pause.at(doing, 0, lambda: app.menu(item)))
    assert not app.visible(QDialog)
    assert (backups_of(campaign_path), copy.read_text()) == (backups, "mine")
    assert_nothing_lost(app, tmp_path, campaign)


@pytest.mark.parametrize("doing", ["Checking the file", "Copying pictures"])
def test_a_cancelled_restore_keeps_even_the_undo_history(app, played, pause, tmp_path, doing):
    campaign = app.campaign
    pause.cancel(pause.at(doing, 0, lambda: restore(app)))
    app.undo()
    assert app.entity("Bo").hp == 50
    app.redo()
    assert_nothing_lost(app, tmp_path, campaign)


def test_a_restore_cancelled_at_the_last_moment_is_not_carried_out(app, played, pause, tmp_path, monkeypatch):
    monkeypatch.setattr("tdgs_desktop.storage.restoring._keep_present_state", lambda _: None)
    campaign = app.campaign
    pause.cancel(pause.at("Finishing", 0, lambda: restore(app)))
    assert_nothing_lost(app, tmp_path, campaign)


def test_a_restore_that_finds_no_room_changes_nothing(app, played, tmp_path):
    campaign = app.campaign
    app.menu("Restore a Backup")
    with no_room():
        app.click("Restore")
    assert "Nothing was restored" in app.refusal
    assert_nothing_lost(app, tmp_path, campaign)


def test_quitting_cancels_a_restore(app, played, pause, campaign_path, monkeypatch):
    dialog = pause.at("Copying pictures", 0, lambda: restore(app))
    monkeypatch.setattr(dialog, "reject", lambda: (ProgressDialog.reject(dialog), pause.over.set()))
    assert app.window.close()
    assert stored(campaign_path).entities["Bo"].hp == 5


def test_an_import_can_be_cancelled_while_it_is_read_or_saved(app, pause, tmp_path, campaign_path):
    campaign, files = app.campaign, [tmp_path / "beasts.csv", tmp_path / "Ford.png"]
    files[0].write_text(CREATURES, "utf-8")
    files[1].write_bytes(png(700) + bytes(3_000_000))  # More than SQLite keeps back until the commit.
    dialog = pause.at("Reading rows", 1, lambda: app.window.controller.open_dropped(files))
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    pause.end()
    assert not app.visible(QDialog)

    app.window.controller.open_dropped(files)
    app.settle()
    pause.over.clear()
    pause.cancel(pause.at("Saving", 1, lambda: app.click("Import")))
    assert app.campaign == stored(campaign_path) == campaign
    assert run_sql(campaign_path, "SELECT id FROM picture") == []
    app.click("Import")
    assert app.entity("Salt Moth") and app.session.workspace.path == campaign_path
    assert_nothing_lost(app, tmp_path, app.campaign)


def test_a_backup_that_was_moved_without_its_pictures_says_so(app, played, tmp_path, campaign_path):
    (elsewhere := tmp_path / "stick").mkdir()
    app.next_file(shutil.copy(backups_of(campaign_path)[0].path, elsewhere))
    app.menu("Restore a Backup")
    assert "lacks" not in app.text()
    app.click("Another file…")
    assert "This backup lacks 2 large pictures" in app.text()
    shutil.copytree(backup_folder(campaign_path) / "pictures", elsewhere / "pictures")
    app.click("Another file…")
    assert "lacks" not in app.text()
    app.click("Restore")
    assert app.entity("Bo").hp == 50 and check_file(campaign_path) == []


def test_a_restore_takes_a_garbled_or_absent_picture_from_the_campaign(app, played, tmp_path, campaign_path):
    for shared in (backup_folder(campaign_path) / "pictures").iterdir():
        shared.write_bytes(bytes(shared.stat().st_size))
    app.next_file(shutil.copy(backups_of(campaign_path)[0].path, tmp_path))
    app.menu("Restore a Backup")
    app.click("Another file…")
    app.click("Restore")
    assert app.entity("Bo").hp == 50 and check_file(campaign_path) == []
    assert "lacks" not in app.refusal


def test_a_deleted_campaign_is_restored_and_a_lost_picture_is_named(app, played, campaign_path):
    (backup_folder(campaign_path) / "pictures" / app.entity("Bo").portrait_id).write_bytes(b"garbled")
    app.menu("Close Campaign")
    campaign_path.unlink()
    app.window.open_campaign(campaign_path)
    app.click("Restore a backup…")
    app.click("Restore")
    assert app.entity("Bo").hp == 50 and "It lacks 1 picture." in app.refusal
    [problem] = check_file(campaign_path)
    assert "the picture of Bo was left" in problem.text
    app.session.workspace.add_picture(png() + b"Bo" * 150_000)
    assert check_file(campaign_path) == []


def test_an_export_waits_for_a_scanner_that_holds_its_file(app, tmp_path, monkeypatch):
    tried, replace = [], Path.replace

    def held_at_first(source, target):
        tried.append(source)
        if tried.count(source) < 3:
            raise PermissionError(13, "The file is being used by another process")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held_at_first)
    app.next_file(tmp_path / "pack.json")
    app.menu("A Content Pack")
    app.click("Export…")
    assert "Longbow" in (tmp_path / "pack.json").read_text("utf-8")
    assert not list(tmp_path.glob("*.tmp"))
