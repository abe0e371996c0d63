"""Forecasts under way in worker processes. They read a copy, and change nothing in the campaign."""

import os
import pickle
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from multiprocessing import get_context

from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.forecast.sampling import Job, Sample
from tdgs_desktop.rules.forecast.totals import ForecastTotals
from tdgs_desktop.workspace.forecast_worker import play_batch, start

MOST_FIGHTS = 1_000_000
MOST_WORKERS = 8
FIRST_BATCH, LARGEST_BATCH = 2, 8  # Small at first, for early figures; never so large that a new job lags.


class Workers:
    """Worker processes, which start when they are first needed. After `close` they can start again."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or min(MOST_WORKERS, os.cpu_count() or 1)
        self._pool: Executor | None = None

    def play(self, packed: bytes, seed: int, numbers: range) -> Future[ForecastTotals]:
        if self._pool is None:
            context = get_context("spawn")  # A forked child of a process that runs Qt can deadlock.
            theirs, self._line = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(self.count, context, start, (theirs,))
        return self._pool.submit(play_batch, packed, seed, numbers)

    def close(self) -> None:
        """Ends them, each after the fight that it is playing. It does not wait."""
        if self._pool:
            self._line.close()
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


class Run:
    """A job under way. Batches are added up in order, so a sample always holds its seed's first fights."""

    def __init__(self, job: Job, workers: Workers) -> None:
        self.finished, self.fights = False, 0
        self._job, self._workers = job, workers
        self._batches: Iterator[tuple[Sample, range]] = iter(())
        self._packed: dict[Sample, bytes] = {}
        self._running: deque[tuple[Sample, Future[ForecastTotals]]] = deque()

    def advance(self, timeout: float | None = 0) -> None:
        """Adds what the workers have done, waiting up to `timeout` seconds for some, and gives them more."""
        try:
            self._submit_more()
            if self._running:
                wait([self._running[0][1]], timeout)
            while self._running and self._running[0][1].done():
                sample, batch = self._running.popleft()
                sample.totals += batch.result()
                self.fights += batch.result().fights
            self._submit_more()
        except BaseException as error:
            self.cancel()
            self._workers.close()
            if isinstance(error, BrokenExecutor):
                raise Refusal(
                    "The forecast stopped, because one of its worker processes was ended."
                ) from error
            if isinstance(error, OSError):
                raise Refusal(f"The forecast could not start its worker processes: {error}.") from error
            raise

    def cancel(self) -> None:
        while self._running:
            self._running.pop()[1].cancel()
        self.finished = True

    def _submit_more(self) -> None:
        while not self.finished and len(self._running) < 4 * self._workers.count:
            if batch := next(self._batches, None):
                sample, numbers = batch
                if sample not in self._packed:
                    self._packed[sample] = pickle.dumps(sample.scenario)
                self._running.append((sample, self._workers.play(self._packed[sample], sample.seed, numbers)))
            elif self._running:
                return
            elif step := next(self._job, None):
                self._batches = self._split(step)
            else:
                self.finished = True

    def _split(self, step: dict[Sample, int]) -> Iterator[tuple[Sample, range]]:
        for sample, fights in step.items():
            first = sample.totals.fights
            while first < fights:
                share = -(-(fights - first) // self._workers.count)  # So that all finish a step together.
                size = min(LARGEST_BATCH, FIRST_BATCH + first // 8, share)
                yield sample, range(first, first + size)
                first += size
