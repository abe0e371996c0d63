import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent

from tests.drivers import canvas

AT = QPointF(100, 100)


def scroll(qapp, view, phase):
    event = QWheelEvent(AT, AT, QPoint(-20, -30), QPoint(0, 480), canvas.NONE, canvas.PLAIN, phase, False)
    qapp.sendEvent(view.viewport(), event)


def test_a_wheel_and_a_pinch_zoom_and_two_fingers_pan(app, arena, qapp):
    view = canvas.panel(app).view
    whole = view.cell
    scroll(qapp, view, Qt.ScrollPhase.NoScrollPhase)
    near, square = view.cell, view.point_of((5, 5))
    assert near > whole
    scroll(qapp, view, Qt.ScrollPhase.ScrollUpdate)
    assert (view.cell, view.point_of((5, 5)) - square) == (near, QPoint(-20, -30))
    pinch, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    qapp.sendEvent(view.viewport(), QNativeGestureEvent(pinch, device, 2, AT, AT, AT, -0.25, QPointF()))
    assert view.cell == pytest.approx(near * 0.75, abs=1)


def test_on_a_mac_control_click_opens_the_menu_and_command_click_picks(app, arena, qapp):
    """There Qt reports Command as Ctrl, and Control+click as the right button with Meta."""
    canvas.click_square(app, arena("Mira"))
    canvas.click_square(app, arena("Bran"), canvas.CONTROL)
    picked = canvas.panel(app).view.selection
    assert len(picked) == 2
    canvas.click_square(app, arena("Bran"), Qt.KeyboardModifier.MetaModifier, canvas.RIGHT)
    assert canvas.panel(app).view.selection == picked
    assert qapp.activePopupWidget().actions()
    qapp.activePopupWidget().close()
