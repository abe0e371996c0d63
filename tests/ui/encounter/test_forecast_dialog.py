"""The forecast, Fit, the verdict beside a group, and scaling, through real widgets."""

import json
import multiprocessing
import os

from tdgs_desktop.cli.main import main
from tdgs_desktop.rules.commands.combatants import SetGroup
from tdgs_desktop.rules.commands.encounters import SetPrepNotes
from tdgs_desktop.rules.commands.health import DealDamage
from tdgs_desktop.rules.commands.party import SetAbsent
from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.ui.encounter.common import group_verdicts
from tdgs_desktop.ui.encounter.common.forecaster import forecaster_of
from tdgs_desktop.ui.encounter.dialogs import forecast_dialog
from tdgs_desktop.workspace.forecasting import Workers
from tests.drivers import encounter, library
from tests.drivers.forecast import play_few_fights_in_this_process, wait
from tests.table import place


def group(app, name, *members):
    ids = tuple(encounter.combatant(app, each).id for each in members)
    app.session.perform(SetGroup(*app.campaign.encounters, ids, name))


def test_a_fight_is_forecast_and_fitted_and_the_command_agrees(app, qtbot, capsys, monkeypatch):
    play_few_fights_in_this_process(monkeypatch)
    app.add("Ada", STR=20, CON=2)
    encounter.new_encounter(app, "party", on_grid=False)
    app.click("Forecast")
    assert "has no foes" in app.refusal
    for text in ("Brute 30", "Imp 1"):
        encounter.add(app, text)
    group(app, "Cave", "Brute")
    group(app, "Nest", "Imp")
    before = app.campaign
    app.click("Forecast")
    wait(app, qtbot)
    (dialog,) = app.visible(forecast_dialog.ForecastDialog)
    assert app.find("Verdict", within=app.find("Now")).text() == "Hopeless"
    assert "Brute costs the party 10 HP a fight." in app.text(dialog)

    command = ["forecast", str(app.session.workspace.path), "ENCOUNTER", "--seed", "1", "--fights", "8"]
    assert main([*command, "--group", "cave", "--fit", "easy", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["verdict"], figures["any_knockout"], figures["any_death"]) == ("hopeless", 1, 1)
    assert app.rows("The party’s risks")[0][2] == percent(figures["characters"][0]["death"])
    (proposal,) = figures["proposals"]
    assert (proposal["verdict"], proposal["party_wins"], proposal["any_death"]) == ("easy", 1, 0)
    assert main([*command, "--group", "Attic"]) == main([*command[:2], "nowhere"]) == 1
    assert "has: Cave, Nest.\nNo encounter is called nowhere" in capsys.readouterr().err

    app.click("Easy", dialog)
    wait(app, qtbot)
    assert proposal["changes"][0] in app.text(dialog)
    assert "Checked on 3 new fights. Too close to call" in app.text(dialog)
    assert app.campaign is before
    app.click("Apply", dialog)
    tier = sheet_of(app.campaign, app.entity("Brute")).base_tier.total
    assert proposal["changes"] == [f"Scale Brute from tier 30 to {tier}."]
    assert app.find("Verdict", within=app.find("Last time")).text() == "Hopeless"
    assert "Ada against Brute (8 fights)" in app.text(app.find("Last time"))
    assert dialog.focusWidget().text() in ("Stop", "Play more")
    app.click("Nest", dialog)
    app.choose("Several groups", "In a row, with short rests")
    wait(app, qtbot)
    assert "Ada against Brute and Imp, in a row with rests" in app.text(dialog)
    assert app.find("Fights played").text() == "8 fights played"
    app.click("Play more")
    app.click("Stop")
    assert not forecaster_of(app.session).busy
    assert 8 < int(app.find("Fights played").text().split()[0]) < 1000
    app.click("How it is played")
    assert "without a map, from the start" in app.text(dialog)
    dialog.close()
    app.undo()
    assert app.campaign == before


def test_a_verdict_appears_by_itself_from_real_workers(app, qtbot, monkeypatch):
    monkeypatch.setattr(group_verdicts.GroupVerdicts, "automatic", True)
    monkeypatch.setattr(group_verdicts, "PAUSE_MS", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    others = set(multiprocessing.active_children())
    app.add("Ada", CON=1)
    encounter.new_encounter(app, "Brute 30", on_grid=False)
    group(app, "Cave", "Brute")
    qtbot.waitUntil(lambda: app.find("Cave").text() == "Cave\nHopeless", timeout=60_000)
    (worker,) = set(multiprocessing.active_children()) - others
    if hasattr(os, "getpriority"):
        assert os.getpriority(os.PRIO_PROCESS, worker.pid) >= min(19, os.nice(0) + 5)

    monkeypatch.setattr(Workers, "play", None)  # Nothing that follows calls for another fight.
    app.session.perform(SetAbsent("Ada", True))
    qtbot.waitUntil(lambda: app.find("Cave").text() == "Cave\nNo party")
    app.undo()
    app.session.perform(SetPrepNotes(*app.campaign.encounters, "It smells."))
    qtbot.waitUntil(lambda: app.find("Cave").text() == "Cave\nHopeless")
    wait(app, qtbot)
    app.window.close()
    qtbot.waitUntil(lambda: worker not in multiprocessing.active_children(), timeout=60_000)


def test_walking_about_keeps_the_verdicts_and_a_wound_judges_again(app, qtbot, monkeypatch):
    play_few_fights_in_this_process(monkeypatch)
    monkeypatch.setattr(group_verdicts, "PAUSE_MS", 0)
    monkeypatch.setattr(group_verdicts, "MOST_FIGHTS", group_verdicts.FIRST_LOOK)
    app.add("Ada", CON=1)
    encounter.new_encounter(app, "party", "Brute 30")
    ada, brute = (encounter.combatant(app, name).id for name in ("Ada", "Brute"))
    app.arrange(place, ada, (1, 1))
    app.arrange(place, brute, (2, 1))
    monkeypatch.setattr(group_verdicts.GroupVerdicts, "automatic", True)
    app.click("Explore")
    qtbot.waitUntil(lambda: "Hopeless" in app.find("The foes").text(), timeout=60_000)
    wait(app, qtbot)
    jobs = []
    monkeypatch.setattr(forecaster_of(app.session), "start", jobs.append)
    app.arrange(place, ada, (1, 2))
    for _ in range(3):
        app.settle()
    assert not jobs and "Hopeless" in app.find("The foes").text()
    app.session.perform(DealDamage(("Ada",), "1"))
    qtbot.waitUntil(lambda: len(jobs) == 1)


def test_a_creature_is_scaled_in_a_fight_and_in_the_library(app):
    def tiers():
        goblins = (each for each in app.campaign.entities.values() if each.name == "Goblin")
        return {str(each.roster): sheet_of(app.campaign, each).base_tier.total for each in goblins}

    encounter.new_encounter(app, "goblin", on_grid=False)
    encounter.rule(app, "Goblin", "Scale to a power tier")
    app.fill("Power tier", 20)
    assert tiers() == {"creature": 8, "copy": 20}
    library.open_entry(app, "Creatures", "Goblin")
    app.click("More")
    app.menu("Scale to a power tier")
    app.fill("Power tier", 12)
    assert tiers() == {"creature": 12, "copy": 20}
    app.undo()
    assert tiers() == {"creature": 8, "copy": 20}
