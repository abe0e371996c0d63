import pytest
from PySide6.QtCore import QCoreApplication

from tests.drivers import canvas


def on_screen(app):
    return app.window.screen().grabWindow(app.window.winId()).toImage()


@pytest.mark.styled
@pytest.mark.parametrize("zoom", [0.3, 1, 3])
def test_repainting_only_what_a_gesture_touched_leaves_nothing_behind(app, arena, zoom):
    # At some sizes a line crosses the edge of a repainted part, where Qt rounds one pixel by 1 in 255.
    app.window.resize(1366, 757)
    app.click("Begin")
    view = canvas.panel(app).view
    view.zoom(zoom, view.point_of((6, 5)))

    def is_whole():
        for _ in range(3):  # What a timer has just drawn gets painted, and no further timer fires.
            QCoreApplication.sendPostedEvents()
        in_parts = on_screen(app)
        view.viewport().repaint()
        return not in_parts.isNull() and in_parts == on_screen(app)

    canvas.hold(app, (5, 5), (8, 7))
    canvas.hover(app, (4, 6), canvas.LEFT)
    assert is_whole()
    canvas.let_go(app, (5, 5))
    for action in ("Flame Burst", "Timed Grenade", "Scattergun"):
        app.click(action)
        for square in ((9, 7), (6, 4), (3, 4)):
            canvas.hover(app, square)
            assert is_whole()
        app.click("Stop aiming")
        assert is_whole()
