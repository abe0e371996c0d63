import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if "WINDIR" in os.environ:  # Without a screen, Qt does not know where Windows keeps its fonts.
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + "/Fonts"

import gc
import shutil

import pytest
from hypothesis import given, settings, strategies
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tdgs_desktop.ui.encounter.common.group_verdicts import GroupVerdicts
from tdgs_desktop.ui.shell.main_window import MainWindow
from tdgs_desktop.ui.theme.styling import apply_theme
from tdgs_desktop.workspace.creating import create_campaign
from tdgs_desktop.workspace.workspace import Workspace
from tests.drivers.app import App
from tests.table import Tabletop

GroupVerdicts.automatic = False
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    # On its first run Hypothesis looks for what holds its generator, and would not see a frozen holder.
    given(strategies.none())(lambda _: None)()
    gc.freeze()  # As the program does once loaded. Searching the modules for garbage took a tenth of the run.
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TDGS_DESKTOP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def new_campaign_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("new") / "Test.tdgs"
    create_campaign(path).close()
    return path


@pytest.fixture
def campaign_path(tmp_path, new_campaign_file):
    """A new campaign with the starter library."""
    return shutil.copy(new_campaign_file, tmp_path / "Test.tdgs")


@pytest.fixture
def workspace(campaign_path):
    with Workspace.open(campaign_path) as opened:
        yield opened


@pytest.fixture
def table():
    """The rules alone, with the starter library."""
    return Tabletop()


@pytest.fixture(scope="session")
def light_style(qapp):
    apply_theme(qapp, "Light")
    return qapp.styleSheet()


@pytest.fixture
def themed(request, qapp, light_style):
    """The application in the light theme, which is put back when there is no window left to restyle.

    The style sheet takes a quarter of a window test's time, so only tests marked `styled` have it.
    """
    wanted = light_style if request.node.get_closest_marker("styled") else ""
    if qapp.styleSheet() != wanted:
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        apply_theme(qapp, "Light")
        qapp.setStyleSheet(wanted)
    return qapp


@pytest.fixture
def app(qtbot, themed, campaign_path, monkeypatch):
    """The real window on a new campaign. Without the style sheet, it is painted only once, at the end."""
    window = MainWindow()
    window.setUpdatesEnabled(bool(themed.styleSheet()))
    qtbot.addWidget(window)
    window.resize(1366, 740)  # It would otherwise fit the small screen that tests have.
    window.show()
    window.activateWindow()
    window.open_campaign(campaign_path)
    QApplication.processEvents()
    driver = App(window, monkeypatch)
    yield driver
    if not window.updatesEnabled():
        window.setUpdatesEnabled(True)
        window.repaint()
    driver.check_models()
