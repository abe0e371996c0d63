"""The verdict and Fit on the sample's encounters, as the window and the command line give them."""

import re
import subprocess
import sys
from itertools import pairwise
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.forecast.matchup import fights_to_judge
from tdgs_desktop.rules.forecast.scenario import play_fights, scenario_of
from tdgs_desktop.rules.forecast.verdict import GOALS, Verdict, possible_verdicts
from tdgs_desktop.rules.model.campaign import by_name
from tdgs_desktop.ui.encounter.common.forecaster import forecaster_of
from tdgs_desktop.ui.encounter.dialogs.forecast_dialog import ForecastDialog
from tdgs_desktop.workspace.workspace import Workspace
from tests.benchmarks.figure import Plain, Ratio, milliseconds
from tests.benchmarks.gestures import opened
from tests.benchmarks.processes import child, medians

FIGHTS = 400


def until(done):
    """The milliseconds until `done`, and the longest of them for which the window took no event."""
    loop, timer, beats = QEventLoop(), QTimer(interval=5), [perf_counter()]
    timer.timeout.connect(lambda: (beats.append(perf_counter()), done() and loop.quit()))
    timer.start()
    loop.exec()
    timer.stop()
    return 1000 * (beats[-1] - beats[0]), 1000 * max(b - a for a, b in pairwise(beats))


def verdict(campaigns):
    (floor,) = medians(lambda: child("bare_window"))
    with opened(campaigns.sample, "Campaign") as app:
        (bridge, mill, *_), forecaster = by_name(app.campaign.encounters.values()), forecaster_of(app.session)
        app.go("Encounter")
        chip = app.find("The foes")
        first, _ = until(lambda: chip.accessibleDescription() != "…")
        rest, pause = until(lambda: not forecaster.busy)
        yield Ratio("A first verdict on the sample, with no worker started; floor: launch", first, floor, 3)
        yield Ratio("Until it is clear, or too close to call", first + rest, floor, None)
        app.click("Forecast")
        app.click("Hard")
        (dialog,) = app.visible(ForecastDialog)
        proposed, early = until(lambda: dialog._listed)  # A search for its button would starve the workers.
        yield Ratio("A first proposal to make it Hard", proposed, floor, 20)
        pause = max(pause, early, until(lambda: not forecaster.busy)[1])
        yield Plain(
            "The window's longest pause during a verdict and a fit", f"{pause:.0f} ms", "100 ms", pause <= 100
        )
    for goal in GOALS:
        name = (mill if goal is Verdict.EASY else bridge).name  # The bridge is Easy already.
        command = [sys.executable, "-m", "tdgs_desktop", "forecast", campaigns.sample, name, "--seed", "1"]
        time = milliseconds(lambda command=(*command, "--fit", goal): subprocess.check_output(command))
        yield Ratio(f"`forecast --fit {goal.lower()}` on the sample; floor: launch", time, floor, 20)


def claims(campaign):
    """Each fight of the sample: its encounter, its groups, and the verdict that the notes give it."""
    for encounter in by_name(campaign.encounters.values()):
        for groups in dict.fromkeys(fights_to_judge(Fight(campaign, encounter.id)).values()):
            heading = groups[0] if groups else "Verdict"
            yield encounter, groups, re.search(rf"^{heading}: (\w+)", encounter.notes, re.MULTILINE)[1]


def sample_verdicts(campaigns):
    """A claim is met only if the figures rule out every other verdict."""
    with Workspace.open(campaigns.sample, read_only=True) as workspace:
        sample = workspace.campaign
    for encounter, groups, claimed in claims(sample):
        totals = play_fights(scenario_of(sample, encounter.id, groups), 1, range(FIGHTS))
        found, (wins, down, dead) = possible_verdicts(totals), map(totals.share, totals.outcomes)
        yield Plain(
            f"The verdict on “{', '.join((encounter.name, *groups))}”",
            f"{' or '.join(found)}: wins {wins:.0%}, down {down:.0%}, dead {dead:.0%}",
            claimed,
            found == [claimed],
        )
