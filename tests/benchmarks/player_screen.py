"""The player screen, live at 1920 × 1080 beside the GM's window, on a map lit by torches."""

from itertools import count
from time import process_time

from PySide6.QtCore import QEventLoop, QTimer

from tdgs_desktop.rules.commands.battlefield import PlaceTokens
from tests.benchmarks.campaigns import FIGHT
from tests.benchmarks.figure import Plain, Ratio, typical
from tests.benchmarks.gestures import SIZE, against, empty_frame, opened, paint, shooter
from tests.drivers.screen import running, seek, shown

FULL_HD = (1920, 1080)
IDLE_SECONDS = 3


def player_screen(campaigns):
    with opened(campaigns.usual, "Encounter") as usual, opened(campaigns.lit, "Encounter") as lit:
        screen = shown(lit)
        screen.setGeometry(SIZE[0], 0, *FULL_HD)
        wait(1)
        ready, shoot = shooter(usual)
        lit_ready, lit_shoot = shooter(lit)
        steps = count(1)

        def usual_action():
            seek(screen)
            usual.window.raise_()
            time = typical(shoot, 20, ready)
            lit.window.raise_()
            return time

        def at_rest(number):
            lit_ready(number)
            seek(screen)
            paint()

        def frames(start):
            """Twenty moments, spread over the whole of what `start` sets going."""

            def prepare(number):
                if not number:
                    start()
                    seek(screen, 0.01)
                    paint()

            def frame(number):
                seek(screen, (number + 1) / 21 * max(each.duration() for each in running(screen)) / 1000)
                paint()

            return against(lambda: (seek(screen), empty_frame(FULL_HD, SIZE[0]))[1], frame, 20, prepare)

        def walk():
            lit.session.perform(PlaceTokens(FIGHT, (("c1", (19, 21 - 10 * (next(steps) % 2))),), False))
            screen.ping((19.5, 11.5 if lit.campaign.combatants["c1"].square[1] < 20 else 30.5))

        live = "the player screen live and lit; floor: the usual one"
        yield Ratio(f"An action, {live}", *against(usual_action, lit_shoot, 20, at_rest), 2)
        floor = "floor: an empty one at 1920 × 1080"
        yield Ratio(f"A frame of a shot; {floor}", *frames(lambda: (at_rest(0), lit_shoot(0))), 6)
        yield Ratio(f"A frame of a torch and the camera moving; {floor}", *frames(walk), 6)
        walk()
        wait(3)
        start = process_time()
        wait(IDLE_SECONDS)
        used = 1000 * (process_time() - start)
        yield Plain(
            f"CPU in {IDLE_SECONDS} s idle, the player screen live", f"{used:.1f} ms", "5 ms", used < 5
        )


def wait(seconds):
    """Unlike `QTest.qWait`, this does not poll."""
    loop = QEventLoop()
    QTimer.singleShot(1000 * seconds, loop.quit)
    loop.exec()
