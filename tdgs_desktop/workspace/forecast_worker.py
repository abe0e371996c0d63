"""What runs in a forecast's worker process. It imports only the rules, so that it starts quickly."""

import ctypes
import gc
import os
import pickle
import signal
import sys
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from multiprocessing import parent_process
from multiprocessing.connection import wait
from threading import Event, Thread
from typing import Any

from tdgs_desktop.rules.core.records import Table
from tdgs_desktop.rules.forecast.scenario import Scenario, play_fights
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.model.battle_map import BattleMap

NICENESS = 5
BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_dismissed = Event()


def start(line: Any) -> None:
    """Makes this process give way to the window. `line` is a pipe that the parent closes to dismiss it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer.
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    gc.freeze()  # What is loaded by now stays for good, so the collector need not look at it again.
    Thread(target=_follow_parent, args=(line,), daemon=True).start()


def play_batch(packed: bytes, seed: int, numbers: range) -> ForecastTotals:
    return play_fights(_unpacked(packed), seed, takewhile(lambda _: not _dismissed.is_set(), numbers))


def _follow_parent(line: Any) -> None:
    wait([line])
    _dismissed.set()
    if parent := parent_process():
        parent.join()
        os._exit(0)  # The parent was killed, and nothing else would ever end this process.


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Scenario:
    """The scenario, unpacked once, so that the sheets of one batch serve the next."""
    scenario: Scenario = pickle.loads(packed)  # Our own bytes, from the parent process; never from a file.
    maps = _maps(tuple(scenario.campaign.maps.values()))
    return replace(scenario, campaign=replace(scenario.campaign, maps=maps))


@lru_cache(maxsize=2)
def _maps(maps: tuple[BattleMap, ...]) -> Table[BattleMap]:
    """One table for equal maps, so that a fit's candidates share their sight lines and paths."""
    return Table(maps)
