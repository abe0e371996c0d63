from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QProgressBar

from tdgs_desktop.ui.canvas.drawing import scene_point
from tdgs_desktop.ui.map_editor.map_panel import MapPanel
from tests.drivers.app import LEFT

NONE, RIGHT = Qt.MouseButton.NoButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def panel(app):
    return app.visible(MapPanel)[0]


def pixel(app, at):
    """The middle of a square; or, given floats, that very point."""
    view = panel(app).view
    return view.mapFromScene(scene_point(at)) if isinstance(at[0], float) else view.point_of(at)


def hover(app, square, held=NONE, keys=PLAIN):
    viewport, at = panel(app).view.viewport(), QPointF(pixel(app, square))
    move = QMouseEvent(QEvent.Type.MouseMove, at, viewport.mapToGlobal(at), NONE, held, keys)
    QApplication.sendEvent(viewport, move)
    app.settle()


def click_square(app, square, keys=PLAIN, button=LEFT):
    hover(app, square)
    QTest.mouseClick(panel(app).view.viewport(), button, keys, pixel(app, square))
    app.settle()


def hold(app, start, end, keys=PLAIN):
    """Drag, and keep the button down."""
    QTest.mousePress(panel(app).view.viewport(), LEFT, keys, pixel(app, start))
    hover(app, end, LEFT, keys)


def let_go(app, end, keys=PLAIN):
    QTest.mouseRelease(panel(app).view.viewport(), LEFT, keys, pixel(app, end))
    app.settle()


def drag(app, start, end, keys=PLAIN):
    hold(app, start, end, keys)
    let_go(app, end, keys)


def press(app, *keys):
    for key in keys:
        QTest.keySequence(panel(app).view, key)
    app.settle()


def choose(app, text, button=None):
    """From the menu that is up, or the one that this button opens."""
    if button:
        menu = app.find(button).menu()
        menu.popup(QPoint())
    menu = QApplication.activePopupWidget()
    actions = menu.actions() + [x for each in menu.findChildren(QMenu) for x in each.actions()]
    found = [each for each in actions if each.text().startswith(text)]
    assert found, [each.text() for each in actions]
    menu.close()
    found[0].trigger()
    app.settle()


def finish_work(app, qtbot):
    qtbot.waitUntil(lambda: not app.visible(QProgressBar, panel(app)), timeout=20_000)
    app.settle()


def board(app):
    return panel(app).view.board


def legend(app):
    return panel(app).view.legend.lines


def shaded(app, colour):
    return panel(app).view.map_scene.gesture.shaded.get(colour, set())


def aim_labels(app):
    """The text drawn on each square while aiming."""
    return panel(app).view.map_scene.gesture.labels


def trace_labels(app):
    return panel(app).view.map_scene.trace.labels
