from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QGraphicsView

from tdgs_desktop.rules.core.squares import between
from tdgs_desktop.rules.maps.drawing import paint
from tdgs_desktop.rules.model.battle_map import Terrain
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.model.events import DamageTaken
from tdgs_desktop.rules.model.parts import Catches
from tdgs_desktop.rules.views.log import details_of
from tdgs_desktop.ui.canvas.palette import FIRE, HEAT, SHOT
from tdgs_desktop.ui.map_editor.editor import COMBATANTS
from tests.drivers import canvas, encounter
from tests.drivers.app import LEFT


def fight(app):
    return canvas.panel(app).view.fight.encounter


@pytest.mark.styled
def test_tokens_are_selected_dragged_keyed_and_dropped_freely(app, arena):
    canvas.drag(app, (4, 3), (7, 6), canvas.SHIFT)
    canvas.click_square(app, (6, 4), canvas.CONTROL)
    canvas.drag(app, (5, 5), (5, 8))
    canvas.press(app, "Right", "PgDown")
    assert [arena(name) for name in ("Mira", "Bran", "Goblin 1")] == [(7, 9), (9, 9), (6, 4)]
    app.undo()
    assert arena("Mira") == (5, 5)

    canvas.hold(app, (12, 5), (14, 5))
    canvas.press(app, "Esc")
    canvas.let_go(app, (14, 5))
    canvas.drag(app, (12, 5), (-1, 5))
    assert (arena("Goblin 2"), app.refusal) == ((12, 5), "That is off the map.")

    canvas.click_square(app, (1, 1), button=canvas.RIGHT)
    canvas.choose(app, "Take the selected off")
    assert arena("Goblin 2") is None
    data, at, viewport = QMimeData(), canvas.pixel(app, (20, 10)), canvas.panel(app).view.viewport()
    data.setData(COMBATANTS, "\n".join(encounter.combatant(app, f"Goblin {n}").id for n in (2, 1)).encode())
    for event in (QDragEnterEvent, QDropEvent):
        dropping = event(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, canvas.PLAIN)
        QApplication.sendEvent(viewport, dropping)
    assert (arena("Goblin 2"), arena("Goblin 1")) == ((20, 10), (19, 10))

    view = app.find("Map", QGraphicsView)
    before = view.cell, canvas.pixel(app, (0, 0))
    canvas.hold(app, (15, 12), (17, 12))
    canvas.let_go(app, (17, 12))
    canvas.press(app, "+")
    assert (view.cell > before[0], canvas.pixel(app, (0, 0)) != before[1]) == (True, True)
    app.click("Show the whole map")
    assert (view.cell, canvas.pixel(app, (0, 0))) == before


def test_a_move_shows_its_reach_cost_and_dangers_before_the_drop(app, arena):
    app.arrange(
        paint, canvas.board(app).map.id, between((0, 7), (23, 7)), terrain=Terrain.HAZARDOUS, damage="2"
    )
    app.click("Begin")
    canvas.hold(app, (5, 5), (5, 9))
    assert canvas.legend(app)[:4] == [
        "Costs 4, and spends the Action",
        "Can move 10 squares",
        "Opportunity attack from Goblin 1",
        "Hazardous (2)",
    ]
    assert ((5, 15) in canvas.shaded(app, SHOT), (16, 5) in canvas.shaded(app, SHOT)) == (True, False)
    canvas.hover(app, (18, 5), LEFT)
    assert canvas.legend(app)[0] == "Too far: costs 13"
    canvas.let_go(app, (18, 5))
    assert "costs 13" in app.refusal
    canvas.drag(app, (5, 5), (7, 5))
    app.click("Put it there anyway")
    assert arena("Mira") == arena("Bran")
    app.undo()
    canvas.drag(app, (5, 5), (5, 9), canvas.SHIFT)
    assert (arena("Mira"), app.entity("Mira").hp) == ((5, 9), 50)
    canvas.press(app, "Down")
    canvas.drag(app, (5, 10), (3, 6))
    assert (arena("Mira"), app.entity("Mira").hp) == ((3, 6), 48)
    assert all(words in encounter.log_text(app) for words in ("Mira steps", "Mira moves 4 squares"))


