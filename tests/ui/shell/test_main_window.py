import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QSplitter

from tdgs_desktop.rules.model.campaign import Note
from tdgs_desktop.ui.player_screen.window import PlayerScreen
from tdgs_desktop.ui.shell import appearance
from tdgs_desktop.ui.shell.main_window import MainWindow
from tdgs_desktop.ui.shell.reference import rules_text
from tdgs_desktop.ui.theme.colours import DARK, colours
from tests.exchange.desk import CREATURES


def drop(app, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(each) for each in paths])
    buttons = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    app.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *buttons))
    app.settle()


def test_the_welcome_page_offers_new_open_recent_and_the_sample(app, campaign_path, tmp_path):
    app.menu("Close Campaign")
    app.next_file(campaign_path)
    app.click("New campaign")
    assert "already exists" in app.refusal
    app.click("Try the sample")
    assert (app.window.pages.current, bool(app.rows("Party"))) == ("Campaign", True)
    app.menu("Open the Sample")
    assert not app.refusal
    app.menu("Close Campaign")
    assert [cells[0].strip() for cells in app.rows("Recent campaigns")] == ["Sample campaign", "Test"]
    app.pick("Recent campaigns", str(campaign_path.parent.resolve()))
    QTest.keyClick(app.find("Recent campaigns"), Qt.Key.Key_Return)
    app.settle()
    assert app.campaign.settings.name == "Test"
    app.menu("Close Campaign")
    app.click("Open")
    assert app.campaign.settings.name == "Test"


def test_a_dropped_campaign_opens_and_a_bad_one_leaves_this_one_open(app, campaign_path, tmp_path):
    app.menu("Close Campaign")
    (tmp_path / "goblins.csv").write_text(CREATURES, encoding="utf-8")
    drop(app, tmp_path / "goblins.csv")
    assert "open a campaign first" in app.refusal
    drop(app, campaign_path)
    (tmp_path / "letter.tdgs").write_text("Dear all")
    drop(app, tmp_path / "letter.tdgs")
    assert "is not a campaign" in app.refusal
    assert app.campaign.settings.name == "Test"


def test_ctrl_k_finds_names_before_text_and_goes_there(app):
    app.add("Zoë Quill")
    app.arrange(
        lambda draft: draft.put(Note(id="n", name="Debts", text="Ask [[Zoë Quill]] about the ferry."))
    )
    for query, found, page in (
        ("zoe qu", ["Zoë Quill", "Debts"], "Characters"),
        ("master sniper", ["Master Sniper"], "Library"),
        ("FERRY quill", ["Debts"], "Campaign"),
    ):
        app.press("Ctrl+K")
        app.fill("Find anything", query, enter=False)
        assert [cells[0] for cells in app.rows("Found")][: len(found)] == found
        QTest.keyClick(app.find("Find anything"), Qt.Key.Key_Return)
        app.settle()
        assert app.window.pages.current == page
    assert app.find("Title").text() == "Debts"


@pytest.mark.styled
def test_the_layout_is_remembered(app, qtbot, campaign_path):
    app.window.resize(760, 600)
    app.settle()
    splitter = app.window.findChild(QSplitter, "campaign_journal_and_log")
    splitter.moveSplitter(170, 1)
    sizes = splitter.sizes()
    app.press("Ctrl+3")
    height = app.window.height()
    app.window.close()

    qtbot.addWidget(again := MainWindow())
    again.show()
    again.open_campaign(campaign_path)
    assert (again.height(), again.pages.current) == (height, "Library")
    again.pages.show_page("Campaign")
    app.settle()
    assert again.findChild(QSplitter, "campaign_journal_and_log").sizes() == pytest.approx(sizes, abs=20)


@pytest.mark.styled
def test_the_largest_text_still_fits_a_laptop(app, themed):
    app.window.open_sample()
    app.menu("150%")
    for page in ("Campaign", "Characters", "Library", "Encounter"):
        app.go(page)
        assert app.window.minimumSizeHint().width() <= 1366, page
    for name in ("Begin", "Firebomb", "Stop aiming"):
        app.click(name)
        assert app.window.minimumSizeHint().width() <= 1366, name


@pytest.mark.styled
def test_theme_and_text_size_are_chosen_kept_and_follow_the_system(app, themed, monkeypatch):
    app.menu("Dark")
    app.menu("130%")
    assert (colours(), themed.font().pixelSize()) == (DARK, 17)
    assert (appearance.chosen_theme(), appearance.chosen_text_size()) == ("Dark", 130)
    applied = []
    monkeypatch.setattr(appearance, "apply_theme", lambda _, theme, size: applied.append(theme))
    themed.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert applied == []
    app.menu("System")
    applied.clear()
    themed.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert set(applied) == {"System"}


def test_the_shortcut_list_gathers_those_of_every_page(app):
    QShortcut("Alt+9", app.window.pages.page("Library")).setWhatsThis("Sound the horn")
    app.fill("Campaign name", "Salt")
    assert "Undo Rename campaign" in [each.text() for each in app.window.findChildren(QAction)]
    app.press("Ctrl+/")
    listed = [[cell.strip() for cell in cells] for cells in app.rows("Shortcuts")]
    assert ["Library page", "Sound the horn", "Alt+9"] in listed
    assert ["Anywhere", "Undo", "Ctrl+Z"] in listed
    assert all(each.whatsThis() for each in app.window.pages.findChildren(QShortcut))
    app.fill("Search the shortcuts", "horn")
    assert len(app.rows("Shortcuts")) == 1


def test_the_rules_reference_and_about(app):
    app.press("F1")
    headings = [line.lstrip("# ") for line in rules_text().splitlines() if line.startswith("#")]
    assert [cells[0].strip() for cells in app.rows("Headings")] == headings
    app.fill("Search the rules", "luck")
    assert 0 < len(app.rows("Headings")) < len(headings)
    assert app.find("Rules").textCursor().selectedText().lower() == "luck"
    assert "2 of " in app.text()
    app.click("Close")
    app.menu("About")
    credits = app.find("Credits and licences").toPlainText()
    assert all(words in credits for words in ("Entricio", "LGPL", "Permission is hereby granted"))


def test_the_edit_menu_reaches_the_editor_that_has_the_focus(app):
    app.fill("Campaign name", "Salt")
    app.find("Campaign name").selectAll()
    for text in ("Cut\t", "Paste\t", "Paste\t"):
        app.menu(text)
    assert app.find("Campaign name").text() == "SaltSalt"


def test_the_menus_and_a_drop_reach_importing_printing_and_the_player_screen(app, tmp_path):
    (sheet := tmp_path / "items.csv").write_text("Name,Weight\nBrass key,1\n")
    app.next_file(sheet)
    for gesture in (lambda: drop(app, sheet), lambda: app.press("Ctrl+I"), lambda: app.press("Ctrl+P")):
        gesture()
        (dialog,) = app.visible(QDialog)
        dialog.close()
        app.settle()
    app.menu("Player Screen")
    screens = [each for each in QApplication.topLevelWidgets() if isinstance(each, PlayerScreen)]
    assert [each.isVisible() for each in screens] == [True]
    app.menu("Close Campaign")
    assert not [
        each for each in QApplication.topLevelWidgets() if isinstance(each, PlayerScreen) and each.isVisible()
    ]
