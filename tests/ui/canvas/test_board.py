"""The player screen as the table's board: the mirror, the replay, the camera and the GM's choices."""

import re

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.combat.attacks.bombs import set_off
from tdgs_desktop.rules.combat.setup.finishing import end_fight, loot
from tdgs_desktop.rules.core.squares import square_name
from tdgs_desktop.rules.views.players.mirror import Odds
from tdgs_desktop.rules.views.players.turn_order import row_name
from tdgs_desktop.ui.canvas.drawing import cell_rect
from tdgs_desktop.ui.canvas.palette import HEAT, SHOT
from tdgs_desktop.ui.player_screen.choices import ScreenChoices
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tests.drivers import canvas, encounter
from tests.drivers.screen import choose, frame, mirrored, running, seek, shown
from tests.table import place


def choose_odds(app, text):
    app.click("Player screen")
    app.menu(text)
    assert QApplication.activePopupWidget() is None


@pytest.mark.styled
def test_a_throw_is_mirrored_asked_for_and_replayed(app, arena):
    app.arrange(place, encounter.combatant(app, "Goblin 1").id, (9, 2))
    app.click("Begin")
    app.click("Dice")
    app.menu("Players type")
    screen = shown(app)
    scene, order = screen.view.map_scene, screen.order_panel.order
    assert [row_name(row) for row in (order.now, *order.to_come)] == ["Mira", "Bran", "Goblin × 2"]

    canvas.hold(app, (5, 5), (5, 8))
    assert mirrored(screen).startswith("Move, 3 of ")
    assert scene.gesture.shaded[SHOT] == canvas.shaded(app, SHOT)
    canvas.let_go(app, (5, 8))
    seek(screen, 0.3)
    (token,) = (x for x in scene.items() if x.pos().x() == cell_rect((5, 8)).center().x())
    assert cell_rect((5, 6)).top() < token.pos().y() < cell_rect((5, 7)).bottom()
    app.undo()
    assert token.pos() == cell_rect((5, 5)).center()

    app.click("Ruler")
    canvas.drag(app, (5, 5), (12, 5))
    assert mirrored(screen).endswith("7 squares")
    canvas.press(app, "Escape")

    app.click("Timed Grenade")
    canvas.hover(app, (12, 5))
    mirrored(screen)
    assert scene.gesture.labels.items() <= canvas.aim_labels(app).items() and canvas.shaded(app, HEAT)
    assert (scene.gesture.labels[11, 4], scene.gesture.labels[12, 5][-1]) == ("2", "%")
    assert HEAT not in scene.gesture.shaded
    choose_odds(app, "In words")
    assert "%" not in mirrored(screen) + "".join(scene.gesture.labels.values())
    assert scene.gesture.labels[12, 5] in ("Likely", "Even", "Slim")
    choose_odds(app, "Not at all")
    assert mirrored(screen) == "Timed Grenade at Goblin 2" and (12, 5) not in scene.gesture.labels
    choose_odds(app, "As figures")

    canvas.click_square(app, (12, 5))
    needed = next(iter(app.session.due.values())).needs
    assert mirrored(screen).startswith(f"Mira, roll, needs {needed}+, d20, d8")
    app.roll(needed - 2, 3, 1)
    thrown = canvas.panel(app).view.fight.encounter
    assert thrown.bombs
    frames = [frame(screen, seconds) for seconds in (0.2, 1.1, 1.3)]
    assert frames[0] != frames[1] != frames[2] and not scene.encounter_view.fuses
    assert mirrored(screen) == f"Timed Grenade at Goblin 2, needs {needed}+, {needed - 2}, Miss"
    seek(screen)
    assert scene.encounter_view.fuses[0].square == (12, 2)
    assert scene.markers.labels == {(12, 0): "Timed Grenade: round 2"}  # At its area's edge, off the tokens.
    app.arrange(set_off, thrown.id, thrown.bombs[0].id)
    blaze, after = (frame(screen, x).pixelColor(screen.view.point_of((13, 2))) for x in (0.3, 60))
    assert blaze.saturation() > after.saturation() + 40
    assert not any(x.isActive() for x in ScreenController.of(app.session).findChildren(QTimer))
    assert not running(screen)


@pytest.mark.styled
def test_the_camera_the_ping_the_spoils_and_choices_that_last(app, arena):
    app.click("Begin")
    screen, mira = shown(app), encounter.combatant(app, "Mira")
    choose(app, "Animate")
    assert not screen.view.seen.contains(cell_rect((22, 14)))
    app.arrange(place, mira.id, (22, 14))
    assert screen.view.seen.contains(cell_rect((22, 14))) and not running(screen)
    choose(app, "Follow the play")
    held = screen.view.seen
    app.arrange(place, mira.id, (0, 0))
    assert screen.view.seen == held

    plain = frame(screen)
    canvas.click_square(app, (12, 5), Qt.KeyboardModifier.AltModifier)
    assert (app.refusal, canvas.panel(app).view.selection) == ("Pinged M6", ())
    assert frame(screen, 0.5) != plain == frame(screen)
    choose(app, "Name the squares")
    assert frame(screen) != plain and square_name((27, 13)) == "AB14"
    choose(app, "Turn the map")
    west, east = screen.view.point_of((5, 5)), screen.view.point_of((9, 5))
    assert west.x() == east.x() and west.y() < east.y()

    app.click("End turn")
    app.click("End turn")
    assert row_name(screen.order_panel.order.to_come[0]) == "Mira"
    app.arrange(set_hp, encounter.combatant(app, "Goblin 1").entity_id, 0)
    piece = loot(canvas.panel(app).view.fight)[0]
    app.arrange(end_fight, mira.encounter_id, {mira.entity_id: 40}, [(piece, mira.entity_id)])
    assert mirrored(screen).startswith(f"The fight is over, Mira, +40 XP, Loot, {piece.name}")
    app.undo()
    assert mirrored(screen) == ""
    app.reopen()
    assert ScreenController.of(app.session).choices == ScreenChoices(Odds.FIGURES, False, False, 1, True)


def test_a_group_s_rolls_name_their_target_once_and_each_blow_is_one_line(app, arena):
    app.arrange(place, encounter.combatant(app, "Goblin 2").id, (8, 6))
    app.arrange(place, encounter.combatant(app, "Goblin 1").id, (8, 4))
    encounter.type_all_dice(app)
    for name in ("Begin", "End turn", "End turn"):
        app.click(name)
    screen = shown(app)
    assert screen.encounter_view.log == ()
    app.press("1")
    canvas.click_square(app, (7, 5))
    while due := app.session.due.values():
        app.roll(*[19 if each.needs else 2 for each in due])
    seek(screen)
    assert re.fullmatch(r"Rusty Dagger at Bran, 19 \d+\+, 19 \d+\+", mirrored(screen))
    assert list(screen.encounter_view.log) == encounter.log_lines(app)[-2:]
    assert re.fullmatch(r"Goblin 2 hits Bran \(19\): \d+ damage", screen.encounter_view.log[1])


def test_the_odds_are_mirrored_without_a_map(app):
    app.add("Mira", REF=20)
    encounter.new_encounter(app, "party", "goblin", on_grid=False)
    app.click("Begin")
    screen = shown(app)
    app.click("Unarmed")
    encounter.point_at(app, "Goblin")
    assert mirrored(screen).startswith("Unarmed at Goblin, needs ")
    app.click("Stop aiming")
    assert mirrored(screen) == ""
