from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tdgs_desktop.ui.canvas.map_panel import MapPanel
from tests.drivers.app import LEFT

NONE = Qt.MouseButton.NoButton


def panel(app):
    return app.visible(MapPanel)[0]


def hover(app, square, held=NONE):
    view = panel(app).view
    at = QPointF(view.point_of(square))
    move = QMouseEvent(
        QEvent.Type.MouseMove, at, view.viewport().mapToGlobal(at), NONE, held, Qt.KeyboardModifier(0)
    )
    QApplication.sendEvent(view.viewport(), move)
    app.settle()


def click_square(app, square):
    hover(app, square)
    view = panel(app).view
    QTest.mouseClick(view.viewport(), LEFT, pos=view.point_of(square))
    app.settle()


def drag(app, start, end):
    view = panel(app).view
    QTest.mousePress(view.viewport(), LEFT, pos=view.point_of(start))
    hover(app, end, LEFT)
    QTest.mouseRelease(view.viewport(), LEFT, pos=view.point_of(end))
    app.settle()


def aim_labels(app):
    """The text drawn on each square while aiming."""
    return panel(app).view.map_scene.gesture.labels


def trace_labels(app):
    return panel(app).view.map_scene.trace.labels
