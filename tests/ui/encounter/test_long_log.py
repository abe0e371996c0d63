"""A log of many pages is filtered without being read all at once."""

from PySide6.QtCore import QPoint

from tdgs_desktop.rules.combat.setup.rulings import roll_freely
from tdgs_desktop.rules.commands.health import DealDamage
from tdgs_desktop.ui.encounter.worded_log import PAGE
from tests.drivers import encounter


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
    qtbot.waitUntil(lambda: log.toPlainText().startswith("Bo takes 7 damage."))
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
    assert block.text().startswith("דנה takes")
    line = block.layout().lineAt(0)
    assert line.cursorToX(1)[0] < line.cursorToX(6)[0]
