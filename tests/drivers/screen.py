from PySide6.QtTest import QTest

from tdgs_desktop.ui.player_screen.clock import Clock
from tdgs_desktop.ui.player_screen.controller import MIRROR_MS, ScreenController
from tests.drivers import canvas


def choose(app, text):
    canvas.choose(app, text, "Player screen")


def shown(app):
    choose(app, "Show this encounter")
    return ScreenController.of(app.session).window


def running(screen):
    return [each for each in screen.findChildren(Clock) if each.running]


def seek(screen, seconds=60):
    """Holds every animation at a moment, or by default ends it."""
    for clock in running(screen):
        if clock.state() is Clock.State.Running:
            clock.pause()
        clock.setCurrentTime(round(1000 * seconds))


def frame(screen, seconds=60):
    seek(screen, seconds)
    return screen.grab().toImage()


def mirrored(screen):
    """The caption, once the mirror has caught up with the pointer."""
    QTest.qWait(MIRROR_MS + 15)
    return screen.caption.accessibleDescription()
