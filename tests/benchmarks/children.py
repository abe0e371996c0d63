"""Run as a process of its own, so that its start and its memory are those of the program alone."""

import os
import sys

from tests.scripted import Script


def megabytes():
    with open("/proc/self/statm") as status:  # noqa: PTH123 (pathlib would add to the floor)
        return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def leave_when_painted(*_):
    from PySide6.QtWidgets import QApplication

    for _ in range(3):
        QApplication.processEvents()
    print(megabytes() if sys.platform == "linux" else 0, flush=True)
    os._exit(0)


def bare_window():
    import sqlmodel  # noqa: F401
    from PySide6.QtWidgets import QApplication, QMainWindow

    QApplication([])
    window = QMainWindow()
    window.resize(1366, 740)
    window.show()
    leave_when_painted()


def change_and_leave(*_):
    from dataclasses import replace

    from PySide6.QtWidgets import QApplication

    QApplication.processEvents()
    session = next(each for each in QApplication.topLevelWidgets() if hasattr(each, "session")).session
    settings = session.campaign.settings
    assert session.perform(
        Script("Change", lambda draft: draft.put(replace(settings, psionics=not settings.psionics)))
    )
    leave_when_painted()


def our_window(path, then="leave_when_painted"):
    from PySide6.QtWidgets import QApplication

    from tdgs_desktop.cli.main import main

    QApplication.exec = globals()[then]
    main([path])


def long_evening(path):
    """Memory with every page visited and the undo history full, and again 5,000 actions later."""
    from pathlib import Path

    from tdgs_desktop.cli.qt_check import require_qt

    require_qt(screen=True)  # As a launch begins.
    from tests.benchmarks.gestures import opened, shooter

    with opened(Path(path), "Characters") as app:
        for page in ("Library", "Campaign", "Encounter"):
            app.go(page)
        ready, shoot = shooter(app)
        for count in (500, 5000):
            for number in range(count):
                if number % 1000 == 0:
                    app.arrange(lambda draft: draft.change_entity("Goblin 5", hp=49995))
                ready(number)
                shoot(number)
            print(megabytes(), flush=True)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
