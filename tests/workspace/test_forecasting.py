from multiprocessing import active_children

import pytest

from tdgs_desktop.rules.combat.setup.combatants import add_typed
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.forecast.scenario import play_fights, scenario_of
from tdgs_desktop.workspace.forecasting import Forecast
from tests.ring import FIGHT, Ring


def test_a_seed_gives_the_same_result_on_any_number_of_cores(table):
    Ring(table, on_grid=True).hero("Ada", items=["Longbow", "Firebomb"], DEX=14)
    table.do(add_typed, FIGHT, "giant rat x3")
    scenario = scenario_of(table.campaign, FIGHT)
    forecast = Forecast(scenario, 20, seed=7, workers=3)
    while not forecast.finished:
        forecast.collect(None)
    assert forecast.totals == play_fights(scenario, 7, range(20)) != play_fights(scenario, 8, range(20))


def test_a_worker_that_is_killed_stops_the_forecast_with_a_message(table):
    Ring(table).hero("Ada")
    table.do(add_typed, FIGHT, "giant rat")
    others = set(active_children())
    forecast = Forecast(scenario_of(table.campaign, FIGHT), 1000, seed=7, workers=1)
    forecast.collect()
    (worker,) = set(active_children()) - others
    worker.kill()
    with pytest.raises(Refusal, match="one of its worker processes was ended"):
        while not forecast.finished:
            forecast.collect(None)
