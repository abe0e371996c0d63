import sqlite3
from contextlib import closing

import pytest

from tdgs_desktop.rules.characters.possessions import add_item, identify
from tdgs_desktop.rules.model.campaign import STASH_ID, named
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.recovery import backups_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.drivers import campaign, library
from tests.map_files import picture

SHOW = "Show the players"


def on_screen(app):
    panel = ScreenController.of(app.session).window.handout_panel
    return panel.accessibleDescription() if panel.isVisible() else None


@pytest.mark.styled
def test_a_note_with_a_picture_goes_to_the_screen_and_stays_in_the_campaign(app, tmp_path):
    campaign.write_entry(app, "Beware the [[Ogre|big one]], **friend**, and [[Nobody]].")
    app.click(SHOW)
    assert on_screen(app) == "Session 1\nBeware the big one, friend, and Nobody."
    app.click(SHOW)
    assert on_screen(app) is None

    (path := tmp_path / "clue.png").write_text("Not a picture")
    app.next_file(path)
    app.click("Picture…")
    assert "clue.png is damaged" in app.refusal
    path.write_bytes(picture(400, 300))
    app.click("Picture…")
    path.unlink()
    app.click("Remove the picture")
    app.undo()
    app.reopen()
    campaign.open_tab(app, "Journal")
    app.click(SHOW)
    screen = ScreenController.of(app.session).window
    seen = screen.grab().toImage().pixelColor(screen.width() // 4, screen.height() // 2)
    assert seen.green() > 100 > seen.red()

    (note,) = app.campaign.notes.values()
    app.session.workspace.save_copy(tmp_path / "Copy.tdgs")
    app.session.workspace.back_up()
    for kept in (tmp_path / "Copy.tdgs", backups_of(app.session.workspace.path)[0].path):
        with Workspace.open(kept, read_only=True) as copy:
            assert copy.picture(note.picture_id) == app.session.workspace.picture(note.picture_id) is not None
            assert copy.file_faults() == []
    with closing(sqlite3.connect(tmp_path / "Copy.tdgs", isolation_level=None)) as database:
        database.execute("DELETE FROM picture")
    assert "the picture of Session 1 is missing" in check_file(tmp_path / "Copy.tdgs")[0].text
    app.click("Remove the picture")
    app.reopen()
    assert app.session.workspace.picture(note.picture_id) is None


def test_a_long_note_takes_pages(app):
    campaign.write_entry(app, "Go").insertPlainText(" on and on and on." * 80)
    app.click(SHOW)
    assert app.find("Next page").text() == "Page 1 of 2"
    app.click("Next page")
    assert app.find("Next page").text() == "Page 2 of 2"


def test_a_library_entry_gives_away_no_more_than_the_party_knows(app):
    ring = named(app.campaign.library.values(), "Ring of Weakness")
    library.open_entry(app, "Items", ring.name)
    app.click(SHOW)
    assert on_screen(app) == ring.plain_name
    app.arrange(identify, STASH_ID, app.arrange(add_item, STASH_ID, ring.id))
    app.click(SHOW)
    assert (on_screen(app).startswith(ring.name), "Cursed" in on_screen(app)) == (True, True)
    library.open_entry(app, "Creatures", "Ogre")
    app.click(SHOW)
    assert on_screen(app) == f"Ogre\n{app.entity('Ogre').story}"
