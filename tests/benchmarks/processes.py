"""Whole processes: launching, printing, forecasting and memory."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from statistics import median
from time import perf_counter

from tdgs_desktop.rules.combat.setup.combatants import add_typed
from tdgs_desktop.rules.forecast.sampling import Sample
from tdgs_desktop.rules.forecast.scenario import scenario_of
from tdgs_desktop.workspace.forecasting import Run, Workers
from tests.benchmarks.figure import Plain, Ratio, milliseconds
from tests.ring import FIGHT, Ring
from tests.table import Tabletop

RUNS = 7
PEER_SHEET = (
    'dungeonsheets_version = "0.19.0"\nname = "Peer"\nclasses = ["Fighter"]\nlevels = [3]\nrace = "Human"\n'
)


def child(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks.children", *map(str, arguments)]
    return [float(each) for each in subprocess.check_output(command).split()]


def medians(*works):
    """In turn, so that a busy moment falls on all alike. The first round only warms the disk cache."""
    rounds = [[milliseconds(work) for work in works] for _ in range(RUNS + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def launch(campaigns):
    usual, large = campaigns.usual, campaigns.large
    floor, *ours = medians(
        lambda: child("bare_window"),
        lambda: child("our_frame", usual),
        lambda: child("our_first_change", usual),
        lambda: child("our_first_change", large),
    )
    yield Ratio(
        "Launch, to the window's frame; floor: a bare window that imports SQLModel", ours[0], floor, 0.6
    )
    yield Ratio("Launch, usual, to a first change saved", ours[1], floor, 2)
    yield Ratio("Launch, large, to a first change saved", ours[2], floor, 3)


def pdf(campaigns):
    ours = [
        sys.executable,
        "-m",
        "tdgs_desktop",
        "sheet",
        campaigns.usual,
        "Hero 0",
        "--pdf",
        campaigns.folder / "a.pdf",
    ]
    peer = shutil.which(os.environ.get("MAKESHEETS", "makesheets"))
    if not (peer and shutil.which("pdftk")):
        (time,) = medians(lambda: subprocess.check_output(ours))
        yield Plain("`sheet --pdf`; dungeonsheets or pdftk is not installed", f"{time:.0f} ms", "0.8x", False)
        return
    (campaigns.folder / "peer.py").write_text(PEER_SHEET)
    times = medians(
        lambda: subprocess.check_output(ours),
        lambda: subprocess.run([peer, "peer.py"], cwd=campaigns.folder, capture_output=True, check=True),
    )
    yield Ratio("`sheet --pdf`; peer: `makesheets` of dungeonsheets", *times, 0.8)


def four_against_six(on_grid):
    table = Tabletop()
    ring = Ring(table, on_grid=on_grid)
    ring.hero("Fighter", {"Power Strike": 2, "Block": 1}, ["Longsword", "Chain Mail"], STR=14, CON=13)
    ring.hero("Archer", {"Shooter": 4}, ["Longbow"], DEX=14, REF=12)
    ring.hero("Mage", {"Fire Bolt": 1, "Flame Burst": 1}, ["Dagger"], INT=14)
    ring.hero("Cleric", {"Heal": 1}, ["Mace", "Leather Armour"], WIS=14, STR=12)
    table.do(add_typed, FIGHT, "goblin x4")
    table.do(add_typed, FIGHT, "bandit x2")
    return scenario_of(table.campaign, FIGHT)


def forecast(_):
    for on_grid, fights, target in ((False, 1000, 100), (True, 400, 30)):
        scenario, start, first = four_against_six(on_grid), perf_counter(), None
        with closing(Workers(2)) as workers:
            running = Run(iter([{Sample(scenario, 1): fights}]), workers)
            while not running.finished:
                running.advance(None)
                first = first or perf_counter() - start
        rate, where = fights / (perf_counter() - start), "on a map" if on_grid else "without a map"
        yield Plain(
            f"Forecast, 4 against 6, {where}", f"{rate:.0f} fights a second", str(target), rate >= target
        )
        yield Plain(f"Its first figures, {where}", f"{first:.2f} s", "1 s", first <= 1)


def memory(campaigns):
    (floor,), (early, late) = child("bare_window"), child("long_evening", campaigns.usual)
    yield Ratio("Memory, usual, every page opened; floor: the bare window", early, floor, 2, "MB")
    yield Ratio("Memory 5,000 actions later; floor: before them", late, early, 1.05, "MB")


def pictures(campaigns):
    (floor,) = child("scrolling_tiles", campaigns.usual)
    for when in ("first", "again"):
        (peak,) = child("scrolling_tiles", campaigns.old)
        yield Ratio(
            f"Memory, scrolling 30 maps' tiles, {when}; floor: the usual campaign", peak, floor, 2, "MB"
        )