def test_a_cone_follows_the_cursor_flags_allies_and_resolves_in_one_click(app, arena):
    app.click("Begin")
    app.click("Flame Burst")
    canvas.hover(app, (5, 12))
    assert canvas.shaded(app, FIRE) == {(5 + x, 5 + y) for y in (1, 2, 3) for x in range(1 - y, y)}
    canvas.hover(app, (15, 5))
    assert "Bran (ally): 25%" in canvas.legend(app)
    canvas.press(app, "P")
    assert [(pin.label, len(pin.squares)) for pin in fight(app).pins] == [("Flame Burst", 9)]
    canvas.click_square(app, (15, 5), button=canvas.RIGHT)
    assert not canvas.shaded(app, FIRE)

    card = named(app.campaign.entries(Ability), "Turn Undead")
    selective = replace(card, use=replace(card.use, catches=Catches.CHOSEN, only_when=()))
    app.arrange(lambda draft: draft.put(selective))
    app.click("Turn Undead")
    canvas.hover(app, (9, 9))
    assert "Bran: spared" in canvas.legend(app)
    canvas.click_square(app, (7, 5), canvas.CONTROL)
    assert any(line.startswith("Bran (ally)") for line in canvas.legend(app))
    canvas.click_square(app, (9, 9))
    assert all(f"Turn Undead at {name}" in encounter.log_text(app) for name in ("Bran", "Goblin 1"))


def test_a_shot_shows_its_band_and_then_how_the_pool_was_shared(app, arena):
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Scattergun")
    canvas.hover(app, (12, 5))
    assert canvas.shaded(app, SHOT) == set(between((6, 4), (13, 6)))
    canvas.click_square(app, (12, 5))
    app.roll(19, 4, 9, None)
    assert not app.session.due
    goblin, bran = (x for x in app.session.events if isinstance(x, DamageTaken))
    assert (goblin.result.lost, bran.result.lost) == (3, 6)  # The goblin has armour.
    assert canvas.trace_labels(app) == {(12, 5): "−3", (7, 5): "−6"}
    assert details_of(bran)[:2] == ("Scattergun 1d10 = 9", "6 was left in the shot")


def test_a_grenade_waits_on_the_map_and_is_thrown_on(app, arena, qtbot):
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Timed Grenade")
    canvas.hover(app, (8, 6))
    qtbot.waitUntil(lambda: {(8, 6), (15, 6)} < canvas.shaded(app, HEAT))
    canvas.click_square(app, (8, 6))
    app.roll(15)
    app.click("End turn")
    app.reopen()
    app.go("Encounter")
    assert canvas.panel(app).view.map_scene.markers.labels == {(8, 4): "Timed Grenade: round 2"}
    canvas.click_square(app, (8, 6))
    canvas.choose(app, "Bran throws the Timed Grenade on")
    canvas.hover(app, (12, 5))
    assert "Timed Grenade: 35% (needs 14+)" in canvas.legend(app)
    canvas.click_square(app, (12, 5))
    app.roll(19)
    assert [bomb.square for bomb in fight(app).bombs] == [(12, 5)]
    canvas.click_square(app, (12, 5), button=canvas.RIGHT)
    canvas.choose(app, "Set the Timed Grenade off now")
    app.roll(None)
    assert (app.entity("Goblin 2").hp < 40, fight(app).bombs) == (True, ())


def test_without_a_map_the_gm_picks_whom_a_miss_catches(app):
    app.add("Mira", items=["Firebomb"], REF=20)
    encounter.new_encounter(app, "party", "goblin x2", on_grid=False)
    assert not app.visible(QGraphicsView)
    encounter.type_all_dice(app)
    app.click("Begin")
    app.click("Firebomb")
    app.pick("Turn order", "Goblin 1")
    app.press("Return")
    app.roll(5)
    app.roll(5)
    app.find("Who is caught").menu().popup(canvas.QPoint())
    app.find("Goblin 2", QCheckBox).click()
    canvas.choose(app, "It goes off now")
    app.roll(10)
    assert [app.entity(f"Goblin {n}").hp < 40 for n in (1, 2)] == [False, True]
