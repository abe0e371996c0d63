"""What runs in a worker process. It lives among the rules so that a worker imports nothing else."""

import gc
import pickle
from functools import lru_cache

from tdgs_desktop.rules.forecast.scenario import Scenario, play_fights
from tdgs_desktop.rules.forecast.totals import ForecastTotals


def pack(scenario: Scenario) -> bytes:
    return pickle.dumps(scenario)


def play_batch(packed: bytes, seed: int, numbers: range) -> ForecastTotals:
    return play_fights(_unpacked(packed), seed, numbers)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Scenario:
    """The scenario, unpacked once, so that the sheets and sight lines of one batch serve the next."""
    scenario: Scenario = pickle.loads(packed)  # Our own bytes, from the parent process; never from a file.
    gc.freeze()  # What is loaded by now stays for good, so the collector need not look at it again.
    return scenario
