from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.ui.encounter.dialogs.forecast_dialog import ForecastDialog
from tdgs_desktop.workspace.forecasting import Forecast
from tests.drivers import encounter


def test_a_forecast_is_stopped_run_again_and_changes_nothing(app, qtbot):
    app.add("Ada", {"Wish": 1}, ["Longsword"])
    encounter.new_encounter(app, "party", "goblin x2", on_grid=False)
    before = app.campaign
    app.click("Forecast")
    (dialog,) = app.visible(ForecastDialog)
    app.click("Stop", dialog)
    app.fill("Fights", 20, dialog, enter=False)
    app.fill("Seed", 7, dialog, enter=False)
    app.click("Run again", dialog)
    qtbot.waitUntil(lambda: app.find("Fights played", within=dialog).value() == 20, timeout=60_000)

    same = Forecast(scenario_of(before, *before.encounters), 20, 7, workers=1)
    while not same.finished:
        tally = same.collect(None)
    assert app.find("Chance to win", within=dialog).text().startswith(f"{tally.wins / 20:.0%} ± ")
    ((name, _, dies, _),) = app.rows("The party’s risks", dialog)
    assert (name, dies) == ("Ada", f"{tally.deaths['Ada'] / 20:.0%}")
    assert all(words in app.text(dialog) for words in ("Of 20 fights", "Wish", "without a map"))
    assert app.find("Run again", within=dialog).isEnabled()
    dialog.close()
    assert app.campaign is before


def test_a_forecast_with_no_foes_is_refused(app):
    app.add("Ada")
    encounter.new_encounter(app, "party", on_grid=False)
    app.click("Forecast")
    assert app.refusal
    assert not app.visible(ForecastDialog)
