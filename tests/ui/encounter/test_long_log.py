"""A log of many pages is filtered without being read all at once."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tdgs_desktop.rules.combat.setup.rulings import roll_freely
from tdgs_desktop.rules.commands.health import DealDamage
from tdgs_desktop.ui.encounter.worded_log import PAGE
from tests.drivers import encounter
from tests.drivers.app import LEFT


def test_the_filter_reaches_the_oldest_line_and_it_can_be_taken_back(app, qtbot, monkeypatch):
    encounter.new_encounter(app)
    (id,) = app.campaign.encounters
    app.add("Bo")
    app.session.perform(DealDamage(("Bo",), "7", encounter_id=id))
    app.arrange(lambda draft: [roll_freely(draft, id, "d6") for _ in range(4 * PAGE)])
    log, workspace, limits = app.find("Log"), app.session.workspace, []
    assert "Bo takes" not in log.toPlainText()
    read = workspace.log
    monkeypatch.setattr(
        workspace, "log", lambda id, limit, before: limits.append(limit) or read(id, limit, before)
    )
    app.fill("Filter", "takes 7", enter=False)
    qtbot.waitUntil(lambda: encounter.log_lines(app)[0].startswith("Bo takes 7 damage."))
    assert log.blockCount() == 1 and set(limits) == {PAGE}
    log.customContextMenuRequested.emit(QPoint(8, 8))
    app.menu("Take this result back")
    assert app.entity("Bo").hp == 50 and "Taken back: Bo takes 7" in log.toPlainText()
    app.undo()
    qtbot.waitUntil(lambda: "Bo takes 7" in log.toPlainText())
    assert log.blockCount() == 1
    app.fill("Filter", "", enter=False)
    assert log.blockCount() == PAGE


def test_a_line_that_starts_with_a_hebrew_name_reads_from_the_left(app):
    encounter.new_encounter(app)
    app.add("דנה")
    app.session.perform(DealDamage(("דנה",), "7", encounter_id=next(iter(app.campaign.encounters))))
    app.settle()
    block = app.find("Log").document().lastBlock()
    assert block.text().startswith("▸\tדנה takes")
    line = block.layout().lineAt(0)
    assert line.cursorToX(3)[0] < line.cursorToX(8)[0]


@pytest.mark.styled
def test_a_blow_is_one_line_which_opens_to_its_sums_and_is_taken_back(app):
    app.add("Bo", REF=20)
    encounter.new_encounter(app, "party", "Thug 10", on_grid=False)
    encounter.type_all_dice(app)
    app.click("Begin")
    plain = app.find("Turn order").grab().toImage()
    app.click("Unarmed")
    assert app.find("Turn order").grab().toImage() != plain  # The odds are beside the Thug.
    app.pick("Turn order", "Thug")
    app.roll(15)
    shut = ["Round 1", f"Bo hits Thug (15): {50 - app.entity('Thug').hp} damage"]
    assert encounter.log_lines(app) == shut
    log = app.find("Log")
    at = log.cursorRect().center()
    QTest.mouseClick(log.viewport(), LEFT, pos=at)
    assert encounter.log_lines(app)[2] == "Bo, Unarmed at Thug: rolls 15 and hits."
    assert encounter.log_lines(app)[-1] == f"HP 50 to {app.entity('Thug').hp}"
    QTest.mouseClick(log.viewport(), LEFT, pos=log.cursorRect().center())
    assert encounter.log_lines(app) == shut
    app.fill("Filter", "needed", enter=False)  # What is found is not left shut away.
    assert any(line.startswith("Needed") for line in encounter.log_lines(app))
    app.fill("Filter", "", enter=False)
    app.reopen()
    assert encounter.log_lines(app) == shut
    app.find("Log").customContextMenuRequested.emit(at)
    app.menu("Take this result back")
    assert app.entity("Thug").hp == 50


@pytest.mark.styled
def test_the_newest_line_stays_in_view_through_the_big_map_and_a_smaller_window(app):
    encounter.new_encounter(app)
    app.window.resize(1366, 900)
    (id,) = app.campaign.encounters
    app.arrange(lambda draft: [roll_freely(draft, id, "d6") for _ in range(30)])
    bar = app.find("Log").verticalScrollBar()
    app.press("B")
    app.press("B")
    assert bar.value() == bar.maximum() > 0
    app.window.resize(1366, 600)
    app.settle()
    assert bar.value() == bar.maximum()
