from random import Random

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton

from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.ui.map_editor.aim_tools import REST_MS
from tdgs_desktop.ui.theme.styling import apply_theme
from tdgs_desktop.ui.widgets.controls import Elided, ElidedLines
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tests.drivers import canvas, encounter
from tests.table import place

pytestmark = pytest.mark.styled

TASKBAR_AND_TITLE = QSize(0, 48 + 32)  # Windows 11's.


@pytest.mark.parametrize("text", [100, 150])
@pytest.mark.parametrize("screen", [QSize(1366, 768), QSize(1280, 720)], ids=["768", "720"])
def test_a_fight_fits_a_small_screen(app, themed, screen, text):
    room = screen - TASKBAR_AND_TITLE

    def fits():
        app.settle()
        app.settle()  # A bar that grows asks for its room a moment later.
        assert app.window.size() == room
        for each in app.visible(QPushButton):
            box = QRect(each.mapTo(app.window, QPoint()), each.size())
            assert app.window.rect().contains(box), each.text()
            assert each.parentWidget().rect().contains(each.geometry()), each.text()
            assert each.width() >= each.sizeHint().width(), each.text()
        for each in app.visible(Elided):
            if not isinstance(each, ElidedLines):  # The working is whole in its tooltip.
                assert each.fontMetrics().horizontalAdvance(each.text()) <= each.width(), each.text()
        for each in app.visible(QLabel):
            assert not each.wordWrap() or each.heightForWidth(each.width()) <= each.height(), each.text()
        order = app.find("Turn order")
        room_for_name = order.viewport().width() - 9 * order.font().pixelSize()  # Picture, odds and HP.
        assert order.fontMetrics().horizontalAdvance("Captain Sixpence") <= room_for_name

    apply_theme(themed, "Light", text)
    app.window.open_sample()
    app.settle()
    app.window.resize(room)
    app.session.workspace.generator = Random(1)
    app.go("Encounter")
    app.choose("Turn structure", "Classic")
    app.click("Begin")
    fits()
    app.undo()
    app.undo()
    app.click("Begin")
    fits()
    app.reopen()  # The action buttons are then measured before they have a width.
    fits()
    encounter.type_all_dice(app)
    for name in ("Paint ground", "Sling"):
        app.click(name)
        fits()
    app.pick("Turn order", "Toll Goblin 3")
    assert app.session.due
    fits()
    app.click("Cancel")
    app.go("Characters")
    assert app.window.size() == room


def test_the_dice_strip_leaves_the_attack_in_view(app, themed):
    apply_theme(themed, "Light", 150)
    app.add("Ada", items=["Longbow"], REF=30)
    encounter.new_encounter(app, "party", "goblin")
    app.window.resize(QSize(1280, 720) - TASKBAR_AND_TITLE)
    view = canvas.panel(app).view
    squares = {"Ada": (3, view.board.height - 3), "Goblin": (8, view.board.height - 1)}
    for name, square in squares.items():
        app.arrange(place, encounter.combatant(app, name).id, square)
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Longbow")

    def points():
        return [view.mapTo(app.window, view.point_of(each)) for each in squares.values()]

    before = points()
    app.pick("Turn order", "Goblin")
    assert app.session.due and all(app.window.childAt(each) is view.viewport() for each in points())
    app.click("Cancel")
    assert points() == before


def test_a_new_text_size_reaches_the_page_that_is_open(app, themed):
    encounter.new_encounter(app, "goblin")
    apply_theme(themed, "Light", 150)
    app.settle()
    sizes = {app.find(name).font().pixelSize() for name in ("Begin", "Add combatants")}
    assert sizes == {themed.font().pixelSize()}


def test_a_first_encounter_leaves_the_window_its_size(app):
    app.window.resize(room := QSize(1280, 720) - TASKBAR_AND_TITLE)
    encounter.new_encounter(app, "goblin x2")
    app.click("Begin")
    assert app.window.size() == room


def test_the_map_stays_still_when_an_explorer_is_selected(app):
    app.window.resize(QSize(1280, 720) - TASKBAR_AND_TITLE)
    app.add("Wilhelmina")
    encounter.new_encounter(app, "party", "goblin")
    app.arrange(change_combatant, encounter.combatant(app, "Goblin").id, group_name="Guards")
    app.click("Explore")
    app.pick("Turn order", "Wilhelmina")
    assert app.find("Act").y() == app.find("Opening steps").y() == app.find("✓ Guards").y()


def test_a_dialog_is_no_taller_than_the_screen(app):
    dialog = Dialog(app.window, "Tall")
    dialog.resize(500, 5000)
    dialog.show()
    assert dialog.width() == 500
    assert dialog.height() < dialog.screen().availableSize().height()


def test_the_map_has_most_of_the_window_and_holds_still(app):
    app.window.open_sample()
    app.settle()
    app.window.resize(QSize(1366, 768) - TASKBAR_AND_TITLE)
    app.go("Encounter")
    view = canvas.panel(app).view

    def share():
        return view.width() * view.height() / (app.window.width() * app.window.height())

    def corners():
        return [view.mapTo(app.window, view.point_of(each)) for each in ((0, 0), (20, 12))]

    before = corners()
    for name in ("Paint ground", "Fog of war", "Pin an area", "Explore", "Begin", "Firebomb"):
        app.click(name)
        canvas.hover(app, encounter.combatant(app, "Toll Goblin 3").square)
        assert corners() == before and share() >= 0.55, name
        assert not view.geometry().intersects(view.legend.parentWidget().geometry())
    goblin = view.mapFromScene(view.map_scene.boxes[encounter.combatant(app, "Toll Goblin 1").id])
    box = goblin.boundingRect()
    number = QRect(box.center() + QPoint(box.width(), box.height() // 2) * 0.22, box.size() * 0.16)
    QTest.qWait(2 * REST_MS)
    assert "74%" in canvas.aim_labels(app).values()
    aimed = view.grab(number).toImage()
    app.find("Odds").setText("many words " * 40)  # The bar grows.
    app.settle()
    app.settle()
    assert corners() == before and share() < 0.55
    app.press("Escape")
    assert view.grab(number).toImage() == aimed  # No badge hid it.
    app.press("B")
    assert share() > 0.8 and view.seen.contains(view.map_scene.background.bounds) and app.find("Firebomb")
    app.press("H")
    assert corners() == before and app.find("Amount").hasFocus()

    last = encounter.combatant(app, "Toll Goblin 7")
    app.arrange(place, last.id, (10, view.board.height - 1))
    app.click("Firebomb")
    app.find("Odds").setText("many words " * 40)
    app.settle()
    app.settle()
    assert view.seen.contains(view.map_scene.boxes[last.id])  # Rather than hide a token, the map shrinks.
    app.click("Big map")
    app.press("Ctrl+1")
    assert app.find("Library").isVisible()
