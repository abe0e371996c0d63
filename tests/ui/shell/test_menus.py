"""The menu bar's items, and the lesser buttons of the shell's dialogs."""

from pathlib import Path

from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMenu

from tdgs_desktop.ui.shell.banner import Banner
from tdgs_desktop.ui.widgets.bubble import Bubble
from tests.drivers import library


def test_campaigns_open_from_a_file_the_recent_menu_and_the_welcome_page(app, campaign_path, tmp_path):
    first, second = Path(campaign_path), tmp_path / "Second.tdgs"
    app.session.workspace.save_copy(second)
    app.next_file(second)
    app.menu("Open…")
    assert app.session.workspace.path == second
    next(each for each in app.window.findChildren(QMenu) if each.title() == "Open Recent").aboutToShow.emit()
    app.menu(str(first))
    assert app.session.workspace.path == first

    app.menu("Close Campaign")
    app.pick("Recent campaigns", "Test  ")
    app.list_action("Recent campaigns", "Take off this list")
    assert [cells[0].strip() for cells in app.rows("Recent campaigns")] == ["Second"] and first.exists()
    app.pick("Recent campaigns", "Second  ")
    app.list_action("Recent campaigns", "Open")
    assert app.session.workspace.path == second


def test_a_campaign_is_restored_from_a_chosen_file(app, tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(QDesktopServices, "openUrl", shown.append)
    app.add("Ada")
    app.session.workspace.save_copy(tmp_path / "Earlier.tdgs")
    app.add("Bo")
    app.press("Ctrl+S")
    app.menu("Restore a Backup")
    app.click("Show the folder")
    assert list(Path(shown[0].toLocalFile()).glob("*.tdgs"))
    app.next_file(tmp_path / "Earlier.tdgs")
    app.click("Another file…")
    assert "Party: Ada (50 HP, 0 XP)." in app.text()
    app.click("Restore")
    assert [each.name for each in app.campaign.party] == ["Ada"]


def test_problems_are_copied_and_the_banner_is_dismissed(app):
    app.add("Bo", {"Shooter": 4, "Sniper": 1})
    app.menu("Check the Campaign")
    app.click("Copy the list")
    assert QApplication.clipboard().text().startswith("Bo: Sniper has an unmet prerequisite.")
    app.click("Close")
    app.session.storage_failed.emit("The disk is full.")
    (banner,) = app.visible(Banner)
    app.click("Dismiss", banner)
    assert not banner.isVisible()


def test_the_rules_reference_is_searched_by_key(app):
    app.press("F1")
    (reference,) = app.visible(QDialog)
    app.find("Rules").setFocus()
    QTest.keySequence(reference, "Ctrl+F")
    assert isinstance(reference.focusWidget(), QLineEdit)


def test_full_screen_copy_find_dismiss_and_quit(app):
    app.press("F11")
    assert app.window.isFullScreen()
    app.menu("Full Screen")
    assert not app.window.isFullScreen()

    app.press("Ctrl+K")
    app.fill("Find anything", "Longbow", enter=False)
    app.pick("Found", "Longbow")
    assert not app.visible(QDialog) and library.editor(app).record.name == "Longbow"
    app.find("Name").setFocus()
    app.find("Name").selectAll()
    app.menu("Copy\t")
    assert QApplication.clipboard().text() == "Longbow"

    app.session.refuse(None, "Not this.")
    app.click("Dismiss")
    assert not app.visible(Bubble)
    app.menu("Quit")
    assert not app.window.isVisible()
