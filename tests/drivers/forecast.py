import os
import pickle
from concurrent.futures import Future

from tdgs_desktop.rules.forecast import fitting
from tdgs_desktop.rules.forecast.scenario import play_fights
from tdgs_desktop.ui.encounter.common import forecaster
from tdgs_desktop.ui.encounter.dialogs import forecast_dialog
from tdgs_desktop.workspace.forecasting import Workers


def play_few_fights_in_this_process(monkeypatch):
    def play(_, packed, seed, numbers):
        future = Future()
        future.set_result(play_fights(pickle.loads(packed), seed, numbers))
        return future

    monkeypatch.setattr(Workers, "play", play)
    monkeypatch.setattr(forecaster, "POLL_MS", 0)
    monkeypatch.setattr(forecast_dialog, "MOST_FIGHTS", 8)
    monkeypatch.setattr(forecast_dialog, "FEWEST_FIGHTS", 1000)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    monkeypatch.setattr(fitting, "TRIAL_FIGHTS", 2)
    monkeypatch.setattr(fitting, "CHECK_FIGHTS", 3)


def wait(app, qtbot):
    qtbot.waitUntil(lambda: not forecaster.forecaster_of(app.session).busy, timeout=60_000)
    app.settle()
