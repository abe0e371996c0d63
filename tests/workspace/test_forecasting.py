import json

from tdgs_desktop.cli.main import main
from tdgs_desktop.rules.combat.setup.combatants import add_typed
from tdgs_desktop.rules.forecast.scenario import play_fights, scenario_of
from tdgs_desktop.workspace.forecasting import Forecast
from tests.drivers import encounter
from tests.ring import FIGHT, Ring


def test_a_seed_gives_the_same_result_on_any_number_of_cores(table):
    Ring(table, on_grid=True).hero("Ada", items=["Longbow", "Firebomb"], DEX=14)
    table.do(add_typed, FIGHT, "giant rat x3")
    scenario = scenario_of(table.campaign, FIGHT)
    forecast = Forecast(scenario, 20, seed=7, workers=3)
    while not forecast.finished:
        forecast.collect(None)
    assert forecast.totals == play_fights(scenario, 7, range(20)) != play_fights(scenario, 8, range(20))


def test_the_window_and_the_command_agree_and_change_nothing(app, qtbot, capsys):
    app.add("Ada", items=["Longsword"])
    encounter.new_encounter(app, "Ada", on_grid=False)
    app.click("Forecast")
    assert "has no foes" in app.refusal
    encounter.add(app, "goblin")
    before = app.campaign
    app.click("Forecast")
    app.click("Stop")
    app.fill("Fights", 20, enter=False)
    app.click("Run again")
    qtbot.waitUntil(lambda: "Of 20 fights" in app.text(), timeout=60_000)
    assert app.campaign is before

    path = str(app.session.workspace.path)
    assert main(["forecast", path, "ENCOUNTER", "--fights", "20", "--seed", "1", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert app.find("Chance to win").text().startswith(f"{figures['party_wins']:.0%} ±")
    assert f"by round {figures['median_rounds']}." in app.text()
    assert app.rows("The party’s risks")[0][2] == f"{figures['characters'][0]['death']:.0%}"
    assert main(["forecast", path, "nowhere"]) == 1
    assert "This campaign has: Encounter." in capsys.readouterr().err
