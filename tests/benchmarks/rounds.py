"""The forecast's rounds per CPU second, beside release 1.

Each release plays in a process of its own, which runs this file with that release on its path. That is why
the imports are inside the functions.
"""

import os
import subprocess
import sys
from pathlib import Path
from time import process_time

RELEASE_1 = "5626345"
BATCHES, FIGHTS = 10, 20
TARGET = 2.5


def side_by_side(trees, on_grid, batches=BATCHES):
    """Each tree's rounds per CPU second. They play turn about, so that a busy moment falls on all alike."""
    command = [sys.executable, "-P", Path(__file__).resolve(), str(int(on_grid))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    players = [
        subprocess.Popen(command, cwd=tree, env=os.environ | {"PYTHONPATH": str(tree)}, **pipes)
        for tree in trees
    ]
    for batch in range(batches):
        rates = []
        for player in players:
            print(batch, file=player.stdin, flush=True)
            rates.append(float(player.stdout.readline()))
    for player in players:
        player.communicate()
    return rates


def rounds(campaigns):
    from tests.benchmarks.figure import Plain

    old = campaigns.folder / "release1"
    old.mkdir()
    archive = subprocess.run(["git", "archive", RELEASE_1], stdout=subprocess.PIPE, check=True).stdout
    subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
    for on_grid in (False, True):
        ours, theirs = side_by_side([Path.cwd(), old], on_grid)
        yield Plain(
            f"Rounds per CPU second, 4 against 6, {'on' if on_grid else 'without'} a map; floor: release 1",
            f"{ours:.0f}",
            f"{TARGET}x or more",
            ours >= TARGET * theirs,
            f"{theirs:.0f}",
            f"{ours / theirs:.2f}x",
        )
    yield from _on_the_sample(campaigns)


def _on_the_sample(campaigns):
    from tdgs_desktop.rules.battlefield.fight import Fight
    from tdgs_desktop.rules.forecast.matchup import first_choice
    from tdgs_desktop.rules.forecast.scenario import play_fights, scenario_of
    from tdgs_desktop.rules.model.campaign import by_name
    from tdgs_desktop.workspace.workspace import Workspace
    from tests.benchmarks.figure import Plain

    with Workspace.open(campaigns.sample, read_only=True) as workspace:
        sample = workspace.campaign
    for encounter in by_name(sample.encounters.values()):
        groups = first_choice(Fight(sample, encounter.id))
        scenario, start = scenario_of(sample, encounter.id, groups), process_time()
        rate = play_fights(scenario, 1, range(2 * FIGHTS)).fights / (process_time() - start)
        yield Plain(f"Fights per CPU second, the sample's “{encounter.name}”", f"{rate:.1f}", "none", True)


def play(on_grid):
    """Plays each batch that is asked for, and answers with the rate so far, cold caches included."""
    import gc

    from tdgs_desktop.rules.forecast.scenario import play_fights
    from tests.benchmarks.processes import four_against_six

    scenario, played, seconds = four_against_six(on_grid), 0, 0
    gc.freeze()  # As a worker does.
    for batch in map(int, sys.stdin):
        start = process_time()
        totals = play_fights(scenario, 1, range(batch * FIGHTS, (batch + 1) * FIGHTS))
        seconds += process_time() - start
        played += sum(totals.rounds.elements())
        print(played / seconds, flush=True)


if __name__ == "__main__":
    play(sys.argv[1] == "1")
