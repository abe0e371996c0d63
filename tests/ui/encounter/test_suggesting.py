from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.core.time import Structure, Timing
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.outcomes import Inflict
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.ui.canvas.palette import FIRE, TURN
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tests.cards import spell
from tests.drivers import encounter


def goblins_to_act(app):
    app.add("Ada", {"Dodge Roll": 1}, REF=1)
    encounter.new_encounter(app, "party", "goblin x2", structure=Structure.CLASSIC)
    for name, square, roll in (("Ada", (3, 3), 1), ("Goblin 1", (9, 3), 30), ("Goblin 2", (9, 5), 30)):
        placed = replace(encounter.combatant(app, name), square=square, initiative=roll)
        app.arrange(lambda draft, placed=placed: draft.put(placed))
    app.press("E")


class Repaints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.region = QRegion()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() is QEvent.Type.Paint:
            self.region += event.region()
        return False


@pytest.mark.styled
def test_a_suggested_turn_is_painted_as_it_appears_and_wiped_as_it_goes(app):
    goblins_to_act(app)
    editor = app.visible(MapEditor)[0]
    QApplication.processEvents()
    repaints = Repaints(editor.viewport())
    for step in (lambda: app.click("Suggest a turn"), lambda: app.press("Escape")):
        repaints.region = QRegion()
        step()
        QApplication.processEvents()
        assert all(repaints.region.contains(editor.point_of((x, 3))) for x in range(3, 9))


def test_a_suggested_turn_is_shown_waits_for_a_defence_and_dice_and_is_one_undo_step(app):
    goblins_to_act(app)
    encounter.type_all_dice(app)
    before, overlay = app.campaign, app.visible(MapEditor)[0].map_scene.suggestion

    app.click("Suggest a turn")
    app.press("Escape")
    assert not overlay.shaded
    app.click("Suggest a turn")
    assert app.find("Left this turn").text() == "Move, Rusty Dagger at Ada."
    ends = overlay.shaded[TURN]
    assert (overlay.shaded[FIRE], app.campaign is before) == ({(3, 3)}, True)

    app.click("Play it")
    assert not overlay.shaded
    app.click("Ada: Dodge Roll")
    app.roll(19, 2)
    assert {encounter.combatant(app, f"Goblin {n}").square for n in (1, 2)} == ends
    assert app.entity("Ada").hp == 41
    app.undo()
    assert not list(app.campaign.differences(before))

    app.click("Suggest a turn")
    app.click("Play it")
    (waiting,) = app.campaign.encounters.values()
    app.reopen()
    assert waiting.planned and app.campaign.encounters[waiting.id] == waiting


def test_the_instants_of_foes_are_suggested_in_their_own_phase(app):
    might = Inflict(named(app.campaign.entries(Condition), "Strengthened").id)
    app.arrange(lambda draft: draft.put(spell("Might", might, range=Range.SELF, timing=Timing.INSTANT)))
    app.add("Ada", {"Might": 1})
    for name in ("Hag", "Imp"):
        app.add(name, {"Might": 1}, type="NPC")
    encounter.new_encounter(app, "Ada", "Hag", "Imp", on_grid=False)
    app.press("E")
    app.click("Suggest a turn")
    assert app.find("Left this turn").text() in ("Hag and Imp: Might.", "Imp and Hag: Might.")
    app.click("Play it")
    app.press("E")
    assert [len(app.entity(name).conditions) for name in ("Ada", "Hag", "Imp")] == [0, 1, 1]
