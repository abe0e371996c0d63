from tdgs_desktop.rules.combat.setup.combatants import add_typed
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
