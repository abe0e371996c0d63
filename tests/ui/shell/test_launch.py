import json
import subprocess
import sys
import time

import pytest
from PySide6.QtWidgets import QMainWindow

from tdgs_desktop.ui.common.layout_memory import remember_page, remember_window, restore_window

# Reports what the window was like when loading began, and when it was over.
LAUNCH = """
import gc, json, os, sys
from tdgs_desktop.cli.main import main
from tdgs_desktop.ui import application

def watched(window, *arguments, load=application.load, **keywords):
    early = [name for name in ("tdgs_desktop.rules", "pydantic", "sqlmodel") if name in sys.modules]
    frame = [window.windowHandle().isExposed(), window.width(), window.height()]
    load(window, *arguments, **keywords)
    shown = window.pages.current if window.pages else window.centralWidget().objectName()
    bubbles = [line for each in window.children() for line in getattr(each, "lines", ())]
    print(json.dumps([early, frame, shown, gc.isenabled(), bubbles]), flush=True)
    os._exit(0)

application.load = watched
main(sys.argv[1:])
"""


def launch(*arguments):
    return json.loads(subprocess.check_output([sys.executable, "-c", LAUNCH, *arguments], timeout=120))


def test_the_frame_is_painted_at_its_remembered_size_before_anything_heavy_loads(qtbot, campaign_path):
    qtbot.addWidget(earlier := QMainWindow())
    earlier.resize(700, 500)
    remember_window(earlier)
    remember_page(campaign_path, "Library")  # The word that release 1 stored.
    assert launch(campaign_path) == [[], [True, 700, 500], "Library", True, []]


def test_a_campaign_that_does_not_open_leaves_the_welcome_page_and_says_why(tmp_path):
    *_, shown, collecting, (message,) = launch(tmp_path / "Missing.tdgs")
    assert (shown, collecting) == ("welcome", True)
    assert "Missing.tdgs" in message


@pytest.mark.styled
def test_the_first_window_fits_the_screen(qtbot):
    qtbot.addWidget(window := QMainWindow())
    restore_window(window)
    room = window.screen().availableSize()
    assert window.width() == min(1366, room.width())
    assert window.height() < room.height()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_the_idle_welcome_page_closes_when_the_system_asks():
    announced = """
from PySide6.QtCore import QTimer
from tdgs_desktop.cli.main import main
from tdgs_desktop.ui import application

def watched(*arguments, load=application.load, **keywords):
    load(*arguments, **keywords)
    QTimer.singleShot(300, lambda: print(flush=True))

application.load = watched
raise SystemExit(main([]))
"""
    with subprocess.Popen([sys.executable, "-c", announced], stdout=subprocess.PIPE) as program:
        try:
            program.stdout.readline()
            time.sleep(0.1)  # So that the signal finds Python at rest.
            program.terminate()
            assert program.wait(60) == 0
        finally:
            program.kill()
