"""Run as a process of its own, so that its start and its memory are those of the program alone."""

import os
import sys


def megabytes():
    with open("/proc/self/statm") as status:  # noqa: PTH123 (pathlib would add to the floor)
        return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def print_peak():
    with open("/proc/self/status") as status:  # noqa: PTH123
        print(int(status.read().split("VmHWM:")[1].split()[0]) / 1024, flush=True)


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


def our_frame(path):
    from tdgs_desktop.cli.main import main
    from tdgs_desktop.cli.qt_check import require_qt

    require_qt(screen=True)  # As a launch begins.
    from tdgs_desktop.ui import application

    application.load = lambda *_, **__: leave_when_painted()
    main([path])


def our_first_change(path):
    from dataclasses import replace

    from tdgs_desktop.cli.main import main
    from tdgs_desktop.cli.qt_check import require_qt

    require_qt(screen=True)
    from tdgs_desktop.ui import application

    load = application.load

    def load_and_change(window, *arguments, **keywords):
        load(window, *arguments, **keywords)
        from tests.scripted import Script

        application.QApplication.processEvents()
        settings = window.session.campaign.settings
        changed = replace(settings, psionics=not settings.psionics)
        if not window.session.perform(Script("Change", lambda draft: draft.put(changed))):
            os._exit(1)  # The window would catch an exception, and stay up.
        leave_when_painted()

    application.load = load_and_change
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


def scrolling_tiles(path):
    """The most memory in use until every encounter's tile has its picture."""
    from pathlib import Path

    from PySide6.QtTest import QTest

    from tests.benchmarks.gestures import opened

    with opened(Path(path), "Campaign") as app:
        from tdgs_desktop.ui.canvas.thumbnail import SmallPictures

        tiles = app.find("Encounters of the campaign")
        for row in range(tiles.model().rowCount()):
            tiles.scrollTo(tiles.model().index(row, 0))
            QTest.qWait(100)
        while (pictures := app.session.findChild(SmallPictures)) and pictures.busy:
            QTest.qWait(100)
        print_peak()


def command_line(*arguments):
    """The most memory that a command takes."""
    from contextlib import redirect_stdout
    from io import StringIO

    from tdgs_desktop.cli.main import main

    with redirect_stdout(StringIO()):
        assert main(list(arguments)) == 0
    print_peak()


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
