"""Slow work on another thread, so that the window stays alive."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from tdgs_desktop.rules.core.refusal import Refusal

T = TypeVar("T")
POLL_MS = 25  # At 20 or less Qt takes a precise timer, and Windows has only 16.


def in_background(
    owner: QObject, work: Callable[[], T], then: Callable[[T], object], refused: Callable[[Refusal], object]
) -> None:
    """Runs `work` on a thread, then `then` or `refused` on the window's, unless `owner` has gone."""
    pool = ThreadPoolExecutor(1)
    future, timer = pool.submit(work), QTimer(owner, interval=POLL_MS)
    pool.shutdown(wait=False)

    def poll() -> None:
        if future.done():
            timer.stop()
            timer.deleteLater()
            try:
                result = future.result()
            except Refusal as refusal:
                refused(refusal)
            else:
                then(result)

    timer.timeout.connect(poll)
    timer.start()
