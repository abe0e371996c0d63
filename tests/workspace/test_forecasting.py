from contextlib import closing
from multiprocessing import active_children

import pytest

from tdgs_desktop.rules.combat.setup.combatants import add_typed
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.forecast.sampling import Sample
from tdgs_desktop.rules.forecast.scenario import play_fights, scenario_of
from tdgs_desktop.workspace.forecasting import Run, Workers
from tests.ring import FIGHT, Ring


def test_a_seed_gives_the_same_result_on_any_number_of_cores(table):
    Ring(table, on_grid=True).hero("Ada", items=["Longbow", "Firebomb"], DEX=14)
    table.do(add_typed, FIGHT, "giant rat x3")
    scenario = scenario_of(table.campaign, FIGHT)
    sample = Sample(scenario, 7)
    with closing(Workers(3)) as workers:
        run = Run(iter([{sample: 20}]), workers)
        while not run.finished:
            run.advance(None)
    assert sample.totals == play_fights(scenario, 7, range(20)) != play_fights(scenario, 8, range(20))


def test_a_worker_that_is_killed_stops_the_forecast_with_a_message(table):
    Ring(table).hero("Ada")
    table.do(add_typed, FIGHT, "giant rat")
    others = set(active_children())
    run = Run(iter([{Sample(scenario_of(table.campaign, FIGHT), 7): 1000}]), Workers(1))
    run.advance()
    (worker,) = set(active_children()) - others
    worker.kill()
    with pytest.raises(Refusal, match="one of its worker processes was ended"):
        while not run.finished:
            run.advance(None)
