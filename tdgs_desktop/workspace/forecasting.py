"""A forecast under way in worker processes. It reads a copy, and changes nothing in the campaign."""

import os
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from multiprocessing import get_context

from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.forecast.scenario import Scenario
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.rules.forecast.worker import pack, play_batch

MOST_FIGHTS = 1_000_000
MOST_WORKERS = 8
FIRST_BATCH, LARGEST_BATCH = 2, 16  # Small at first, for early figures; never so large that Cancel lags.


class Forecast:
    def __init__(self, scenario: Scenario, fights: int, seed: int, workers: int | None = None) -> None:
        self.scenario, self.seed = scenario, seed
        self.fights = whole_number("The number of fights", fights, 1, MOST_FIGHTS)
        self.totals = ForecastTotals()
        self._packed, self._submitted = pack(scenario), 0
        self._workers = workers or min(MOST_WORKERS, os.cpu_count() or 1)
        # Spawned, because a forked child of a process that runs Qt can deadlock.
        self._pool = ProcessPoolExecutor(self._workers, get_context("spawn"))
        self._running: set[Future[ForecastTotals]] = set()
        self._submit_more()

    @property
    def finished(self) -> bool:
        return not self._running

    def collect(self, timeout: float | None = 0) -> ForecastTotals:
        """Add what the workers have done, waiting up to `timeout` seconds for some."""
        done, self._running = wait(self._running, timeout, FIRST_COMPLETED)
        try:
            self.totals = sum((each.result() for each in done), self.totals)
            self._submit_more()
        except BrokenExecutor as error:
            self.cancel()
            raise Refusal("The forecast stopped, because one of its worker processes was ended.") from error
        except BaseException:
            self.cancel()
            raise
        if self.finished:
            self.cancel()
        return self.totals

    def cancel(self) -> None:
        self._running, self._submitted = set(), self.fights
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _submit_more(self) -> None:
        while self._submitted < self.fights and len(self._running) < 3 * self._workers:
            size = min(LARGEST_BATCH, FIRST_BATCH + self._submitted // 8, self.fights - self._submitted)
            numbers = range(self._submitted, self._submitted + size)
            self._running.add(self._pool.submit(play_batch, self._packed, self.seed, numbers))
            self._submitted += size
