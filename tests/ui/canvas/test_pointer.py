from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.drivers import canvas, encounter


def test_the_wheel_zooms_about_the_pointer(app, arena):
    view = canvas.panel(app).view
    at, before = QPointF(view.point_of((12, 5))), view.cell
    turn = (QPoint(), QPoint(0, 360), canvas.NONE, canvas.PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view.viewport(), QWheelEvent(at, at, *turn))
    assert view.cell > 1.5 * before
    assert view.square_at(at.toPoint()) == (12, 5)


def test_a_right_click_on_a_token_opens_its_menu(app, arena):
    canvas.press(app, "Esc")  # Both goblins are selected, as they have just been added.
    canvas.click_square(app, arena("Goblin 2"), button=canvas.RIGHT)
    canvas.choose(app, "Hidden from the players")
    assert [encounter.combatant(app, f"Goblin {n}").hidden for n in (1, 2)] == [False, True]
